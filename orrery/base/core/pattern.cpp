#include <orrery/base/core/pattern.hpp>

namespace orrery {

// Between two stars the earliest match is always as good as any, so nothing is tried twice.
bool matches_pattern(std::string_view text, std::string_view pattern) {
  std::size_t star = pattern.find('*');
  if (star == std::string_view::npos) {
    return text == pattern;
  }
  if (!text.starts_with(pattern.substr(0, star))) {
    return false;
  }
  text.remove_prefix(star);
  for (pattern.remove_prefix(star + 1); (star = pattern.find('*')) != std::string_view::npos;
       pattern.remove_prefix(star + 1)) {
    const std::size_t found = text.find(pattern.substr(0, star));
    if (found == std::string_view::npos) {
      return false;
    }
    text.remove_prefix(found + star);
  }
  return text.ends_with(pattern);
}

}  // namespace orrery
