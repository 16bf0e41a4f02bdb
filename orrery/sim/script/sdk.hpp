#pragma once

#include <orrery/base/core/value.hpp>

#include <string>
#include <vector>

// What tools need to know of the script languages.

namespace orrery {

class Registry;

/// The schema that every language's bindings are made from: {"version", "components", "events",
/// "records", "enumerations", "functions", "commands"}.
Value script_schema(const Registry& registry);

/// Where in a project the bindings go, for an outside editor to read. No build reads them.
inline constexpr std::string_view sdk_folder = ".orrery/sdk";

struct SdkFile {
  std::string path;  ///< From the project's root.
  std::string text;
  bool is_users = false;  ///< An editor's settings, which are written only if there are none.
};

std::vector<SdkFile> make_sdk(const Registry& registry);

/// For each language: {"language", "title", "extensions", "sandboxed", "installed"}, and then its
/// toolchain's "version" and "paths", or the "problem" and a "hint" at how to install it.
/// `programs` is the folder of the engine's own.
Value probe_languages(const std::string& programs);

/// The "language" of a file of this name, as probe_languages has it; empty if it is in none.
std::string_view script_language(std::string_view path);

/// A first script for a file of this name; empty if it is in no language.
std::string starter_script(std::string_view path);

}  // namespace orrery
