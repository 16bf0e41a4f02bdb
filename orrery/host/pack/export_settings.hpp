#pragma once

#include <orrery/base/files/folder.hpp>
#include <orrery/world/reflect/verbatim.hpp>

namespace orrery {

inline constexpr std::string_view export_settings_path = "config/export.json";

/// What is exported.
struct ExportTarget {
  bool headless = false;
  SharedString start_scene;
  SharedArray<SharedString> include;
  SharedArray<SharedString> exclude;
  SharedArray<SharedString> bundle = std::vector<SharedString>{"python"};
  Verbatim beside;

  /// Whether the language's runtime goes with the game, or else is a requirement of it.
  [[nodiscard]] bool bundles(std::string_view language) const;
};

/// How it is exported.
struct ExportProfile {
  bool archive = true;
  bool control = true;
  std::uint32_t trial_ticks = 60;
  SharedArray<SharedString> sign;
};

struct ExportPlan {
  std::string target_name;
  ExportTarget target;
  std::string profile_name;
  ExportProfile profile;
  bool is_default_target = false;
};

/// Each list is in the file's order, and has at least one.
struct ExportSettings {
  std::vector<std::pair<std::string, ExportTarget>> targets;
  std::vector<std::pair<std::string, ExportProfile>> profiles;

  /// An empty name stands for the first.
  [[nodiscard]] Result<ExportPlan> plan(std::string_view target, std::string_view profile) const;
};

/// A list that the file leaves out has the engine's own: desktop and server; release and quick.
Result<ExportSettings> parse_export_settings(std::string_view text);
/// The file may be missing.
Result<ExportSettings> read_export_settings(const Folder& project);

}  // namespace orrery
