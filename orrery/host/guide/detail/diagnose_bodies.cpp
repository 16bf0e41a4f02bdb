#include <orrery/host/guide/detail/diagnosis.hpp>
#include <orrery/sim/physics/components_2d.hpp>
#include <orrery/sim/physics/joint.hpp>
#include <orrery/world/assets/assets.hpp>
#include <orrery/world/ecs/identity.hpp>
#include <orrery/world/ecs/query.hpp>
#include <orrery/world/scene/hierarchy.hpp>
#include <orrery/world/scene/transform.hpp>
#include <orrery/world/terrain/ground.hpp>
#include <orrery/world/visual/components.hpp>

namespace orrery::detail {
namespace {

/// In metres below the lowest fixed collider: further than a body would be by design.
constexpr float lost_depth = 20;
/// In metres: how far a mesh or a height field is taken to reach below its origin.
constexpr float unknown_depth = 500;
/// In m/s. A body that crosses a gap faster than this may be meant to.
constexpr float flying_speed = 0.5F;
/// Just under the commonest slip, which is a whole size given as a half extent.
constexpr float worst_ratio = 1.9F;

struct Solid {
  Entity entity;
  Bounds box;
  bool moves = false;
};

/// Whether its size can be told from its fields at a glance.
bool is_plain(const Collider& collider) {
  return collider.shape <= ColliderShape::cylinder && collider.rotation == Quat();
}

/// Along the entity's own axes, by the rules of docs/physics.md.
Vec3 scaled_half_extents(const Collider& collider, Vec3 scale) {
  if (collider.shape == ColliderShape::box) {
    return collider.half_extents * scale;
  }
  const bool sphere = collider.shape == ColliderShape::sphere;
  const float radius = collider.radius * std::max({scale.x, sphere ? scale.y : 0, scale.z});
  const float least = collider.shape == ColliderShape::cylinder ? 0 : radius;
  return {radius, sphere ? radius : std::max(least, collider.height / 2 * scale.y), radius};
}

/// Those that cannot fall come first, since they are the likeliest to hold something up.
std::vector<Solid> solids_of(const WorldView& world) {
  std::vector<Solid> solids;
  for (const Entity entity : Query<With<Collider>>(world).entities()) {
    const Collider& collider = *world.get<Collider>(entity);
    const Affine& matrix = world.get<WorldTransform>(entity)->matrix;
    const Vec3 half = scaled_half_extents(collider, abs(matrix.scale()));
    const Affine place =
        Affine::from_parts(matrix.point(collider.offset), matrix.rotation(), {1, 1, 1});
    const auto* body = world.get<RigidBody>(entity);
    const bool moves = body != nullptr && body->motion == Motion::dynamic;
    // Ground of another shape is given the benefit of the doubt.
    const Vec3 wide = {world_edge, unknown_depth, world_edge};
    if (!collider.trigger) {
      solids.push_back({entity,
                        moves || is_plain(collider)
                            ? place * Bounds{-half, half}
                            : Bounds{matrix.origin - wide, matrix.origin + wide},
                        moves});
    }
  }
  for (const PlacedTerrain& terrain :
       placed_terrains(world).value_or(std::vector<PlacedTerrain>())) {
    solids.push_back({terrain.entity, terrain.bounds()});
  }
  std::ranges::stable_sort(solids, {}, &Solid::moves);
  return solids;
}

void check_size(const WorldView& world, Entity entity, Findings& findings) {
  const Collider& collider = *world.get<Collider>(entity);
  const MeshRenderer& renderer = *world.get<MeshRenderer>(entity);
  const auto mesh = world.services().get<Assets>().mesh(renderer.mesh.path.view());
  if (!mesh || !is_plain(collider) || collider.trigger || !renderer.visible) {
    return;
  }
  const Vec3 scale = abs(world.get<WorldTransform>(entity)->matrix.scale());
  const Vec3 own = mesh->mesh().bounds.half_extents();
  const Vec3 drawn = own * scale * 2;
  const Vec3 solid = scaled_half_extents(collider, scale) * 2;
  // A flat mesh, such as a floor, needs a collider that is thicker than itself.
  const float thinnest = std::max({drawn.x, drawn.y, drawn.z}) / 20;
  const auto differ = [&](float mesh_side, float collider_side) {
    return mesh_side > thinnest &&
           std::max(mesh_side, collider_side) > worst_ratio * std::min(mesh_side, collider_side);
  };
  if (differ(drawn.x, solid.x) || differ(drawn.y, solid.y) || differ(drawn.z, solid.z)) {
    findings.warn(
        fail("collider_size",
             "{} is drawn {:g} by {:g} by {:g} m, but collides as {:g} by {:g} by {:g}",
             entity_label(world, entity), drawn.x, drawn.y, drawn.z, solid.x, solid.y, solid.z)
            .hint(
                format_text("Transform.scale applies to the Collider too. A box with half_extents "
                            "[{:g}, {:g}, {:g}] would fit.",
                            own.x, drawn.y > thinnest ? own.y : collider.half_extents.y, own.z)),
        entity);
  }
}

/// For something that gravity pulls down.
void check_support(const WorldView& world, const Solid& faller, Vec3 velocity,
                   std::span<const Solid> solids, float lowest, Findings& findings) {
  const Bounds& box = faller.box;
  const auto is_under = [&](const Solid& other) {
    return other.entity != faller.entity && other.box.low.y <= box.center().y &&
           other.box.low.x <= box.high.x && other.box.high.x >= box.low.x &&
           other.box.low.z <= box.high.z && other.box.high.z >= box.low.z;
  };
  if (box.high.y < lowest - lost_depth && velocity.y <= 0) {
    findings.warn(
        fail("fell_out", "{} has fallen out of the world, to y = {:.0f}",
             entity_label(world, faller.entity), box.center().y)
            .hint("Give the ground a Collider that reaches under it, or despawn what falls. "
                  "A fast body needs RigidBody.continuous."),
        faller.entity);
  } else if (length(Vec2{velocity.x, velocity.z}) < flying_speed &&
             std::ranges::none_of(solids, is_under)) {
    findings.warn(fail("nothing_below", "{} has no Collider under it, and will fall for ever",
                       entity_label(world, faller.entity))
                      .hint("Give the ground a Collider, or set gravity_scale to 0."),
                  faller.entity);
  }
}

/// The entities that a joint may hold up, sorted.
std::vector<Entity> jointed_entities(const WorldView& world) {
  std::vector<Entity> jointed;
  Query<const Joint>(world).each([&](Entity entity, const Joint& joint) {
    for (; entity && !joint.broken; entity = parent_of(world, entity)) {
      jointed.append_range(std::array{entity, joint.other});
    }
  });
  std::ranges::sort(jointed);
  return jointed;
}

/// A body with a joint may be there only to hold that.
template <class Body, class Shape, class Tie>
void check_has_collider(const WorldView& world, std::string_view suffix, Findings& findings) {
  for (const Entity entity : Query<With<Body>, Without<Shape>, Without<Tie>>(world).entities()) {
    findings.warn(
        fail("no_collider", "{0} has a RigidBody{1} and no Collider{1}, so it touches nothing",
             entity_label(world, entity), suffix)
            .hint(format_text(R"(Add one: entity.set with {{"Collider{}": {{"shape": "box"}}}}.)",
                              suffix)),
        entity);
  }
}

}  // namespace

void diagnose_bodies(const WorldView& world, Findings& findings) {
  check_has_collider<RigidBody, Collider, Joint>(world, "", findings);
  check_has_collider<RigidBody2D, Collider2D, Joint2D>(world, "2D", findings);
  for (const Entity entity : Query<With<Collider>, With<MeshRenderer>>(world).entities()) {
    check_size(world, entity, findings);
  }

  const std::vector<Solid> solids = solids_of(world);
  float lowest = solids.empty() || solids[0].moves ? 0 : Bounds::far;
  for (const Solid& solid : solids) {
    lowest = solid.moves ? lowest : std::min(lowest, solid.box.low.y);
  }
  const std::vector<Entity> jointed = jointed_entities(world);
  for (const Solid& solid : solids) {
    if (const auto* body = world.get<RigidBody>(solid.entity);
        solid.moves && body->gravity_scale > 0 &&
        (std::to_underlying(body->lock_position) & std::to_underlying(Axes::y)) == 0 &&
        !std::ranges::binary_search(jointed, solid.entity)) {
      check_support(world, solid, body->velocity, solids, lowest, findings);
    }
  }
  for (const Entity entity : Query<With<Character>>(world).entities()) {
    const Character& character = *world.get<Character>(entity);
    const Vec3 feet = world.get<WorldTransform>(entity)->matrix.origin;
    const Vec3 reach{character.radius, 0, character.radius};
    if (character.gravity_scale > 0 && !character.grounded) {
      const Bounds box{feet - reach, feet + reach + Vec3{0, character.height, 0}};
      check_support(world, {entity, box}, character.velocity, solids, lowest, findings);
    }
  }
}

}  // namespace orrery::detail
