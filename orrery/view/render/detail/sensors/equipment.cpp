#include <orrery/base/core/embedded.hpp>
#include <orrery/view/render/detail/sensors/equipment.hpp>
#include <orrery/view/render/detail/sensors/gather.hpp>

namespace orrery::detail {

std::span<const EmbeddedFile> sensor_shader();

namespace sensors {
namespace {

std::vector<rhi::VertexStream> surface_streams() {
  using enum rhi::VertexFormat;
  return {{sizeof(Vertex),
           false,
           {{float3, offsetof(Vertex, position)},
            {float3, offsetof(Vertex, normal)},
            {float4, offsetof(Vertex, uv)},
            {unorm16x4, offsetof(Vertex, color)}}},
          {sizeof(Copy),
           true,
           {{float4, 0},
            {float4, sizeof(Vec4)},
            {float4, 2 * sizeof(Vec4)},
            {float4, offsetof(Copy, color)},
            {float4, offsetof(Copy, emissive_cutoff)},
            {float4, offsetof(Copy, uv_axes)},
            {float2, offsetof(Copy, uv_offset)},
            {uint1, offsetof(Copy, view_flags)},
            {uint1, offsetof(Copy, label)}}}};
}

}  // namespace

Result<Equipment> Equipment::create(rhi::Device& device) {
  using enum rhi::BindingType;
  Equipment made(device);
  ORRERY_TRY_ASSIGN(made.settings_layout, device.create_layout({"sensor", {integer_texture}}));
  ORRERY_TRY_ASSIGN(made.pattern_layout_, device.create_layout({"sensor", {texture, sampler}}));
  const auto& [name, source] = sensor_shader()[0];
  ORRERY_TRY_ASSIGN(made.shader_, device.create_shader({std::string(name), std::string(source)}));
  ORRERY_TRY_ASSIGN(made.backdrop,
                    device.create_pipeline({.label = "sensor backdrop",
                                            .shader = *made.shader_,
                                            .vertex_entry = "place_backdrop",
                                            .fragment_entry = "paint_backdrop",
                                            .layouts = {*made.settings_layout},
                                            .color = rhi::Format::rgba8,
                                            .depth = {{.compare = rhi::Compare::always}}}));
  const auto surface = [&](rhi::Blend blend, rhi::DepthState depth) {
    return device.create_pipeline({.label = "sensor surface",
                                   .shader = *made.shader_,
                                   .vertex_entry = "place_surface",
                                   .fragment_entry = "paint_surface",
                                   .layouts = {*made.settings_layout, *made.pattern_layout_},
                                   .streams = surface_streams(),
                                   .color = rhi::Format::rgba8,
                                   .blend = blend,
                                   .depth = depth});
  };
  constexpr rhi::DepthState over{.compare = rhi::Compare::greater_equal, .write = false};
  ORRERY_TRY_ASSIGN(made.solid, surface(rhi::Blend::none, {}));
  ORRERY_TRY_ASSIGN(made.blending, surface(rhi::Blend::over, over));
  ORRERY_TRY_ASSIGN(made.covering, surface(rhi::Blend::none, over));
  const std::vector<std::uint8_t> white(4, UINT8_MAX);
  ORRERY_TRY_ASSIGN(made.white_,
                    made.upload(Pattern{.mipmaps = {.size = {1, 1}, .levels = {&white, 1}}}));
  return made;
}

Result<> Equipment::dress(rhi::Draw& draw, const Look& look) {
  const auto find = [&](auto& cache, const auto& source) -> Result<> {
    if (auto& [alive, made] = cache[source.get()]; alive.expired()) {
      ORRERY_TRY_ASSIGN(made, upload(*source));
      alive = source;
    }
    return {};
  };
  ORRERY_TRY(find(meshes_, look.mesh));
  ORRERY_TRY(look.pattern != nullptr ? find(paints_, look.pattern) : Result<>());
  const Triangles& triangles = meshes_[look.mesh.get()].second;
  draw.streams[0] = *triangles.vertices;
  draw.indices = *triangles.indices;
  draw.first = look.first_index;
  draw.count = look.index_count;
  draw.bindings[1] =
      *(look.pattern != nullptr ? paints_[look.pattern.get()].second : white_).bindings;
  return {};
}

void Equipment::forget_unused() {
  constexpr auto unused = [](const auto& entry) { return entry.second.first.expired(); };
  std::erase_if(meshes_, unused);
  std::erase_if(paints_, unused);
}

Result<Equipment::Triangles> Equipment::upload(const Mesh& mesh) {
  const auto fill = [&](rhi::Owned<rhi::Buffer>& buffer, rhi::BufferUsage usage,
                        std::span<const std::byte> bytes) -> Result<> {
    ORRERY_TRY_ASSIGN(buffer, device_->create_buffer({"sensor mesh", usage, bytes.size()}));
    return device_->write(*buffer, 0, bytes);
  };
  Triangles made;
  ORRERY_TRY(
      fill(made.vertices, rhi::BufferUsage::vertex, std::as_bytes(std::span(mesh.vertices))));
  ORRERY_TRY(fill(made.indices, rhi::BufferUsage::index, std::as_bytes(std::span(mesh.indices))));
  return made;
}

Result<Equipment::Paint> Equipment::upload(const Pattern& pattern) {
  constexpr std::size_t most_bytes = std::size_t{4} << 20;
  Paint made;
  ORRERY_TRY_ASSIGN(made.texture, pattern.mipmaps.upload(*device_, "sensor image",
                                                         pattern.mipmaps.first_to_fit(
                                                             device_->adapter(), most_bytes)));
  ORRERY_TRY_ASSIGN(made.sampler, device_->create_sampler(pattern.sampling));
  ORRERY_TRY_ASSIGN(
      made.bindings,
      device_->create_bindings({"sensor image", *pattern_layout_, {*made.texture, *made.sampler}}));
  return made;
}

}  // namespace sensors
}  // namespace orrery::detail
