#pragma once

#include <orrery/view/render/detail/shader_source.hpp>
#include <orrery/view/render/detail/warnings.hpp>
#include <orrery/view/rhi/device.hpp>
#include <orrery/world/assets/assets.hpp>

namespace orrery {
class Scheduler;
}

namespace orrery::detail {

/// Each is a name for the shaders' `#if`, in capitals.
enum class Feature : std::uint8_t {
  compute,
  float_output,
  multisampled,
  textured,
  colored,
  masked,
  blended,
  unlit,
  broken,
  shadow,
  motion,
  occlusion,
  bloom,
  upward,
  fxaa,
  decode,
  listed,
  skinned,
  soft,
  trails,
  penumbra,
  decals,
  reflectors,
  irradiance,
  mist,
  caustics,
  refraction,
  gloss,
  deferred,
  layered,
  layer_textures,
  coated,
  glass,
  cut,
  winding,
  lens,
  nearest,
};

struct Features {
  std::uint64_t bits = 0;

  [[nodiscard]] Features with(Feature feature, bool wanted = true) const {
    return {bits | std::uint64_t{wanted ? 1U : 0U} << static_cast<int>(feature)};
  }
  [[nodiscard]] Features with(Features others) const { return {bits | others.bits}; }
  [[nodiscard]] Features without(Feature feature, bool unwanted = true) const {
    return {bits & ~Features().with(feature, unwanted).bits};
  }
  [[nodiscard]] bool has(Feature feature) const { return with(feature) == *this; }
  auto operator<=>(const Features&) const = default;
};

struct ProgramKey {
  std::string_view file;  ///< A literal.
  Features features;
  std::string custom;  ///< The project's file, if any.

  auto operator<=>(const ProgramKey&) const = default;
};

enum class Vertices : std::uint8_t { none, mesh, positions, lines, sprites, glyphs };

inline constexpr std::array more_color_formats{rhi::Format::rgba16_float, rhi::Format::rgba16_float,
                                               rhi::Format::rgba8};

/// All that tells apart the pipelines of one program.
struct Raster {
  Vertices vertices = Vertices::none;
  bool streams_order = false;  ///< The instances to draw come first, as a stream: see drawn.wgsl.
  rhi::Topology topology = rhi::Topology::triangles;
  bool cull_back_faces = false;
  bool clockwise = false;
  std::optional<rhi::Format> color;
  rhi::Blend blend = rhi::Blend::none;
  std::optional<rhi::DepthState> depth;
  std::uint32_t samples = 1;
  std::uint8_t more_colors = 0;  ///< How many of more_color_formats it draws to as well.

  auto operator<=>(const Raster&) const = default;
};

struct PipelineKey {
  ProgramKey program;
  Raster raster;
};

/// A compiled shader, and what has been made of it.
struct Program {
  ShaderSource source;
  rhi::Owned<rhi::Shader> shader;
  std::vector<rhi::Layout> layouts;
  std::map<Raster, rhi::Owned<rhi::Pipeline>> pipelines;
  std::map<std::string_view, rhi::Owned<rhi::Kernel>> kernels;
};

/// Compiles shaders and pipelines, and keeps them. Programs whose text comes out the same are one.
/// If a project's shader stops compiling, the last good one stays; if there is none, the program
/// is made with BROKEN in place of it.
class Pipelines {
 public:
  Pipelines(rhi::Device& device, Warnings& warnings) : device_(device), warnings_(warnings) {}

  /// Where projects' shaders are read from in this frame. With `changed`, each is read again.
  void use(const Assets& assets, bool changed);

  Result<Program*> program(const ProgramKey& key);
  Result<rhi::Pipeline> pipeline(Program& program, const Raster& raster);
  Result<rhi::Kernel> kernel(Program& program, std::string_view entry);
  /// Compiles those that are missing, on the scheduler's threads if there is one.
  Result<> prepare(std::span<const PipelineKey> keys, Scheduler* scheduler);
  Result<rhi::Layout> layout(const std::vector<rhi::BindingType>& types);

  [[nodiscard]] std::uint64_t compilations() const { return compilations_; }
  /// What is wrong with the projects' shaders as they were last read.
  [[nodiscard]] std::vector<Error> problems() const;

 private:
  struct Entry {
    std::shared_ptr<Program> program;
    bool current = false;
  };

  Result<std::shared_ptr<Program>> compile(const ProgramKey& key);

  rhi::Device& device_;
  Warnings& warnings_;
  const Assets* assets_ = nullptr;
  std::map<std::vector<rhi::BindingType>, rhi::Owned<rhi::Layout>> layouts_;
  std::map<ProgramKey, Entry> entries_;
  std::map<std::uint64_t, std::weak_ptr<Program>> by_hash_;
  std::map<std::string, Error> problems_;  ///< By the project's file.
  std::uint64_t compilations_ = 0;
};

}  // namespace orrery::detail
