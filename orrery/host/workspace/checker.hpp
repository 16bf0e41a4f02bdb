#pragma once

#include <orrery/base/core/function_ref.hpp>
#include <orrery/host/cook/library.hpp>
#include <orrery/host/workspace/problem.hpp>

#include <map>

namespace orrery {

class Registry;
class Services;
class Session;
class World;

struct FileReport {
  /// "scene", "prefab", "material", "script", "scripts", "input", "components", "scenario",
  /// "model", "image", "sound", "meta", "json", or a settings_kind. It is empty for any other file,
  /// of which nothing is checked.
  std::string_view kind;
  std::vector<Problem> problems;
};

struct ProjectReport {
  std::size_t files = 0;          ///< That were checked.
  std::vector<Problem> problems;  ///< Errors first, and then by file and line.

  /// {"valid", "files", "errors", "warnings"}
  [[nodiscard]] Value summary() const;
};

/// Finds the faults in a project's files, with the code that would load them. It goes by what is on
/// disk, and touches none of the session's worlds, so any thread may use one. It reads each asset
/// once: make a new one to see changes.
class Checker {
 public:
  explicit Checker(const Session& session);

  /// What would be wrong with `bytes` as the file `path`, whatever is there now.
  FileReport check(const std::string& path, std::string_view bytes);
  FileReport check(const std::string& path);
  /// It fails only with the error of `check_cancelled`, which it asks before each file.
  Result<ProjectReport> check_project(FunctionRef<Result<>()> check_cancelled);

 private:
  using Problems = std::vector<Problem>;

  FileReport check_text(std::string_view kind, const std::string& path, std::string_view text);
  Problems check_scene(std::string_view kind, std::string_view text);
  Problems check_scripts_of(const Value& entry, World& world);
  Problems check_code(const std::string& path, std::string_view text, bool is_script);
  Problems check_lua_strings(const std::string& path, std::string_view text);
  Problems check_scenario(const std::string& path, std::string_view text);
  Problems check_staged(const std::string& path, std::string_view bytes);
  Problems check_import(const std::string& path);

  /// With the components that the project declares now.
  const std::shared_ptr<const Registry>& registry();

  const Session& session_;
  const Folder& folder_;
  std::shared_ptr<const AssetLibrary> library_;
  std::shared_ptr<const Registry> registry_;
  std::shared_ptr<Services> services_;
  bool input_map_loads_ = true;
  bool components_load_ = true;
  std::map<std::string, Problems, std::less<>> script_errors_;  ///< By path.
};

/// What is wrong with a Script's `state`: a value that is unlike its default or names no entity,
/// and a key that the script neither declares nor mentions. Each has the line of its value. It
/// changes `scratch`. A script that does not load gives nothing. Names count from `owner`, if there
/// is one.
std::vector<Problem> check_script_state(World& scratch, std::string_view source, const Value& state,
                                        Entity owner = {});

}  // namespace orrery
