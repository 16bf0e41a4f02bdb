#include <orrery/base/files/files.hpp>
#include <orrery/base/files/folder.hpp>
#include <orrery/base/json/resource.hpp>
#include <orrery/host/pack/detail/pack_order.hpp>
#include <orrery/world/reflect/convert.hpp>

#include <algorithm>

namespace orrery::detail {
namespace {

struct PackOrder {
  SharedArray<SharedString> packs;
};

void describe(Describer<PackOrder>& type) {
  type.name("PackOrder", "");
  type.field("packs", &PackOrder::packs, "Files in this folder. A later one wins.");
}

Result<std::vector<std::string>> named_packs(const std::string& folder, std::string_view text) {
  ORRERY_TRY_ASSIGN(const Resource file, parse_resource(text, "pack_order", 1));
  ORRERY_TRY(from_value<PackOrder>(file.body));
  const std::vector<std::string> present = list_folder(folder);
  std::vector<std::string> paths;
  for (const Value& name : file.body["packs"].items()) {
    if (!std::ranges::contains(present, name.as_string())) {
      return fail("missing_file", "there is no pack '{}' in this folder", name.as_string())
          .hint(suggest(name.as_string(),
                        std::vector<std::string_view>(present.begin(), present.end())))
          .at_line(name.line());
    }
    paths.push_back(format_text("{}/{}", folder, name.as_string()));
  }
  return paths;
}

}  // namespace

Result<std::vector<std::string>> read_pack_order(const std::string& folder,
                                                 std::vector<Error>& warnings) {
  const std::string order = folder + "/order.json";
  Result<std::vector<std::string>> paths;
  if (is_file(order)) {
    paths = read_file(order).and_then(std::bind_front(named_packs, folder));
  }
  if (!paths) {
    return fail(paths.error()).in_file(order);
  }
  for (const std::string& name : list_folder(folder)) {
    if (const std::string path = format_text("{}/{}", folder, name);
        file_extension(name) == ".pack" && !std::ranges::contains(*paths, path)) {
      warnings.push_back(
          {"unlisted_pack", "this pack is not mounted, since the order.json beside it omits it",
           format_text(R"(List it there: {{"kind": "pack_order", "version": 1, "packs": ["{}"]}}.)",
                       name),
           path});
    }
  }
  return paths;
}

}  // namespace orrery::detail
