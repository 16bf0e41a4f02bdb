#include <orrery/base/platform/library.hpp>
#include <orrery/view/audio/detail/context.hpp>
#include <orrery/view/audio/surroundings.hpp>
#include <orrery/world/sound/buses.hpp>

#include <array>
#include <mutex>

namespace orrery::detail {
namespace {

void ignore_alsa_error(const char* /*file*/, int /*line*/, const char* /*function*/, int /*code*/,
                       const char* /*format*/, ...) {}

/// OpenAL looks for these libraries on its first call, and neither need be there.
void prepare_backends() {
  // Loading this one can succeed and leave an error behind, which OpenAL would take for a failure.
  std::ignore = Library::open("libpulse.so.0");
  // Where there is no sound card, ALSA writes eight lines to standard error at each try.
  const Result<Library> alsa = Library::open("libasound.so.2");
  if (void* set_handler = alsa ? alsa->find("snd_lib_error_set_handler") : nullptr) {
    reinterpret_cast<int (*)(decltype(&ignore_alsa_error))>(set_handler)(ignore_alsa_error);
  }
}

ALCdevice* open_device(bool loopback) {
  static std::once_flag prepared;
  std::call_once(prepared, prepare_backends);
  return loopback ? alcLoopbackOpenDeviceSOFT(nullptr) : alcOpenDevice(nullptr);
}

}  // namespace

Result<AudioContext> AudioContext::open_loopback() {
  static constexpr auto attributes = std::to_array<std::array<ALCint, 2>>({
      {ALC_FORMAT_CHANNELS_SOFT, ALC_STEREO_SOFT},
      {ALC_FORMAT_TYPE_SOFT, ALC_FLOAT_SOFT},
      {ALC_FREQUENCY, mixing_rate},
      {ALC_OUTPUT_MODE_SOFT, ALC_STEREO_BASIC_SOFT},
      {ALC_OUTPUT_LIMITER_SOFT, ALC_FALSE},
      {ALC_MONO_SOURCES, most_voices},
      {ALC_MAX_AUXILIARY_SENDS, 2},
  });
  std::vector<ALCint> list;
  for (const auto& pair : attributes) {
    list.append_range(pair);
  }
  list.push_back(0);
  return open(open_device(true), list);
}

Result<AudioContext> AudioContext::open_output() {
  return open(open_device(false), std::array<ALCint, 3>{ALC_FREQUENCY, mixing_rate, 0});
}

Result<AudioContext> AudioContext::open(ALCdevice* device, std::span<const ALCint> attributes) {
  AudioContext opened;
  opened.device_.reset(device);
  opened.context_.reset(device != nullptr ? alcCreateContext(device, attributes.data()) : nullptr);
  if (opened.context_ == nullptr) {
    return fail("no_audio", "no audio device opens, so nothing is heard")
        .hint("Connect one, and see that PulseAudio, PipeWire or ALSA has it.");
  }
  const Current current(opened);
  // hearing.cpp works these out, also for the sounds that have no voice.
  alDistanceModel(AL_NONE);
  alDopplerFactor(0);
  return opened;
}

}  // namespace orrery::detail
