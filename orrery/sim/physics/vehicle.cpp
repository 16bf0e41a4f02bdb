#include <orrery/sim/physics/detail/fields.hpp>
#include <orrery/sim/physics/vehicle.hpp>

namespace orrery {
namespace {

constexpr std::size_t max_wheels = 32;
constexpr std::size_t max_gears = 32;

Result<> check_vehicle(const Vehicle& vehicle) {
  if (vehicle.wheels.size() > max_wheels ||
      (!vehicle.wheels.empty() && std::ranges::none_of(vehicle.wheels, &Wheel::driven))) {
    return fail("invalid_vehicle", "a Vehicle needs up to {} wheels, of which one is driven",
                max_wheels)
        .hint(R"(Write "wheels": [{"position": [-0.8, 0, 1.2], "driven": true}, ...].)");
  }
  if (vehicle.gears.empty() || vehicle.gears.size() > max_gears) {
    return fail("invalid_vehicle", "a Vehicle has {} gears", vehicle.gears.size())
        .hint(format_text("Give it 1 to {} ratios, the highest first.", max_gears));
  }
  if (!vehicle.automatic && std::cmp_greater(vehicle.gear, vehicle.gears.size())) {
    return fail("invalid_vehicle", "a Vehicle with {} gears has no gear {}", vehicle.gears.size(),
                vehicle.gear)
        .hint("They count from 1. 0 is neutral, and -1 is reverse.");
  }
  return {};
}

void describe_chassis(Describer<Vehicle>& type) {
  type.field("wheels", &Vehicle::wheels, "Two with the same Z, one on each side, share an axle.");
  type.field("suspension_travel", &Vehicle::suspension_travel,
             "How far each wheel drops below its position.")
      .unit("m")
      .range(0.001, 100);
  type.field("suspension_frequency", &Vehicle::suspension_frequency, "How stiff the springs are.")
      .unit("Hz")
      .range(0.1, 100);
  type.field("suspension_damping", &Vehicle::suspension_damping,
             "0 bounces on, and 1 just does not overshoot.")
      .range(0, 10);
  type.field("anti_roll", &Vehicle::anti_roll, "How stiffly an axle's wheels follow each other.")
      .unit("N/m")
      .range(0, 1e7);
  type.field("max_steer", &Vehicle::max_steer, "How far the wheels that steer can turn.")
      .unit("rad")
      .range(0, 1.57);
  type.field("grip", &Vehicle::grip, "Multiplies the friction of the tyres.").range(0, 100);
}

void describe_drivetrain(Describer<Vehicle>& type) {
  type.field("engine_torque", &Vehicle::engine_torque, "At its peak.").unit("N m").range(0, 1e6);
  type.field("max_rpm", &Vehicle::max_rpm, "The engine idles at a sixth of it.").range(100, 1e5);
  type.field("gears", &Vehicle::gears, "Turns of the engine for one of the gearbox, from first up.")
      .range(0.01, 100);
  type.field("reverse_gear", &Vehicle::reverse_gear, "Likewise, backwards.").range(0.01, 100);
  type.field("final_drive", &Vehicle::final_drive, "Turns of the gearbox for one of the wheels.")
      .range(0.01, 100);
  type.field("automatic", &Vehicle::automatic, "Whether it chooses its own gear.");
  type.field("brake_torque", &Vehicle::brake_torque,
             "On each wheel. The handbrake has three times as much.")
      .unit("N m")
      .range(0, 1e7);
}

}  // namespace

void describe(Describer<Wheel>& type) {
  type.name("Wheel", "One of a Vehicle's. It is no body: it feels for the ground below it.");
  physics::as_place(type.field("position", &Wheel::position,
                               "Its centre with the spring fully pressed, in the entity's space."));
  type.field("radius", &Wheel::radius, "Of the tyre.").unit("m").range(0.01, 100);
  type.field("width", &Wheel::width, "Of the tyre.").unit("m").range(0.01, 100);
  type.field("steers", &Wheel::steers, "Whether `steer` turns it.");
  type.field("driven", &Wheel::driven, "Whether the engine turns it.");
  type.field("handbrake", &Wheel::handbrake, "Whether the handbrake holds it.");
  type.field("visual", &Wheel::visual, "An entity to put where the wheel is, with X as its axle.");
}

void describe(Describer<Vehicle>& type) {
  type.name("Vehicle", "Puts a dynamic RigidBody on wheels, facing -Z.");
  describe_chassis(type);
  describe_drivetrain(type);
  type.field("throttle", &Vehicle::throttle, "Below 0, an automatic gearbox reverses.")
      .range(-1, 1);
  type.field("steer", &Vehicle::steer, "Right is positive.").range(-1, 1);
  type.field("brake", &Vehicle::brake, "On every wheel.").range(0, 1);
  type.field("handbrake", &Vehicle::handbrake, "On the wheels that have one.").range(0, 1);
  type.field("gear", &Vehicle::gear,
             "From 1 up; 0 is neutral and -1 reverse. An automatic gearbox writes it.")
      .range(-1, max_gears);
  type.field("speed", &Vehicle::speed, "Forwards, in the last step.").unit("m/s");
  type.field("rpm", &Vehicle::rpm, "Of the engine, in the last step.");
  type.field("grounded_wheels", &Vehicle::grounded_wheels, "How many touched in the last step.");
  type.check<check_vehicle>();
}

}  // namespace orrery
