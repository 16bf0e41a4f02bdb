#include <orrery/sim/physics/detail/constraint.hpp>
#include <orrery/sim/physics/detail/recorder.hpp>

#include <Jolt/Physics/Body/Body.h>
#include <Jolt/Physics/Constraints/DistanceConstraint.h>
#include <Jolt/Physics/Constraints/FixedConstraint.h>
#include <Jolt/Physics/Constraints/HingeConstraint.h>
#include <Jolt/Physics/Constraints/PointConstraint.h>
#include <Jolt/Physics/Constraints/SliderConstraint.h>
#include <Jolt/Physics/Constraints/SwingTwistConstraint.h>

namespace orrery::physics {
namespace {

/// One end of a joint, from its body's centre of mass.
struct End {
  JPH::Vec3 point;
  JPH::Vec3 axis;
  JPH::Vec3 normal;

  End(const Pose& pose, const JPH::Body& body)
      : point(to_jolt(pose.position) - body.GetShape()->GetCenterOfMass()),
        axis(to_jolt(pose.rotation * Vec3{1, 0, 0}).Normalized()),
        normal(to_jolt(pose.rotation * Vec3{0, 1, 0}).Normalized()) {}
};

float within_pi(float angle) {
  return std::clamp(angle, -JPH::JPH_PI, JPH::JPH_PI);
}

/// Jolt's limits must lie on both sides of its zero, so that is put in the middle of ours.
float middle_of(const Joint& joint) {
  return joint.limited ? (joint.min + joint.max) / 2 : 0;
}

JPH::SpringSettings spring_of(const Joint& joint) {
  return {JPH::ESpringMode::FrequencyAndDamping, joint.spring_frequency, joint.spring_damping};
}

/// A spring is a motor that seeks a position.
JPH::EMotorState motor_state(const Joint& joint) {
  if (joint.spring_frequency > 0) {
    return JPH::EMotorState::Position;
  }
  return joint.motor_force > 0 ? JPH::EMotorState::Velocity : JPH::EMotorState::Off;
}

JPH::MotorSettings motor_of(const Joint& joint) {
  JPH::MotorSettings motor;
  motor.mSpringSettings = spring_of(joint);
  if (joint.motor_force > 0) {
    motor.SetForceLimit(joint.motor_force);
    motor.SetTorqueLimit(joint.motor_force);
  }
  return motor;
}

/// Makes the constraints of each type from one pair of ends.
class Maker {
 public:
  Maker(const JointRecord& record, JPH::Body& body, JPH::Body& other,
        const JPH::TwoBodyConstraint* old)
      : record_(record),
        joint_(record.joint),
        body_(body),
        other_(other),
        old_(old),
        own_end_(record.on_body, body),
        other_end_(record.on_other, other) {}

  [[nodiscard]] ConstraintRef fixed() const {
    JPH::FixedConstraintSettings settings;
    settings.mPoint1 = other_end_.point;
    settings.mAxisX1 = other_end_.axis;
    settings.mAxisY1 = other_end_.normal;
    settings.mPoint2 = own_end_.point;
    settings.mAxisX2 = own_end_.axis;
    settings.mAxisY2 = own_end_.normal;
    return create<JPH::FixedConstraint>(settings);
  }

  [[nodiscard]] ConstraintRef distance() const {
    const float rest = joint_.spring_target > 0 ? joint_.spring_target : record_.length;
    JPH::DistanceConstraintSettings settings;
    settings.mPoint1 = other_end_.point;
    settings.mPoint2 = own_end_.point;
    settings.mMinDistance = joint_.limited ? std::max(joint_.min, 0.0F) : rest;
    settings.mMaxDistance = joint_.limited ? joint_.max : rest;
    settings.mLimitsSpringSettings = spring_of(joint_);
    return create<JPH::DistanceConstraint>(settings);
  }

  [[nodiscard]] ConstraintRef ball() const {
    if (!joint_.limited && joint_.friction == 0 && motor_state(joint_) == JPH::EMotorState::Off) {
      JPH::PointConstraintSettings settings;
      settings.mPoint1 = other_end_.point;
      settings.mPoint2 = own_end_.point;
      return create<JPH::PointConstraint>(settings);
    }
    JPH::SwingTwistConstraintSettings settings;
    settings.mPosition1 = other_end_.point;
    settings.mTwistAxis1 = other_end_.axis;
    settings.mPlaneAxis1 = other_end_.normal;
    settings.mPosition2 = own_end_.point;
    settings.mTwistAxis2 = own_end_.axis;
    settings.mPlaneAxis2 = own_end_.normal;
    settings.mNormalHalfConeAngle = joint_.limited ? within_pi(joint_.swing) : JPH::JPH_PI;
    settings.mPlaneHalfConeAngle = settings.mNormalHalfConeAngle;
    settings.mTwistMinAngle = joint_.limited ? within_pi(joint_.min) : -JPH::JPH_PI;
    settings.mTwistMaxAngle = joint_.limited ? within_pi(joint_.max) : JPH::JPH_PI;
    settings.mMaxFrictionTorque = joint_.friction;
    settings.mSwingMotorSettings = settings.mTwistMotorSettings = motor_of(joint_);
    auto* made = create<JPH::SwingTwistConstraint>(settings);
    made->SetTwistMotorState(motor_state(joint_));
    made->SetSwingMotorState(joint_.spring_frequency > 0 ? JPH::EMotorState::Position
                                                         : JPH::EMotorState::Off);
    made->SetTargetAngularVelocityCS({joint_.motor_speed, 0, 0});
    made->SetTargetOrientationCS(JPH::Quat::sRotation(JPH::Vec3::sAxisX(), joint_.spring_target));
    return made;
  }

  [[nodiscard]] ConstraintRef hinge() const {
    const float middle = middle_of(joint_);
    JPH::HingeConstraintSettings settings;
    settings.mPoint1 = other_end_.point;
    settings.mHingeAxis1 = other_end_.axis;
    settings.mNormalAxis1 = JPH::Quat::sRotation(other_end_.axis, middle) * other_end_.normal;
    settings.mPoint2 = own_end_.point;
    settings.mHingeAxis2 = own_end_.axis;
    settings.mNormalAxis2 = own_end_.normal;
    if (joint_.limited) {
      settings.mLimitsMax = within_pi(half_range());
      settings.mLimitsMin = -settings.mLimitsMax;
    }
    settings.mMaxFrictionTorque = joint_.friction;
    settings.mMotorSettings = motor_of(joint_);
    auto* made = create<JPH::HingeConstraint>(settings);
    made->SetMotorState(motor_state(joint_));
    made->SetTargetAngularVelocity(joint_.motor_speed);
    const float target = joint_.spring_target - middle;
    made->SetTargetAngle(joint_.limited ? target : JPH::CenterAngleAroundZero(target));
    return made;
  }

  [[nodiscard]] ConstraintRef slider() const {
    const float middle = middle_of(joint_);
    JPH::SliderConstraintSettings settings;
    settings.mPoint1 = other_end_.point + other_end_.axis * middle;
    settings.mSliderAxis1 = other_end_.axis;
    settings.mNormalAxis1 = other_end_.normal;
    settings.mPoint2 = own_end_.point;
    settings.mSliderAxis2 = own_end_.axis;
    settings.mNormalAxis2 = own_end_.normal;
    if (joint_.limited) {
      settings.mLimitsMax = half_range();
      settings.mLimitsMin = -half_range();
    }
    settings.mMaxFrictionForce = joint_.friction;
    settings.mMotorSettings = motor_of(joint_);
    auto* made = create<JPH::SliderConstraint>(settings);
    made->SetMotorState(motor_state(joint_));
    made->SetTargetVelocity(joint_.motor_speed);
    made->SetTargetPosition(joint_.spring_target - middle);
    return made;
  }

 private:
  [[nodiscard]] float half_range() const { return std::max((joint_.max - joint_.min) / 2, 1e-6F); }

  template <class Constraint, class Settings>
  Constraint* create(Settings& settings) const {
    settings.mSpace = JPH::EConstraintSpace::LocalToBodyCOM;
    settings.mConstraintPriority = priority_of(record_.entity, false);
    settings.mNumVelocityStepsOverride = joint_.iterations;
    settings.mNumPositionStepsOverride = joint_.iterations / 5;
    auto* made = new Constraint(other_, body_, settings);
    if (old_ != nullptr && old_->GetSubType() == made->GetSubType()) {
      carry_state<JPH::Constraint>(*old_, *made);
    }
    return made;
  }

  const JointRecord& record_;
  const Joint& joint_;
  JPH::Body& body_;
  JPH::Body& other_;
  const JPH::TwoBodyConstraint* old_;
  End own_end_;
  End other_end_;
};

/// A joint's position, and the impulses that it applied.
struct Reading {
  float position = 0;
  JPH::Vec3 linear = JPH::Vec3::sZero();
  JPH::Vec3 angular = JPH::Vec3::sZero();
};

JPH::Mat44 end_of(const JPH::Body& body, JPH::Mat44Arg to_body) {
  return body.GetCenterOfMassTransform() * to_body;
}

Reading read(const JointRecord& record, const JPH::TwoBodyConstraint& constraint) {
  const JPH::Body& other = *constraint.GetBody1();
  const JPH::Body& body = *constraint.GetBody2();
  const auto lean = [&] {
    const Vec3 own = from_jolt(body.GetRotation()) * (record.on_body.rotation * Vec3{1, 0, 0});
    const Vec3 rest = from_jolt(other.GetRotation()) * (record.on_other.rotation * Vec3{1, 0, 0});
    return math::atan2(length(cross(own, rest)), dot(own, rest));
  };
  switch (constraint.GetSubType()) {
    case JPH::EConstraintSubType::Fixed: {
      const auto& fixed = static_cast<const JPH::FixedConstraint&>(constraint);
      return {0, fixed.GetTotalLambdaPosition(), fixed.GetTotalLambdaRotation()};
    }
    case JPH::EConstraintSubType::Distance: {
      const auto& rod = static_cast<const JPH::DistanceConstraint&>(constraint);
      const JPH::Vec3 span = end_of(body, rod.GetConstraintToBody2Matrix()).GetTranslation() -
                             end_of(other, rod.GetConstraintToBody1Matrix()).GetTranslation();
      return {span.Length(), {rod.GetTotalLambdaPosition(), 0, 0}};
    }
    case JPH::EConstraintSubType::Point:
      return {lean(),
              static_cast<const JPH::PointConstraint&>(constraint).GetTotalLambdaPosition()};
    case JPH::EConstraintSubType::SwingTwist: {
      const auto& ball = static_cast<const JPH::SwingTwistConstraint&>(constraint);
      const JPH::Vec3 limits(ball.GetTotalLambdaTwist(), ball.GetTotalLambdaSwingY(),
                             ball.GetTotalLambdaSwingZ());
      return {lean(),
              ball.GetTotalLambdaPosition(),
              {limits.Length(), ball.GetTotalLambdaMotor().Length(), 0}};
    }
    case JPH::EConstraintSubType::Hinge: {
      const auto& hinge = static_cast<const JPH::HingeConstraint&>(constraint);
      const JPH::Vector<2> across = hinge.GetTotalLambdaRotation();
      return {JPH::CenterAngleAroundZero(hinge.GetCurrentAngle()) + middle_of(record.joint),
              hinge.GetTotalLambdaPosition(),
              {across[0], across[1],
               hinge.GetTotalLambdaRotationLimits() + hinge.GetTotalLambdaMotor()}};
    }
    default: {
      const auto& slider = static_cast<const JPH::SliderConstraint&>(constraint);
      const JPH::Vector<2> across = slider.GetTotalLambdaPosition();
      return {slider.GetCurrentPosition() + middle_of(record.joint),
              {across[0], across[1],
               slider.GetTotalLambdaPositionLimits() + slider.GetTotalLambdaMotor()},
              slider.GetTotalLambdaRotation()};
    }
  }
}

}  // namespace

ConstraintRef make_constraint(const JointRecord& record, JPH::Body& body, JPH::Body& other,
                              const JPH::TwoBodyConstraint* old) {
  const Maker maker(record, body, other, old);
  switch (record.joint.type) {
    case JointType::fixed:
      return maker.fixed();
    case JointType::distance:
      return maker.distance();
    case JointType::ball:
      return maker.ball();
    case JointType::hinge:
      return maker.hinge();
    case JointType::slider:
      return maker.slider();
  }
  std::unreachable();
}

Joint measure(const JointRecord& record, const JPH::TwoBodyConstraint& constraint, float seconds) {
  const Reading reading = read(record, constraint);
  const auto finite = [](float number) { return math::is_finite(number) ? number : 0; };
  Joint joint = record.joint;
  joint.position = finite(reading.position);
  joint.force = finite(reading.linear.Length() / seconds);
  joint.torque = finite(reading.angular.Length() / seconds);
  return joint;
}

}  // namespace orrery::physics
