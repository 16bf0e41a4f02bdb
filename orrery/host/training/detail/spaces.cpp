// The shapes of what goes in and out of a task.

#include <orrery/host/training/detail/task.hpp>

namespace orrery::training {
namespace {

Value names_in(const Task& task, const AgentSet& agents, std::span<const std::size_t> played) {
  Value names = Value::array();
  for (const std::size_t agent : played) {
    if (agents[agent]) {
      names.push(task.agents[agent].name);
    }
  }
  return names;
}

/// Null stands for no bound.
std::pair<Value, Value> bounds_of(const Sensor& sensor) {
  const auto bound = [](const std::optional<float>& given) {
    return given ? Value(*given) : Value();
  };
  const ObservationEntry& entry = sensor.entry;
  if (entry.image && entry.image->shows == Sensed::color) {
    return {0, UINT8_MAX};
  }
  if (entry.image) {
    return {0, sensor.values.empty() ? Value() : Value(sensor.values.size())};
  }
  const bool fractions = entry.rays && !entry.low && !entry.high &&
                         std::ranges::all_of(sensor.values, [](const Measure& tag) {
                           return tag.formula.shape().sort == logic::Sort::flag;
                         });
  return fractions ? std::pair<Value, Value>(0, 1) : std::pair(bound(entry.low), bound(entry.high));
}

Value control_space(const Control& control) {
  Value space = Value::object({{"name", control.entry.name}});
  if (control.choices.empty()) {
    space.set("size", control.width);
    space.set("low", control.entry.low);
    space.set("high", control.entry.high);
    return space;
  }
  Value choices = Value::array();
  for (const Choice& choice : control.choices) {
    choices.push(choice.name);
  }
  space.set("choices", choices);
  space.set("masked", std::ranges::any_of(control.choices, [](const Choice& choice) {
              return static_cast<bool>(choice.allowed.formula);
            }));
  return space;
}

}  // namespace

Readings Task::make_readings(std::size_t rows) const {
  Readings made{.rewards = std::vector<double>(rows),
                .terminated = std::vector<std::uint8_t>(rows),
                .truncated = std::vector<std::uint8_t>(rows),
                .info = std::vector<double>(rows * info.size()),
                .masks = std::vector<std::int8_t>(rows * mask_width)};
  for (const Sensor& sensor : sensors) {
    made.observations.emplace_back(rows * sensor.bytes);
  }
  return made;
}

Value Task::spaces(std::span<const std::size_t> played) const {
  Value observations = Value::array();
  for (const Sensor& sensor : sensors) {
    const auto [low, high] = bounds_of(sensor);
    observations.push(
        Value::object({{"name", sensor.entry.name},
                       {"type", element_type(sensor)},
                       {"shape", Value::array(std::vector<Value>(std::from_range, sensor.shape))},
                       {"low", low},
                       {"high", high},
                       {"agents", names_in(*this, sensor.agents, played)}}));
  }
  Value actions = Value::array();
  for (const Control& control : controls) {
    Value space = control_space(control);
    space.set("agents", names_in(*this, control.agents, played));
    actions.push(std::move(space));
  }
  Value kinds = Value::object();
  for (const auto& [name, measure] : info) {
    kinds.set(name.view(), measure.formula.shape().sort == logic::Sort::flag ? "flag" : "number");
  }
  return Value::object({{"environment", book.path},
                        {"agents", names_in(*this, AgentSet().set(), played)},
                        {"observations", observations},
                        {"actions", actions},
                        {"info", kinds},
                        {"options", default_options},
                        {"repeat", file.repeat},
                        {"time_limit", file.time_limit ? Value(*file.time_limit) : Value()}});
}

}  // namespace orrery::training
