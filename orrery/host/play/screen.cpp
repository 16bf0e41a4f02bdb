#include <orrery/base/files/files.hpp>
#include <orrery/base/json/json.hpp>
#include <orrery/host/play/screen.hpp>
#include <orrery/host/session/session_call.hpp>
#include <orrery/sim/script/script.hpp>

namespace orrery {
namespace {

constexpr std::uint64_t longest_side = 8192;

struct Screenshot {
  SharedString path;
  Value size;
};

void describe(Describer<Screenshot>& type) {
  type.name("view.screenshot", "");
  type.field("path", &Screenshot::path, "A .png file in the project.").required();
  type.field("size", &Screenshot::size,
             R"([width, height] or "WIDTHxHEIGHT", in pixels; by default 1280 by 720.)");
}

Result<rhi::Size> size_of(const Value& size) {
  if (const auto sides = size.items(); sides.size() == 2) {
    return parse_size(format_text("{}x{}", sides[0].describe(), sides[1].describe()));
  }
  return size.is_null() ? default_picture_size
                        : parse_size(size.is_string() ? size.as_string() : write_json(size));
}

Result<Value> screenshot(Screen& screen, const SessionCall& call, const Screenshot& parameters) {
  const Folder& folder = call.session.project().folder;
  ORRERY_TRY_ASSIGN(const rhi::Size size, size_of(parameters.size));
  ORRERY_TRY_ASSIGN(const std::string path, folder.resolve(parameters.path.view()));
  ORRERY_TRY(check_picture_path(parameters.path.view()));
  ORRERY_TRY_ASSIGN(const Extract extract,
                    still_extract(call.timeline().world(), call.session.registry()));
  ORRERY_TRY_ASSIGN(const std::string png, screen.capture(extract, size));
  ORRERY_TRY(folder.write(parameters.path.view(), png));
  return Value::object({{"path", path}, {"size", Value::array({size.width, size.height})}});
}

}  // namespace

Result<> Screen::open_window(const WindowOptions& options) {
  ORRERY_ASSERT(device_ == nullptr, "the device is made for the window");
  ORRERY_TRY_ASSIGN(window_, Window::open(options));
  return {};
}

Result<bool> Screen::draw(const Extract& extract, rhi::Size size, const RenderOptions& options) {
  ORRERY_TRY_ASSIGN(Renderer* const drawer, renderer());
  const Assets& assets = extract.ticks.current().services().get<Assets>();
  if (window_) {
    return drawer->draw_to_window(extract, assets, window_->size(), options);
  }
  RenderOptions as_in_a_window = options;
  as_in_a_window.quality = options.quality.value_or(Quality::fast);
  return drawer->draw_to_image(extract, assets, size, as_in_a_window).transform([](const Image&) {
    return true;
  });
}

Result<std::string> Screen::capture(const Extract& extract, rhi::Size size,
                                    const RenderOptions& options) {
  ORRERY_TRY_ASSIGN(Renderer* const drawer, renderer());
  return drawer
      ->draw_to_image(extract, extract.ticks.current().services().get<Assets>(), size, options)
      .and_then(encode_png);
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
  return extract;
}

Module view_commands(std::shared_ptr<Screen> screen) {
  return [screen = std::move(screen)](Registry& registry) {
    add_session_command<Screenshot>(
        registry,
        {"view.screenshot", Effect::hosts,
         "Draws the world through its camera, and returns the file's absolute path.",
         R"({"path": "shots/now.png", "size": [320, 180]})"},
        [screen](const SessionCall& call, const Screenshot& parameters) {
          return screenshot(*screen, call, parameters);
        });
  };
}

}  // namespace orrery
