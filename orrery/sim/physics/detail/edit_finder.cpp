#include <orrery/sim/physics/detail/edit_finder.hpp>
#include <orrery/world/scene/hierarchy.hpp>

#include <algorithm>

namespace orrery::physics {
namespace {

/// Whether a row of an optional column is what a record has.
template <class T>
bool matches(std::span<const T> column, std::uint32_t row, bool recorded, const T& value) {
  return column.empty() ? !recorded : recorded && column[row] == value;
}

template <class T>
T value_or_default(std::span<const T> column, std::uint32_t row) {
  return column.empty() ? T() : column[row];
}

}  // namespace

EditFinder::EditFinder(const WorldView& world)
    : world_(&world), colliders_(world), bodies_(world), characters_(world) {}

Edits EditFinder::find(const BodyTable& table) {
  Edits edits;
  bool members_changed = std::exchange(first_time_, false);
  std::size_t count = 0;
  const auto visit = [&](const Chunk& chunk) {
    seen_.resize(std::max(seen_.size(), ++count));
    Seen& seen = seen_[count - 1];
    const std::array members = {chunk.key(), chunk.entities_stamp()};
    const std::array values = {chunk.stamp<Transform>(), chunk.stamp<WorldTransform>(),
                               chunk.stamp<Hierarchy>(), chunk.stamp<Collider>(),
                               chunk.stamp<RigidBody>(), chunk.stamp<Character>()};
    members_changed |= members != seen.members;
    if (members != seen.members || values != seen.values || parents_moved(seen)) {
      seen.members = members;
      seen.values = values;
      compare(chunk, table, seen, edits);
    }
  };
  colliders_.each_chunk(visit);
  bodies_.each_chunk(visit);
  characters_.each_chunk(visit);

  if (members_changed || count != seen_.size()) {
    seen_.resize(count);
    edits.removed = table.slots();
    std::erase_if(edits.removed, [&](Slot slot) { return is_body(table[slot].entity); });
  }
  std::ranges::sort(edits.changed, {}, &BodyRecord::entity);
  return edits;
}

bool EditFinder::parents_moved(const Seen& seen) const {
  return std::ranges::any_of(seen.parents, [&](const ParentFrame& known) {
    return world_matrix(*world_, known.parent) != known.frame;
  });
}

void EditFinder::compare(const Chunk& chunk, const BodyTable& table, Seen& seen,
                         Edits& edits) const {
  const auto entities = chunk.entities();
  const auto locals = chunk.read<Transform>();
  const auto placed = chunk.read<WorldTransform>();
  const auto links = chunk.read<Hierarchy>();
  const auto colliders = chunk.read<Collider>();
  const auto bodies = chunk.read<RigidBody>();
  const auto characters = chunk.read<Character>();
  seen.parents.clear();
  for (std::uint32_t row = 0; row < entities.size(); ++row) {
    const Entity parent = links.empty() ? Entity() : links[row].parent;
    if (parent && (seen.parents.empty() || seen.parents.back().parent != parent)) {
      seen.parents.push_back({parent, world_matrix(*world_, parent)});
    }
    if (const std::optional<Slot> slot = table.find(entities[row])) {
      const BodyRecord& record = table[*slot];
      if (record.local == locals[row] && record.parent == parent &&
          (!parent || record.frame == seen.parents.back().frame) &&
          record.teleports == placed[row].teleports &&
          matches(colliders, row, record.has_collider, record.collider) &&
          matches(bodies, row, record.has_body, record.body) &&
          matches(characters, row, record.has_character, record.character)) {
        continue;
      }
    }
    BodyRecord wanted = {.entity = entities[row],
                         .has_collider = !colliders.empty(),
                         .has_body = !bodies.empty(),
                         .has_character = !characters.empty(),
                         .collider = value_or_default(colliders, row),
                         .body = value_or_default(bodies, row),
                         .character = value_or_default(characters, row),
                         .local = locals[row],
                         .parent = parent,
                         .frame = parent ? seen.parents.back().frame : Affine(),
                         .teleports = placed[row].teleports};
    if (wanted.has_collider) {
      wanted.shape_scale = wanted.world_scale();
    }
    edits.changed.push_back(wanted);
  }
}

bool EditFinder::is_body(Entity entity) const {
  return colliders_.contains(entity) || bodies_.contains(entity) || characters_.contains(entity);
}

}  // namespace orrery::physics
