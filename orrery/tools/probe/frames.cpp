#include <orrery/base/core/embedded.hpp>
#include <orrery/base/time/fixed_step.hpp>
#include <orrery/tools/probe/probe.hpp>

#include <algorithm>

namespace orrery {

namespace detail {
std::span<const EmbeddedFile> embedded_probe_shaders();
}

namespace {

constexpr std::array<std::uint8_t, 16> four_colors{255, 0, 0,   255, 0,   255, 0, 255,
                                                   0,   0, 255, 255, 255, 255, 0, 255};

/// One of probe.wgsl's frames, ready to draw.
class TestFrame {
 public:
  explicit TestFrame(rhi::Device& device) : device_(device) {}

  Result<> prepare(std::string entry, rhi::Format format) {
    format_ = format;
    const std::string source(detail::embedded_probe_shaders().front().bytes);
    ORRERY_TRY_ASSIGN(shader_, device_.create_shader({"probe", source}));
    ORRERY_TRY_ASSIGN(black_, device_.create_texture({.label = "black", .size = {1, 1}}));
    ORRERY_TRY_ASSIGN(colors_, device_.create_texture({.label = "colors", .size = {2, 4}}));
    ORRERY_TRY(
        device_.write(*colors_, {.y = 2, .size = {2, 2}}, std::as_bytes(std::span(four_colors))));
    ORRERY_TRY_ASSIGN(
        layout_,
        device_.create_layout({"probe", {rhi::BindingType::texture, rhi::BindingType::texture}}));
    ORRERY_TRY_ASSIGN(bindings_, device_.create_bindings({"probe", *layout_, {*black_, *colors_}}));
    ORRERY_TRY_ASSIGN(pipeline_, device_.create_pipeline({.label = "probe",
                                                          .shader = *shader_,
                                                          .fragment_entry = std::move(entry),
                                                          .layouts = {*layout_},
                                                          .color = format,
                                                          .depth = rhi::DepthState()}));
    return {};
  }

  Result<> resize(std::uint32_t side) {
    using enum rhi::TextureUsage;
    ORRERY_TRY_ASSIGN(color_, device_.create_texture({"color", target, format_, {side, side}}));
    ORRERY_TRY_ASSIGN(
        depth_, device_.create_texture({"depth", target, rhi::Format::depth32, {side, side}}));
    return {};
  }

  /// Gives the seconds until the GPU has finished.
  Result<double> draw(std::uint32_t layers) {
    const rhi::Pass pass{.label = "probe",
                         .color = {*color_, Color()},
                         .depth = {*depth_},
                         .draws = {{.pipeline = *pipeline_,
                                    .bindings = {*bindings_},
                                    .count = 3,
                                    .instance_count = layers}}};
    const double start = wall_seconds();
    ORRERY_TRY(device_.submit({&pass, 1}));
    return device_.wait().transform([&] { return wall_seconds() - start; });
  }

  Result<std::vector<std::uint8_t>> read() { return device_.read(*color_); }

 private:
  rhi::Device& device_;
  rhi::Format format_ = rhi::Format::rgba8;
  rhi::Owned<rhi::Shader> shader_;
  rhi::Owned<rhi::Texture> black_;
  rhi::Owned<rhi::Texture> colors_;
  rhi::Owned<rhi::Layout> layout_;
  rhi::Owned<rhi::Bindings> bindings_;
  rhi::Owned<rhi::Pipeline> pipeline_;
  rhi::Owned<rhi::Texture> color_;
  rhi::Owned<rhi::Texture> depth_;
};

}  // namespace

Result<> check_known_frame(rhi::Device& device) {
  constexpr std::uint32_t side = 16;
  TestFrame frame(device);
  ORRERY_TRY(frame.prepare("known", rhi::Format::rgba8));
  ORRERY_TRY(frame.resize(side));
  ORRERY_TRY(frame.draw(2));
  ORRERY_TRY_ASSIGN(const std::vector<std::uint8_t> bytes, frame.read());
  for (std::size_t index = 0; index < bytes.size(); ++index) {
    const std::size_t x = index / 4 % side;
    const std::size_t y = index / 4 / side;
    if (bytes[index] != four_colors[(y / 8 * 2 + x / 8) * 4 + index % 4]) {
      return fail("gpu_error", "it drew the known frame wrong at pixel {}, {}", x, y)
          .hint("Update the GPU's driver.");
    }
  }
  return {};
}

Result<double> measure_frame(rhi::Device& device) {
  // Long enough to hide the cost of a submission, and short enough for a slow GPU.
  constexpr double enough_seconds = 0.004;
  TestFrame frame(device);
  // The scene is drawn to such a target, so a GPU that cannot do that fails here.
  ORRERY_TRY(frame.prepare("busy", rhi::Format::rgba16_float));
  for (std::uint32_t side = 128;; side *= 2) {
    ORRERY_TRY(frame.resize(side));
    double best = 1e9;
    for (int round = 0; round < 3; ++round) {
      ORRERY_TRY_ASSIGN(const double seconds, frame.draw(1));
      best = std::min(best, seconds);
    }
    if (best >= enough_seconds || side == 2048) {
      return best * 1920 * 1080 / side / side;
    }
  }
}

}  // namespace orrery
