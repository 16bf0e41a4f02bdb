#include <orrery/sim/physics/events.hpp>

namespace orrery {

void describe(Describer<TriggerEntered>& type) {
  type.name("TriggerEntered", "A body or a character has begun to overlap a trigger.");
  type.field("trigger", &TriggerEntered::trigger, "The entity whose Collider is a trigger.");
  type.field("other", &TriggerEntered::other, "What entered it.");
}

void describe(Describer<TriggerExited>& type) {
  type.name("TriggerExited", "A body or a character has left a trigger, or one of them is gone.");
  type.field("trigger", &TriggerExited::trigger, "The trigger, which may have been despawned.");
  type.field("other", &TriggerExited::other, "What left it, which may have been despawned.");
}

void describe(Describer<Collision>& type) {
  type.name("Collision", "Two solid things have begun to touch.");
  type.field("a", &Collision::a, "The one with the lower index.");
  type.field("b", &Collision::b, "The other one.");
  type.field("point", &Collision::point, "Where they touch, in world space.").unit("m");
  type.field("normal", &Collision::normal, "The direction from a towards b, of length 1.");
}

}  // namespace orrery
