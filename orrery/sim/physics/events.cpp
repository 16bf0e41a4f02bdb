#include <orrery/sim/physics/events.hpp>

namespace orrery {
namespace {

template <class Event>
void describe_overlap(Describer<Event>& type) {
  type.field("trigger", &Event::trigger, "The entity whose collider is a trigger.");
  type.field("other", &Event::other, "What is in it.");
  type.field("point", &Event::point, "The other's deepest point in it, in world space.").unit("m");
  type.field("normal", &Event::normal, "The other's shortest way out, of length 1.");
}

template <class Event>
void describe_contact(Describer<Event>& type, std::string_view impulse) {
  type.field("a", &Event::a, "The one with the lower index.");
  type.field("b", &Event::b, "The other one.");
  type.field("point", &Event::point, "Where they touch, in world space.").unit("m");
  type.field("normal", &Event::normal, "The direction from a towards b, of length 1.");
  type.field("impulse", &Event::impulse, impulse).unit("N s");
}

}  // namespace

void describe(Describer<TriggerEntered>& type) {
  type.name("TriggerEntered", "A body or a character has begun to overlap a trigger.");
  describe_overlap(type);
}

void describe(Describer<TriggerStayed>& type) {
  type.name("TriggerStayed", "It is still in the trigger. One of the two must have stay_events.");
  describe_overlap(type);
}

void describe(Describer<TriggerExited>& type) {
  type.name("TriggerExited", "A body or a character has left a trigger, or one of them is gone.");
  type.field("trigger", &TriggerExited::trigger, "The trigger, which may have been despawned.");
  type.field("other", &TriggerExited::other, "What left it, which may have been despawned.");
}

void describe(Describer<Collision>& type) {
  type.name("Collision", "Two solid things have begun to touch.");
  describe_contact(type, "How hard they struck: what would stop or bounce these two alone.");
}

void describe(Describer<CollisionStayed>& type) {
  type.name("CollisionStayed", "They still touch. One of the two must have stay_events.");
  describe_contact(type, "How hard they pressed on each other in this tick.");
}

void describe(Describer<CollisionEnded>& type) {
  type.name("CollisionEnded", "Two solid things have parted, or one of them is gone.");
  type.field("a", &CollisionEnded::a, "The one with the lower index. It may have been despawned.");
  type.field("b", &CollisionEnded::b, "The other one, which may have been too.");
}

void describe(Describer<JointBroken>& type) {
  type.name("JointBroken", "A joint was strained too far, or has lost one of its bodies.");
  type.field("joint", &JointBroken::joint, "The entity that has the joint.");
  type.field("body", &JointBroken::body, "The body that it belongs to.");
  type.field("other", &JointBroken::other, "What that was tied to; null for the world.");
}

}  // namespace orrery
