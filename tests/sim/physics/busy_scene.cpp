#include <orrery/base/core/hash.hpp>
#include <orrery/world/ecs/query.hpp>
#include <orrery/world/scene/hierarchy.hpp>
#include <tests/sim/physics/busy_scene.hpp>

namespace orrery::test {
namespace {

/// Numbers that follow from the tick alone.
class Dice {
 public:
  explicit Dice(std::uint64_t tick) : state_(tick << 20) {}

  std::uint64_t below(std::uint64_t limit) { return mix_bits(++state_) % limit; }
  float around_zero(float reach) { return (float(below(2001)) / 1000 - 1) * reach; }
  Vec3 vector(float reach) { return {around_zero(reach), around_zero(reach), around_zero(reach)}; }

 private:
  std::uint64_t state_;
};

void drop_something(World& world, Dice& dice) {
  const Vec3 position = dice.vector(3) + Vec3{0, 8, 0};
  const Quat rotation = Quat::from_axis_angle({0.6F, 0, 0.8F}, dice.around_zero(3));
  // One draw a statement, since compilers evaluate arguments in different orders.
  RigidBody body = {.velocity = dice.vector(2)};
  body.velocity.y += dice.below(4) == 0 ? -60.0F : 0;
  body.continuous = dice.below(2) == 0;
  const auto shape = ColliderShape(dice.below(5));
  add_body(world, {position, rotation}, body,
           {.shape = shape,
            .radius = 0.3F,
            .height = 1.2F,
            .points = {{0, 0.5F, 0}, {0.5F, 0, 0}, {0, 0, 0.6F}, {-0.3F, -0.3F, -0.3F}},
            .restitution = 0.3F,
            .stay_events = body.continuous});
}

void edit_something(World& world, Dice& dice) {
  const std::vector<Entity> bodies = Query<const RigidBody, const Collider>(world).entities();
  const Entity victim = bodies[dice.below(bodies.size())];
  if (world.get<RigidBody>(victim)->motion != Motion::dynamic) {
    return;
  }
  switch (dice.below(8)) {
    case 0:
      world.edit<RigidBody>(victim)->velocity = dice.vector(5);
      break;
    case 1:
      world.edit<RigidBody>(victim)->mass += 3;
      break;
    case 2:
      world.edit<Transform>(victim)->position.y += 3;
      break;
    case 3:
      world.edit<Transform>(victim)->scale = {0.8F, -1.2F, 1};
      break;
    case 4:
      world.remove<RigidBody>(victim);
      break;
    default:
      world.despawn(victim);
  }
}

}  // namespace

void build_busy_scene(World& world) {
  add_ground(world);
  for (int tower = 0; tower < 12; ++tower) {
    const Vec3 foot = Quat::from_axis_angle({0, 1, 0}, float(tower) * 0.52F) * Vec3{3, 0.5F, 0};
    for (int level = 0; level < 5; ++level) {
      add_body(world, {foot + Vec3{0.05F, 1.05F, 0} * float(level)});
    }
  }
  const Entity group = world.spawn(Transform{{20, 0, 0}, Quat::from_axis_angle({0, 1, 0}, 1)});
  for (int i = 0; i < 8; ++i) {
    must(set_parent(world, add_body(world, {{0, 0.5F, float(i) * 1.01F}}), group));
  }
  add_body(world, {{-12, 2, 0}}, {.mass = 80, .velocity = {25, 0, 0}},
           {.shape = ColliderShape::sphere, .radius = 1});
  add_body(world, {{0, 0.3F, 0}}, {.motion = Motion::kinematic, .angular_velocity = {0, 0.5F, 0}},
           {.half_extents = {1.5F, 0.3F, 0.2F}});
  add_body(world, {{-8, 0.2F, 8}}, {.motion = Motion::kinematic}, {.half_extents = {2, 0.2F, 2}});
  add_body(world, {{-8, 1, 8}});
  add_fixed(world, {}, {.shape = ColliderShape::sphere, .radius = 3, .trigger = true});
  add_fixed(world, {{20, 0, 0}}, {.half_extents = {3, 3, 3}, .trigger = true});
  add_fixed(world, {{0, 0, -8}},
            {.shape = ColliderShape::height_field,
             .half_extents = {6, 1, 3},
             .heights = {{0, 0, 0, 0}, {0, 0.8F, 0.3F, 0}, {0, 0, 0, 0}}});
  add_fixed(world, {{2, 6.5F, 0}}, {.half_extents = {1, 0.1F, 3}, .one_way = true});
  world.edit<Vehicle>(add_car(world, {-4, 1, -2}))->steer = 0.6F;
  Entity above;
  for (std::uint8_t i = 0; i < 10; ++i) {
    const Entity link = add_body(world, {{float(i) * 0.7F - 6, 9, 3}}, {},
                                 {.shape = ColliderShape::compound,
                                  .parts = {{.half_extents = {0.3F, 0.1F, 0.1F}},
                                            {.shape = ColliderShape::sphere, .radius = 0.2F}}});
    world.add(link, Joint{.type = JointType((i + 2) % 5),
                          .other = above,
                          .anchor = {-0.35F, 0, 0},
                          .axis = {0, 0, 1},
                          .break_force = 60 * float(12 - i)});
    above = link;
  }
  world.spawn(Collider2D{.shape = ColliderShape2D::chain, .points = {{-5, 4}, {0, 0}, {5, 4}}});
  for (std::uint8_t i = 0; i < 6; ++i) {
    world.spawn(Transform{{float(i) - 3, 5 + float(i) * 2, 0}}, RigidBody2D(),
                Collider2D{.shape = ColliderShape2D(i % 3)});
  }
  add_character(world, {0, 0, 6});
  add_character(world, {6, 0, 1});
}

void meddle(World& world) {
  const std::uint64_t tick = world.tick();
  Dice dice(tick);
  if (tick % 13 == 5) {
    drop_something(world, dice);
  }
  if (tick % 9 == 4) {
    edit_something(world, dice);
  }
  for (const Entity entity : Query<const Character>(world).entities()) {
    Character& character = *world.edit<Character>(entity);
    if (tick % 50 == 0) {
      character.move = dice.vector(2) - world.get<Transform>(entity)->position * 0.5F;
    }
    character.jump = dice.below(60) == 0;
    character.crouch = tick % 90 > 70;
  }
  for (const Entity entity : Query<const Vehicle>(world).entities()) {
    world.edit<Vehicle>(entity)->throttle = tick % 300 < 150 ? 0.4F : 0;
  }
  for (const Entity entity : Query<const RigidBody>(world).entities()) {
    const RigidBody& body = *world.get<RigidBody>(entity);
    if (body.motion == Motion::kinematic && body.angular_velocity == Vec3() && tick % 200 < 100) {
      world.edit<Transform>(entity)->position.x += tick % 400 < 200 ? 0.02F : -0.02F;
    }
  }
}

void play_tick(World& world) {
  meddle(world);
  must(world.step());
}

}  // namespace orrery::test
