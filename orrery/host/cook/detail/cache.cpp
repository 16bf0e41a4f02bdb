#include <orrery/base/core/hash.hpp>
#include <orrery/base/files/files.hpp>
#include <orrery/host/cook/detail/cache.hpp>
#include <orrery/host/cook/request.hpp>
#include <orrery/world/assets/cooked.hpp>

#include <algorithm>
#include <tuple>

namespace orrery::detail {
namespace {

std::optional<AssetVersion> current_version(const Folder& root, std::string_view path) {
  const Result<std::string> bytes = root.read(path);
  if (!bytes) {
    return std::nullopt;
  }
  return AssetVersion{std::string(path), hash_text(*bytes)};
}

}  // namespace

std::optional<CookedModel> Cache::find(const Folder& root, std::string_view path) const {
  const std::optional<AssetVersion> model =
      folder_.empty() ? std::nullopt : current_version(root, path);
  if (!model) {
    return std::nullopt;
  }
  Result<CookedModel> cooked =
      read_file(entry_path(*model), max_cooked_size).and_then(decode_cooked_model);
  const auto is_current = [&](const AssetVersion& source) {
    return current_version(root, source.path) == source;
  };
  if (!cooked || cooked->sources.empty() || cooked->sources.front() != *model ||
      !std::ranges::all_of(std::span(cooked->sources).subspan(1), is_current)) {
    return std::nullopt;
  }
  return *std::move(cooked);
}

void Cache::store(const AssetVersion& model, std::string_view bytes) const {
  if (!folder_.empty()) {
    // Through a Folder, so that a link in a downloaded project's cache cannot redirect the write.
    std::ignore = Folder(folder_).write(entry_path(model), bytes);
  }
}

std::string Cache::entry_path(const AssetVersion& model) const {
  const std::uint64_t versions = hash_combine(importer_version, cooked_format_version);
  const std::uint64_t key = hash_text(model.path, hash_combine(versions, model.hash));
  return format_text("{}/models/{}.cooked", absolute_path(folder_), to_hex(key));
}

}  // namespace orrery::detail
