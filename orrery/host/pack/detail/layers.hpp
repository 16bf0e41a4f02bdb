#pragma once

#include <orrery/host/pack/pack_file.hpp>

#include <map>

namespace orrery::detail {

/// Packs laid over each other. A path is read from the last that has it; an id stays with the first
/// that gave it, so a reference by id reaches a file's replacement.
class PackLayers final : public PackedFiles, public AssetStore {
 public:
  explicit PackLayers(std::vector<std::shared_ptr<const Pack>> packs);

  [[nodiscard]] std::span<const std::string> paths() const override { return paths_; }
  [[nodiscard]] Result<std::string> read(std::string_view path) const override;

  [[nodiscard]] Result<CookedModel> model(const std::string& path) const override;
  [[nodiscard]] Result<CookedTexture> texture(const std::string& path) const override;
  [[nodiscard]] Result<CookedSound> sound(const std::string& path) const override;
  [[nodiscard]] Result<SoundBlocks> open_sound(const std::string& path) const override;
  [[nodiscard]] Result<CookedTiled> tiled(const std::string& path) const override;
  [[nodiscard]] Result<std::string> id_of(const std::string& path) const override;
  [[nodiscard]] Result<std::string> locate(std::string_view id,
                                           std::string_view path_hint) const override;

 private:
  struct Found {
    std::shared_ptr<const Pack> pack;
    const PackEntry* entry = nullptr;
  };

  [[nodiscard]] Result<Found> find(std::string_view path, PackEntry::Form form) const;
  template <class Cooked, class Asset>
  Result<Cooked> load(const std::string& path) const;

  std::vector<std::shared_ptr<const Pack>> packs_;
  std::vector<std::string> paths_;
  std::map<std::string, std::string, std::less<>> ids_;     ///< By path.
  std::map<std::string, std::string, std::less<>> owners_;  ///< By id.
};

}  // namespace orrery::detail
