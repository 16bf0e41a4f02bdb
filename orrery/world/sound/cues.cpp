#include <orrery/world/commands/registry.hpp>
#include <orrery/world/ecs/game_time.hpp>
#include <orrery/world/ecs/system.hpp>
#include <orrery/world/scene/transform.hpp>
#include <orrery/world/sound/cues.hpp>
#include <orrery/world/sound/detail/fields.hpp>
#include <orrery/world/sound/detail/parts.hpp>

namespace orrery {
namespace {

Result<Value> play(World& world, const SoundCue& cue) {
  return play_sound(world, cue).transform([] { return Value::object(); });
}

void remember_cues(EventReader<SoundCue> cues, Write<RecentCues> recent, Read<Clock> clock,
                   Read<GameTime> time) {
  if (cues.begin() != cues.end()) {
    std::vector<RecentCues::Entry>& entries = recent->entries.edit();
    for (const SoundCue& cue : cues) {
      entries.push_back({cue, clock->tick + 1, recent.read().paused_ticks});
    }
    const std::size_t kept = std::min(entries.size(), RecentCues::capacity);
    entries.erase(entries.begin(), entries.end() - static_cast<std::ptrdiff_t>(kept));
  }
  if (time->speed == 0 && !recent.read().entries.empty()) {
    ++recent->paused_ticks;
  }
}

}  // namespace

void describe(Describer<SoundCue>& type) {
  type.name("SoundCue", "audio.play has asked for a sound.");
  type.field("sound", &SoundCue::sound, "A .wav, .ogg or .flac file.").required();
  detail::describe_mixing(type);
  type.field("entity", &SoundCue::entity, "What it comes from, and follows while that lasts.");
  type.field("position", &SoundCue::position,
             "Where it comes from. With no place and no entity, it is not spatial.")
      .unit("m");
  detail::describe_reach(type);
  type.check<detail::check_sound<SoundCue>>();
}

void describe(Describer<RecentCues::Entry>& type) {
  type.name("RecentCue", "A cue, and when it came.");
  type.field("cue", &RecentCues::Entry::cue, "What was asked for.");
  type.field("tick", &RecentCues::Entry::tick, "The one that delivered it.");
  type.field("paused_ticks", &RecentCues::Entry::paused_ticks, "The count, as it was then.");
}

void describe(Describer<RecentCues>& type) {
  type.name("RecentCues", "The last sounds that were cued.");
  type.field("entries", &RecentCues::entries, "Oldest first.");
  type.field("paused_ticks", &RecentCues::paused_ticks, "Of the game, since the first cue.");
}

Result<> play_sound(World& world, SoundCue cue) {
  if (cue.sound.path.empty()) {
    return fail("invalid_path", "the sound's path is empty")
        .hint("Name a file in the project, such as 'assets/jump.wav'.");
  }
  if (cue.entity && cue.position) {
    return fail("conflicting_fields", "a sound comes from an entity or a position, not both")
        .hint("Leave one of them out.");
  }
  ORRERY_TRY(detail::check_bus(world, cue.bus.view()));
  if (world.has<Transform>(cue.entity)) {
    // It may be gone before the view looks.
    cue.position = world_matrix(world, cue.entity).origin;
  }
  world.send(std::move(cue));
  return {};
}

void detail::register_cues(Registry& registry) {
  registry.add_event<SoundCue>();
  registry.add_resource<RecentCues>();
  registry.add_system("audio.remember_cues", Stage::transforms, remember_cues)
      .before("camera.follow");
  registry.add_command({"audio.play", Effect::inputs,
                        "Plays a sound once, by sending a SoundCue. It does not look at the file.",
                        R"({"sound": "assets/knock.wav", "entity": "Crate", "volume": 0.8})"},
                       play);
}

}  // namespace orrery
