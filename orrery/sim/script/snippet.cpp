#include <orrery/sim/script/detail/lua/bindings.hpp>
#include <orrery/sim/script/detail/vm_pool.hpp>
#include <orrery/sim/script/snippet.hpp>
#include <orrery/world/ecs/world.hpp>
#include <orrery/world/reflect/convert.hpp>

namespace orrery {
namespace {

Result<Value> evaluate(detail::Call& call, std::string_view code) {
  using detail::VmPool;
  const VmPool::Lease vm(call.world.services().get<ScriptHost>().pool(), VmPool::Use::view);
  ORRERY_TRY_ASSIGN(const Value returned, vm->evaluate(call, code));
  if (!call.read_only_snippet) {
    call.world.despawn_many(call.doomed);
    ORRERY_TRY(call.world.take_reported());
  }
  const auto values = returned.items();
  return values.empty() ? Value() : plain_value(values.size() == 1 ? values[0] : returned);
}

}  // namespace

SnippetOutcome run_snippet(World& world, const Registry& registry, std::string_view code,
                           const SnippetOptions& options) {
  SnippetOutcome outcome;
  detail::Call call{.world = world,
                    .registry = registry,
                    .path = options.name,
                    .snippet = &outcome,
                    .read_only_snippet = options.read_only};
  outcome.value = evaluate(call, code);
  if (!outcome.value && outcome.value.error().hint == detail::lua::Vm::general_hint &&
      outcome.value.error().file == options.name) {
    outcome.value.error().hint =
        "Correct the snippet. An entity or a key that does not exist is nil.";
  }
  return outcome;
}

Result<> check_snippet(std::string_view code, std::string_view name) {
  return detail::lua::Vm(ScriptLimits()).check_syntax(name, code);
}

Value plain_value(const Value& value) {
  if (value.is_array()) {
    std::vector<Value> items(value.items().size());
    std::ranges::transform(value.items(), items.begin(), plain_value);
    return Value::array(std::move(items));
  }
  if (!value.is_object()) {
    return value;
  }
  std::vector<Member> members(value.members().begin(), value.members().end());
  if (members.size() == 1 &&
      (members[0].key.view() == entity_tag ||
       std::ranges::contains(detail::lua::Vector::tags, members[0].key.view()))) {
    return members[0].value;
  }
  for (Member& member : members) {
    member.value = plain_value(member.value);
  }
  return Value::object(std::move(members));
}

}  // namespace orrery
