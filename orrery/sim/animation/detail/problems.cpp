#include <orrery/sim/animation/detail/parts.hpp>
#include <orrery/sim/animation/module.hpp>
#include <orrery/world/ecs/identity.hpp>
#include <orrery/world/ecs/query.hpp>
#include <orrery/world/scene/hierarchy.hpp>

namespace orrery {
namespace {

/// Settings that are allowed, so that an entity can be put together a field at a time.
std::vector<Error> idle_settings(const WorldView& world, Entity entity) {
  std::vector<Error> problems;
  const auto add = [&](std::string_view what, std::string hint) {
    problems.push_back(fail("no_effect", "{}: {}", entity_label(world, entity), what)
                           .hint(std::move(hint))
                           .error());
  };
  if (const auto* it = world.get<Animator>(entity);
      it != nullptr && !it->controller.path.empty() && !it->clip.empty()) {
    add("Animator.clip does not play, since it has a controller",
        "Clear it, and choose a state with animation.play.");
  }
  if (const auto* it = world.get<LookAt>(entity); it != nullptr && it->joint.empty()) {
    add("its LookAt has no joint", "Set LookAt.joint. animation.inspect lists the joints.");
  }
  if (world.has<Attachment>(entity) &&
      animation::model_path(world, parent_of(world, entity)).empty()) {
    add("its Attachment has no model to follow", "Make it a child of the entity with the Model.");
  }
  return problems;
}

}  // namespace

std::vector<Error> animation_problems(const WorldView& world, Entity entity) {
  std::vector<Error> problems = idle_settings(world, entity);
  const Result<> checked =
      pose::check_animation(world, entity, animation::model_path(world, entity).view());
  if (!checked) {
    problems.push_back(checked.error());
  }
  if (const auto repertoire = repertoire_of(world, entity)) {
    problems.append_range(animation::missing_fields(world, entity, **repertoire));
    problems.append_range((*repertoire)->oddities);
    for (const pose::BoundClip& clip : (*repertoire)->clips) {
      if (clip.fault) {
        problems.push_back(*clip.fault);
      }
    }
  }
  return problems;
}

Result<> check_reloaded_animators(const WorldView& world, const Assets& old) {
  pose::RepertoireFinder before(old);
  pose::RepertoireFinder after(world.services().get<Assets>());
  for (const Entity entity : Query<With<Animator>>(world).entities()) {
    const SharedString model = animation::model_path(world, entity);
    const Animator& animator = *world.get<Animator>(entity);
    if (const auto& now = after.find(model, animator); !now && before.find(model, animator)) {
      return fail(now.error());
    }
  }
  return {};
}

}  // namespace orrery
