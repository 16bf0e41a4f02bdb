#include <orrery/view/rhi/device.hpp>
#include <tests/support/results.hpp>

#include <cstdlib>

namespace orrery::rhi {
namespace {

using test::fails;
using test::must;

// Fills the upper half of its target with the colour in the uniform buffer.
constexpr std::string_view upper_half = R"(
@group(0) @binding(0) var<uniform> color: vec4f;
@vertex fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
  return vec4f(array(vec2f(-9, 0), vec2f(9, 0), vec2f(0, 9))[index], 0, 1);
}
@fragment fn fragment() -> @location(0) vec4f { return color; }
)";

/// Each test runs on both back ends, which must agree.
class AnyDevice : public ::testing::TestWithParam<bool> {
 protected:
  Owned<Texture> make_target(Format format) {
    return must(device->create_texture(
        {.label = "target", .usage = TextureUsage::target, .format = format, .size = {3, 2}}));
  }

  Result<Fence> submit() { return device->submit({&pass, 1}); }

  Recording recording;
  std::unique_ptr<Device> device = GetParam() ? must(open_device()) : open_null_device(recording);
  Owned<Texture> target = make_target(Format::rgba8);
  Owned<Buffer> color = must(device->create_buffer({"color", BufferUsage::uniform, 16}));
  Owned<Layout> layout = must(device->create_layout({"layout", {BindingType::uniform_buffer}}));
  Owned<Bindings> bindings = must(device->create_bindings({"bindings", *layout, {*color}}));
  Owned<Shader> shader = must(device->create_shader({"half", std::string(upper_half)}));
  Owned<Pipeline> pipeline = must(device->create_pipeline(
      {.label = "half", .shader = *shader, .layouts = {*layout}, .color = Format::rgba8}));
  Pass pass{.label = "test",
            .color = {*target, Color{0, 0, 1, 1}},
            .draws = {{.pipeline = *pipeline, .bindings = {*bindings}, .count = 3}}};
};

INSTANTIATE_TEST_SUITE_P(, AnyDevice, ::testing::Bool(),
                         [](const auto& test) { return test.param ? "wgpu" : "null"; });

TEST_P(AnyDevice, DrawsOrRecordsAPass) {
  const Color red{1, 0, 0, 1};
  ASSERT_TRUE(device->write(*color, 0, std::as_bytes(std::span(&red, 1))));
  ASSERT_TRUE(submit());
  const std::vector<std::uint8_t> pixels = must(device->read(*target));
  ASSERT_EQ(pixels.size(), 3U * 2 * 4);
  if (GetParam()) {
    EXPECT_EQ(pixels,
              (std::vector<std::uint8_t>{255, 0, 0,   255, 255, 0, 0,   255, 255, 0, 0,   255,
                                         0,   0, 255, 255, 0,   0, 255, 255, 0,   0, 255, 255}));
  } else {
    ASSERT_EQ(recording.passes.size(), 1U);
    EXPECT_EQ(recording.passes[0].draws.at(0).pipeline, *pipeline);
    EXPECT_EQ(recording.bytes_written, 16U);
  }
}

TEST_P(AnyDevice, AHandleStaysStaleWhenItsSlotIsReused) {
  const Texture old = *target;
  target = {};
  target = make_target(Format::rgba8);
  ASSERT_EQ((*target).index, old.index);
  EXPECT_TRUE(fails(submit(), "stale_gpu_handle", {"pass 'test'", "colour target", "destroyed"}));
  EXPECT_TRUE(fails(device->read(old), "stale_gpu_handle"));
  pass.color.texture = *target;
  EXPECT_TRUE(submit());
}

TEST_P(AnyDevice, BindingsGoStaleWithTheirResources) {
  const Buffer old = *color;
  color = {};
  EXPECT_TRUE(fails(submit(), "stale_gpu_handle", {"bound buffer"}));
  EXPECT_TRUE(fails(device->write(old, 0, {}), "stale_gpu_handle"));
  EXPECT_TRUE(fails(device->write(Buffer{}, 0, {}), "stale_gpu_handle", {"null"}));
}

TEST_P(AnyDevice, AResourceMayBeDestroyedWhileTheGpuUsesIt) {
  ASSERT_TRUE(submit());
  color = {};
  pipeline = {};
  target = {};
  EXPECT_TRUE(device->wait());
}

TEST_P(AnyDevice, RefusesWritesThatDoNotFit) {
  const std::array<std::byte, 16> bytes{};
  EXPECT_TRUE(fails(device->write(*color, 4, bytes), "gpu_misuse", {"'color'"}));
  EXPECT_TRUE(fails(device->write(*color, ~std::uint64_t{3}, bytes), "gpu_misuse"));
  EXPECT_TRUE(fails(device->write(*target, {.size = {2, 2}}, bytes), "gpu_misuse", {"upload"}));
  const auto picture = must(device->create_texture({.size = {4, 4}, .levels = 3}));
  EXPECT_TRUE(device->write(*picture, {.level = 1, .size = {2, 2}}, bytes));
  EXPECT_TRUE(fails(device->write(*picture, {.level = 2, .size = {2, 2}}, bytes), "gpu_misuse"));
  EXPECT_TRUE(fails(device->write(*picture, {.size = {3, 2}}, bytes), "gpu_misuse"));
}

TEST_P(AnyDevice, RefusesDescriptorsThatCannotBeMet) {
  EXPECT_TRUE(fails(device->create_buffer({"odd", BufferUsage::index, 6}), "gpu_misuse", {"odd"}));
  EXPECT_TRUE(fails(device->create_buffer({.size = std::uint64_t{1} << 50}), "gpu_limit"));
  EXPECT_TRUE(fails(device->create_texture({.size = {100000, 1}}), "gpu_limit", {"100000x1"}));
  EXPECT_TRUE(fails(device->create_texture({.size = {0, 1}}), "gpu_limit"));
  EXPECT_TRUE(fails(device->create_texture({.size = {4, 4}, .levels = 4}), "gpu_misuse"));
  EXPECT_TRUE(fails(device->create_bindings({"wrong", *layout, {*target}}), "gpu_misuse"));
  EXPECT_TRUE(fails(device->create_bindings({"empty", *layout, {}}), "gpu_misuse"));
  EXPECT_TRUE(fails(device->create_pipeline({.shader = *shader}), "gpu_misuse"));
}

TEST_P(AnyDevice, RefusesADrawThatDoesNotFitItsPass) {
  const Owned<Texture> other = make_target(Format::rgba16_float);
  pass.color.texture = *other;
  EXPECT_TRUE(fails(submit(), "gpu_misuse", {"pipeline 'half'"}));
  pass.color.texture = *target;
  const auto indices = must(device->create_buffer({"indices", BufferUsage::index, 8}));
  pass.draws[0].indices = *indices;
  EXPECT_TRUE(fails(submit(), "gpu_misuse", {"12 bytes", "'indices'"}));
  EXPECT_TRUE(fails(device->present(), "gpu_misuse"));
}

TEST_P(AnyDevice, ADispatchWritesOnlyToAStorageTexture) {
  const auto source = must(device->create_shader({"fill", R"(
    @group(0) @binding(0) var picture: texture_storage_2d<rgba8unorm, write>;
    @compute @workgroup_size(1) fn compute() { textureStore(picture, vec2i(0), vec4f(1)); })"}));
  const auto output = must(device->create_layout({"output", {BindingType::storage_texture}}));
  const auto kernel = must(device->create_kernel({.shader = *source, .layouts = {*output}}));
  EXPECT_TRUE(fails(device->create_bindings({"wrong", *output, {*target}}), "gpu_misuse"));
  const auto picture =
      must(device->create_texture({.usage = TextureUsage::storage, .size = {1, 1}}));
  const auto bound = must(device->create_bindings({"right", *output, {*picture}}));
  pass.dispatches = {{*kernel, {*bound}, {1, 1}}};
  EXPECT_TRUE(fails(submit(), "gpu_misuse", {"no targets"}));
  pass = {.dispatches = pass.dispatches};
  EXPECT_TRUE(submit());
  pass.dispatches[0].bindings = {*bindings};
  EXPECT_TRUE(fails(submit(), "gpu_misuse", {"layout"}));
}

TEST_P(AnyDevice, RefusesRangesViewportsAndArgumentsThatDoNotFit) {
  EXPECT_TRUE(fails(device->create_bindings({"odd", *layout, {BufferRange{*color, 4, 4}}}),
                    "gpu_misuse", {"aligned"}));
  EXPECT_TRUE(
      fails(device->create_sampler({.filter = Filter::nearest, .anisotropy = 4}), "gpu_misuse"));
  EXPECT_TRUE(fails(device->create_texture({.format = Format::bc7, .size = {6, 4}}), "gpu_misuse"));
  pass.draws[0].viewport = {{.size = {3, 2}}, {1, 0, {3, 2}}};
  EXPECT_TRUE(fails(submit(), "gpu_misuse", {"viewport"}));
  pass.draws[0].viewport.reset();
  const auto arguments = must(device->create_buffer({"arguments", BufferUsage::storage, 40}));
  pass.draws[0].arguments = *arguments;
  EXPECT_TRUE(fails(submit(), "gpu_misuse", {"60 bytes", "'arguments'"}));
}

TEST_P(AnyDevice, OnceLostItSaysSoAndCanStillBeTornDown) {
  ASSERT_TRUE(submit());
  device->lose();
  EXPECT_TRUE(fails(submit(), "gpu_lost"));
  EXPECT_TRUE(fails(device->wait(), "gpu_lost"));
}

TEST(NullDevice, KeepsWhatIsDestroyedUntilTheGpuHasPassedIt) {
  Recording recording{.stalled = true};
  const auto device = open_null_device(recording);
  auto buffer = must(device->create_buffer({.size = 4}));
  const Fence first = must(device->submit({}));
  const Fence second = must(device->submit({}));
  buffer = {};
  ASSERT_TRUE(device->wait(first));
  EXPECT_EQ(device->awaiting_destruction(), 1U);
  ASSERT_TRUE(device->wait(second));
  EXPECT_EQ(device->awaiting_destruction(), 0U);
}

TEST(NullDevice, WithoutComputeItRefusesStorage) {
  Recording recording;
  const auto device = open_null_device(recording, false);
  EXPECT_TRUE(fails(device->create_buffer({"b", BufferUsage::storage, 4}), "gpu_limit"));
  EXPECT_TRUE(fails(device->create_layout({"l", {BindingType::storage_buffer}}), "gpu_limit"));
  EXPECT_TRUE(fails(device->create_kernel({}), "gpu_limit", {"compute"}));
}

TEST(WgpuDevice, ABrokenShaderIsAnErrorThatTheDeviceSurvives) {
  const auto device = must(open_device());
  EXPECT_TRUE(fails(device->create_shader({"broken", "\nfn f() { return nonsense; }"}), "gpu_error",
                    {"'broken'", "nonsense", ":2:"}));
  const auto shader = must(device->create_shader({"half", std::string(upper_half)}));
  EXPECT_TRUE(fails(device->create_pipeline({.shader = *shader, .color = Format::rgba8}),
                    "gpu_error", {"layout"}));
  EXPECT_TRUE(fails(device->acquire({8, 8}), "gpu_misuse", {"without a window"}));
  EXPECT_TRUE(device->wait());
}

/// Exits with 0 if opening a device under this variable gives `code`, or succeeds for "".
[[noreturn]] void open_with(const char* variable, const char* value, std::string_view code) {
  setenv(variable, value, 1);
  unsetenv("XDG_RUNTIME_DIR");
  const auto device = open_device({.api = Api::vulkan});
  std::_Exit((device ? "" : device.error().code) == code ? 0 : 1);
}

TEST(WgpuDevice, OpensSilentlyWhateverTheDesktopSets) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  EXPECT_EXIT(open_with("XDG_DATA_DIRS", "/nowhere", ""), ::testing::ExitedWithCode(0), "^$");
}

TEST(WgpuDevice, SaysSoWhenThereIsNoDriver) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  EXPECT_EXIT(open_with("VK_DRIVER_FILES", "/nowhere.json", "no_gpu"), ::testing::ExitedWithCode(0),
              "^$");
}

}  // namespace
}  // namespace orrery::rhi
