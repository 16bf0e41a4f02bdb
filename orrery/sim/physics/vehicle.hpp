#pragma once

#include <orrery/world/reflect/describe.hpp>

namespace orrery {

struct Wheel {
  Vec3 position;
  float radius = 0.35F;
  float width = 0.25F;
  bool steers = false;
  bool driven = false;
  bool handbrake = false;
  Entity visual;

  bool operator==(const Wheel&) const = default;
};

/// Puts a dynamic RigidBody on wheels. It faces -Z. docs/vehicles.md has the rules.
struct Vehicle {
  SharedArray<Wheel> wheels;
  float suspension_travel = 0.3F;
  float suspension_frequency = 1.5F;
  float suspension_damping = 0.5F;
  float anti_roll = 1000;
  float max_steer = 0.6F;
  float grip = 1;
  float engine_torque = 500;
  float max_rpm = 6000;
  SharedArray<float> gears{2.7F, 1.8F, 1.3F, 1, 0.75F};
  float reverse_gear = 2.9F;
  float final_drive = 3.4F;
  bool automatic = true;
  float brake_torque = 1500;
  // The driver's controls.
  float throttle = 0;
  float steer = 0;
  float brake = 0;
  float handbrake = 0;
  std::int32_t gear = 0;  ///< An automatic gearbox writes it.
  // Each step writes these.
  float speed = 0;
  float rpm = 0;
  std::uint32_t grounded_wheels = 0;

  bool operator==(const Vehicle&) const = default;
};

void describe(Describer<Wheel>& type);
void describe(Describer<Vehicle>& type);

}  // namespace orrery
