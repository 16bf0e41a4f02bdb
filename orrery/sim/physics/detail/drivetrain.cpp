#include <orrery/sim/physics/detail/constraint.hpp>
#include <orrery/sim/physics/detail/drivetrain.hpp>
#include <orrery/sim/physics/detail/narrow.hpp>
#include <orrery/sim/physics/detail/recorder.hpp>

#include <Jolt/Physics/Collision/Shape/CylinderShape.h>
#include <Jolt/Physics/Vehicle/WheeledVehicleController.h>

namespace orrery::physics {
namespace {

/// Lowers each tyre onto the ground. Jolt's own testers know no layers, and settle a tie between
/// two bodies by the order of the broad phase.
class Feeler final : public JPH::VehicleCollisionTester {
 public:
  Feeler(const Space& space, std::span<const Wheel> wheels) : space_(space) {
    for (const Wheel& wheel : wheels) {
      tyres_.emplace_back(new JPH::CylinderShape(wheel.width / 2, wheel.radius,
                                                 std::min(wheel.width / 4, wheel.radius / 2)));
    }
  }

  bool Collide(JPH::PhysicsSystem& /*system*/, const JPH::VehicleConstraint& vehicle,
               JPH::uint wheel, JPH::RVec3Arg origin, JPH::Vec3Arg direction,
               const JPH::BodyID& chassis, JPH::Body*& body, JPH::SubShapeID& part,
               JPH::RVec3& point, JPH::Vec3& normal, float& suspension_length) const override {
    const float travel = vehicle.GetWheel(wheel)->GetSettings()->mSuspensionMaxLength;
    const Vec3 way = from_jolt(direction * travel);
    const Quat turned = from_jolt(vehicle.GetVehicleBody()->GetRotation()) *
                        Quat::from_axis_angle({0, 1, 0}, vehicle.GetWheel(wheel)->GetSteerAngle());
    const Pose start = {from_jolt(origin), normalize(turned * Quat{0, 0, 1, 1})};
    const auto bears = [&](Vec3 surface) { return dot(surface, from_jolt(direction)) < -0.2F; };
    std::optional<NarrowHit> first;
    space_.each_along(bounds_of(*tyres_[wheel], start), way, [&](const JPH::Body& other) {
      if (other.GetID() != chassis && !space_.traits(other).trigger &&
          space_.filter().can_collide(chassis.GetIndex(), other.GetID().GetIndex())) {
        const auto hit = first_hit(other.GetTransformedShape(), *tyres_[wheel], start, way, bears);
        if (hit && (!first || std::pair(hit->measure, entity_of(other)) <
                                  std::pair(first->measure, entity_of(*body)))) {
          first = hit;
          body = const_cast<JPH::Body*>(&other);
        }
      }
      return first ? first->measure : 1;
    });
    if (first) {
      part = first->part;
      point = to_jolt(first->point);
      normal = to_jolt(first->normal);
      suspension_length = travel * first->measure;
    }
    return first.has_value();
  }

  /// It is for the steps between tests, and there are none.
  void PredictContactProperties(JPH::PhysicsSystem&, const JPH::VehicleConstraint&, JPH::uint,
                                JPH::RVec3Arg, JPH::Vec3Arg, const JPH::BodyID&, JPH::Body*&,
                                JPH::SubShapeID&, JPH::RVec3&, JPH::Vec3&, float&) const override {}

 private:
  const Space& space_;
  std::vector<ShapeRef> tyres_;
};

/// Wheels by number. `right` is -1 for a wheel that has no partner.
struct Axle {
  int left = -1;
  int right = -1;
};

std::vector<Axle> axles_of(std::span<const Wheel> wheels) {
  std::vector<Axle> axles;
  for (int i = 0; i < std::ssize(wheels); ++i) {
    const auto is_partner = [&](const Axle& axle) {
      const Vec3 other = wheels[axle.left].position;
      return axle.right < 0 && other.x * wheels[i].position.x < 0 &&
             math::abs(other.z - wheels[i].position.z) < 0.01F;
    };
    if (const auto found = std::ranges::find_if(axles, is_partner); found != axles.end()) {
      found->right = i;
    } else {
      axles.push_back({i});
    }
  }
  return axles;
}

JPH::Ref<JPH::WheelSettings> wheel_settings(const Vehicle& vehicle, const Wheel& wheel, Vec3 scale,
                                            float mass) {
  const JPH::Ref<JPH::WheelSettingsWV> settings = new JPH::WheelSettingsWV();
  settings->mPosition = to_jolt(clamp_axes(wheel.position * scale, world_edge));
  settings->mWheelForward = -JPH::Vec3::sAxisZ();
  settings->mSuspensionMinLength = 0;
  settings->mSuspensionMaxLength = vehicle.suspension_travel;
  settings->mSuspensionSpring.mFrequency = vehicle.suspension_frequency;
  settings->mSuspensionSpring.mDamping = vehicle.suspension_damping;
  settings->mRadius = wheel.radius;
  settings->mWidth = wheel.width;
  // As if each wheel were a disc with a sixtieth of the vehicle's mass.
  settings->mInertia = mass / 60 * wheel.radius * wheel.radius / 2;
  settings->mMaxSteerAngle = wheel.steers ? vehicle.max_steer : 0;
  settings->mMaxBrakeTorque = vehicle.brake_torque;
  settings->mMaxHandBrakeTorque = wheel.handbrake ? 3 * vehicle.brake_torque : 0;
  return settings.GetPtr();
}

JPH::Ref<JPH::VehicleControllerSettings> controller_settings(const Vehicle& vehicle) {
  const JPH::Ref<JPH::WheeledVehicleControllerSettings> settings =
      new JPH::WheeledVehicleControllerSettings();
  // Jolt's engine and clutch suit its 500 N m at 6,000 rpm, and grow with ours.
  const float size = std::max(vehicle.engine_torque, 1e-3F) / 500 * (6000 / vehicle.max_rpm);
  settings->mEngine.mMaxTorque = vehicle.engine_torque;
  settings->mEngine.mMinRPM = vehicle.max_rpm / 6;
  settings->mEngine.mMaxRPM = vehicle.max_rpm;
  settings->mEngine.mInertia *= size;
  JPH::VehicleTransmissionSettings& gearbox = settings->mTransmission;
  gearbox.mMode = vehicle.automatic ? JPH::ETransmissionMode::Auto : JPH::ETransmissionMode::Manual;
  gearbox.mGearRatios.assign(vehicle.gears.begin(), vehicle.gears.end());
  gearbox.mReverseGearRatios = {-vehicle.reverse_gear};
  gearbox.mShiftUpRPM = vehicle.max_rpm * 0.75F;
  gearbox.mShiftDownRPM = vehicle.max_rpm / 3;
  gearbox.mSwitchTime = 0.2F;
  gearbox.mClutchStrength *= size;
  const auto if_driven = [&](int wheel) {
    return wheel >= 0 && vehicle.wheels[wheel].driven ? wheel : -1;
  };
  for (const Axle& axle : axles_of(vehicle.wheels.view())) {
    if (std::max(if_driven(axle.left), if_driven(axle.right)) >= 0) {
      settings->mDifferentials.push_back({.mLeftWheel = if_driven(axle.left),
                                          .mRightWheel = if_driven(axle.right),
                                          .mDifferentialRatio = vehicle.final_drive});
    }
  }
  for (JPH::VehicleDifferentialSettings& differential : settings->mDifferentials) {
    differential.mEngineTorqueRatio = 1 / static_cast<float>(settings->mDifferentials.size());
  }
  return settings.GetPtr();
}

JPH::WheeledVehicleController& controller_of(JPH::VehicleConstraint& constraint) {
  return *static_cast<JPH::WheeledVehicleController*>(constraint.GetController());
}

void start(JPH::VehicleConstraint& made, const Vehicle& vehicle,
           const JPH::VehicleConstraint* old) {
  JPH::VehicleTransmission& gearbox = controller_of(made).GetTransmission();
  if (old != nullptr && old->GetWheels().size() == made.GetWheels().size()) {
    carry_state(*old, made);
    gearbox.Set(std::min(gearbox.GetCurrentGear(), static_cast<int>(vehicle.gears.size())),
                gearbox.GetClutchFriction());
  } else {
    // Jolt saves a wheel's contact even before it has had one, and never sets it until then.
    Recorder zeros;
    made.RestoreState(zeros);
    made.SetEnabled(true);
    gearbox.Set(0, 1);
  }
  controller_of(made).GetEngine().ClampRPM();
}

}  // namespace

VehicleRef make_vehicle(const VehicleRecord& record, Vec3 scale, Space& space, Slot slot,
                        const JPH::VehicleConstraint* old) {
  const Vehicle& vehicle = record.vehicle;
  JPH::Body& body = space.body(slot);
  const float inverse_mass = body.GetMotionProperties()->GetInverseMass();
  JPH::VehicleConstraintSettings settings;
  settings.mConstraintPriority = priority_of(record.entity, true);
  settings.mForward = -JPH::Vec3::sAxisZ();
  settings.mController = controller_settings(vehicle);
  for (const Wheel& wheel : vehicle.wheels) {
    settings.mWheels.push_back(wheel_settings(vehicle, wheel, scale, 1 / inverse_mass));
  }
  for (const Axle& axle : axles_of(vehicle.wheels.view())) {
    if (axle.right >= 0) {
      settings.mAntiRollBars.push_back({axle.left, axle.right, vehicle.anti_roll});
    }
  }
  VehicleRef made = new JPH::VehicleConstraint(body, settings);
  made->SetVehicleCollisionTester(new Feeler(space, vehicle.wheels.view()));
  // On ground of the default friction, a tyre with a grip of 1 has its own.
  made->SetCombineFriction([grip = vehicle.grip](JPH::uint, float& along, float& across,
                                                 const JPH::Body& ground, const JPH::SubShapeID&) {
    const float factor = grip * math::sqrt(ground.GetFriction() / Collider().friction);
    along *= factor;
    across *= factor;
  });
  start(*made, vehicle, old);
  return made;
}

bool same_build(const Vehicle& a, const Vehicle& b) {
  const auto build = [](const Vehicle& of) {
    return std::tie(of.wheels, of.suspension_travel, of.suspension_frequency, of.suspension_damping,
                    of.anti_roll, of.max_steer, of.grip, of.engine_torque, of.max_rpm, of.gears,
                    of.reverse_gear, of.final_drive, of.automatic, of.brake_torque);
  };
  return build(a) == build(b);
}

void set_controls(JPH::VehicleConstraint& constraint, const Vehicle& vehicle) {
  JPH::WheeledVehicleController& controller = controller_of(constraint);
  controller.SetDriverInput(vehicle.automatic ? vehicle.throttle : std::max(vehicle.throttle, 0.0F),
                            vehicle.steer, vehicle.brake, vehicle.handbrake);
  if (!vehicle.automatic) {
    controller.GetTransmission().Set(vehicle.gear, 1);
  }
}

Vehicle measure(Vehicle vehicle, const JPH::VehicleConstraint& constraint) {
  const auto& controller =
      *static_cast<const JPH::WheeledVehicleController*>(constraint.GetController());
  const JPH::Body& body = *constraint.GetVehicleBody();
  vehicle.gear = controller.GetTransmission().GetCurrentGear();
  vehicle.speed = 0 - body.GetLinearVelocity().Dot(body.GetRotation().RotateAxisZ());
  vehicle.rpm = controller.GetEngine().GetCurrentRPM();
  vehicle.grounded_wheels = static_cast<std::uint32_t>(
      std::ranges::count_if(constraint.GetWheels(), &JPH::Wheel::HasContact));
  return vehicle;
}

Pose wheel_pose(const JPH::VehicleConstraint& constraint, std::size_t wheel) {
  const JPH::Mat44 matrix = constraint.GetWheelWorldTransform(
      static_cast<JPH::uint>(wheel), JPH::Vec3::sAxisX(), JPH::Vec3::sAxisY());
  return {from_jolt(matrix.GetTranslation()), normalize(from_jolt(matrix.GetQuaternion()))};
}

}  // namespace orrery::physics
