#include <orrery/base/core/assert.hpp>
#include <orrery/base/core/embedded.hpp>
#include <orrery/view/render/detail/gpu_types.hpp>
#include <orrery/view/render/detail/pipelines.hpp>
#include <orrery/world/assets/model.hpp>

#include <algorithm>
#include <cstddef>

namespace orrery::detail {

std::span<const EmbeddedFile> embedded_shaders();

namespace {

using enum rhi::BindingType;
using enum rhi::VertexFormat;

struct Recipe {
  std::vector<std::string_view> files;  ///< The last gives the program its name.
  std::vector<Group> groups;
};

Recipe recipe(Program program) {
  switch (program) {
    case Program::mesh:
      return {{"view", "instance", "material", "environment", "sunlight", "shading", "mesh"},
              {Group::camera, Group::material}};
    case Program::shadow:
      return {{"view", "instance", "material", "shadow"}, {Group::cascade, Group::material}};
    case Program::sky:
      return {{"view", "environment", "sky"}, {Group::camera}};
    case Program::line:
      return {{"view", "line"}, {Group::camera}};
    case Program::resolve:
      return {{"tone_map", "resolve"}, {Group::resolve}};
    case Program::fxaa:
      return {{"tone_map", "fxaa"}, {Group::fxaa}};
    case Program::copy:
      return {{"copy"}, {Group::picture}};
    case Program::text:
      return {{"text"}, {Group::picture}};
  }
  ORRERY_UNREACHABLE("every program has a recipe");
}

rhi::LayoutDescriptor describe_layout(Group group) {
  switch (group) {
    case Group::camera:
      return {"camera",
              {uniform_buffer, storage_buffer, uniform_buffer, depth_texture_array,
               comparison_sampler}};
    case Group::cascade:
      return {"cascade", {uniform_buffer, storage_buffer}};
    case Group::material:
      return {"material",
              {uniform_buffer, texture, sampler, texture, sampler, texture, sampler, texture,
               sampler, texture, sampler}};
    case Group::resolve:
      return {"resolve", {multisampled_texture, storage_texture}};
    case Group::fxaa:
      return {"fxaa", {texture, storage_texture}};
    case Group::picture:
      return {"picture", {texture}};
  }
  ORRERY_UNREACHABLE("every group has a layout");
}

/// A mesh's vertices, and for each instance its place in the table of instances.
std::vector<rhi::VertexStream> mesh_streams() {
  return {{sizeof(Vertex),
           false,
           {{float3, offsetof(Vertex, position)},
            {float3, offsetof(Vertex, normal)},
            {float4, offsetof(Vertex, tangent)},
            {float4, offsetof(Vertex, uv)},
            {unorm16x4, offsetof(Vertex, color)}}},
          {sizeof(std::uint32_t), true, {{uint1, 0}}}};
}

rhi::ShaderConstant flag(std::string name, bool value) {
  return {std::move(name), value ? 1.0 : 0.0};
}

rhi::PipelineDescriptor describe_mesh(const PipelineKey& key) {
  const rhi::Blend blend = key.unlit ? rhi::Blend::over : rhi::Blend::over_zero_alpha;
  return {.constants = {flag("textured", key.textured), flag("masked", key.masked),
                        flag("blended", key.blended), flag("unlit", key.unlit),
                        flag("shadowed", key.shadowed)},
          .streams = mesh_streams(),
          .topology = key.topology,
          .cull_back_faces = !key.double_sided,
          .clockwise = key.mirrored,
          .color = scene_format,
          .blend = key.blended ? blend : rhi::Blend::none,
          .depth = rhi::DepthState{.format = scene_depth_format, .write = !key.blended},
          .samples = key.samples};
}

rhi::PipelineDescriptor describe_pipeline(const PipelineKey& key) {
  const rhi::DepthState test_only{scene_depth_format, rhi::Compare::greater_equal, false};
  switch (key.program) {
    case Program::mesh:
      return describe_mesh(key);
    case Program::shadow:
      // Both faces cast, so a single sheet does. Clamping keeps casters far towards the sun.
      return {
          .fragment_entry = key.masked ? "fragment" : "",
          .constants = {flag("textured", key.textured)},
          .streams = mesh_streams(),
          .depth = rhi::DepthState{.format = shadow_format, .clamp = true, .slope_bias = -0.5F}};
    case Program::sky:
      return {.color = scene_format, .depth = test_only, .samples = key.samples};
    case Program::line:
      return {.streams = {{sizeof(GpuLine),
                           true,
                           {{float3, offsetof(GpuLine, start)},
                            {float3, offsetof(GpuLine, end)},
                            {float4, offsetof(GpuLine, color)},
                            {uint1, offsetof(GpuLine, on_top)}}}},
              .color = scene_format,
              .blend = rhi::Blend::over,
              .depth = test_only,
              .samples = key.samples};
    case Program::resolve:
    case Program::fxaa:
      break;
    case Program::copy:
      return {.color = key.target};
    case Program::text:
      return {.streams = {{sizeof(GpuQuad),
                           true,
                           {{float4, offsetof(GpuQuad, clip)},
                            {float4, offsetof(GpuQuad, texels)},
                            {float4, offsetof(GpuQuad, color)},
                            {float2, offsetof(GpuQuad, channel)}}}},
              .color = key.target,
              .blend = rhi::Blend::over};
  }
  ORRERY_UNREACHABLE("compute shaders are kernels");
}

}  // namespace

Result<rhi::Layout> Pipelines::layout(Group group) {
  rhi::Owned<rhi::Layout>& kept = layouts_[group];
  if (!kept) {
    ORRERY_TRY_ASSIGN(kept, device_.create_layout(describe_layout(group)));
  }
  return *kept;
}

Result<rhi::Shader> Pipelines::shader(Program program) {
  rhi::Owned<rhi::Shader>& kept = shaders_[program];
  if (!kept) {
    rhi::ShaderDescriptor descriptor;
    for (const std::string_view name : recipe(program).files) {
      descriptor.label = format_text("{}.wgsl", name);
      const auto files = embedded_shaders();
      const auto file = std::ranges::find(files, descriptor.label, &EmbeddedFile::path);
      ORRERY_ASSERT(file != files.end(), "recipes name files under shaders/");
      descriptor.source += file->bytes;
    }
    ORRERY_TRY_ASSIGN(kept, device_.create_shader(std::move(descriptor)));
  }
  return *kept;
}

template <class Descriptor>
Result<Descriptor> Pipelines::with_program(Descriptor descriptor, Program program) {
  const Recipe parts = recipe(program);
  descriptor.label = parts.files.back();
  ORRERY_TRY_ASSIGN(descriptor.shader, shader(program));
  for (const Group group : parts.groups) {
    ORRERY_TRY_ASSIGN(descriptor.layouts.emplace_back(), layout(group));
  }
  return descriptor;
}

Result<rhi::Pipeline> Pipelines::get(const PipelineKey& key) {
  rhi::Owned<rhi::Pipeline>& kept = pipelines_[key];
  if (!kept) {
    ORRERY_TRY_ASSIGN(auto descriptor, with_program(describe_pipeline(key), key.program));
    ORRERY_TRY_ASSIGN(kept, device_.create_pipeline(std::move(descriptor)));
  }
  return *kept;
}

Result<rhi::Kernel> Pipelines::kernel(Program program) {
  rhi::Owned<rhi::Kernel>& kept = kernels_[program];
  if (!kept) {
    ORRERY_TRY_ASSIGN(auto descriptor, with_program(rhi::KernelDescriptor{}, program));
    ORRERY_TRY_ASSIGN(kept, device_.create_kernel(std::move(descriptor)));
  }
  return *kept;
}

Result<rhi::Owned<rhi::Bindings>> Pipelines::bind(Group group,
                                                  std::vector<rhi::Binding> resources) {
  ORRERY_TRY_ASSIGN(const rhi::Layout id, layout(group));
  return device_.create_bindings({describe_layout(group).label, id, std::move(resources)});
}

}  // namespace orrery::detail
