#include <orrery/base/files/files.hpp>
#include <orrery/base/files/folder.hpp>
#include <orrery/sim/script/detail/languages/code_text.hpp>
#include <orrery/sim/script/detail/languages/managed.hpp>

namespace orrery::detail {

std::string NameScope::claim(std::string name) {
  for (std::string tried; tried != name;) {
    tried = name;
    name = unreserved(tried, reserved_);
  }
  reserved_ += " " + name;
  return name;
}

std::string group_class(std::string_view group) {
  constexpr std::string_view taken =
      "Asset Bridge Class Color Columns Commands Component Console Conversion Entity Environment "
      "Event Events Failure Fields File Host Layout List Map Math Maths Matrix Names Object Path "
      "Place Process Project Quat Query Record Runtime Script Set Sources String System Table Task "
      "Thread Type Types";
  std::string name = group == "random" ? "SeededRandom" : pascal_case(group);
  if (name.ends_with("2d") || name.ends_with("3d")) {
    name.back() = 'D';
  }
  return unreserved(name, taken) == name ? name : name + "Functions";
}

std::string markup_text(std::string_view doc) {
  std::string safe;
  for (const char letter : comment_text(doc)) {
    safe += std::string_view("<>&@").contains(letter) ? format_text("&#{};", int{letter})
                                                      : std::string(1, letter);
  }
  return safe;
}

std::size_t managed_heap_limit(const BuildSite& site) {
  constexpr std::size_t for_runtime = std::size_t{128} << 20;
  return site.memory_limit - std::min(for_runtime, site.memory_limit / 4 * 3);
}

std::vector<std::string> files_below(const std::string& folder, std::string_view extension) {
  std::vector<std::string> found;
  for (const std::string& name : list_folder(folder)) {
    if (const std::string path = format_text("{}/{}", folder, name); is_folder(path)) {
      for (const std::string& inner : files_below(path, extension)) {
        found.push_back(format_text("{}/{}", name, inner));
      }
    } else if (name.ends_with(extension)) {
      found.push_back(name);
    }
  }
  return found;
}

}  // namespace orrery::detail
