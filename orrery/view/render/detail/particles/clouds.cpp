#include <orrery/base/core/hash.hpp>
#include <orrery/view/render/detail/particles/clouds.hpp>
#include <orrery/world/ecs/game_time.hpp>
#include <orrery/world/ecs/identity.hpp>
#include <orrery/world/ecs/query.hpp>

#include <bit>
#include <cmath>
#include <ranges>

namespace orrery::detail {
namespace {

/// A time in which particles are born, in seconds from the start of its first cycle.
struct Season {
  double from = 0;
  double until = 0;  ///< It is no part of it.
  double now = 0;
};

/// Adds `group` births at each of `phase + n * interval` that is in the season and may be alive.
void add_series(Cloud& cloud, const Season& season, std::uint64_t seed, double phase,
                double interval, std::uint32_t group) {
  // A birth that falls on a tick is drawn in that tick, whatever the rounding.
  constexpr double slack = 1e-6;
  const auto number_at = [&](double time) { return (time - phase) / interval; };
  const double first = std::max(std::ceil(number_at(season.from) - slack),
                                std::floor(number_at(season.now - cloud.file->life.y) + slack) + 1);
  const double last = std::min(std::floor(number_at(season.now) + slack),
                               std::ceil(number_at(season.until) - slack) - 1);
  const std::uint32_t room = max_particles / cloud.file->points() - cloud.count;
  if (!(last >= first && std::abs(first) < 1e18) || room == 0) {
    return;
  }
  const auto count = static_cast<std::uint32_t>(std::min<double>((last - first + 1) * group, room));
  cloud.births.push_back({static_cast<std::uint32_t>(mix_bits(seed)),
                          static_cast<std::uint32_t>(static_cast<std::int64_t>(first)) * group,
                          count, group, static_cast<float>(season.now - phase - first * interval),
                          static_cast<float>(interval)});
  cloud.count += count;
}

void add_run(Cloud& cloud, std::uint64_t seed, const EmitterHistory::Run& run, double now,
             bool loops) {
  const ParticleFile& file = *cloud.file;
  const double until = run.stop ? *run.stop - run.start : HUGE_VAL;
  const Season season{loops && file.prewarm ? -HUGE_VAL : 0,
                      loops ? until : std::min<double>(until, file.duration), now - run.start};
  seed = hash_combine(seed, std::bit_cast<std::uint64_t>(run.start));
  if (file.rate > 0) {
    add_series(cloud, season, seed, 0, 1.0 / std::max(file.rate, 1e-6F), 1);
  }
  for (const ParticleBurst& burst : file.bursts) {
    add_series(cloud, season, ++seed, burst.time, file.duration, burst.count);
  }
}

/// How long an emitter seems to have played in a world that has not started.
double preview_seconds(const ParticleFile& file) {
  const double first = file.rate > 0 || file.bursts.empty() ? 0 : file.bursts[0].time;
  if (file.rate == 0) {
    return first + 0.4 * file.life.x;
  }
  return file.loop ? file.life.y : 0.6 * std::min(file.duration, file.life.y);
}

/// `jumped`: it did not pass through the places between its last one and where it is.
void add_path(Cloud& cloud, const EmitterHistory& history, bool jumped, double now,
              double tick_start) {
  const auto add = [&](double time, const EmitterHistory::Place& place) {
    cloud.path.push_back({place.position - cloud.origin,
                          std::max(static_cast<float>(now - time), cloud.path.back().age),
                          place.rotation});
  };
  const std::span places = history.places.view();
  if (places.empty() || (places.size() == 1 && places.back().position == cloud.origin &&
                         places.back().rotation == cloud.path.back().rotation)) {
    return;
  }
  add(jumped ? now : tick_start, places.back());
  for (const EmitterHistory::Place& place :
       places | std::views::reverse | std::views::take(max_emitter_places)) {
    add(place.time, place);
  }
}

class CloudFinder {
 public:
  CloudFinder(const Extract& extract, const Assets& assets, CloudChoice choice, Warnings& warnings)
      : extract_(extract),
        world_(extract.ticks.current()),
        assets_(assets),
        choice_(choice),
        warnings_(warnings) {
    const double end = game_seconds(world_);
    const double start = game_seconds(extract.ticks.previous());
    now_ = extract.fraction >= 1 ? end : start + (end - start) * extract.fraction;
    tick_start_ = end - game_step(world_);
  }

  void add_emitter(Entity entity, const Emitter& emitter, const EmitterHistory& history,
                   const WorldTransform& placed) {
    const Affine place = extract_.blended(entity, placed);
    Cloud cloud{entity, emitter, file_of(emitter), place.origin, length(place.y)};
    if (cloud.file == nullptr || !is_finite(place.origin) || !(cloud.scale < 1e6F)) {
      return;
    }
    const ParticleFile& file = *cloud.file;
    cloud.path = {{.rotation = place.rotation()}};
    if (file.space == ParticleSpace::world) {
      add_path(cloud, history, placed.teleports != history.teleports, now_, tick_start_);
    } else if (file.space == ParticleSpace::camera) {
      cloud.path.front() = {};
      cloud.scale = 1;
    }
    const auto* identity = world_.get<Identity>(entity);
    const std::uint64_t seed = identity != nullptr ? hash_text(identity->id.view(), emitter.seed)
                                                   : hash_combine(entity.bits(), emitter.seed);
    if (world_.tick() == 0 && emitter.playing) {
      add_run(cloud, seed, {}, file.loop && file.prewarm ? 0 : preview_seconds(file), file.loop);
    }
    for (const EmitterHistory::Run& run : history.runs) {
      add_run(cloud, seed, run, now_, file.loop);
    }
    for (const auto& [time, count] : history.bursts) {
      add_series(cloud, {0, 1, now_ - time},
                 hash_combine(~seed, std::bit_cast<std::uint64_t>(time)), 0, 1,
                 std::max(count, 1U));
    }
    keep(std::move(cloud));
  }

  void add_cue(const ParticleCues::Cue& cue) {
    Cloud cloud{{}, cue.emitter, file_of(cue.emitter), cue.place.position, cue.scale};
    if (cloud.file != nullptr) {
      cloud.path = {{.rotation = cue.place.rotation}};
      add_run(cloud, mix_bits(cue.emitter.seed), {cue.place.time}, now_, false);
      keep(std::move(cloud));
    }
  }

  std::vector<Cloud> clouds;

 private:
  /// Null for one that is not drawn.
  std::shared_ptr<const ParticleFile> file_of(const Emitter& emitter) {
    const std::string_view path = emitter.source.path.view();
    if (path.empty() || (choice_ == CloudChoice::layered && !emitter.layer)) {
      return nullptr;
    }
    const auto file = load_particles(assets_, path);
    if (!file) {
      warnings_.once(fail(file.error()).within("no particles are drawn").error(), path);
    }
    return file.value_or(nullptr);
  }

  void keep(Cloud cloud) {
    if (cloud.count > 0 && cloud.emitter.density > 0) {
      clouds.push_back(std::move(cloud));
    }
  }

  const Extract& extract_;
  const Snapshot& world_;
  const Assets& assets_;
  CloudChoice choice_;
  Warnings& warnings_;
  double now_ = 0;
  double tick_start_ = 0;
};

}  // namespace

double Cloud::alive() const {
  const double shortest = file->life.x;
  const double longest = file->life.y;
  double sum = 0;
  for (const Births& series : births) {
    const double groups = static_cast<double>(series.count) / series.group;
    // These oldest ones may have died. The chance of that falls evenly with their age.
    const double doubtful =
        longest > shortest
            ? std::clamp(std::ceil((series.age - shortest) / series.interval), 0.0, groups)
            : 0;
    const double mean_age = series.age - series.interval * (doubtful - 1) / 2;
    const double dead = doubtful > 0 ? doubtful * (mean_age - shortest) / (longest - shortest) : 0;
    sum += (groups - dead) * series.group;
  }
  return sum * emitter.density;
}

float Cloud::reach() const {
  float travelled = 0;
  float fastest = 0;
  for (std::size_t key = 1; key < path.size(); ++key) {
    travelled = std::max(travelled, length(path[key].offset));
    if (const float seconds = path[key].age - path[key - 1].age; seconds > 0) {
      fastest = std::max(fastest, length(path[key].offset - path[key - 1].offset) / seconds);
    }
  }
  const float life = file->life.y;
  const float seconds = life + file->stretch;
  const float speed = std::max(-file->speed.x, file->speed.y) + math::abs(file->outward) +
                      length(file->wind) + length(file->gravity) * life;
  float growth = 1;
  for (const Vec2 key : file->size_curve) {
    growth = std::max(growth, key.y);
  }
  const float shape = file->shape == ParticleShape::box ? length(file->half_extents) : file->radius;
  return travelled + fastest * math::abs(file->inherit) * seconds +
         scale * (shape + speed * seconds + 4 * file->turbulence + file->size.y * growth);
}

std::vector<Cloud> gather_clouds(const Extract& extract, const Assets& assets, CloudChoice choice,
                                 Warnings& warnings) {
  const Snapshot& world = extract.ticks.current();
  CloudFinder finder(extract, assets, choice, warnings);
  Query<const Emitter, const EmitterHistory, const WorldTransform>(world).each(
      [&](Entity entity, const Emitter& emitter, const EmitterHistory& history,
          const WorldTransform& placed) { finder.add_emitter(entity, emitter, history, placed); });
  std::ranges::sort(finder.clouds, {}, &Cloud::entity);
  for (const ParticleCues::Cue& cue : world.resource<ParticleCues>().cues) {
    finder.add_cue(cue);
  }
  return std::move(finder.clouds);
}

}  // namespace orrery::detail
