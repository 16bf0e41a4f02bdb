#include <orrery/view/audio/detail/context.hpp>
#include <orrery/view/audio/detail/mixer.hpp>
#include <orrery/view/audio/detail/output.hpp>

namespace orrery::detail {

/// A device with one source, whose samples OpenAL's thread asks the mixer for.
class AudioOutput::Connection {
 public:
  Connection(AudioContext context, Mixer& mixer) : context_(std::move(context)) {
    const AudioContext::Current current(context_);
    alGenBuffers(1, &buffer_);
    alBufferCallbackSOFT(buffer_, AL_FORMAT_STEREO_FLOAT32, mixing_rate, fill, &mixer);
    alGenSources(1, &source_);
    alSourcei(source_, AL_BUFFER, static_cast<ALint>(buffer_));
    alSourcei(source_, AL_DIRECT_CHANNELS_SOFT, AL_REMIX_UNMATCHED_SOFT);
    alSourcePlay(source_);
  }
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;
  ~Connection() {
    const AudioContext::Current current(context_);
    alDeleteSources(1, &source_);
    alDeleteBuffers(1, &buffer_);
  }

  static Result<std::unique_ptr<Connection>> open(Mixer* mixer) {
    ORRERY_TRY_ASSIGN(AudioContext context, AudioContext::open_output());
    return std::make_unique<Connection>(std::move(context), *mixer);
  }

  [[nodiscard]] bool alive() const {
    ALCint connected = 0;
    alcGetIntegerv(context_.device(), ALC_CONNECTED, 1, &connected);
    return connected != 0;
  }

 private:
  static ALsizei fill(void* mixer, void* samples, ALsizei bytes) noexcept {
    static_cast<Mixer*>(mixer)->render({static_cast<float*>(samples), bytes / sizeof(float)});
    return bytes;
  }

  AudioContext context_;
  ALuint buffer_ = 0;
  ALuint source_ = 0;
};

AudioOutput::AudioOutput(Mixer& mixer, Log log) : mixer_(mixer), log_(std::move(log)) {}

AudioOutput::~AudioOutput() = default;

AudioOutput::State AudioOutput::poll(double seconds) {
  constexpr double seconds_between_tries = 2;
  if (connection_ != nullptr && !connection_->alive()) {
    log_.write(Severity::info, "audio", "the audio device has gone; looking for another");
    connection_.reset();
    state_ = State::absent;
    wait_ = seconds_between_tries / 4;
  }
  if (connection_ != nullptr) {
    return state_;
  }
  if (!opening_.valid()) {
    wait_ -= seconds;
    if (wait_ <= 0) {
      opening_ = std::async(std::launch::async, Connection::open, &mixer_);
    }
  } else if (opening_.wait_for(std::chrono::seconds(0)) == std::future_status::ready) {
    if (Result<std::unique_ptr<Connection>> opened = opening_.get()) {
      connection_ = *std::move(opened);
      if (std::exchange(state_, State::playing) == State::absent) {
        log_.write(Severity::info, "audio", "there is an audio device now");
      }
    } else if (std::exchange(state_, State::absent) == State::opening) {
      log_.write(Severity::info, "audio", opened.error());
    }
    wait_ = seconds_between_tries;
  }
  return state_;
}

}  // namespace orrery::detail
