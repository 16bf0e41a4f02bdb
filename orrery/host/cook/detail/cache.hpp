#pragma once

#include <orrery/world/assets/assets.hpp>

#include <optional>
#include <string>
#include <string_view>

namespace orrery::detail {

/// Cooked models on disk. An entry is named after the importer's version and the model's path and
/// content, and lists the hash of every file that went into it. Entries appear whole, by renaming,
/// so processes share a cache without a lock. Whatever goes wrong here is only a miss.
class Cache {
 public:
  /// An empty `folder` makes a cache that keeps nothing.
  explicit Cache(std::string folder) : folder_(std::move(folder)) {}

  /// The model, if it was cooked from the very bytes that its sources hold now.
  [[nodiscard]] std::optional<CookedModel> find(const Folder& root, std::string_view path) const;
  void store(const AssetVersion& model, std::string_view bytes) const;

 private:
  [[nodiscard]] std::string entry_path(const AssetVersion& model) const;

  std::string folder_;
};

}  // namespace orrery::detail
