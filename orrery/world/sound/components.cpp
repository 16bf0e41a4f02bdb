#include <orrery/world/commands/registry.hpp>
#include <orrery/world/ecs/game_time.hpp>
#include <orrery/world/ecs/system.hpp>
#include <orrery/world/scene/transform.hpp>
#include <orrery/world/sound/components.hpp>
#include <orrery/world/sound/detail/fields.hpp>
#include <orrery/world/sound/detail/parts.hpp>

namespace orrery {
namespace {

Result<> check_source(World& world, Entity entity, const void* old) {
  const SharedString bus = world.get<AudioSource>(entity)->bus;
  const SharedString before =
      old != nullptr ? static_cast<const AudioSource*>(old)->bus : AudioSource().bus;
  const Result<> known = bus == before ? Result<>() : detail::check_bus(world, bus.view());
  if (!known) {
    // A script may catch the error and carry on.
    world.edit<AudioSource>(entity)->bus = before;
    return fail(known.error()).within("AudioSource.bus");
  }
  return {};
}

void advance_sources(Query<const AudioSource, AudioProgress>& sources, Read<Clock> clock,
                     Read<GameTime> time) {
  sources.each_chunk([&](const Chunk& chunk) {
    for (std::size_t row = 0; row < chunk.entities().size(); ++row) {
      const AudioSource& source = chunk.read<AudioSource>()[row];
      if (!source.playing || source.sound.path.empty()) {
        if (chunk.read<AudioProgress>()[row].started != 0) {
          chunk.write<AudioProgress>()[row] = {};
        }
        continue;
      }
      AudioProgress& progress = chunk.write<AudioProgress>()[row];
      if (progress.sound != source.sound.path) {
        progress = {source.sound.path, clock->tick + 1};
      }
      const double step = double{source.pitch} / clock->rate;
      progress.seconds += step;
      progress.unpaused_seconds += time->speed > 0 ? step : 0;
    }
  });
}

}  // namespace

void describe(Describer<AudioSource>& type) {
  type.name("AudioSource", "Plays a sound for as long as the entity has it.");
  type.field("sound", &AudioSource::sound,
             "A .wav, .ogg or .flac file. Another one starts from its beginning.");
  type.field("playing", &AudioSource::playing,
             "False stops it, and true in a later tick starts it again. It stays true at the end.");
  type.field("loop", &AudioSource::loop, "Whether it starts over at its end.");
  type.field("fade", &AudioSource::fade,
             "How long it takes to come in, and to go when it is stopped, changed or removed.")
      .unit("s")
      .range(0, 60);
  detail::describe_mixing(type);
  type.field("spatial", &AudioSource::spatial,
             "Whether it comes from where the entity is. Music does not.");
  detail::describe_reach(type);
  type.check<detail::check_sound<AudioSource>>();
}

void describe(Describer<AudioProgress>& type) {
  type.name("AudioProgress", "How far an AudioSource has got. It counts on past the sound's end.");
  type.field("sound", &AudioProgress::sound, "The one that was started.");
  type.field("started", &AudioProgress::started, "The tick in which it was; 0 while stopped.");
  type.field("seconds", &AudioProgress::seconds, "Of the sound, on a bus that does not pause.")
      .unit("s");
  type.field("unpaused_seconds", &AudioProgress::unpaused_seconds, "Likewise on one that does.")
      .unit("s");
}

void describe(Describer<AudioListener>& type) {
  type.name("AudioListener", "Hears from where the entity is, in place of the camera.");
  type.field("turns_with_camera", &AudioListener::turns_with_camera,
             "Left and right are the camera's, not the entity's. In 2D they always are.");
}

void describe(Describer<ReverbZone>& type) {
  type.name("ReverbZone", "A box in which a listener hears spatial sounds reverberate.");
  type.field("half_extents", &ReverbZone::half_extents, "Half its size, before the entity's scale.")
      .unit("m")
      .at_least(0);
  type.field("blend", &ReverbZone::blend, "How far outside the box it fades away.")
      .unit("m")
      .at_least(0);
  type.field("wet", &ReverbZone::wet, "How loud the reverberation is.").range(0, 1);
  type.field("decay", &ReverbZone::decay, "How long it takes to die away: 0.4 a room, 3 a cave.")
      .unit("s")
      .range(0.1, 20);
  type.field("damping", &ReverbZone::damping, "How much sooner high notes die: 0 tile, 1 felt.")
      .range(0, 1);
}

void detail::register_audio_components(Registry& registry) {
  registry.add_component<AudioProgress>().is_derived();
  registry.add_component<AudioSource>().needs<Transform>().needs<AudioProgress>().on_set(
      check_source);
  registry.add_component<AudioListener>().needs<Transform>();
  registry.add_component<ReverbZone>().needs<Transform>();
  registry.add_system("audio.advance_sources", Stage::transforms, advance_sources)
      .before("camera.follow")
      .only_for<AudioSource>();
}

}  // namespace orrery
