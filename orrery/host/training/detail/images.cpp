#include <orrery/host/play/screen.hpp>
#include <orrery/host/training/detail/senses.hpp>
#include <orrery/world/scene/hierarchy.hpp>

namespace orrery::training {
namespace {

/// A part of a model has the class of what it belongs to.
std::int32_t label_of(const Sensor& sensor, logic::Context& context, std::size_t options,
                      Entity entity) {
  if (sensor.values.empty()) {
    return static_cast<std::int32_t>(entity.index) + 1;
  }
  for (; entity; entity = parent_of(context.world, entity)) {
    for (std::size_t number = 0; number < sensor.values.size(); ++number) {
      context.locals.resize(options);
      context.locals.emplace_back(entity);
      if (sensor.values[number].formula.holds(context)) {
        return static_cast<std::int32_t>(number) + 1;
      }
    }
  }
  return 0;
}

std::optional<SensorView> view_for(const Task& task, const Sensor& sensor, const SensorOrder& order,
                                   const Sitter& sitter) {
  const World& world = *sitter.world;
  Standpoint standpoint(task, *sitter.world, sitter.agent);
  const Entity camera =
      sensor.subject.formula ? standpoint.value(sensor.subject).as_entity() : scene_camera(world);
  if (!world.has<Camera>(camera) || !world.has<WorldTransform>(camera)) {
    return {};
  }
  SensorView view{&world,
                  fit_viewpoint(world, camera, camera_viewpoint(world, camera), order.size)};
  if (order.sensed == Sensed::segmentation) {
    // Another agent's picture of this world may be gathered at the same time.
    standpoint.context.live_world = nullptr;
    view.label = [&sensor, options = task.file.options.size(), context = standpoint.context](
                     Entity entity) mutable { return label_of(sensor, context, options, entity); };
  }
  return view;
}

}  // namespace

Result<> draw_images(const Task& task, std::span<const Sitter> sitters, Screen& screen,
                     Scheduler* scheduler, Readings& readings) {
  for (std::size_t number = 0; number < task.sensors.size(); ++number) {
    const Sensor& sensor = task.sensors[number];
    const std::optional<ImageEntry>& image = sensor.entry.image;
    if (!image) {
      continue;
    }
    SensorOrder order{{}, {image->width, image->height}, image->shows, scheduler};
    std::vector<SensorView> views;
    for (const Sitter& sitter : sitters) {
      std::byte* pixels = &readings.observations[number][sitter.row * sensor.bytes];
      if (auto view =
              sensor.agents[sitter.agent] ? view_for(task, sensor, order, sitter) : std::nullopt) {
        views.emplace_back(*std::move(view)).pixels = pixels;
      } else {
        std::memset(pixels, 0, sensor.bytes);
      }
    }
    order.views = views;
    ORRERY_TRY(views.empty() ? Result<>() : screen.sense(order));
  }
  return {};
}

}  // namespace orrery::training
