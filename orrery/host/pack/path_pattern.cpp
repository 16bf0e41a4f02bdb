#include <orrery/host/pack/path_pattern.hpp>

#include <algorithm>
#include <vector>

namespace orrery {

bool matches_path(std::string_view pattern, std::string_view path) {
  pattern.remove_suffix(pattern.ends_with('/') ? 1 : 0);
  // reached[n]: the pattern so far matches the first n bytes. So no input needs backtracking.
  std::vector<char> reached(path.size() + 1);
  reached[0] = 1;
  while (!pattern.empty()) {
    const bool folders = pattern.starts_with("**/");
    const bool deep = pattern.starts_with("**");
    std::vector<char> next(reached.size());
    bool open = false;
    for (std::size_t n = 0; n < reached.size(); ++n) {
      const bool after_slash = n > 0 && path[n - 1] == '/';
      if (pattern[0] != '*') {
        next[n] = static_cast<char>(n > 0 && reached[n - 1] != 0 && path[n - 1] == pattern[0]);
        continue;
      }
      open = reached[n] != 0 || (open && (deep || !after_slash));
      next[n] = static_cast<char>(folders ? reached[n] != 0 || (open && after_slash) : open);
    }
    reached = std::move(next);
    pattern.remove_prefix(1U + (deep ? 1 : 0) + (folders ? 1 : 0));
  }
  for (std::size_t n = 1; n < reached.size(); ++n) {
    if (reached[n] != 0 && (n == path.size() || path[n] == '/')) {
      return true;
    }
  }
  return false;
}

bool matches_any(const SharedArray<SharedString>& patterns, std::string_view path) {
  return std::ranges::any_of(
      patterns, [&](const SharedString& pattern) { return matches_path(pattern.view(), path); });
}

}  // namespace orrery
