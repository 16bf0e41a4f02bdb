#include <orrery/sim/script/detail/dispatch.hpp>
#include <orrery/sim/script/detail/lua/vm.hpp>
#include <orrery/sim/script/snippet.hpp>

namespace orrery {
namespace {

using detail::lua::Vm;

Result<Value> evaluate(detail::Dispatch& dispatch, std::string_view code) {
  detail::WorldPort& port = dispatch.port;
  detail::MachinePool::Lease machine = dispatch.scripting.machines->lend(
      *detail::language_of("snippet.lua"), detail::MachineUse::view, port.catalog());
  ORRERY_TRY_ASSIGN(
      const Value returned,
      static_cast<Vm&>(*machine->interpreter)
          .evaluate(port, dispatch.world_number,
                    port.read_only ? Vm::Mode::condition : Vm::Mode::snippet, port.path, code));
  machine.reset();
  ORRERY_TRY(port.read_only ? Result<>() : dispatch.settle());
  const auto values = returned.items();
  return values.empty() ? Value() : plain_value(values.size() == 1 ? values[0] : returned);
}

}  // namespace

SnippetOutcome run_snippet(World& world, std::string_view code, const SnippetOptions& options) {
  SnippetOutcome outcome;
  detail::Dispatch dispatch(world, nullptr);
  dispatch.port.path = options.name;
  dispatch.port.snippet = &outcome;
  dispatch.port.read_only = options.read_only;
  outcome.value = evaluate(dispatch, code);
  if (!outcome.value && outcome.value.error().hint == detail::general_script_hint &&
      outcome.value.error().file == options.name) {
    outcome.value.error().hint =
        "Correct the snippet. An entity or a key that does not exist is nil.";
  }
  return outcome;
}

Result<> check_snippet(std::string_view code, std::string_view name) {
  const detail::ApiCatalog none;
  return Vm(none, {}).check_syntax(name, code);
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
  const detail::Shape shape = detail::shape_of(value);
  if (shape != detail::Shape::map && shape != detail::Shape::number) {
    return value.members()[0].value;
  }
  std::vector<Member> members(value.members().begin(), value.members().end());
  for (Member& member : members) {
    member.value = plain_value(member.value);
  }
  return Value::object(std::move(members));
}

}  // namespace orrery
