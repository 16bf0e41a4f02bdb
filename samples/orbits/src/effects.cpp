#include "effects.hpp"

#include <cstring>

namespace orbits {
namespace {

constexpr std::uint32_t star_groups = 8;
constexpr std::uint32_t stars_in_a_group = 64;

struct Glow {
  Result<> operator()(const PassInput& input, rhi::Pass& pass) {
    const Vec4 settings{strength->load()};
    ORRERY_TRY(device->write(*uniform, 0, std::as_bytes(std::span(&settings, 1))));
    ORRERY_TRY_ASSIGN(bindings,
                      device->create_bindings({"glow", *layout, {*uniform, input.picture}}));
    pass.draws.push_back({.pipeline = *pipeline, .bindings = {*bindings}, .count = 3});
    return {};
  }

  rhi::Device* device;
  const std::atomic<float>* strength;
  rhi::Owned<rhi::Buffer> uniform;
  rhi::Owned<rhi::Layout> layout;
  rhi::Owned<rhi::Pipeline> pipeline;
  rhi::Owned<rhi::Bindings> bindings;
};

}  // namespace

CustomPass glow_pass(std::string source, const std::atomic<float>& strength) {
  return {
      "glow", [source = std::move(source), &strength](rhi::Device& device) -> Result<PassRecorder> {
        using enum rhi::BindingType;
        Glow glow{&device, &strength};
        ORRERY_TRY_ASSIGN(const auto shader, device.create_shader({"glow", source}));
        ORRERY_TRY_ASSIGN(glow.uniform,
                          device.create_buffer({"glow", rhi::BufferUsage::uniform, sizeof(Vec4)}));
        ORRERY_TRY_ASSIGN(glow.layout, device.create_layout({"glow", {uniform_buffer, texture}}));
        ORRERY_TRY_ASSIGN(glow.pipeline, device.create_pipeline({.label = "glow",
                                                                 .shader = *shader,
                                                                 .layouts = {*glow.layout},
                                                                 .color = PassInput::format}));
        return glow;
      }};
}

Result<> scatter_stars(rhi::Device& device, rhi::GpuScope& scope, const std::string& source,
                       StarsDone done) {
  if (!device.adapter().compute) {
    return {};
  }
  constexpr std::size_t count = star_groups * stars_in_a_group;
  ORRERY_TRY_ASSIGN(const auto shader, device.create_shader({"stars", source}));
  ORRERY_TRY_ASSIGN(const auto layout,
                    device.create_layout({"stars", {rhi::BindingType::writable_buffer}}));
  ORRERY_TRY_ASSIGN(
      const auto kernel,
      device.create_kernel({.label = "stars", .shader = *shader, .layouts = {*layout}}));
  ORRERY_TRY_ASSIGN(const auto buffer, device.create_buffer({"stars", rhi::BufferUsage::storage,
                                                             count * sizeof(Vec4)}));
  ORRERY_TRY_ASSIGN(const auto bindings, device.create_bindings({"stars", *layout, {*buffer}}));
  const rhi::Pass pass{.label = "stars",
                       .dispatches = {{*kernel, {*bindings}, {star_groups, 1}}},
                       .copies = {{.from = *buffer}}};
  const auto read = [done = std::move(done)](const rhi::TaskResult& result) {
    std::vector<Vec4> stars(count);
    std::memcpy(stars.data(), result.copies[0].data(), count * sizeof(Vec4));
    done(std::move(stars));
  };
  return scope.submit({.passes = {pass}, .done = read}).transform([](rhi::Fence) {});
}

}  // namespace orbits
