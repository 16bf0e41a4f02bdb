#pragma once

#include <orrery/host/cook/library.hpp>
#include <orrery/host/cook/references.hpp>
#include <orrery/world/assets/source_kind.hpp>

namespace orrery {

struct AssetFault {
  Error error;
  Severity severity = Severity::error;
};

/// A project's assets and the references between them, at one moment.
struct Survey {
  struct Asset {
    std::string path;
    SourceKind kind{};
    std::string id;  ///< Empty if it has none yet.
    /// Another file that has the same id and the better claim to it, if this one is set aside.
    std::string duplicate_of;
  };

  std::vector<Asset> assets;  ///< Sorted by path.
  /// From scenes, prefabs, materials and project.engine. Each path is in its one spelling.
  std::vector<Reference> references;
  /// Duplicate ids, references to ids that nothing has, and .meta files that are broken or alone.
  std::vector<AssetFault> faults;

  [[nodiscard]] const Asset* find(std::string_view path) const;
};

/// It imports nothing, and changes no file of the user's.
Survey survey_assets(const AssetLibrary& library);

/// Each model with each file that its last import read, by what its .meta says.
std::vector<std::pair<std::string, std::string>> model_dependencies(const AssetLibrary& library,
                                                                    const Survey& survey);

struct ImportReport {
  std::vector<std::string> imported;  ///< The sources that needed a worker and succeeded, sorted.
  std::size_t unchanged = 0;
  std::size_t failed = 0;
  std::vector<AssetFault> faults;  ///< Those of the imports and those of a survey, errors first.

  [[nodiscard]] bool has_errors() const;
};

/// Imports every source that needs it, on all the library's workers, and gives each source a .meta.
/// Progress goes to the Cooker's log. It fails only with the error of `check_cancelled`, which it
/// asks on this thread several times a second; what is done by then stays done.
Result<ImportReport> import_all(const AssetLibrary& library,
                                FunctionRef<Result<>()> check_cancelled);

/// Runs `work` on `threads` threads, and stops it once `check_cancelled` fails.
Result<> run_cancellable(std::size_t threads, FunctionRef<void(const std::stop_token&)> work,
                         FunctionRef<Result<>()> check_cancelled);

}  // namespace orrery
