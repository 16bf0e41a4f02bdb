#include <orrery/base/files/files.hpp>
#include <orrery/base/platform/system.hpp>
#include <orrery/base/time/fixed_step.hpp>
#include <orrery/host/cook/library.hpp>
#include <orrery/host/play/model_viewer.hpp>
#include <orrery/sim/animation/module.hpp>
#include <orrery/world/ecs/world.hpp>
#include <orrery/world/scene/editing.hpp>

namespace orrery {
namespace {

struct Stand {
  Extract extract;
  Bounds bounds;
  std::unique_ptr<World> playing;  ///< Null without a clip.
};

Result<Stand> set_up(const ViewerOptions& options, const Log& log) {
  const std::string& typed_path = options.model;
  if (!is_file(typed_path)) {
    return fail(read_file(typed_path).error());
  }
  const std::string path = absolute_path(typed_path);
  const Folder anywhere("/");
  const std::string cache = user_cache_folder();
  const auto assets = std::make_shared<Assets>(
      anywhere,
      std::make_shared<AssetLibrary>(anywhere, Cooker({.log = log}),
                                     LibraryOptions{cache.empty() ? "" : cache + "/viewed"}));
  Result<std::shared_ptr<const ModelAsset>> model = assets->model(path);
  if (!model) {
    std::string& file = model.error().file;
    file = file.empty() || "/" + file == path ? typed_path : "/" + file;
    return fail(model.error());
  }
  const auto services = std::make_shared<Services>();
  services->provide(assets);
  ORRERY_TRY_ASSIGN(const auto registry, make_registry());
  auto world = std::make_unique<World>(registry, services);
  const Entity entity = spawn_entity(*world, {});
  Value components = Value::object({{"Model", Value::object({{"source", path}})}});
  if (!options.clip.empty()) {
    const double start = static_cast<double>(options.ticks) / world->resource<Clock>().rate;
    components.set("Animator", Value::object({{"clip", options.clip}, {"start", start}}));
  }
  ORRERY_TRY(set_components(*world, entity, components));
  ORRERY_TRY(show_pose(*world, entity));
  Stand stand{.bounds = model_bounds(**model)};
  stand.extract.reset(*world);
  stand.playing = options.clip.empty() ? nullptr : std::move(world);
  return stand;
}

/// Moves `offset`, from the point that is looked at to the camera.
void orbit(Vec3& offset, bool& dragging, const DeviceEvent& event) {
  constexpr float radians_a_pixel = 0.008F;
  if (event.control == "mouse:left") {
    dragging = event.value != 0;
  } else if (event.control == "mouse:wheel") {
    offset = offset * math::exp(-0.12F * event.value);
  } else if (dragging && event.control == "mouse:x") {
    offset = Quat::from_axis_angle({0, 1, 0}, -event.value * radians_a_pixel) * offset;
  } else if (dragging && event.control == "mouse:y") {
    const Vec3 raised =
        Quat::from_axis_angle(cross(offset, {0, 1, 0}), event.value * radians_a_pixel) * offset;
    const bool over_the_top = raised.x * offset.x + raised.z * offset.z <= 0;
    offset = over_the_top ? offset : raised;
  }
}

Result<> show_in_window(Screen& screen, Stand& stand, Framing framing,
                        const ViewerOptions& options) {
  ORRERY_TRY(screen.open_window(
      {.title = format_text("{} - Orrery", file_name(options.model)), .size = options.size}));
  framing.look_at = framing.look_at.value_or(stand.bounds.empty() ? Vec3() : stand.bounds.center());
  Vec3 offset = frame_bounds(stand.bounds, framing).position - *framing.look_at;
  bool dragging = false;
  double played_to = wall_seconds();
  while (options.stop == nullptr || !*options.stop) {
    const double start = wall_seconds();
    for (played_to = std::max(played_to, start - 1); stand.playing && played_to < start;) {
      ORRERY_TRY(stand.playing->step());
      stand.extract.advance(*stand.playing);
      played_to += stand.playing->resource<Clock>().step();
    }
    const WindowEvents events = screen.window()->poll();
    if (events.close_requested ||
        std::ranges::contains(events.devices, "key:escape", &DeviceEvent::control)) {
      break;
    }
    for (const DeviceEvent& event : events.devices) {
      orbit(offset, dragging, event);
    }
    framing.position = *framing.look_at + offset;
    ORRERY_TRY(screen.draw(
        stand.extract, screen.window()->size(),
        {.viewpoint = frame_bounds(stand.bounds, framing), .background = options.background}));
    sleep_seconds(start + 1.0 / 60 - wall_seconds());
  }
  return {};
}

}  // namespace

Result<> view_model(const ViewerOptions& options, const Log& log) {
  ORRERY_TRY(options.screenshot.empty() ? Result<>() : check_picture_path(options.screenshot));
  ORRERY_TRY_ASSIGN(Stand stand, set_up(options, log));
  Framing framing = options.framing;
  framing.aspect = static_cast<float>(options.size.width) / static_cast<float>(options.size.height);
  Screen screen(log, options.screen);
  if (options.screenshot.empty()) {
    return show_in_window(screen, stand, framing, options);
  }
  ORRERY_TRY_ASSIGN(const std::string png,
                    screen.capture(stand.extract, options.size,
                                   {.viewpoint = frame_bounds(stand.bounds, framing),
                                    .background = options.background}));
  return write_file(options.screenshot, png);
}

}  // namespace orrery
