#include <orrery/host/training/detail/task.hpp>

#include <cmath>
#include <numeric>

namespace orrery::training {
namespace {

logic::Scope with_it(const logic::Scope& scope) {
  return scope.with({{"it", {logic::Sort::entity}}});
}

/// Gives how many numbers they are in all.
Result<std::uint32_t> add_values(Sensor& sensor, const SharedArray<Verbatim>& sources,
                                 const logic::Scope& scope) {
  std::uint32_t width = 0;
  for (const Verbatim& source : sources) {
    ORRERY_TRY_ASSIGN(Measure measure, compile_numbers(source, scope, true));
    width += sensor.values.emplace_back(std::move(measure)).width;
  }
  return width;
}

Result<> add_bearings(Sensor& sensor, const Verbatim& place, const Verbatim& toward,
                      const logic::Scope& scope) {
  const Value source = place.value.is_null() ? Value("self") : place.value;
  ORRERY_TRY_ASSIGN(sensor.subject.formula, logic::Formula::compile_place(source, scope));
  sensor.subject.line = source.line();
  ORRERY_TRY_ASSIGN(sensor.toward, compile_measure(toward, scope, logic::Sort::vector));
  return {};
}

Result<> compile_values(Sensor& sensor, const logic::Scope& scope) {
  const ObservationEntry& entry = sensor.entry;
  ORRERY_TRY_ASSIGN(sensor.subject, compile_measure(entry.of, scope, logic::Sort::list));
  const bool rows = static_cast<bool>(sensor.subject.formula);
  ORRERY_TRY_ASSIGN(const std::uint32_t width,
                    add_values(sensor, entry.values, rows ? with_it(scope) : scope));
  sensor.shape = rows ? std::vector{entry.count, 1 + width} : std::vector{width};
  return {};
}

Result<> compile_rays(Sensor& sensor, const RaysEntry& rays, const logic::Scope& scope) {
  if (!(length(rays.axis) > 0)) {
    return fail("out_of_range", "the rays' axis has no length").hint("Write it like [0, 1, 0].");
  }
  ORRERY_TRY(add_bearings(sensor, rays.from, rays.toward, scope));
  ORRERY_TRY_ASSIGN(const std::uint32_t width, add_values(sensor, rays.tags, with_it(scope)));
  sensor.shape = {rays.count, 1 + width};
  return {};
}

Result<> compile_grid(Sensor& sensor, const GridEntry& grid, const logic::Scope& scope) {
  ORRERY_TRY(add_bearings(sensor, grid.center, grid.toward, scope));
  for (const ChannelEntry& entry : grid.channels) {
    if (entry.solid != entry.of.value.is_null()) {
      return fail("conflicting_fields", "a grid's channel has either 'of' or 'solid'")
          .hint(R"-(Write it like {"of": "all('Health')"} or {"solid": true}.)-")
          .at_line(entry.of.value.line());
    }
    Channel& channel = sensor.channels.emplace_back();
    ORRERY_TRY_ASSIGN(channel.of, compile_measure(entry.of, scope, logic::Sort::list));
    ORRERY_TRY_ASSIGN(channel.value, compile_numbers(entry.value, with_it(scope), false));
  }
  sensor.shape = {static_cast<std::uint32_t>(grid.channels.size()), grid.height, grid.width};
  return {};
}

Result<> compile_image(Sensor& sensor, const ImageEntry& image, const logic::Scope& scope) {
  if (sensor.entry.low || sensor.entry.high ||
      (!image.classes.empty() && image.shows != Sensed::segmentation)) {
    return fail("conflicting_fields",
                "an image has no 'low' or 'high', and only labels have 'classes'")
        .hint("Leave them out.");
  }
  ORRERY_TRY_ASSIGN(sensor.subject, compile_measure(image.camera, scope, logic::Sort::entity));
  for (const Verbatim& source : image.classes) {
    ORRERY_TRY_ASSIGN(Measure measure, compile_measure(source, with_it(scope), logic::Sort::flag));
    sensor.values.push_back(std::move(measure));
  }
  sensor.shape = {image.height, image.width};
  if (image.shows == Sensed::color) {
    sensor.shape.push_back(3);
  }
  return {};
}

}  // namespace

Result<Sensor> compile_sensor(const Task& task, const ObservationEntry& entry,
                              const logic::Scope& scope) {
  const std::array kinds{!entry.values.empty() || !entry.of.value.is_null(), entry.rays.has_value(),
                         entry.grid.has_value(), entry.image.has_value()};
  if (std::ranges::count(kinds, true) != 1) {
    return fail("conflicting_fields", "it must have one of 'values', 'rays', 'grid' and 'image'")
        .hint("Give each its own entry in 'observations'.");
  }
  if (entry.low.value_or(-HUGE_VALF) >= entry.high.value_or(HUGE_VALF)) {
    return fail("out_of_range", "its 'low' is not below its 'high'").hint("Swap them.");
  }
  Sensor sensor{entry};
  ORRERY_TRY_ASSIGN(sensor.agents, agents_named(task, entry.agents));
  ORRERY_TRY(entry.rays    ? compile_rays(sensor, *entry.rays, scope)
             : entry.grid  ? compile_grid(sensor, *entry.grid, scope)
             : entry.image ? compile_image(sensor, *entry.image, scope)
                           : compile_values(sensor, scope));
  sensor.bytes =
      std::accumulate(sensor.shape.begin(), sensor.shape.end(),
                      std::size_t{element_type(sensor) == "uint8" ? 1U : 4U}, std::multiplies());
  if (sensor.bytes == 0) {
    return fail("missing_field", "its grid has no channel").hint("Give it at least one.");
  }
  return sensor;
}

std::string_view element_type(const Sensor& sensor) {
  const Sensed shows = sensor.entry.image ? sensor.entry.image->shows : Sensed::depth;
  return shows == Sensed::color ? "uint8" : shows == Sensed::depth ? "float32" : "int32";
}

}  // namespace orrery::training
