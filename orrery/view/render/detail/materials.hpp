#pragma once

#include <orrery/view/render/detail/gpu_types.hpp>
#include <orrery/view/render/detail/pipelines.hpp>
#include <orrery/view/render/detail/texture_stream.hpp>
#include <orrery/world/visual/material.hpp>

#include <tuple>

namespace orrery::detail {

/// A material as draws use it. It can be drawn with once it has been wanted, and then bound.
struct GpuSurface {
  Features features;
  Features layers;  ///< What mesh.wgsl needs beside those, for glass and coatings.
  bool is_solid_glass = false;
  std::string shader;  ///< The project's, if any.
  bool double_sided = false;
  rhi::Owned<rhi::Bindings> bindings;
  rhi::Owned<rhi::Bindings> layer_bindings;  ///< With `layer_textures`.

  /// Whether it has textures whose levels can follow its size on the screen. A project's shader may
  /// read them anyhow.
  [[nodiscard]] bool streams_levels() const {
    return features.has(Feature::textured) && shader.empty();
  }

 private:
  friend class MaterialCache;
  using Textures = std::array<TextureStream::Found, slot_count>;

  Material material_;
  const ModelAsset* model_ = nullptr;  ///< That `material_` is of, if it has textures.
  std::optional<MaterialFile> file_;
  Textures textures_;
  std::uint16_t anisotropy_ = 0;  ///< That of `bindings`.
  rhi::Owned<rhi::Buffer> factors_;
  mutable bool wanted_ = false;
  mutable float pixels_ = 0;  ///< The most that it has been wanted with, in this frame.
};

/// The materials of models and of .material files, with their textures.
class MaterialCache {
 public:
  struct Conditions {
    std::size_t budget = 0;
    bool wait = false;  ///< For textures that are on their way.
    std::uint16_t anisotropy = 1;
    rhi::Texture blank;
    std::map<std::string, rhi::Texture, std::less<>> render_textures;
  };

  MaterialCache(rhi::Device& device, Pipelines& pipelines, Warnings& warnings)
      : device_(device), pipelines_(pipelines), warnings_(warnings), stream_(device, warnings) {}

  /// For new Assets. The textures of files show as they were until they have been read again.
  void forget();
  /// Those of one model that has no textures, and that nothing has wanted since the last binding.
  void forget(const ModelAsset& model);
  /// The model must last until it is forgotten.
  Result<const GpuSurface*> of_model(const ModelAsset& model, std::uint32_t index);
  /// One that cannot be read is magenta, after a warning.
  const GpuSurface* of_file(const Assets& assets, std::string_view path);

  /// `pixels` is the most of the screen that one unit of its first texture coordinates spans.
  void want(const Assets& assets, const GpuSurface& surface, float pixels = full_detail);
  Result<> bind_wanted(const Conditions& conditions);
  [[nodiscard]] TextureStream& stream() { return stream_; }

 private:
  struct ModelTexture {
    rhi::Owned<rhi::Texture> texture;
    std::uint32_t level = 0;  ///< The first that it was to have.
    float texels = 0;         ///< The most that this frame wants.
  };

  /// Gives each that is wanted the levels that it needs, as far as a frame has time for.
  Result<> fit_model_textures(bool wait);
  GpuSurface::Textures find_model_textures(const GpuSurface& surface);
  GpuSurface::Textures find_textures(const MaterialFile& file, const Conditions& conditions);
  Result<> bind(GpuSurface& surface, const Conditions& conditions);
  Result<rhi::Sampler> sampler(const TextureSlot& slot, std::uint16_t anisotropy);

  rhi::Device& device_;
  Pipelines& pipelines_;
  Warnings& warnings_;
  TextureStream stream_;
  std::map<std::pair<const ModelAsset*, std::uint32_t>, GpuSurface> of_models_;
  std::map<std::pair<const ModelAsset*, std::int32_t>, ModelTexture> model_textures_;
  std::map<std::string, GpuSurface, std::less<>> of_files_;
  std::vector<GpuSurface*> wanted_;
  std::map<std::tuple<TextureWrap, TextureWrap, int>, rhi::Owned<rhi::Sampler>> samplers_;
};

/// For a shader's `parameter`. Those that are left out are 0.
ShaderParameters pack_parameters(const SharedArray<float>& parameters);

}  // namespace orrery::detail
