#include <orrery/sim/physics/detail/check.hpp>
#include <orrery/sim/physics/detail/scratch.hpp>
#include <orrery/sim/physics/detail/subsystem.hpp>
#include <orrery/sim/physics/events.hpp>
#include <orrery/sim/physics/module.hpp>
#include <orrery/world/commands/registry.hpp>
#include <orrery/world/ecs/identity.hpp>
#include <orrery/world/ecs/system.hpp>
#include <orrery/world/reflect/convert.hpp>

namespace orrery {
namespace {

struct Impulse {
  Entity entity;
  Vec3 impulse;
};

void describe(Describer<Impulse>& type) {
  type.name("physics.impulse", "");
  type.field("entity", &Impulse::entity, "One with a dynamic RigidBody.").required();
  type.field("impulse", &Impulse::impulse, "In world space, through the body's centre.")
      .unit("N s")
      .range(-1e12, 1e12)
      .required();
}

Result<Value> apply_impulse(World& world, const Impulse& parameters) {
  const auto* body = world.get<RigidBody>(parameters.entity);
  if (body == nullptr || body->motion != Motion::dynamic) {
    return fail("not_dynamic", "{} is not a dynamic body", entity_label(world, parameters.entity))
        .hint(R"(Give it a RigidBody whose motion is "dynamic", or set its velocity instead.)");
  }
  if (const Result<> checked = physics::check_fields(type_of<RigidBody>(), body); !checked) {
    return fail(checked.error()).within(entity_label(world, parameters.entity));
  }
  Vec3 velocity = body->velocity + parameters.impulse / body->mass;
  if (const float speed = length(velocity); speed > max_speed) {
    velocity = physics::clamp_axes(velocity * (max_speed / speed), max_speed);
  }
  world.edit<RigidBody>(parameters.entity)->velocity = velocity;
  return Value::object({{"velocity", to_value(velocity)}});
}

}  // namespace

void register_physics(Registry& registry) {
  registry.add_component<Collider>().needs<Transform>();
  registry.add_component<RigidBody>().needs<Transform>();
  registry.add_component<Character>().needs<Transform>();
  registry.add_event<TriggerEntered>();
  registry.add_event<TriggerExited>();
  registry.add_event<Collision>();
  registry.add_resource<physics::SavedState>();
  registry.add_system("physics.step", Stage::physics,
                      [scratch = std::make_shared<physics::ScratchPool>()](World& world) {
                        return world.subsystem<physics::PhysicsSubsystem>().step(world, *scratch);
                      });
  registry.add_command(
      {"physics.impulse", Effect::edits,
       "Strikes a dynamic body: its velocity changes by the impulse over its mass.",
       R"({"entity": "Crate", "impulse": [0, 5, 0]})"},
      apply_impulse);
}

}  // namespace orrery
