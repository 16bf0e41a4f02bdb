#include <orrery/sim/animation/detail/parts.hpp>
#include <orrery/sim/animation/events.hpp>
#include <orrery/sim/animation/module.hpp>
#include <orrery/world/model/model.hpp>

namespace orrery {
namespace {

/// Hooks run by name, so a Model that is set with an Animator comes later, and does this check.
template <class T>
Result<> check_names(World& world, Entity entity, const void* old) {
  const auto* model = world.get<Model>(entity);
  if (model == nullptr || model->source.path.empty()) {
    return {};
  }
  const Result<> checked = pose::check_animation(world, entity, model->source.path.view());
  if (!checked) {
    // A script may catch the error and carry on.
    *world.edit<T>(entity) = old != nullptr ? *static_cast<const T*>(old) : T();
  }
  return checked;
}

Result<> set_animator(World& world, Entity entity, const void* old) {
  ORRERY_TRY(check_names<Animator>(world, entity, old));
  const auto* before = static_cast<const Animator*>(old);
  const Animator& now = *world.get<Animator>(entity);
  if (before != nullptr && (before->controller != now.controller || before->source != now.source ||
                            before->start != now.start)) {
    world.edit<AnimatorProgress>(entity)->motions = {};
  }
  return {};
}

template <class T>
void add_limb_component(Registry& registry) {
  registry.add_component<T>().template needs<Animator>().on_set(check_names<T>);
}

}  // namespace

void describe(Describer<AnimationEvent>& type) {
  type.name("AnimationEvent", "A clip has passed one of its events.");
  type.field("entity", &AnimationEvent::entity, "It has the Animator.");
  type.field("name", &AnimationEvent::name, "The event's.");
  type.field("motion", &AnimationEvent::motion, "The state, montage or clip that was playing.");
  type.field("data", &AnimationEvent::data, "The event's.");
}

void describe(Describer<AnimationEnded>& type) {
  type.name("AnimationEnded", "A montage, or a state or clip that does not loop, has played out.");
  type.field("entity", &AnimationEnded::entity, "It has the Animator.");
  type.field("motion", &AnimationEnded::motion, "Its name.");
}

SharedString animation::model_path(const WorldView& world, Entity entity) {
  const auto* model = world.get<Model>(entity);
  return model != nullptr ? model->source.path : SharedString();
}

Result<std::shared_ptr<const pose::Repertoire>> repertoire_of(const WorldView& world,
                                                              Entity entity) {
  const auto* animator = world.get<Animator>(entity);
  return pose::load_repertoire(world.services().get<Assets>(),
                               animation::model_path(world, entity).view(),
                               animator != nullptr ? *animator : Animator());
}

void register_animation(Registry& registry) {
  registry.add_component<AnimatorProgress>().is_derived();
  registry.add_component<Animator>().needs<AnimatorProgress>().on_set(set_animator);
  add_limb_component<InverseKinematics>(registry);
  add_limb_component<LookAt>(registry);
  add_limb_component<FootPlacement>(registry);
  registry.add_component<Attachment>().needs<Transform>().on_set(animation::set_attachment);
  registry.add_event<AnimationEvent>();
  registry.add_event<AnimationEnded>();
  animation::register_systems(registry);
  animation::register_commands(registry);
}

}  // namespace orrery
