#include <orrery/base/core/hash.hpp>
#include <orrery/sim/physics/detail/body_watch.hpp>
#include <orrery/sim/physics/detail/shape_library.hpp>
#include <orrery/sim/physics/detail/terrain_bodies.hpp>
#include <orrery/world/assets/shapes.hpp>
#include <orrery/world/scene/hierarchy.hpp>

namespace orrery::physics {
namespace {

bool has_bodies(const Chunk& chunk) {
  return chunk.has<Collider>() || chunk.has<RigidBody>() || chunk.has<Character>() ||
         chunk.has<Collider2D>() || chunk.has<RigidBody2D>() || chunk.has<Character2D>() ||
         chunk.has<Terrain>();
}

template <class T>
const T* cell(std::span<const T> column, std::uint32_t row) {
  return column.empty() ? nullptr : &column[row];
}

}  // namespace

BodyWatch::Stamps BodyWatch::stamps_of(const World& world, const Chunk& chunk, Seen& seen) {
  // Each move writes a WorldTransform, but only its count of teleports matters, and that only
  // grows.
  if (std::exchange(seen.placed, chunk.stamp<WorldTransform>()) != chunk.stamp<WorldTransform>()) {
    seen.teleports = 0;
    for (const WorldTransform& placed : chunk.read<WorldTransform>()) {
      seen.teleports += placed.teleports;
    }
  }
  // A reload changes a terrain's heights with no write.
  std::uint64_t terrains = chunk.stamp<Terrain>();
  for (const Terrain& terrain : chunk.read<Terrain>()) {
    terrains = hash_combine(terrains, heights_hash(world.services(), terrain));
  }
  return {terrains,
          chunk.stamp<Transform>(),
          seen.teleports,
          chunk.stamp<Hierarchy>(),
          chunk.stamp<Collider>(),
          chunk.stamp<Collider2D>(),
          chunk.stamp<Character>(),
          chunk.stamp<Character2D>(),
          chunk.stamp<RigidBody>(),
          chunk.stamp<RigidBody2D>()};
}

bool BodyWatch::visit(World& world, const PlacedEntities& placed, ShapeLibrary& shapes,
                      Visitors visitors) {
  const bool reloaded = std::ranges::any_of(sources_, [&](const auto& source) {
    return shapes.source_hash(world.services(), source.first) != source.second;
  });
  if (reloaded) {
    sources_.clear();
  }
  const auto has_moved = [&](const ParentFrame& known) {
    return world_matrix(world, known.parent) != known.frame;
  };
  bool members_changed = std::exchange(first_time_, false);
  std::size_t count = 0;
  placed.each_chunk([&](const Chunk& chunk) {
    if (!has_bodies(chunk)) {
      return;
    }
    seen_.resize(std::max(seen_.size(), ++count));
    Seen& seen = seen_[count - 1];
    const std::array members = {chunk.key(), chunk.entities_stamp()};
    const Stamps values = stamps_of(world, chunk, seen);
    members_changed |= members != seen.members;
    if (reloaded || members != seen.members ||
        !std::ranges::equal(std::span(values).first(watched_),
                            std::span(seen.values).first(watched_)) ||
        std::ranges::any_of(seen.parents, has_moved)) {
      seen.members = members;
      seen.values = values;
      visitors.chunk(count - 1);
      visit_rows(world, chunk, shapes, seen, visitors.body);
    }
  });
  members_changed |= count != seen_.size();
  seen_.resize(count);
  world.renew_stamp();
  return members_changed;
}

void BodyWatch::accept(World& world, const PlacedEntities& placed) {
  std::size_t count = 0;
  placed.each_chunk([&](const Chunk& chunk) {
    // A step also changes the frames in records, which only a visit brings up to date.
    if (has_bodies(chunk) && seen_[count++].parents.empty()) {
      seen_[count - 1].values = stamps_of(world, chunk, seen_[count - 1]);
    }
  });
  world.renew_stamp();
}

void BodyWatch::visit_rows(const World& world, const Chunk& chunk, ShapeLibrary& shapes, Seen& seen,
                           FunctionRef<void(const BodyParts&)> visit) {
  const auto entities = chunk.entities();
  const auto locals = chunk.read<Transform>();
  const auto placed = chunk.read<WorldTransform>();
  const auto links = chunk.read<Hierarchy>();
  const auto colliders = chunk.read<Collider>();
  const auto bodies = chunk.read<RigidBody>();
  const auto characters = chunk.read<Character>();
  const auto colliders_2d = chunk.read<Collider2D>();
  const auto bodies_2d = chunk.read<RigidBody2D>();
  const auto characters_2d = chunk.read<Character2D>();
  const auto terrains = chunk.read<Terrain>();
  seen.parents.clear();
  for (std::uint32_t row = 0; row < entities.size(); ++row) {
    const Entity parent = links.empty() ? Entity() : links[row].parent;
    if (parent && (seen.parents.empty() || seen.parents.back().parent != parent)) {
      seen.parents.push_back({parent, world_matrix(world, parent)});
    }
    std::uint64_t hash = 0;
    if (!terrains.empty()) {
      hash = heights_hash(world.services(), terrains[row]);
    } else if (!colliders.empty() && !colliders[row].source.path.empty()) {
      hash = source_hash(world, shapes, colliders[row].source.path.view());
    }
    visit({.entity = entities[row],
           .local = &locals[row],
           .parent = parent,
           .frame = parent ? &seen.parents.back().frame : nullptr,
           .teleports = placed[row].teleports,
           .collider = cell(colliders, row),
           .body = cell(bodies, row),
           .character = cell(characters, row),
           .collider_2d = cell(colliders_2d, row),
           .body_2d = cell(bodies_2d, row),
           .character_2d = cell(characters_2d, row),
           .terrain = cell(terrains, row),
           .source_hash = hash});
  }
}

std::uint64_t BodyWatch::source_hash(const World& world, ShapeLibrary& shapes,
                                     std::string_view source) {
  // No reload changes a shape, and each edit makes another.
  if (is_shape(source)) {
    return shape_hash(source);
  }
  auto found = sources_.find(source);
  if (found == sources_.end()) {
    found = sources_.emplace(source, shapes.source_hash(world.services(), source)).first;
  }
  return found->second;
}

}  // namespace orrery::physics
