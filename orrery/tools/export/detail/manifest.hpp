#pragma once

#include <orrery/tools/bundle/bundle.hpp>
#include <orrery/tools/export/detail/content.hpp>

namespace orrery::detail {

inline constexpr std::string_view manifest_kind = "manifest";
inline constexpr int manifest_version = 1;

/// What went into an export.
struct Ingredients {
  const Project& project;
  const ExportPlan& plan;
  const GameContent& content;
  std::vector<ThirdParty> third_parties;
  std::string game_compiler;  ///< Of the game's own C++; empty if it has none.
};

/// The manifest's body, for a staged folder that is otherwise complete. Nothing in it tells of the
/// time, or of the machine that made it.
Result<Value> make_manifest(const Ingredients& ingredients, const std::string& folder);

}  // namespace orrery::detail
