#include <orrery/base/files/files.hpp>
#include <orrery/host/play/detail/commands.hpp>
#include <orrery/host/play/screen.hpp>
#include <orrery/sim/physics/debug_lines.hpp>
#include <orrery/sim/script/script.hpp>

namespace orrery {
namespace {

constexpr std::uint64_t longest_side = 8192;

}  // namespace

Result<> Screen::open_window(const WindowOptions& options) {
  const std::scoped_lock lock(mutex_);
  ORRERY_ASSERT(device_ == nullptr, "the device is made for the window");
  ORRERY_TRY_ASSIGN(window_, Window::open(options));
  return {};
}

Result<bool> Screen::draw(const Extract& extract, rhi::Size size, RenderOptions options) {
  options.texture_budget = texture_budget_;
  const std::scoped_lock lock(mutex_);
  ORRERY_TRY_ASSIGN(Renderer* const drawer, renderer());
  const Assets& assets = extract.ticks.current().services().get<Assets>();
  if (window_) {
    return drawer->draw_to_window(extract, assets, window_->size(), options);
  }
  options.quality = options.quality.value_or(Quality::fast);
  options.waits_for_textures = false;
  return drawer->draw_to_image(extract, assets, size, options).transform([](const Image&) {
    return true;
  });
}

Result<Image> Screen::picture(const Extract& extract, rhi::Size size, RenderOptions options) {
  options.texture_budget = texture_budget_;
  const std::scoped_lock lock(mutex_);
  ORRERY_TRY_ASSIGN(Renderer* const drawer, renderer());
  return drawer->draw_to_image(extract, extract.ticks.current().services().get<Assets>(), size,
                               options);
}

Result<std::string> Screen::capture(const Extract& extract, rhi::Size size,
                                    const RenderOptions& options) {
  return picture(extract, size, options).and_then(encode_png);
}

Result<Renderer*> Screen::renderer() {
  if (!renderer_) {
    ORRERY_TRY_ASSIGN(device_, rhi::open_device({.window = window_.transform(&Window::native)}));
    const rhi::AdapterInfo& adapter = device_->adapter();
    const bool slow = window_ && !adapter.hardware;
    log_.write(
        slow ? Severity::info : Severity::debug, "render",
        slow ? "no GPU was found, so the processor is drawing; a smaller --size will be faster"
             : "drawing",
        Value::object({{"adapter", adapter.name}}));
    renderer_.emplace(*device_, log_);
  }
  return &*renderer_;
}

Result<rhi::Size> parse_size(std::string_view text) {
  const std::size_t split = std::min(text.find_first_of("xX"), text.size());
  const std::uint64_t width = parse_unsigned(text.substr(0, split)).value_or(0);
  const std::uint64_t height =
      parse_unsigned(text.substr(std::min(split + 1, text.size()))).value_or(0);
  if (std::min(width, height) == 0 || std::max(width, height) > longest_side) {
    return fail("out_of_range", "'{}' is not a size", text)
        .hint(format_text("Write it like 1280x720, with each side from 1 to {}.", longest_side));
  }
  return rhi::Size{static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height)};
}

Result<> check_picture_path(std::string_view path) {
  if (file_extension(path) != ".png") {
    return fail("unsupported_format", "a screenshot is a PNG file, and '{}' is not named like one",
                path)
        .hint("End the name with .png.");
  }
  return {};
}

Result<Extract> still_extract(World& world, const Registry& registry) {
  Extract extract;
  extract.reset(world);
  ORRERY_TRY(update_scripts(world, registry, 0, extract.overlay));
  ORRERY_TRY(draw_physics(world, extract.overlay));
  return extract;
}

Module view_commands(std::shared_ptr<Screen> screen) {
  return [screen = std::move(screen)](Registry& registry) {
    detail::register_view_commands(registry, screen);
    detail::register_camera_commands(registry);
    detail::register_bindings_file_commands(registry);
  };
}

}  // namespace orrery
