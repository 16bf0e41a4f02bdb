#pragma once

#include <orrery/view/render/detail/draw_lists.hpp>
#include <orrery/view/render/detail/glyph_atlas.hpp>
#include <orrery/view/render/detail/lighting.hpp>
#include <orrery/view/render/detail/stream_buffer.hpp>

// A frame's passes. Each takes the textures that it reads, and returns the one that it writes:
//
//     ShadowPasses -> maps -> ScenePass -> HDR -> ToneMapPass -> sRGB -> DisplayPass -> the target

namespace orrery::detail {

/// A frame on its way to the GPU.
class Frame {
 public:
  Frame(rhi::Device& gpu, Pipelines& cache) : device(gpu), pipelines(cache) {}

  /// Bindings that last as long as the frame.
  Result<rhi::Bindings> bind(Group group, std::vector<rhi::Binding> resources);
  /// Starts the uploads and the passes so far.
  Result<> submit();
  [[nodiscard]] std::uint32_t draw_calls() const { return draw_calls_; }

  rhi::Device& device;
  Pipelines& pipelines;
  std::uint32_t samples = 1;  ///< In each pixel of the scene.
  rhi::Buffer instances;
  rhi::Buffer order;  ///< DrawLists::order.
  std::vector<rhi::Pass> passes;

 private:
  std::vector<rhi::Owned<rhi::Bindings>> bindings_;
  std::uint32_t draw_calls_ = 0;
};

/// A target that is kept from frame to frame for as long as its size holds.
class KeptTarget {
 public:
  explicit KeptTarget(rhi::TextureDescriptor descriptor,
                      rhi::TextureUsage usage = rhi::TextureUsage::target);

  Result<rhi::Texture> at(rhi::Device& device, rhi::Size size, std::uint32_t samples = 1);

 private:
  rhi::TextureDescriptor descriptor_;
  rhi::Owned<rhi::Texture> texture_;
};

/// The depth of shadow casters, a pass for each cascade that has or had any.
class ShadowPasses {
 public:
  /// Without cascades it adds no pass, and the maps are not to be read.
  Result<rhi::Texture> add(Frame& frame, const std::optional<Cascades>& cascades,
                           const DrawLists& lists);

 private:
  KeptTarget maps_{{.label = "shadow maps", .format = shadow_format, .layers = cascade_count}};
  std::vector<StreamBuffer> views_;
  std::array<bool, cascade_count> has_casters_{};  ///< As each map was last drawn.
};

/// Opaque meshes, the sky, blended meshes and lines, in HDR.
class ScenePass {
 public:
  Result<rhi::Texture> add(Frame& frame, const GpuView& view, const Lighting& lighting,
                           rhi::Texture shadow_maps, const DrawLists& lists,
                           std::span<const GpuLine> lines);

 private:
  Result<rhi::Bindings> bind_camera(Frame& frame, const GpuView& view, const Lighting& lighting,
                                    rhi::Texture shadow_maps);

  KeptTarget color_{{.label = "scene", .format = scene_format}};
  KeptTarget depth_{{.label = "depth", .format = scene_depth_format}};
  StreamBuffer view_{"camera", rhi::BufferUsage::uniform};
  StreamBuffer lighting_{"lighting", rhi::BufferUsage::uniform};
  StreamBuffer lines_{"lines", rhi::BufferUsage::vertex};
  rhi::Owned<rhi::Sampler> shadow_sampler_;
};

/// Tone mapping and antialiasing, in a compute shader.
class ToneMapPass {
 public:
  Result<rhi::Texture> add(Frame& frame, rhi::Texture scene, rhi::Size size);

 private:
  KeptTarget picture_{{.label = "tone mapped"}, rhi::TextureUsage::storage};
};

/// The picture, with text over it.
class DisplayPass {
 public:
  Result<> add(Frame& frame, rhi::Texture picture, std::span<const Text> texts,
               const Renderer::Target& target);

 private:
  Result<> add_text(Frame& frame, rhi::Pass& pass, std::span<const Text> texts,
                    const Renderer::Target& target);

  std::optional<GlyphAtlas> atlas_;
  StreamBuffer quads_{"text", rhi::BufferUsage::vertex};
};

}  // namespace orrery::detail
