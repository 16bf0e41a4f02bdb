#pragma once

#include <orrery/sim/script/detail/languages/language.hpp>
#include <orrery/world/ecs/access.hpp>

#include <set>

namespace orrery {
struct TextAsset;
}

namespace orrery::detail {

class Build;

/// By their paths in the project.
using Sources = std::map<std::string, std::shared_ptr<const TextAsset>, std::less<>>;

/// What a script that is a system runs over.
struct ScriptQuery {
  std::vector<Term> terms;
  std::vector<ScriptColumn> columns;  ///< With no data.
};

/// One version of a script. It never changes, and lives while a world or a snapshot may run it.
struct ScriptCode {
  std::string path;
  std::uint64_t serial = 0;
  const Language* language = nullptr;
  bool hosted = false;
  Sources sources;               ///< All that it was made from.
  std::shared_ptr<Build> build;  ///< Null for a sandboxed language.

  Value defaults;
  std::uint64_t keys = 0;  ///< A hash of the names in `defaults`, in any order.
  std::uint32_t version = 1;
  std::set<std::string, std::less<>> methods;
  bool steps = false;  ///< Whether it has fixed_update.
  std::optional<ScriptQuery> query;

  [[nodiscard]] CodeName name() const { return {path, serial}; }
};

/// Checks what Interpreter::describe gave, and fills in the second half of `code` from it.
Result<> take_description(ScriptCode& code, const Value& description, const ApiCatalog& catalog);

/// Gives an error from a script its language, a file and a hint, and names its callers in that.
Error finish_error(Error error, const ScriptCode& code);

}  // namespace orrery::detail
