#include <orrery/base/platform/process.hpp>
#include <orrery/host/native/native_game.hpp>
#include <orrery/tools/cli/detail/hand_over.hpp>
#include <orrery/tools/cli/detail/report.hpp>

namespace orrery::detail {
namespace {

constexpr std::string_view verbs_with_a_game[] = {"run",  "batch",    "serve",  "mcp",
                                                  "test", "check",    "replay", "export",
                                                  "sdk",  "discover", "explain"};

/// Returns only an error, or nothing if the project has no game.
Result<> become_game(const Project& project, const std::vector<std::string>& words) {
  ORRERY_TRY_ASSIGN(
      const std::optional<NativeBuild> build,
      build_native_game(project, NativeProgram::project, {.log = standard_error_log()}));
  return build ? fail(become_program(build->program, words)) : Result<>();
}

}  // namespace

std::optional<int> hand_over(const Verb& verb, const Arguments& arguments,
                             const std::vector<std::string>& words) {
  if (arguments.game != nullptr || arguments.safe_mode || arguments.folder.empty() ||
      !std::ranges::contains(verbs_with_a_game, std::string_view(verb.name))) {
    return {};
  }
  // The verb will say why a project does not open.
  const Result<Project> project = open_damaged_project(arguments.folder, Locking::never);
  const Result<> tried = project ? become_game(*project, words) : Result<>();
  if (tried) {
    return {};
  }
  if (verb.name != "serve" && verb.name != "mcp") {
    return report_failure({.json = arguments.json || verb.name == "batch"}, tried.error());
  }
  // An agent needs a session to mend the game in.
  standard_error_log().write(Severity::error, "build",
                             fail(tried.error()).within("the session lacks the C++ game").error());
  return {};
}

void hand_over_unknown(const std::vector<std::string>& words) {
  constexpr std::string_view joined = "--project=";
  Arguments arguments;
  for (std::size_t i = 1; i < words.size(); ++i) {
    if (words[i - 1] == "--project" || words[i].starts_with(joined)) {
      arguments.folder = words[i].substr(words[i].starts_with(joined) ? joined.size() : 0);
    }
  }
  const Result<Project> project =
      open_damaged_project(project_folder(arguments).path(), Locking::never);
  if (const std::string program = project ? last_native_game(*project) : ""; !program.empty()) {
    std::ignore = become_program(program, words);
  }
}

}  // namespace orrery::detail
