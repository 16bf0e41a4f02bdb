#include <orrery/base/core/hash.hpp>
#include <orrery/view/audio/detail/playlist.hpp>
#include <orrery/world/ecs/query.hpp>
#include <orrery/world/scene/transform.hpp>

namespace orrery::detail {
namespace {

constexpr std::size_t most_remembered = 1 << 16;
constexpr std::size_t most_cues = 1024;
constexpr float speed_of_sound = 343;

std::uint64_t sound_identity(Entity entity, const AssetRef& sound) {
  return hash_text(sound.path.view(), entity.bits());
}

std::uint32_t teleports_of(const WorldView& world, Entity entity) {
  const auto* place = world.get<WorldTransform>(entity);
  return place != nullptr ? place->teleports : 0;
}

/// `continuous` if the sound was heard in the tick before.
void listen(Playing& sound, const WorldView& world, const Heard& heard, bool continuous) {
  constexpr float seconds_to_muffle = 0.06F;
  const float step = world.resource<Clock>().step();
  const std::uint32_t teleports =
      teleports_of(world, sound.emitter.entity) + teleports_of(world, heard.ear);
  const float speed = (heard.distance - sound.heard.distance) / step;
  if (!continuous) {
    sound.receding = 0;
  } else if (heard.ear == sound.heard.ear && teleports == sound.teleports &&
             math::abs(speed) < speed_of_sound / 2) {
    sound.receding = lerp(sound.receding, speed, 0.5F);
  }
  sound.obstacles = lerp(sound.obstacles, static_cast<float>(heard.obstacles),
                         continuous ? step / seconds_to_muffle : 1);
  sound.teleports = teleports;
  sound.heard = heard;
}

}  // namespace

VoiceState Playing::voice_state() const {
  const AudioSource& source = emitter.source;
  const Muffling muffling = muffle(obstacles, source.occlusion);
  const float stretch = std::clamp(1 + source.doppler * receding / speed_of_sound, 0.5F, 2.0F);
  return {source.volume * faded_in * heard.gain * muffling.gain, source.pitch / stretch,
          muffling.highs, heard.place};
}

void Playlist::follow(const WorldView& world, const AudioSettings& settings, Obstacles obstacles) {
  const std::size_t continuing =
      std::exchange(tick_, world.tick()) + 1 == tick_ ? sounds.size() : 0;
  follow_sources(world, settings);
  take_cues(world);
  if (sounds.empty()) {
    return;
  }
  const std::vector<Ear> ears = find_ears(world);
  zone = find_reverb(world, ears);
  for (std::size_t index = 0; Playing& sound : sounds) {
    sound.emitter.follow(world);
    listen(sound, world, hear(ears, sound.emitter, obstacles), index++ < continuing);
  }
  // Cues pile up while their bus is paused, or when a script floods it.
  auto cues = static_cast<std::size_t>(std::ranges::count(sounds, true, &Playing::is_cue));
  sounds.remove_if([&](const Playing& sound) {
    const bool goes = cues > most_cues && sound.is_cue && sound.voice == nullptr;
    cues -= goes ? 1 : 0;
    return goes;
  });
}

void Playlist::follow_sources(const WorldView& world, const AudioSettings& settings) {
  std::map<SoundKey, Playing*> known;
  for (Playing& sound : sounds) {
    if (!sound.is_cue) {
      known[sound.key] = &sound;
      sound.stopping = true;
    }
  }
  Query<const AudioSource, const AudioProgress>(world).each(
      [&](Entity entity, const AudioSource& source, const AudioProgress& progress) {
        const SoundKey key(progress.started, sound_identity(entity, source.sound));
        if (const auto found = known.find(key); found != known.end()) {
          found->second->emitter.source = source;
          found->second->stopping = false;
        } else if (progress.started != 0 && (remember(key) || source.loop)) {
          const bool pauses = settings.buses[bus_of(settings, source)].pauses;
          const double seconds = pauses ? progress.unpaused_seconds : progress.seconds;
          sounds.push_back({.key = key,
                            .emitter = {source, entity},
                            .seconds = progress.started == world.tick() ? 0 : seconds,
                            .faded_in = source.fade > 0 ? 0.0F : 1.0F});
        }
      });
  // The fade may have been set in the tick that stopped it.
  for (const auto& [key, sound] : known) {
    if (const auto* source = world.get<AudioSource>(sound->emitter.entity)) {
      sound->emitter.source.fade = source->fade;
    }
  }
}

void Playlist::take_cues(const WorldView& world) {
  std::map<std::uint64_t, std::uint64_t> sequences;
  for (const SoundCue& cue : world.events<SoundCue>()) {
    const std::uint64_t identity = sound_identity(cue.entity, cue.sound);
    const SoundKey key(world.tick(), hash_combine(identity, sequences[identity]++));
    if (remember(key)) {
      sounds.push_back({.key = key, .emitter = Emitter::of(cue), .is_cue = true});
    }
  }
}

bool Playlist::remember(const SoundKey& key) {
  const bool fresh = heard_.insert(key).second;
  if (heard_.size() > most_remembered) {
    heard_.erase(heard_.begin());
  }
  return fresh;
}

}  // namespace orrery::detail
