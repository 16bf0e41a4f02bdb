#pragma once

#include <orrery/view/render/detail/fixtures.hpp>
#include <orrery/view/render/detail/region.hpp>
#include <orrery/view/render/detail/scene.hpp>
#include <orrery/view/render/detail/texture_stream.hpp>

namespace orrery::detail {

/// The decals that one camera sees.
struct SeenDecals {
  std::vector<Vec4> words;  ///< As decals.wgsl has them.
  std::uint32_t count = 0;
  float reach = 0;  ///< The depth at which the last ends.
};

/// Keeps the images of a scene's decals in one texture, since a shader can choose among no others.
class Decals {
 public:
  /// Before the stream's update.
  void want(std::span<const Placed<Decal>> decals, const Assets& assets, TextureStream& stream,
            Warnings& warnings);
  /// After it. This copies the images that are new.
  Result<> prepare(Frame& frame, const Fixtures& fixtures, const TextureStream& stream);
  /// For a frame that failed.
  void doubt() { copied_.clear(); }

  [[nodiscard]] SeenDecals seen(std::span<const Placed<Decal>> decals, const GpuView& view) const;
  [[nodiscard]] const Input& images() const { return images_; }

 private:
  /// -1 for no image, and nothing for one that is not there yet.
  [[nodiscard]] std::optional<float> number_of(const AssetRef& image, TextureStream::Use use) const;

  std::vector<TextureStream::Key> keys_;
  std::vector<rhi::Texture> copied_;  ///< What each place of the atlas has.
  KeptTexture atlas_;
  Input images_;
};

}  // namespace orrery::detail
