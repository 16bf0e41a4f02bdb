#pragma once

#include <orrery/world/reflect/describe.hpp>

// Each step sends the events of each kind sorted by their two entities.

namespace orrery {

/// A dynamic or kinematic body, or a character, has begun to overlap a trigger.
struct TriggerEntered {
  Entity trigger;
  Entity other;

  bool operator==(const TriggerEntered&) const = default;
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
  Vec3 normal;  ///< From a towards b.
};

void describe(Describer<TriggerEntered>& type);
void describe(Describer<TriggerExited>& type);
void describe(Describer<Collision>& type);

}  // namespace orrery
