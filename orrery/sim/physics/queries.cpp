#include <orrery/base/jobs/scheduler.hpp>
#include <orrery/sim/physics/detail/check.hpp>
#include <orrery/sim/physics/detail/layer_names.hpp>
#include <orrery/sim/physics/detail/probe.hpp>
#include <orrery/sim/physics/detail/subsystem.hpp>
#include <orrery/sim/physics/queries.hpp>

namespace orrery {
namespace {

using namespace physics;

/// A query that has been checked.
struct Prepared {
  const QueryFilter* filter = nullptr;
  Pose start;
  Vec3 way;
  float distance = 0;
  ShapeRef shape;
};

Result<ShapeRef> shape_of(const Probe& probe, const PhysicsQuery& query, const Pose& start) {
  const Transform place = {start.position, start.rotation};
  const BodyParts parts = {.local = &place,
                           .collider = query.shape ? &*query.shape : nullptr,
                           .collider_2d = query.shape_2d ? &*query.shape_2d : nullptr};
  const BodyRecord record = parts.record();
  ORRERY_TRY(check_parts(parts));
  ORRERY_TRY(check_record(record));
  if (record.flat != query.filter.flat || is_hollow(record.collider.shape)) {
    return fail("invalid_shape", "a query's shape must be solid, and 2D only in a 2D query")
        .hint("Use any but a mesh, a height field and a chain.");
  }
  return probe.shape_for(record);
}

Result<Prepared> prepare(const World& world, const Probe& probe, const PhysicsQuery& query) {
  ORRERY_TRY(check_layers(world.services(), {}, query.filter.mask));
  const Vec3 kept = {1, 1, query.filter.flat ? 0.0F : 1.0F};
  const bool has_shape = query.shape || query.shape_2d;
  Prepared prepared = {&query.filter, {query.position * kept, normalize(query.rotation)}};
  if (!is_finite(query.position) || clamp_axes(query.position, world_edge) != query.position ||
      !(query.distance >= 0 && query.distance <= 4 * world_edge)) {
    return fail("out_of_range", "a query must start in the world, and go 0 to 4,000 km")
        .hint("Look for a NaN, or a negative distance.");
  }
  if (!has_shape || query.distance > 0) {
    const Vec3 direction = normalize(query.direction * kept);
    if (!(length(direction) > 0.5F)) {
      return fail("out_of_range", "a cast has no direction").hint("Give one that is not zero.");
    }
    prepared.way = direction * query.distance;
    prepared.distance = query.distance;
  }
  if (has_shape) {
    ORRERY_TRY_ASSIGN(prepared.shape, shape_of(probe, query, prepared.start));
  }
  return prepared;
}

bool is_wanted(const QueryFilter& filter, const Target& target) {
  return target.traits.flat == filter.flat && (filter.triggers || !target.traits.trigger) &&
         accepts(filter.mask, target.traits.layer) &&
         !std::ranges::contains(filter.ignore, target.entity);
}

std::optional<PhysicsHit> test(const Prepared& query, const Target& target) {
  const auto any = [](Vec3) { return true; };
  const bool overlap = query.shape != nullptr && query.distance == 0;
  std::optional<NarrowHit> hit;
  if (query.shape == nullptr) {
    hit = first_hit(target.shape, query.start.position, query.way);
  } else {
    hit = overlap ? nearest(target.shape, *query.shape, query.start)
                  : first_hit(target.shape, *query.shape, query.start, query.way, any);
  }
  if (!hit) {
    return std::nullopt;
  }
  const Vec3 kept = {1, 1, query.filter->flat ? 0.0F : 1.0F};
  return PhysicsHit{target.entity, hit->point * kept + Vec3(), hit->normal * kept + Vec3(),
                    overlap ? hit->measure : hit->measure * query.distance};
}

std::vector<PhysicsHit> run(const Probe& probe, const Prepared& query) {
  const auto order = [](const PhysicsHit& hit) { return std::pair(hit.distance, hit.entity); };
  const JPH::AABox box = query.shape != nullptr ? bounds_of(*query.shape, query.start)
                                                : JPH::AABox(to_jolt(query.start.position), 0);
  const std::size_t limit = query.filter->limit;
  std::vector<PhysicsHit> hits;
  probe.each_along(box, query.way, [&](const Target& target) {
    if (const auto hit = is_wanted(*query.filter, target) ? test(query, target) : std::nullopt) {
      hits.insert(std::ranges::upper_bound(hits, order(*hit), {}, order), *hit);
      hits.resize(std::min(hits.size(), limit));
    }
    return !hits.empty() && hits.size() == limit && query.distance > 0
               ? hits.back().distance / query.distance
               : 1;
  });
  return hits;
}

}  // namespace

Result<std::vector<PhysicsHit>> query_physics(World& world, const PhysicsQuery& query) {
  ORRERY_TRY_ASSIGN(const Probe* probe, PhysicsSubsystem::of(world).probe(world));
  ORRERY_TRY_ASSIGN(const Prepared prepared, prepare(world, *probe, query));
  return run(*probe, prepared);
}

Result<std::vector<std::vector<PhysicsHit>>> query_physics(World& world,
                                                           std::span<const PhysicsQuery> queries) {
  ORRERY_TRY_ASSIGN(const Probe* probe, PhysicsSubsystem::of(world).probe(world));
  std::vector<Prepared> prepared;
  for (const PhysicsQuery& query : queries) {
    Result<Prepared> next = prepare(world, *probe, query);
    if (!next) {
      return fail(next.error()).within(format_text("query {}", prepared.size() + 1));
    }
    prepared.push_back(std::move(*next));
  }
  std::vector<std::vector<PhysicsHit>> results(queries.size());
  const auto run_some = [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) {
      results[i] = run(*probe, prepared[i]);
    }
  };
  if (auto* scheduler = world.services().find<Scheduler>()) {
    scheduler->parallel_for("physics.queries", queries.size(), 64, run_some);
  } else {
    run_some(0, queries.size());
  }
  return results;
}

}  // namespace orrery
