#include <orrery/base/files/export_folder.hpp>
#include <orrery/base/files/files.hpp>
#include <orrery/base/json/json.hpp>
#include <orrery/host/cook/detail/index.hpp>
#include <orrery/host/cook/detail/stamps.hpp>
#include <orrery/host/cook/ids.hpp>
#include <orrery/host/cook/meta.hpp>
#include <orrery/world/assets/assets.hpp>

#include <algorithm>
#include <filesystem>

namespace orrery {
namespace {

namespace fs = std::filesystem;
using Table = detail::Index::Table;

void add_files(const Folder& root, const std::string& prefix, std::vector<std::string>& paths) {
  std::error_code error;
  for (fs::directory_iterator entry(root.path() + '/' + prefix, error);
       !error && entry != fs::directory_iterator(); entry.increment(error)) {
    const std::string name = entry->path().filename().string();
    std::string path = prefix + name;
    std::error_code ignored;
    if (name.starts_with('.') || is_engine_path(path) || entry->is_symlink(ignored)) {
      continue;
    }
    if (entry->is_directory(ignored) && !is_export_folder(entry->path().string())) {
      add_files(root, path + '/', paths);
    } else if (entry->is_regular_file(ignored) &&
               (source_kind(name) != SourceKind::other || !source_of_meta(name).empty())) {
      paths.push_back(std::move(path));
    }
  }
}

Result<std::string> id_in_file(const Folder& root, const std::string& path) {
  if (has_meta(source_kind(path))) {
    ORRERY_TRY_ASSIGN(const std::optional<Meta> meta, read_meta(root, path));
    return meta ? meta->id : "";
  }
  const Result<Value> resource = root.read(path).and_then(parse_json);
  if (!resource) {
    return fail(resource.error()).in_file(path);
  }
  return std::string((*resource)["id"].as_string());
}

}  // namespace

std::vector<std::string> list_asset_files(const Folder& root) {
  std::vector<std::string> paths;
  add_files(root, "", paths);
  std::ranges::sort(paths);
  return paths;
}

Failure duplicate_id(std::string_view id, std::string_view first, std::string_view second) {
  return fail("duplicate_id", "'{}' and '{}' both have the id {}", first, second, id)
      .hint("Give the copy an id of its own, with asset.remap.");
}

Result<std::string> AssetIds::read(const std::string& path) const {
  const SourceKind kind = source_kind(path);
  const std::optional<FileStamp> stamp =
      detail::stamp_in(root_, has_meta(kind) ? meta_path(path) : path);
  if (kind == SourceKind::other || !stamp) {
    return "";
  }
  const std::optional<detail::Index::Row> known = index_.find(Table::ids, path);
  if (known && known->stamp == stamp->signature) {
    return known->value;
  }
  ORRERY_TRY_ASSIGN(std::string id, id_in_file(root_, path));
  if (const detail::Index::Row row{id, stamp->settled ? stamp->signature : 0};
      !id.empty() && row != known) {
    index_.put(Table::ids, path, row);
  }
  return id;
}

Result<std::string> AssetIds::ensure(const std::string& path) const {
  ORRERY_TRY_ASSIGN(std::string id, read(path));
  if (!id.empty() || !has_meta(source_kind(path))) {
    return id;
  }
  ORRERY_TRY_ASSIGN(std::optional<Meta> by_hand, read_meta(root_, path));
  if (!by_hand) {
    std::ignore = create_meta(root_, path, new_meta());
  } else if (by_hand->id.empty()) {
    by_hand->id = new_meta().id;
    std::ignore = write_meta(root_, path, *by_hand);
  }
  return read(path);
}

std::string AssetIds::last_known(const std::string& path) const {
  return index_.find(Table::ids, path).value_or(detail::Index::Row()).value;
}

bool AssetIds::has(const std::string& path, std::string_view id) const {
  return detail::stamp_in(root_, path) && read(path).value_or("") == id;
}

std::string AssetIds::owner(std::string_view id) const {
  const std::optional<detail::Index::Row> known = index_.find(Table::owners, id);
  return known && has(known->value, id) ? known->value : "";
}

std::string AssetIds::claim(std::string_view id, const std::string& path) const {
  const std::optional<detail::Index::Row> known = index_.find(Table::owners, id);
  if (known && (known->value == path || has(known->value, id))) {
    return known->value;
  }
  index_.put(Table::owners, id, {path});
  return path;
}

std::vector<std::string> AssetIds::holders(std::string_view id) const {
  std::vector<std::string> paths = list_asset_files(root_);
  std::erase_if(paths, [&](const std::string& path) { return read(path).value_or("") != id; });
  return paths;
}

Result<std::string> AssetIds::locate(std::string_view id, std::string_view path_hint) const {
  if (id.empty()) {
    return std::string(path_hint);
  }
  if (const Result<std::string> hinted = asset_path(root_, path_hint); hinted && has(*hinted, id)) {
    std::ignore = claim(id, *hinted);
    return std::string(path_hint);
  }
  if (std::string known = owner(id); !known.empty()) {
    return known;
  }
  const std::vector<std::string> found = holders(id);
  if (found.size() > 1) {
    return duplicate_id(id, found[0], found[1]);
  }
  if (found.empty() && path_hint.empty()) {
    return fail("unknown_asset_id", "no asset has the id {}", id)
        .hint("Restore its .meta, or point the id at an asset with asset.remap.");
  }
  return found.empty() ? std::string(path_hint) : claim(id, found[0]);
}

}  // namespace orrery
