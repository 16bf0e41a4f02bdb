// Keeps each emitter's history. One that stands still and plays on is never written.
//
// It runs before the tick's transforms are worked out, so it sees where emitters were as the tick
// began. The view adds where they are now.

#include <orrery/world/assets/assets.hpp>
#include <orrery/world/commands/registry.hpp>
#include <orrery/world/ecs/game_time.hpp>
#include <orrery/world/ecs/system.hpp>
#include <orrery/world/particles/detail/parts.hpp>
#include <orrery/world/particles/emitter.hpp>
#include <orrery/world/particles/particle_file.hpp>
#include <orrery/world/scene/transform.hpp>

namespace orrery::detail {
namespace {

/// A moving emitter leaves this many places in the life of a particle.
constexpr double places_in_a_life = 40;
constexpr std::size_t most_runs = 32;

struct HistoryMoment {
  double now = 0;
  double tick_before = 0;
};

bool is_running(const EmitterHistory& history) {
  return !history.runs.empty() && !history.runs.view().back().stop;
}

bool stands_at(const EmitterHistory& history, const EmitterHistory::Place& place) {
  return !history.places.empty() && history.places.view().back().position == place.position &&
         history.places.view().back().rotation == place.rotation;
}

void add_place(EmitterHistory& history, EmitterHistory::Place place, bool jumped, double life,
               HistoryMoment moment) {
  std::vector<EmitterHistory::Place>& places = history.places.edit();
  if (!places.empty()) {
    const EmitterHistory::Place last = places.back();
    const double half_tick = (moment.now - moment.tick_before) / 2;
    if (last.time < moment.tick_before - half_tick) {
      places.push_back({moment.tick_before, last.position, last.rotation});
    } else if (!jumped && places.size() > 1 &&
               last.time - places[places.size() - 2].time < life / places_in_a_life) {
      places.pop_back();
    }
    if (jumped) {
      places.push_back({places.back().time, place.position, place.rotation});
    }
  }
  places.push_back(place);
  while (places.size() > max_emitter_places ||
         (places.size() > 1 && places[1].time < moment.now - life)) {
    places.erase(places.begin());
  }
}

void follow_playing(EmitterHistory& history, bool playing, double now) {
  if (playing == is_running(history)) {
    return;
  }
  std::vector<EmitterHistory::Run>& runs = history.runs.edit();
  if (!playing) {
    runs.back().stop = now;
    return;
  }
  runs.push_back({now});
  if (runs.size() > most_runs) {
    runs.erase(runs.begin());
  }
}

/// Nothing if it stays as it is.
std::optional<EmitterHistory> next_history(const Emitter& emitter, const EmitterHistory& old,
                                           const WorldTransform& placed, const Services& services,
                                           HistoryMoment moment) {
  const EmitterHistory::Place place{moment.now, placed.matrix.origin, placed.matrix.rotation()};
  const bool moved = !stands_at(old, place) && is_finite(place.position);
  const bool ages = !old.bursts.empty() || (!old.runs.empty() && old.runs[0].stop);
  if (!moved && !ages && emitter.playing == is_running(old) && placed.teleports == old.teleports) {
    return std::nullopt;
  }
  // The view tells of a file that does not load.
  const auto file = load_particles(services.get<Assets>(), emitter.source.path.view());
  const double life = file ? (*file)->life.y : 0;
  EmitterHistory history = old;
  follow_playing(history, emitter.playing, moment.now);
  if (moved && file && (*file)->space == ParticleSpace::world) {
    add_place(history, place, placed.teleports != old.teleports, life, moment);
  } else if (moved) {
    history.places = {place};
  }
  history.teleports = placed.teleports;
  if (ages) {
    const double oldest = moment.now - life;
    std::erase_if(history.bursts.edit(), [&](const auto& burst) { return burst.time < oldest; });
    std::erase_if(history.runs.edit(),
                  [&](const auto& run) { return run.stop && *run.stop < oldest; });
  }
  return history;
}

void keep_histories(Query<const Emitter, EmitterHistory, const WorldTransform>& emitters,
                    Write<ParticleCues> effects, Read<Clock> clock, Read<GameTime> time,
                    const Services& services) {
  const double now = (static_cast<double>(clock->tick) - time->lag) / clock->rate;
  const HistoryMoment moment{now, now - double{time->speed} / clock->rate};
  emitters.each_chunk([&](const Chunk& chunk) {
    for (std::size_t row = 0; row < chunk.entities().size(); ++row) {
      if (auto next = next_history(chunk.read<Emitter>()[row], chunk.read<EmitterHistory>()[row],
                                   chunk.read<WorldTransform>()[row], services, moment)) {
        chunk.write<EmitterHistory>()[row] = *std::move(next);
      }
    }
  });
  const auto is_over = [&](const ParticleCues::Cue& cue) { return cue.end < now; };
  if (std::ranges::any_of(effects.read().cues, is_over)) {
    std::erase_if(effects->cues.edit(), is_over);
  }
}

}  // namespace

void register_emitter_history(Registry& registry) {
  registry.add_system("particles.keep_histories", Stage::transforms, keep_histories)
      .before("camera.follow");
}

}  // namespace orrery::detail
