#pragma once

#include <orrery/world/reflect/describe.hpp>

// Each step sends the events of each kind sorted by their entities. 2D sends the same ones, with a
// Z of 0.

namespace orrery {

/// A dynamic or kinematic body, or a character, has begun to overlap a trigger.
struct TriggerEntered {
  Entity trigger;
  Entity other;
  Vec3 point;
  Vec3 normal;  ///< From the trigger towards the other.

  bool operator==(const TriggerEntered&) const = default;
};

/// In each later tick of the overlap, if either has `stay_events`.
struct TriggerStayed {
  Entity trigger;
  Entity other;
  Vec3 point;
  Vec3 normal;
};

/// Follows each TriggerEntered, sooner or later. Either entity may have been despawned.
struct TriggerExited {
  Entity trigger;
  Entity other;

  bool operator==(const TriggerExited&) const = default;
};

/// Two solid things have begun to touch. At least one is a dynamic body or a character.
struct Collision {
  Entity a;  ///< The one with the lower index.
  Entity b;
  Vec3 point;
  Vec3 normal;        ///< From a towards b.
  float impulse = 0;  ///< What it takes to stop or bounce these two, were they alone.
};

/// In each later tick of the touch, if either has `stay_events`.
struct CollisionStayed {
  Entity a;
  Entity b;
  Vec3 point;
  Vec3 normal;
  float impulse = 0;  ///< What the step applied.
};

/// Follows each Collision, sooner or later. Either entity may have been despawned.
struct CollisionEnded {
  Entity a;
  Entity b;

  bool operator==(const CollisionEnded&) const = default;
};

/// A joint was strained past its breaking force or torque, or has lost one of its bodies.
struct JointBroken {
  Entity joint;
  Entity body;
  Entity other;
};

void describe(Describer<TriggerEntered>& type);
void describe(Describer<TriggerStayed>& type);
void describe(Describer<TriggerExited>& type);
void describe(Describer<Collision>& type);
void describe(Describer<CollisionStayed>& type);
void describe(Describer<CollisionEnded>& type);
void describe(Describer<JointBroken>& type);

}  // namespace orrery
