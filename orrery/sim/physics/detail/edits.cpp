#include <orrery/sim/physics/detail/check.hpp>
#include <orrery/sim/physics/detail/edits.hpp>
#include <orrery/sim/physics/detail/layer_names.hpp>
#include <orrery/world/ecs/identity.hpp>

namespace orrery::physics {
namespace {

/// A scale that is taken from a turning parent's matrix wavers in its last digits.
bool nearly_equal(Vec3 a, Vec3 b) {
  const Vec3 excess = abs(a - b) - abs(a) * 1e-4F;
  return excess.x <= 0 && excess.y <= 0 && excess.z <= 0;
}

}  // namespace

Result<BodyRecord> checked_record(const WorldView& world, const BodyParts& parts,
                                  const BodyRecord* old) {
  BodyRecord record = parts.record();
  if (old != nullptr && nearly_equal(old->shape_scale, record.shape_scale)) {
    record.shape_scale = old->shape_scale;
  }
  Result<> checked = check_parts(parts).and_then([&] { return check_record(record, old); });
  // The layers of physics' own components were checked when those were set.
  if (checked && parts.terrain != nullptr) {
    checked = check_layers(world.services(), record.collider.layer, {});
  }
  if (!checked) {
    return fail(checked.error()).within(entity_label(world, parts.entity));
  }
  return record;
}

Result<Edits> find_edits(World& world, const PlacedEntities& placed, BodyWatch& watch,
                         ShapeLibrary& shapes, const BodyTable& table) {
  Edits edits;
  std::optional<Error> failure;
  const auto compare = [&](const BodyParts& parts) {
    const std::optional<Slot> slot = table.find(parts.entity);
    if (failure || (slot && parts.matches(table[*slot]))) {
      return;
    }
    if (Result<BodyRecord> record = checked_record(world, parts, slot ? &table[*slot] : nullptr)) {
      edits.changed.push_back(std::move(*record));
    } else {
      failure = record.error();
    }
  };
  const auto no_need = [](std::size_t) {};
  if (watch.visit(world, placed, shapes, {no_need, compare})) {
    edits.removed = table.slots();
    std::erase_if(edits.removed, [&](Slot slot) { return is_body(world, table[slot].entity); });
  }
  if (failure) {
    return fail(*failure);
  }
  if (!std::ranges::is_sorted(edits.changed, {}, &BodyRecord::entity)) {
    std::ranges::sort(edits.changed, {}, &BodyRecord::entity);
  }
  return edits;
}

}  // namespace orrery::physics
