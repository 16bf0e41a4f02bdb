#include <orrery/sim/mind/components.hpp>
#include <orrery/sim/mind/detail/parts.hpp>
#include <orrery/sim/mind/module.hpp>
#include <orrery/world/scene/transform.hpp>

namespace orrery {
namespace {

Result<> check_mind(World& world, Entity entity) {
  if (world.get<Mind>(entity)->source.path.empty()) {
    return {};
  }
  ORRERY_TRY_ASSIGN(const auto nature, mind::nature_of(world, entity));
  return nature->book.variables.adopt(world, entity);
}

/// With another file it keeps what it believes and feels, and drops what it was doing.
Result<> set_mind(World& world, Entity entity, const void* old) {
  const auto* before = static_cast<const Mind*>(old);
  const bool another = before != nullptr && before->source != world.get<Mind>(entity)->source;
  if (another && before->traits == world.get<Mind>(entity)->traits) {
    world.edit<Mind>(entity)->traits = Value::object();
  }
  ORRERY_TRY((logic::undoing<Mind, check_mind>(world, entity, old)));
  if (before == nullptr) {
    *world.edit<mind::MindState>(entity) = {};
  } else if (another) {
    world.edit<mind::MindState>(entity)->intention = {};
  }
  return {};
}

}  // namespace

void register_minds(Registry& registry) {
  registry.add_component<mind::MindState>().sent_to(Audience::nobody).is_derived();
  registry.add_component<Mind>()
      .sent_to(Audience::nobody)
      .needs<mind::MindState>()
      .needs<Transform>()
      .on_set(set_mind);
  logic::add_checked<Noticeable>(registry).needs<Transform>();
  registry.add_component<Venue>().needs<Transform>();
  registry.add_event<Signal>();
  registry.add_event<Told>();
  registry.add_event<GoalChosen>();
  registry.add_event<MindActed>();
  registry.add_file_kind(mind::facts_file_kind());
  registry.add_file_kind(mind::mind_file_kind());
  mind::add_mind_functions(registry);
  mind::add_mind_commands(registry);
  mind::add_mind_system(registry);
}

}  // namespace orrery
