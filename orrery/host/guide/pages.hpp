#pragma once

#include <span>
#include <string_view>

namespace orrery {

/// A page of the manual, which is built into the program.
struct GuidePage {
  std::string_view name;  ///< Its file's, without ".md". That of SKILL.md is "skill".
  std::string_view title;
  std::string_view markdown;
  bool is_example = false;  ///< A worked example, whose every step a test runs.
};

/// SKILL.md, the worked examples, and then the pages of docs/.
std::span<const GuidePage> guide_pages();

}  // namespace orrery
