#pragma once

#include <orrery/base/platform/process.hpp>
#include <orrery/sim/script/detail/api/api.hpp>
#include <orrery/sim/script/detail/guest/interpreter.hpp>

#include <map>

// The adapter of one language. Every script goes the same way, and an adapter fills in its steps:
//
//     probe -> discover -> plan -> compile -> load -> dispatch -> reload -> unload
//
// Builds does discovering, planning and caching, and HostPool starts and ends processes. There is
// no step for instances or snapshots, since all that an instance has is its state, in the world.

namespace orrery::detail {

struct TextFile {
  std::string path;
  std::string text;
};

struct Toolchain {
  std::string version;  ///< "3.12.15". It goes into each build's key, as the paths do.
  /// What the adapter found, under names of its own choosing.
  std::map<std::string, std::string, std::less<>> paths;

  [[nodiscard]] const std::string& path(std::string_view name) const {
    return paths.find(name)->second;
  }
};

struct ToolOutput {
  bool succeeded = false;
  std::string text;  ///< Its standard output and error.
};

/// Finds programs, and runs them with a minimal environment and a time limit.
class Tools {
 public:
  /// The first of these programs that is there, as an absolute path whose links are not resolved.
  /// Empty if there is none.
  [[nodiscard]] virtual std::string find(std::initializer_list<std::string_view> names) const = 0;
  /// PATH, LANG and TMPDIR are added to the options' environment.
  [[nodiscard]] virtual Result<ToolOutput> run(ProcessOptions options) const = 0;

 protected:
  ~Tools() = default;
};

/// Where a build is. Folders are absolute, may hold spaces, and are renamed once they are complete,
/// so nothing that is built may have their paths in it.
struct BuildSite {
  const Tools& tools;
  const Toolchain& toolchain;
  /// The language's folder of sdk/ and its bindings, and whatever `prepare` has made of them. All
  /// projects with the same schema share it.
  std::string sdk;
  /// The project's files of this language, in their folders, and whatever `compile` has made.
  std::string folder;
  std::vector<std::string> sources;  ///< From `folder`, sorted.
  std::string programs;              ///< Where orrery-script-host and the bridge are.
  std::size_t memory_limit = 0;      ///< Of a host, which the engine watches too.

  [[nodiscard]] std::string bridge() const { return programs + "/liborrery-bridge.so"; }
};

struct Language {
  std::string_view name;   ///< "csharp": its folder in sdk/, and its name in settings and errors.
  std::string_view title;  ///< "C#"
  /// Of scripts, and then of other files that a build needs, such as headers.
  std::vector<std::string_view> extensions;
  std::vector<std::string_view> other_extensions;
  /// The state is a type, so a callback does not see, or lose, a key that it does not declare.
  bool typed_state = false;
  std::string_view install_hint;  ///< How to get the toolchain, as a sentence.
  /// A first script, in which NAME stands for its file's name without the extension.
  std::string_view starter;

  /// Fails with `missing_toolchain`, by missing_tool().
  Result<Toolchain> (*probe)(const Tools& tools) = nullptr;
  /// They go beside the files of the language's folder in sdk/.
  std::vector<TextFile> (*bindings)(const Api& api) = nullptr;
  /// What an outside editor looks for in a project's root, to find the two in the folder `sdk`.
  std::vector<TextFile> (*editor_files)(std::string_view sdk) = nullptr;

  /// Only a sandboxed language has this. It needs no trust, no build and no host.
  std::unique_ptr<Interpreter> (*make_interpreter)(const ApiCatalog& catalog,
                                                   const RunLimits& limits) = nullptr;

  // The others have these. `prepare` and `compile` may be null.

  Result<> (*prepare)(const BuildSite& site) = nullptr;  ///< It has no folder or sources yet.
  Result<> (*compile)(const BuildSite& site) = nullptr;
  /// The host, which starts in `site.folder`. The engine adds PATH, LANG and its own variables.
  ProcessOptions (*host)(const BuildSite& site) = nullptr;
  /// Only for native code, whose host leaves addresses in place of a stack. It is asked for them
  /// before it is ended.
  void (*name_frames)(const BuildSite& site, std::span<const std::uint64_t> addresses,
                      Error& error) = nullptr;

  /// Of the files in a build and in its SDK that an exported game needs.
  std::vector<std::string_view> shipped_extensions;
  /// The program that `host` starts, unless that is the engine's own.
  struct Runtime {
    std::string_view key;  ///< Among the toolchain's paths.
    std::string_view title;
    std::string_view program;
    int major = 0;  ///< The oldest version that will do.
    int minor = 0;
    std::string_view version_flag;  ///< Empty if it says by itself that it is too old.
    bool exact = false;             ///< Only the version that made the build will do.
  } runtime;

  [[nodiscard]] bool sandboxed() const { return make_interpreter != nullptr; }
};

/// In the order in which they take their turns in a tick.
std::span<const Language> languages();
/// By its extension; null if it is no script.
const Language* language_of(std::string_view path);

// One for each adapter.
Language lua_language();
Language luau_language();
Language javascript_language();
Language c_language();
Language cpp_language();
Language python_language();
Language csharp_language();
Language java_language();
Language php_language();

// For adapters.

/// "`what` was not found". The engine adds the language's install_hint.
Failure missing_tool(std::string_view what);
/// The first number like 3.12.15 in what a program prints.
Result<std::string> tool_version(const Tools& tools, ProcessOptions options);
/// Whether a version such as "3.12.15" is at least major.minor.
bool is_at_least(std::string_view version, int major, int minor = 0);
/// Runs a compiler. If it fails, the error has the first "FILE:LINE: error" or "FILE(LINE,COLUMN):
/// error" that it printed, and the rest as its hint.
Result<> run_compiler(const Tools& tools, ProcessOptions options);
/// A C compiler, or with `cpp` one for C++; empty if there is none.
std::string find_compiler(const Tools& tools, bool cpp);

}  // namespace orrery::detail
