// Effects and modifiers that are set up so as to do nothing.

#include <orrery/host/guide/detail/diagnosis.hpp>
#include <orrery/sim/modelling/shape.hpp>
#include <orrery/world/ecs/identity.hpp>
#include <orrery/world/ecs/query.hpp>
#include <orrery/world/visual/components.hpp>
#include <orrery/world/visual/cutting.hpp>
#include <orrery/world/visual/lights.hpp>

#include <algorithm>

namespace orrery::detail {
namespace {

template <class Light>
void check_softness(const WorldView& world, float Light::* radius, Findings& findings) {
  for (const Entity entity : Query<With<Light>>(world).entities()) {
    if (const Light& light = *world.get<Light>(entity); light.*radius > 0 && !light.shadows) {
      findings.warn(fail("no_effect", "{} has a radius for soft shadows, and casts none",
                         entity_label(world, entity))
                        .hint(format_text("Set {}.shadows.", type_of<Light>().name)),
                    entity);
    }
  }
}

void check_cutters(const WorldView& world, Findings& findings) {
  std::vector<std::string_view> groups;
  for (const Entity entity : Query<With<Cuttable>>(world).entities()) {
    if (const auto group = world.get<Cuttable>(entity)->group.view();
        !std::ranges::contains(groups, group)) {
      groups.push_back(group);
    }
  }
  for (const Entity entity : Query<With<Cutter>>(world).entities()) {
    const std::string label = entity_label(world, entity);
    if (groups.empty()) {
      findings.warn(fail("no_effect", "{} is a Cutter, and nothing is Cuttable", label)
                        .hint("Add Cuttable to what it should carve."),
                    entity);
      continue;
    }
    for (const SharedString& group : world.get<Cutter>(entity)->groups) {
      if (!std::ranges::contains(groups, group.view())) {
        findings.warn(
            fail("no_effect", "{} cuts the group '{}', which no Cuttable has", label, group.view())
                .hint(suggest(group.view(), groups)),
            entity);
      }
    }
  }
}

void check_operands(const WorldView& world, Findings& findings) {
  const auto is_idle = [&](const ShapeModifier& step) {
    return step.enabled && step.kind == ModifierKind::boolean && !world.alive(step.operand);
  };
  for (const Entity entity : Query<With<Shape>>(world).entities()) {
    if (std::ranges::any_of(world.get<Shape>(entity)->modifiers, is_idle)) {
      findings.warn(
          fail("no_effect", "a boolean modifier of {} has no operand", entity_label(world, entity))
              .hint("Name one in Shape.modifiers, or remove the modifier."),
          entity);
    }
  }
}

}  // namespace

void diagnose_effects(const WorldView& world, Findings& findings) {
  check_softness(world, &Sun::angular_radius, findings);
  check_softness(world, &PointLight::radius, findings);
  check_softness(world, &SpotLight::radius, findings);
  check_cutters(world, findings);
  check_operands(world, findings);
}

}  // namespace orrery::detail
