#pragma once

#include <orrery/view/render/detail/fixtures.hpp>
#include <orrery/view/render/detail/glyph_atlas.hpp>
#include <orrery/view/render/detail/gpu_types.hpp>
#include <orrery/view/render/detail/post.hpp>
#include <orrery/view/render/detail/texture_stream.hpp>
#include <orrery/view/ui/drawing.hpp>
#include <orrery/world/visual/extract.hpp>

namespace orrery::detail {

/// Draws the interface and the screen's text. Its quads stay on the GPU for as long as it is given
/// the same drawing, and a run of marks with no more than one image is one draw.
///
/// For each frame: want(), then prepare() once the stream has been updated, then add the passes.
class Sheets {
 public:
  void want(std::shared_ptr<const ui::Drawing> drawing, TextureStream& stream,
            const Assets& assets);
  Result<> prepare(rhi::Device& device, const Fixtures& fixtures, const TextureStream& stream,
                   const Extract& extract, const ui::Drawing& texts);

  /// What is on the screen, in a texture of its own. Nothing if there is none, unless `always`.
  std::optional<Resource> add_layer(Frame& frame, rhi::Size size, bool always) const;

  /// Those that stand in the world, into a scene's colours and against its depths.
  void add_to_scene(Frame& frame, const GpuView& view, SceneImages& images) const;

 private:
  static constexpr std::uint32_t no_image = UINT32_MAX;

  struct Run {
    std::uint32_t sheet = 0;
    std::uint32_t image = no_image;
    std::uint32_t first = 0;
    std::uint32_t count = 0;
  };

  /// The quads of a drawing.
  struct Quads {
    StreamBuffer stream{"interface", rhi::BufferUsage::vertex};
    rhi::Buffer buffer;
    std::vector<Run> runs;
  };

  struct Call {
    Inputs inputs;
    rhi::Buffer buffer;
    Run run;
  };

  Result<> fill(rhi::Device& device, const ui::Drawing& drawing, Quads& quads);
  void add_call(std::vector<Call>& calls, const Quads& quads, const Run& run, Uniform sheet) const;
  static Result<> record(Frame& frame, rhi::Pass& pass, const PipelineKey& key,
                         std::span<const Call> calls);

  std::optional<GlyphAtlas> atlas_;
  std::shared_ptr<const ui::Drawing> drawing_;
  bool filled_ = false;
  Quads widgets_;
  Quads texts_;
  // Of this frame.
  std::vector<rhi::Texture> images_;
  std::vector<Affine> poses_;
  const Fixtures* fixtures_ = nullptr;
};

}  // namespace orrery::detail
