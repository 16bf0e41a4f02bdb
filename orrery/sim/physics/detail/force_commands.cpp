#include <orrery/sim/physics/detail/commands.hpp>
#include <orrery/sim/physics/detail/fields.hpp>
#include <orrery/sim/physics/forces.hpp>
#include <orrery/world/ecs/game_time.hpp>

namespace orrery::physics {
namespace {

/// What turns a body: a number in 2D.
template <class Vector>
using Turn = std::conditional_t<is_flat<Vector>, float, Vec3>;

constexpr Vec3 turn_in_3d(float turn) {
  return {0, 0, turn};
}
constexpr Vec3 turn_in_3d(Vec3 turn) {
  return turn;
}

/// An impulse, or else a force.
template <class Vector, bool Sudden>
struct Push {
  Entity entity;
  Vector linear;
  std::optional<Vector> point;
  Turn<Vector> angular{};
};

template <class Vector, bool Sudden>
void describe(Describer<Push<Vector, Sudden>>& type) {
  using T = Push<Vector, Sudden>;
  type.name(format_text("physics{}.{}", is_flat<Vector> ? "2d" : "", Sudden ? "impulse" : "force"),
            "");
  type.field("entity", &T::entity, "A dynamic body.").required();
  type.field(Sudden ? "impulse" : "force", &T::linear, "In world space.")
      .unit(Sudden ? "N s" : "N")
      .range(-max_force, max_force);
  type.field("point", &T::point, "Where it acts, in world space; by default, the centre of mass.")
      .unit("m")
      .range(-world_edge, world_edge);
  type.field(Sudden ? "angular" : "torque", &T::angular, "Turns it, anticlockwise.")
      .unit(Sudden ? "N m s" : "N m")
      .range(-max_force, max_force);
}

template <class Vector, bool Sudden>
Result<Value> push(World& world, const Push<Vector, Sudden>& parameters) {
  const float seconds = Sudden ? 1 : game_step(world);
  ORRERY_TRY(apply_impulse(world, parameters.entity,
                           {in_3d(parameters.linear) * seconds,
                            parameters.point.transform([](Vector v) { return in_3d(v); }),
                            turn_in_3d(parameters.angular) * seconds}));
  const auto velocities = [](const auto& body) {
    return Value::object({{"velocity", to_value(body.velocity)},
                          {"angular_velocity", to_value(body.angular_velocity)}});
  };
  const auto* flat = world.get<RigidBody2D>(parameters.entity);
  return flat != nullptr ? velocities(*flat) : velocities(*world.get<RigidBody>(parameters.entity));
}

struct Weigh {
  Entity entity;
};

void describe(Describer<Weigh>& type) {
  type.name("physics.mass", "");
  type.field("entity", &Weigh::entity, "A dynamic body, in 3D or 2D.").required();
}

Result<Value> weigh(World& world, const Weigh& parameters) {
  ORRERY_TRY_ASSIGN(const MassProperties mass, mass_properties(world, parameters.entity));
  if (world.has<RigidBody2D>(parameters.entity)) {
    return Value::object({{"mass", mass.mass},
                          {"center", vector_value<Vec2>(mass.center)},
                          {"inertia", mass.inertia.z}});
  }
  return Value::object({{"mass", mass.mass},
                        {"center", to_value(mass.center)},
                        {"inertia", to_value(mass.inertia)},
                        {"axes", to_value(mass.axes)}});
}

}  // namespace

void register_force_commands(Registry& registry) {
  constexpr std::string_view impulse = "Strikes a dynamic body, whose velocities change at once.";
  constexpr std::string_view force =
      "Pushes a dynamic body for one tick: an impulse of the force times the step.";
  registry.add_command(
      {"physics.impulse", Effect::edits, impulse, R"({"entity": "Crate", "impulse": [0, 5, 0]})"},
      push<Vec3, true>);
  registry.add_command(
      {"physics.force", Effect::edits, force, R"({"entity": "Crate", "torque": [0, 9, 0]})"},
      push<Vec3, false>);
  registry.add_command(
      {"physics2d.impulse", Effect::edits, impulse, R"({"entity": "Coin", "impulse": [0, 5]})"},
      push<Vec2, true>);
  registry.add_command(
      {"physics2d.force", Effect::edits, force, R"({"entity": "Coin", "torque": 9})"},
      push<Vec2, false>);
  registry.add_command(
      {"physics.mass", Effect::reads, "Gives a dynamic body's mass, centre of mass and inertia.",
       R"({"entity": "Crate"})"},
      weigh);
}

}  // namespace orrery::physics
