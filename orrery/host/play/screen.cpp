#include <orrery/base/files/files.hpp>
#include <orrery/base/time/fixed_step.hpp>
#include <orrery/host/netplay/netplay.hpp>
#include <orrery/host/play/detail/commands.hpp>
#include <orrery/host/play/detail/viewing.hpp>
#include <orrery/host/play/screen.hpp>
#include <orrery/sim/net/networked.hpp>
#include <orrery/sim/script/script.hpp>
#include <orrery/view/render/custom_pass.hpp>
#include <orrery/view/window/embedding.hpp>
#include <orrery/world/gui/module.hpp>

namespace orrery {
namespace {

constexpr std::uint64_t longest_side = 8192;

}  // namespace

Screen::Screen(Log log, ScreenOptions options)
    : log_(std::move(log)),
      options_(std::move(options)),
      still_interface_(std::make_unique<ui::Interface>(log_)) {}

Screen::~Screen() = default;

void Screen::add_interface(const Extract& extract, rhi::Size size, RenderOptions& options) {
  const Snapshot& world = extract.ticks.current();
  if (options.interface == nullptr && has_widgets(world)) {
    still_interface_->settle(extract, detail::viewing_of(world, size, options.viewpoint));
    options.interface = still_interface_->drawing();
  }
}

void Screen::add_choices(RenderOptions& options) const {
  options.texture_budget = options_.texture_budget;
  options.scale = std::min(options.scale, options_.scale.value_or(1));
  options.without.bits |= options_.without.bits;
}

Result<> Screen::open_window(const WindowOptions& options) {
  const std::scoped_lock lock(mutex_);
  ORRERY_ASSERT(gpu_ == nullptr, "the device is made for the window");
  ORRERY_TRY_ASSIGN(window_, Window::open(options));
  if (window_->embedding() == nullptr) {
    native_window_ = window_->native();
  }
  return {};
}

Result<bool> Screen::draw_frame(Gpu& gpu, const Extract& extract, rhi::Size size,
                                RenderOptions options) {
  options.quality = options_.quality.value_or(gpu.governor->quality());
  options.scale = options_.quality || options_.scale ? 1 : gpu.governor->scale();
  add_choices(options);
  options.shows_stats |= options_.shows_stats;
  const Assets& assets = extract.ticks.current().services().get<Assets>();
  if (!window_) {
    add_interface(extract, size, options);
  }
  if (native_window_) {
    gpu.device->set_vsync(vsync_);
    return gpu.renderer->draw_to_window(extract, assets, size, options);
  }
  if (window_) {
    if (size.width == 0 || size.height == 0) {
      return false;
    }
    ORRERY_TRY_ASSIGN(const Image frame,
                      gpu.renderer->draw_and_read(extract, assets, size, options));
    window_->embedding()->show(frame);
    return true;
  }
  if (!gpu.unseen || gpu.unseen_size != size) {
    ORRERY_TRY_ASSIGN(gpu.unseen,
                      gpu.device->create_texture(
                          {.label = "unseen", .usage = rhi::TextureUsage::target, .size = size}));
    gpu.unseen_size = size;
  }
  return gpu.renderer->draw(extract, assets, {.texture = *gpu.unseen, .size = size}, options)
      .transform([] { return true; });
}

Result<bool> Screen::draw(const Extract& extract, rhi::Size size, const RenderOptions& options) {
  bool shown = false;
  ORRERY_TRY(with_gpu([&](Gpu& gpu) -> Result<> {
    if (!gpu.marker) {
      gpu.marker.emplace(options_.survey.records, gpu.rated.facts.adapter);
    }
    const double start = wall_seconds();
    ORRERY_TRY_ASSIGN(shown, draw_frame(gpu, extract, size, options));
    if (shown && window_ && !options_.quality) {
      govern(gpu, wall_seconds() - start);
    }
    return {};
  }));
  return shown;
}

Result<Image> Screen::picture(const Extract& extract, rhi::Size size, RenderOptions options,
                              std::vector<EffectUse>* effects) {
  Image image;
  ORRERY_TRY(with_gpu([&](Gpu& gpu) -> Result<> {
    options.quality = options.quality ? options.quality : options_.quality;
    add_choices(options);
    options.shows_stats |= options_.shows_stats;
    ORRERY_TRY(
        check_quality(options.quality.value_or(Quality::compatibility), gpu.rated.facts.adapter));
    const Assets& assets = extract.ticks.current().services().get<Assets>();
    add_interface(extract, size, options);
    ORRERY_TRY_ASSIGN(image, gpu.renderer->draw_to_image(extract, assets, size, options));
    if (effects != nullptr) {
      *effects = gpu.renderer->stats().effects;
    }
    return {};
  }));
  return image;
}

Result<> Screen::sense(const SensorOrder& order) {
  return with_gpu([&](Gpu& gpu) {
    if (gpu.sensors == nullptr) {
      gpu.sensors = std::make_shared<SensorRenderer>(*gpu.device);
    }
    return gpu.sensors->draw(order);
  });
}

Result<Screen::Frame> Screen::frame(const Extract& extract, rhi::Size size, RenderOptions options) {
  Frame made;
  ORRERY_TRY(with_gpu([&](Gpu& gpu) -> Result<> {
    if (!gpu.marker) {
      gpu.marker.emplace(options_.survey.records, gpu.rated.facts.adapter);
    }
    options.quality = options.quality.value_or(options_.quality.value_or(gpu.rated.quality));
    add_choices(options);
    const Assets& assets = extract.ticks.current().services().get<Assets>();
    add_interface(extract, size, options);
    ORRERY_TRY_ASSIGN(made.image, gpu.renderer->draw_and_read(extract, assets, size, options));
    made.stats = gpu.renderer->stats();
    if (options.interface != nullptr && options.layer != UiLayer::off) {
      made.widgets = still_interface_->areas();
    }
    return {};
  }));
  return made;
}

Result<Screen::Report> Screen::report(const Extract& extract, rhi::Size size) {
  Report made;
  ORRERY_TRY(with_gpu([&](Gpu& gpu) -> Result<> {
    // The first of the two does the loading.
    for (int count = window_ ? 0 : 2; count > 0; --count) {
      ORRERY_TRY(draw_frame(gpu, extract, size, {.waits_for_textures = true}));
    }
    ORRERY_TRY(gpu.renderer->finish());
    made = {gpu.renderer->stats(), gpu.renderer->graph()};
    return {};
  }));
  return made;
}

std::vector<Error> Screen::shader_problems() {
  const std::scoped_lock lock(mutex_);
  return gpu_ ? gpu_->renderer->shader_problems() : std::vector<Error>();
}

Result<std::string> Screen::capture(const Extract& extract, rhi::Size size,
                                    const RenderOptions& options) {
  return picture(extract, size, options).and_then(encode_png);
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

Result<Extract> still_extract(World& whole, std::optional<std::uint32_t> player) {
  net::PlayerView view;
  World& world = player ? view.of(whole, *player) : view.alone(whole);
  Extract extract;
  extract.overlay.player = player.value_or(1);
  extract.reset(world);
  ORRERY_TRY(update_scripts(world, 0, extract.overlay));
  ORRERY_TRY(registry_of(world).paint(world, extract.overlay));
  return extract;
}

Module view_commands(std::shared_ptr<Screen> screen) {
  return [screen = std::move(screen)](Registry& registry) {
    detail::register_view_commands(registry, *screen);
    detail::register_gpu_commands(registry, *screen);
    detail::register_ui_commands(registry);
    detail::register_audio_commands(registry);
    detail::register_camera_commands(registry);
    register_netplay_commands(registry);
    detail::register_bindings_file_commands(registry);
  };
}

}  // namespace orrery
