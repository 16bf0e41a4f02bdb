#pragma once

#include <orrery/view/render/detail/draw_lists.hpp>
#include <orrery/view/render/detail/glyph_atlas.hpp>
#include <orrery/view/render/detail/lighting.hpp>
#include <orrery/view/render/detail/stream_buffer.hpp>

// A frame's passes. Each takes the textures that it reads, and returns the one that it writes:
//
//     ShadowPasses -> shadow maps -> ScenePass -> HDR samples -> DisplayPass -> the target

namespace orrery::detail {

/// A frame on its way to the GPU.
class Frame {
 public:
  Frame(rhi::Device& gpu, Pipelines& cache) : device(gpu), pipelines(cache) {}

  /// Bindings that last as long as the frame.
  Result<rhi::Bindings> bind(Group group, std::vector<rhi::Binding> resources);

  rhi::Device& device;
  Pipelines& pipelines;
  rhi::Buffer instances;
  rhi::Buffer order;  ///< DrawLists::order.
  std::vector<rhi::Pass> passes;

 private:
  std::vector<rhi::Owned<rhi::Bindings>> bindings_;
};

/// A target that is kept from frame to frame for as long as its size holds.
class KeptTarget {
 public:
  explicit KeptTarget(rhi::TextureDescriptor descriptor);

  Result<rhi::Texture> at(rhi::Device& device, rhi::Size size);

 private:
  rhi::TextureDescriptor descriptor_;
  rhi::Owned<rhi::Texture> texture_;
};

/// The depth of shadow casters, a pass for each cascade.
class ShadowPasses {
 public:
  /// Without cascades it adds no pass, and the maps are not to be read.
  Result<rhi::Texture> add(Frame& frame, const std::optional<Cascades>& cascades,
                           const DrawLists& lists);

 private:
  KeptTarget maps_{{.label = "shadow maps", .format = shadow_format, .layers = cascade_count}};
  std::vector<StreamBuffer> views_;
};

/// Opaque meshes, the sky, blended meshes and lines, in HDR with several samples a pixel.
class ScenePass {
 public:
  Result<rhi::Texture> add(Frame& frame, const GpuView& view, const Lighting& lighting,
                           rhi::Texture shadow_maps, const DrawLists& lists,
                           std::span<const GpuLine> lines);

 private:
  Result<rhi::Bindings> bind_camera(Frame& frame, const GpuView& view, const Lighting& lighting,
                                    rhi::Texture shadow_maps);

  KeptTarget color_{{.label = "scene", .format = scene_format, .samples = scene_samples}};
  KeptTarget depth_{{.label = "depth", .format = scene_depth_format, .samples = scene_samples}};
  StreamBuffer view_{"camera", rhi::BufferUsage::uniform};
  StreamBuffer lighting_{"lighting", rhi::BufferUsage::uniform};
  StreamBuffer lines_{"lines", rhi::BufferUsage::vertex};
  rhi::Owned<rhi::Sampler> shadow_sampler_;
};

/// Tone mapping and the average of each pixel's samples, then text.
class DisplayPass {
 public:
  Result<> add(Frame& frame, rhi::Texture scene, std::span<const Text> texts,
               const Renderer::Target& target);

 private:
  Result<> add_text(Frame& frame, rhi::Pass& pass, std::span<const Text> texts,
                    const Renderer::Target& target);

  std::optional<GlyphAtlas> atlas_;
  StreamBuffer quads_{"text", rhi::BufferUsage::vertex};
};

}  // namespace orrery::detail
