#include <orrery/base/files/files.hpp>
#include <orrery/host/session/session.hpp>
#include <orrery/host/workspace/checker.hpp>
#include <orrery/host/workspace/detail/lua_text.hpp>
#include <orrery/sim/input/input_map.hpp>
#include <orrery/sim/script/check_script.hpp>

#include <algorithm>

namespace orrery {
namespace {

bool takes_an_action(std::string_view function) {
  static constexpr std::string_view functions[] = {
      "input.value",    "input.axis",     "input.vector", "input.held",          "input.pressed",
      "input.released", "input.bindings", "input.rebind", "input.reset_bindings"};
  return std::ranges::contains(functions, function);
}

/// Only a string that is all of a path counts: a bare ".lua" is a part of one.
bool looks_like_an_asset(std::string_view text) {
  const SourceKind kind = source_kind(text);
  return (kind == SourceKind::script || kind == SourceKind::model || kind == SourceKind::sound) &&
         text.contains('/') && text.find_first_of(" %") == std::string_view::npos;
}

}  // namespace

Checker::Problems Checker::check_code(const std::string& path, std::string_view text,
                                      bool is_script) {
  if (!session_.options().script_limits.enabled) {
    return {{fail("safe_mode", "this script was not checked, as that would run it")
                 .hint("Use 'orrery check DIR', or start again without --safe-mode.")
                 .error(),
             Severity::warning}};
  }
  const Result<std::vector<Error>> warnings =
      check_script(*registry(), *services_, path, text, is_script);
  Problems problems;
  if (!warnings) {
    // What cannot be checked is an error only where a scene needs it.
    const Error& error = warnings.error();
    const bool unchecked = error.code == "missing_toolchain" || error.code == "untrusted_project";
    problems.push_back({error, unchecked && !is_script ? Severity::warning : Severity::error,
                        !is_sandboxed(path) || error.file != path || error.code == "missing_file"});
  }
  for (const Error& warning : warnings.value_or(std::vector<Error>())) {
    problems.push_back({warning, Severity::warning});
  }
  if (file_extension(path).starts_with(".lua")) {
    problems.append_range(check_lua_strings(path, text));
  }
  return problems;
}

Checker::Problems Checker::check_lua_strings(const std::string& path, std::string_view text) {
  Problems problems;
  std::string buffer;
  for (const detail::LuaString& string : detail::whole_strings(decode_text(text, buffer))) {
    const auto note = [&](const auto& found, Severity severity) {
      if (!found) {
        problems.push_back({fail(found.error()).at_line(string.line).error(), severity, true});
      }
    };
    const std::string_view file = string.text.substr(0, string.text.find('#'));
    if (takes_an_action(string.function) && input_map_loads_) {
      note(services_->get<InputMap>().action(string.text), Severity::error);
    } else if ((string.function == "input.push_context" ||
                string.function == "input.pop_context") &&
               input_map_loads_) {
      note(services_->get<InputMap>().context(string.text), Severity::error);
    } else if (looks_like_an_asset(file) && file != path && string.function != "require") {
      note(folder_.locate(file), Severity::warning);
    }
  }
  return problems;
}

}  // namespace orrery
