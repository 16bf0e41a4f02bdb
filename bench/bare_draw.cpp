#include <bench/bare_draw.hpp>
#include <bench/frames.hpp>
#include <orrery/view/render/detail/views.hpp>
#include <orrery/world/assets/builtin.hpp>

namespace orrery::bench {
namespace {

constexpr std::string_view bare_shader = R"(
struct Camera { projection: mat4x4f, eye: vec3f }
@group(0) @binding(0) var<uniform> camera: Camera;
struct Cube { position: vec3f, color: vec3f }
@group(0) @binding(1) var<storage, read> cubes: array<Cube>;
struct Varyings { @builtin(position) clip: vec4f, @location(0) color: vec3f }
fn shade(corner: vec3f, normal: vec3f, position: vec3f, color: vec3f) -> Varyings {
  return Varyings(vec4f(corner + position - camera.eye, 1) * camera.projection,
                  color * (0.3 + 0.7 * saturate(dot(normal, vec3f(-0.7, 0.55, 0.4)))));
}
@vertex fn streamed(@location(0) corner: vec3f, @location(1) normal: vec3f,
                    @location(2) position: vec3f, @location(3) color: vec3f) -> Varyings {
  return shade(corner, normal, position, color);
}
@vertex fn fetched(@location(0) corner: vec3f, @location(1) normal: vec3f,
                   @builtin(instance_index) index: u32) -> Varyings {
  return shade(corner, normal, cubes[index].position, cubes[index].color);
}
@fragment fn fragment(in: Varyings) -> @location(0) vec4f { return vec4f(in.color, 1); }
)";

}  // namespace

template <class T>
Result<rhi::Buffer> BareDraw::upload(rhi::BufferUsage usage, std::span<const T> items) {
  ORRERY_TRY_ASSIGN(buffers_.emplace_back(),
                    device_.create_buffer({"bare", usage, items.size_bytes()}));
  ORRERY_TRY(device_.write(*buffers_.back(), 0, std::as_bytes(items)));
  return *buffers_.back();
}

Result<> BareDraw::prepare(std::span<const BareCube> cubes, const Viewpoint& viewpoint) {
  using enum rhi::BufferUsage;
  ORRERY_TRY_ASSIGN(const ModelAsset model, make_builtin_model("builtin:cube"));
  const Mesh& mesh = model.meshes.front();
  std::vector<Vec3> corners;
  for (const Vertex& each : mesh.vertices) {
    corners.insert(corners.end(), {each.position * cube_size, each.normal});
  }
  const detail::GpuView view = detail::camera_view(viewpoint, full_hd);
  ORRERY_TRY_ASSIGN(const rhi::Buffer camera, upload<detail::GpuView>(uniform, {&view, 1}));
  rhi::Draw call{.count = static_cast<std::uint32_t>(mesh.indices.size()),
                 .instance_count = static_cast<std::uint32_t>(cubes.size())};
  ORRERY_TRY_ASSIGN(call.streams[0], upload<Vec3>(vertex, corners));
  ORRERY_TRY_ASSIGN(call.streams[1], upload(storage, cubes));
  ORRERY_TRY_ASSIGN(call.indices, upload<std::uint32_t>(index, mesh.indices));

  const auto target = rhi::TextureUsage::target;
  ORRERY_TRY_ASSIGN(color_, device_.create_texture({"bare", target, rhi::Format::rgba8, full_hd}));
  ORRERY_TRY_ASSIGN(depth_,
                    device_.create_texture({"bare", target, rhi::Format::depth32, full_hd}));
  ORRERY_TRY_ASSIGN(shader_, device_.create_shader({"bare", std::string(bare_shader)}));
  ORRERY_TRY_ASSIGN(
      layout_, device_.create_layout(
                   {"bare", {rhi::BindingType::uniform_buffer, rhi::BindingType::storage_buffer}}));
  ORRERY_TRY_ASSIGN(bindings_,
                    device_.create_bindings({"bare", *layout_, {camera, call.streams[1]}}));
  using enum rhi::VertexFormat;
  std::vector<rhi::VertexStream> streams{
      {2 * sizeof(Vec3), false, {{float3, 0}, {float3, sizeof(Vec3)}}}};
  if (feed_ == Feed::streamed) {
    streams.push_back({sizeof(BareCube), true, {{float3, 0}, {float3, offsetof(BareCube, color)}}});
  }
  ORRERY_TRY_ASSIGN(
      pipeline_,
      device_.create_pipeline({.label = "bare",
                               .shader = *shader_,
                               .vertex_entry = feed_ == Feed::streamed ? "streamed" : "fetched",
                               .layouts = {*layout_},
                               .streams = streams,
                               .cull_back_faces = true,
                               .color = rhi::Format::rgba8,
                               .depth = rhi::DepthState()}));
  call.pipeline = *pipeline_;
  call.bindings = {*bindings_};
  pass_ = {"bare", {*color_, Color{0, 0, 0}}, {*depth_}, {call}};
  return {};
}

Result<double> BareDraw::draw() {
  Result<> done;
  const double seconds = time_seconds([&] {
    done =
        device_.submit({&pass_, 1}).and_then([&](rhi::Fence fence) { return device_.wait(fence); });
  });
  return done.transform([&] { return 1000 * seconds; });
}

}  // namespace orrery::bench
