#include <orrery/base/platform/system.hpp>
#include <orrery/host/session/project_scripts.hpp>
#include <orrery/host/workspace/detail/commands.hpp>
#include <orrery/sim/script/sdk.hpp>

namespace orrery::detail {
namespace {

Result<Value> list_languages(SessionCall& call, NoParameters /*none*/) {
  const std::string& programs = call.session.options().program_folder;
  return call.unlocked([&] -> Result<Value> {
    return Value::object(
        {{"languages", probe_languages(programs.empty() ? programs_folder() : programs)}});
  });
}

Result<Value> refresh_sdk(SessionCall& call, NoParameters /*none*/) {
  return call
      .unlocked([&] { return write_sdk(call.session.project(), call.session.options().modules); })
      .transform([](const std::vector<std::string>& paths) {
        return Value::object(
            {{"written", Value::array(std::vector<Value>(paths.begin(), paths.end()))}});
      });
}

}  // namespace

void register_script_commands(Registry& registry) {
  add_session_command<NoParameters>(
      registry,
      {"script.languages", Effect::serves,
       "Lists the script languages, each with its toolchain's version or how to install that.",
       "{}"},
      list_languages);
  add_session_command<NoParameters>(registry,
                                    {"script.schema", Effect::serves,
                                     "The components, events, functions and commands that every "
                                     "language's bindings are made from.",
                                     R"({"whole": true})", Role::observer},
                                    [](SessionCall& call, NoParameters) -> Result<Value> {
                                      return script_schema(call.session.registry());
                                    });
  add_session_command<NoParameters>(
      registry,
      {"script.sdk", Effect::serves,
       "Writes each language's bindings into .orrery/sdk, for completion in an outside editor.",
       "{}"},
      refresh_sdk);
}

}  // namespace orrery::detail
