#pragma once

#include <orrery/host/training/detail/environment_file.hpp>
#include <orrery/host/training/readings.hpp>
#include <orrery/sim/input/input_map.hpp>
#include <orrery/sim/logic/actions.hpp>

#include <bitset>

namespace orrery::training {

using AgentSet = std::bitset<max_players>;

/// A formula, with what an error must say of it.
struct Measure {
  logic::Formula formula;
  int line = 0;
  std::uint32_t width = 1;  ///< How many numbers it gives.
};

struct Agent {
  SharedString name;
  Measure entity;
  std::uint32_t player = 1;
};

struct Channel {
  Measure of;
  Measure value;
};

struct Sensor {
  ObservationEntry entry;
  AgentSet agents;
  std::vector<std::uint32_t> shape;
  std::size_t bytes = 0;
  std::vector<Measure> values;  ///< Or the rays' tags, or the image's classes.
  Measure subject;              ///< `of`, `from`, `center` or `camera`.
  Measure toward;
  std::vector<Channel> channels;
};

struct Choice {
  SharedString name;
  std::vector<Vec2> values;  ///< For each of its control's inputs.
  Measure allowed;
};

/// One of the file's actions. It is continuous if it has no choices.
struct Control {
  ActionEntry entry;
  AgentSet agents;
  std::vector<Action> inputs;
  std::vector<Choice> choices;
  std::size_t offset = 0;  ///< In a row of actions.
  std::size_t width = 1;
};

struct Term {
  enum class Kind : std::uint8_t { value, change, event, script };

  Kind kind = Kind::value;
  AgentSet agents;
  double weight = 1;
  Measure value;
  Measure condition;
  const Type* event = nullptr;
  SharedString text;  ///< A message's name, or Lua.
};

/// An .environment file, compiled. The options are the first locals of each formula.
struct Task {
  static Result<std::shared_ptr<const Task>> compile(const Registry& registry, const Assets& assets,
                                                     std::string_view path,
                                                     const EnvironmentFile& file);

  /// `given` over `base`, which has every option.
  [[nodiscard]] Result<Value> with_options(Value base, const Value& given) const;
  /// The error suggests the nearest name.
  [[nodiscard]] Result<std::size_t> agent(std::string_view name) const;
  /// Of zeros.
  [[nodiscard]] Readings make_readings(std::size_t rows) const;
  /// As env.describe gives them, for some of its agents.
  [[nodiscard]] Value spaces(std::span<const std::size_t> played) const;

  logic::Book book;
  EnvironmentFile file;
  Value default_options = Value::object();
  std::vector<Agent> agents;
  logic::Actions reset;
  std::vector<Sensor> sensors;
  std::vector<Control> controls;
  std::size_t action_width = 0;
  std::size_t mask_width = 0;
  std::vector<Term> terms;
  std::vector<std::pair<SharedString, Measure>> info;
  Measure terminated;
};

/// "float32", "uint8" or "int32".
std::string_view element_type(const Sensor& sensor);

// For compiling.

Result<Measure> compile_measure(const Verbatim& source, const logic::Scope& scope,
                                logic::Sort wanted);
/// One that gives a number, a flag, or with `several` a fixed count of numbers.
Result<Measure> compile_numbers(const Verbatim& source, const logic::Scope& scope, bool several);
Result<AgentSet> agents_named(const Task& task, const Names& names);
Result<Sensor> compile_sensor(const Task& task, const ObservationEntry& entry,
                              const logic::Scope& scope);
Result<> compile_controls(Task& task, const logic::Scope& scope);

}  // namespace orrery::training
