#include <orrery/host/play/detail/labelling.hpp>
#include <orrery/view/render/labels.hpp>
#include <orrery/view/render/sight.hpp>
#include <orrery/world/ecs/world_view.hpp>
#include <orrery/world/scene/editing.hpp>
#include <orrery/world/scene/hierarchy.hpp>

#include <algorithm>

namespace orrery::detail {
namespace {

/// More would hide the picture that they explain.
constexpr std::size_t most_labels = 60;

/// The entity, or the nearest above it, that passes. Null if none does.
Entity nearest_that(const WorldView& world, Entity entity, FunctionRef<bool(Entity)> passes) {
  while (entity && !passes(entity)) {
    entity = parent_of(world, entity);
  }
  return entity;
}

std::vector<Mark> mark_what_is_seen(const WorldView& world, const View& view) {
  const auto whole_thing = [&](Entity entity) {
    const Entity model = model_of(world, entity);
    const Entity thing = model ? model : entity;
    const Entity named =
        nearest_that(world, thing, [&](Entity each) { return !name_of(world, each).empty(); });
    return named ? named : thing;
  };
  std::vector<Mark> marks;
  for (const Sighting& sighting : survey(world, view.viewpoint, view.size, whole_thing)) {
    marks.push_back({sighting.entity, sighting.pixel, true});
  }
  return marks;
}

Result<std::vector<Mark>> mark_listed(const WorldView& world, const View& view,
                                      std::span<const Value> references) {
  std::vector<Mark> marks;
  for (const Value& reference : references) {
    ORRERY_TRY_ASSIGN(const Entity entity, find_entity(world, reference));
    ORRERY_TRY_ASSIGN(const Bounds bounds, subject_bounds(world, entity));
    marks.push_back({entity, project(view.viewpoint, view.size, bounds.center())});
  }
  const auto listed = [&](Entity entity) {
    return nearest_that(world, entity, [&](Entity each) {
      return std::ranges::contains(marks, each, &Mark::entity);
    });
  };
  for (const Sighting& sighting : survey(world, view.viewpoint, view.size, listed)) {
    *std::ranges::find(marks, sighting.entity, &Mark::entity) = {sighting.entity, sighting.pixel,
                                                                 true};
  }
  return marks;
}

}  // namespace

Entity model_of(const WorldView& world, Entity entity) {
  return nearest_that(world, entity, [&](Entity owner) {
    const auto* expansion = world.get<Expansion>(owner);
    return expansion != nullptr &&
           std::ranges::contains(expansion->parts, entity, &Expansion::Part::entity);
  });
}

Result<std::vector<Mark>> choose_marks(const WorldView& world, const View& view,
                                       const Value& labels) {
  if (labels.is_null() || labels.is_boolean()) {
    return labels.as_boolean() ? mark_what_is_seen(world, view) : std::vector<Mark>();
  }
  if (!labels.is_array()) {
    return fail("wrong_type", "labels must be true or a list of entities, not {}",
                labels.describe())
        .hint(R"(Write it like true or ["Ball", "Goal"].)");
  }
  Result<std::vector<Mark>> marks = mark_listed(world, view, labels.items());
  return marks ? marks : fail(marks.error()).within("labels");
}

Result<> draw_marks(Image& image, const WorldView& world, std::span<const Mark> marks,
                    Value& reply) {
  std::vector<const Mark*> in_view;
  std::vector<Label> labels;
  for (const Mark& mark : marks) {
    if (mark.pixel && labels.size() < most_labels) {
      const SharedString name = name_of(world, mark.entity);
      in_view.push_back(&mark);
      labels.push_back(
          {name.empty() ? to_string(mark.entity) : std::string(name.view()), *mark.pixel});
    }
  }
  ORRERY_TRY_ASSIGN(const std::vector<std::size_t> drawn, draw_labels(image, labels));
  Value rows = Value::array();
  for (const std::size_t number : drawn) {
    const auto& [entity, pixel, seen] = *in_view[number];
    Value row = Value::object(
        {{"entity", entity},
         {"name", name_of(world, entity)},
         {"pixel", Value::array({static_cast<int>(pixel->x), static_cast<int>(pixel->y)})}});
    if (!seen) {
      row.set("hidden", true);
    }
    rows.push(std::move(row));
  }
  reply.set("labels", std::move(rows));
  reply.set("unlabelled", marks.size() - drawn.size());
  return {};
}

}  // namespace orrery::detail
