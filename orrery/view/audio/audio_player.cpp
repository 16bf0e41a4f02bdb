#include <orrery/view/audio/audio_player.hpp>
#include <orrery/view/audio/detail/context.hpp>
#include <orrery/view/audio/detail/mixer.hpp>
#include <orrery/view/audio/detail/output.hpp>
#include <orrery/view/audio/detail/playlist.hpp>
#include <orrery/world/ecs/game_time.hpp>
#include <orrery/world/sound/volumes.hpp>

#include <cmath>

namespace orrery {
namespace {

using detail::Playing;
using DeviceState = detail::AudioOutput::State;

constexpr double seconds_between_looks = 0.25;
/// How long a sound waits for its file or the device, before it runs on unheard.
constexpr double longest_wait = 0.5;

/// A sound that has a voice, or has only just begun, keeps it against one that is a little louder.
float loudness_of(const Playing& sound) {
  constexpr float advantage = 1.2F;
  const float gain = sound.emitter.source.volume * sound.heard.gain *
                     detail::muffle(sound.obstacles, sound.emitter.source.occlusion).gain;
  return gain * (sound.stopping ? sound.faded_in : 1) *
         (sound.voice != nullptr || sound.seconds == 0 ? advantage : 1);
}

bool has_ended(const Playing& sound) {
  const AudioSource& source = sound.emitter.source;
  return (sound.stopping && (source.fade == 0 || sound.faded_in == 0)) ||
         (!source.loop && sound.voice == nullptr && sound.clip != nullptr &&
          sound.seconds >= sound.clip->seconds());
}

}  // namespace

struct AudioPlayer::State {
  Output output;
  Log log;
  detail::SoundBank bank;
  AudioSettings settings;
  // The device renders the mixer, and the playlist's voices are in it, so it outlives both.
  std::unique_ptr<detail::Mixer> mixer = std::make_unique<detail::Mixer>(settings);
  std::optional<detail::AudioOutput> device;
  detail::Playlist playlist;

  BusVolumes volumes;
  bool game_paused = false;
  bool broken = false;  ///< Whether OpenAL has refused to mix.
  double until_next_look = 0;

  DeviceState poll_device(double seconds) {
    if (output == Output::device && !device && !playlist.sounds.empty()) {
      device.emplace(*mixer, log);
    }
    return broken ? DeviceState::absent : device ? device->poll(seconds) : DeviceState::playing;
  }

  [[nodiscard]] detail::VoiceKind kind_of(const Playing& sound) const {
    const AudioSource& source = sound.emitter.source;
    return {sound.clip, detail::bus_of(settings, source), source.loop, source.spatial};
  }

  /// Takes the voices away from those that may not have one, and says which may.
  std::vector<bool> share_voices(bool audible) {
    std::vector<detail::Claim> claims;
    for (const Playing& sound : playlist.sounds) {
      claims.push_back({kind_of(sound).bus, sound.emitter.source.priority,
                        audible && sound.clip != nullptr ? loudness_of(sound) : 0});
    }
    std::vector<bool> granted = detail::grant_voices(settings, claims);
    for (std::size_t i = 0; Playing& sound : playlist.sounds) {
      if (!granted[i++] || (sound.voice != nullptr && sound.voice->kind() != kind_of(sound))) {
        sound.voice.reset();
      }
    }
    return granted;
  }

  void give_voice(Playing& sound, bool paused) {
    if (sound.voice == nullptr) {
      const Result<detail::BusStage*> stage = mixer->stage(kind_of(sound).bus);
      if (!stage) {
        broken = true;
        log.write(Severity::error, "audio", stage.error());
        return;
      }
      sound.voice = std::make_unique<detail::Voice>(**stage, kind_of(sound), sound.seconds);
    }
    detail::VoiceState state = sound.voice_state();
    state.zone = playlist.zone;
    state.paused = paused;
    const Result<bool> goes_on = sound.voice->update(state);
    if (!goes_on) {
      bank.reject(sound.emitter.source.sound.path.view(), goes_on.error());
    } else if (!*goes_on) {
      sound.voice.reset();
      sound.seconds = sound.clip->seconds();
    }
  }

  void advance(Playing& sound, double seconds, bool held, bool voiced, bool ready) {
    const AudioSource& source = sound.emitter.source;
    const bool paused = held || (game_paused && settings.buses[kind_of(sound).bus].pauses);
    if (sound.stopping && paused && !held) {
      // It is silent already, and must not come back to fade out when the game goes on.
      sound.faded_in = 0;
    }
    const bool waits = (!ready || sound.clip == nullptr) && sound.waited < longest_wait;
    const double passed = paused || waits ? 0 : seconds;
    sound.waited += waits ? seconds : 0;
    const float change = source.fade > 0 ? static_cast<float>(passed) / source.fade : 1;
    sound.faded_in = std::clamp(sound.faded_in + (sound.stopping ? -change : change), 0.0F, 1.0F);
    if (voiced && !broken) {
      give_voice(sound, paused);
    }
    sound.seconds += passed * sound.voice_state().pitch;
    if (source.loop && sound.clip != nullptr) {
      sound.seconds = std::fmod(sound.seconds, sound.clip->seconds());
    }
  }
};

AudioPlayer::AudioPlayer(Output output, SoundFiles files, const Log& log)
    : state_(std::make_unique<State>(
          output, log, detail::SoundBank(std::move(files), log, output == Output::caller))) {}

AudioPlayer::~AudioPlayer() = default;

void AudioPlayer::configure(AudioSettings settings) {
  for (Playing& sound : state_->playlist.sounds) {
    sound.voice.reset();
  }
  state_->device.reset();
  state_->settings = std::move(settings);
  state_->mixer = std::make_unique<detail::Mixer>(state_->settings);
}

void AudioPlayer::follow(const WorldView& world, Obstacles obstacles) {
  state_->playlist.follow(world, state_->settings, obstacles);
  state_->volumes = world.resource<BusVolumes>();
  state_->game_paused = world.resource<GameTime>().speed == 0;
}

void AudioPlayer::restart() {
  state_->playlist = {};
}

void AudioPlayer::advance(double seconds, bool held) {
  State& state = *state_;
  std::list<Playing>& sounds = state.playlist.sounds;
  for (std::size_t i = 0; const Bus& bus : state.settings.buses) {
    state.mixer->set_gain(i++, bus.volume * state.volumes.of(bus.name));
  }
  state.until_next_look -= seconds;
  if (state.until_next_look < 0) {
    state.until_next_look = seconds_between_looks;
    state.bank.tend();
  }
  for (Playing& sound : sounds) {
    sound.clip = state.bank.find(sound.emitter.source.sound.path.view());
  }
  sounds.remove_if(has_ended);
  const DeviceState device = state.poll_device(seconds);
  const std::vector<bool> voiced = state.share_voices(device == DeviceState::playing);
  for (std::size_t i = 0; Playing& sound : sounds) {
    state.advance(sound, seconds, held, voiced[i++], device != DeviceState::opening);
  }
}

void AudioPlayer::render(std::span<float> samples) {
  state_->mixer->render(samples);
}

Result<std::string> find_audio_device() {
  ORRERY_TRY_ASSIGN(const auto context, detail::AudioContext::open_output());
  return alcGetString(context.device(), ALC_ALL_DEVICES_SPECIFIER);
}

}  // namespace orrery
