#include <orrery/base/core/embedded.hpp>
#include <orrery/base/files/files.hpp>
#include <orrery/host/guide/pages.hpp>

#include <algorithm>
#include <vector>

namespace orrery {

namespace detail {
std::span<const EmbeddedFile> guide_files();
}

namespace {

std::string_view title_of(std::string_view markdown) {
  const std::size_t heading = markdown.starts_with("# ") ? 0 : markdown.find("\n# ") + 1;
  const std::string_view rest = markdown.substr(std::min(heading + 2, markdown.size()));
  return rest.substr(0, rest.find('\n'));
}

std::vector<GuidePage> make_pages() {
  std::vector<GuidePage> pages;
  for (const auto& [path, markdown] : detail::guide_files()) {
    const std::string_view file = file_name(path);
    const bool skill = file == "SKILL.md";
    pages.push_back({skill ? "skill" : file.substr(0, file.rfind('.')), title_of(markdown),
                     markdown, skill || path.starts_with("docs/examples/")});
  }
  std::ranges::stable_partition(pages, &GuidePage::is_example);
  return pages;
}

}  // namespace

std::span<const GuidePage> guide_pages() {
  static const std::vector<GuidePage> pages = make_pages();
  return pages;
}

}  // namespace orrery
