#pragma once

#include <orrery/view/rhi/device.hpp>

#include <array>
#include <map>

namespace orrery::detail {

inline constexpr rhi::Format scene_format = rhi::Format::rgba16_float;
inline constexpr rhi::Format scene_depth_format = rhi::Format::depth32;
inline constexpr rhi::Format shadow_format = rhi::Format::depth16;

/// Each is the file of that name under shaders/, with the files that it builds on.
enum class Program : std::uint8_t { mesh, shadow, sky, line, resolve, fxaa, copy, text };

/// The `@group`s that the programs use.
enum class Group : std::uint8_t { camera, cascade, material, resolve, fxaa, picture };

/// All that tells one pipeline from another.
struct PipelineKey {
  Program program = Program::mesh;
  rhi::Format target = scene_format;
  std::uint32_t samples = 1;
  rhi::Topology topology = rhi::Topology::triangles;
  bool textured = false;
  bool masked = false;
  bool blended = false;
  bool unlit = false;
  bool double_sided = false;
  bool mirrored = false;
  bool shadowed = false;

  auto operator<=>(const PipelineKey&) const = default;
};

/// Compiles shaders and pipelines when they are first asked for, and keeps them.
class Pipelines {
 public:
  explicit Pipelines(rhi::Device& device) : device_(device) {}

  Result<rhi::Pipeline> get(const PipelineKey& key);
  /// For `resolve` and `fxaa`, which are compute shaders.
  Result<rhi::Kernel> kernel(Program program);
  Result<rhi::Owned<rhi::Bindings>> bind(Group group, std::vector<rhi::Binding> resources);

 private:
  /// Fills in the label, the shader and the layouts.
  template <class Descriptor>
  Result<Descriptor> with_program(Descriptor descriptor, Program program);
  Result<rhi::Layout> layout(Group group);
  Result<rhi::Shader> shader(Program program);

  rhi::Device& device_;
  std::map<Group, rhi::Owned<rhi::Layout>> layouts_;
  std::map<Program, rhi::Owned<rhi::Shader>> shaders_;
  std::map<PipelineKey, rhi::Owned<rhi::Pipeline>> pipelines_;
  std::map<Program, rhi::Owned<rhi::Kernel>> kernels_;
};

}  // namespace orrery::detail
