#include <orrery/base/json/json.hpp>
#include <orrery/host/sweep/detail/results.hpp>
#include <orrery/world/reflect/convert.hpp>

#include <cmath>
#include <numeric>
#include <ranges>

namespace orrery::sweeping {
namespace {

constexpr std::size_t most_groups = 24;
constexpr std::size_t parts_of_a_range = 10;
constexpr std::size_t most_failures_listed = 10;

double number_of(const Value& value) {
  return value.is_boolean()  ? static_cast<double>(value.as_boolean())
         : value.is_number() ? value.as_number()
                             : NAN;
}

Value measure_of(const Row& row, std::size_t measure) {
  const std::span<const Value> all = row.measures.value.items();
  return measure < all.size() ? all[measure] : Value();
}

std::vector<Group> parts_of_range(const SweepParameter& parameter, std::span<const Value> values) {
  const auto scaled = [&](double number) { return parameter.log ? std::log(number) : number; };
  const auto [least, most] = std::ranges::minmax(values | std::views::transform(&Value::as_number));
  const double width = (scaled(most) - scaled(least)) / parts_of_a_range;
  std::vector<Group> groups(parts_of_a_range);
  for (std::size_t part = 0; part < groups.size(); ++part) {
    const double middle = scaled(least) + width * (static_cast<double>(part) + 0.5);
    groups[part].label = format_text("~{:.3g}", parameter.log ? std::exp(middle) : middle);
  }
  for (std::size_t place = 0; place < values.size(); ++place) {
    const double part = width > 0 ? (scaled(values[place].as_number()) - scaled(least)) / width : 0;
    groups[std::min(static_cast<std::size_t>(part), groups.size() - 1)].members.push_back(place);
  }
  return groups;
}

Value measure_summary(const Rows& rows, std::size_t measure, const Outcome& outcome) {
  const Statistics all = statistics_of(outcome);
  std::map<std::string, std::size_t> texts;
  for (const Row& row : std::views::values(rows)) {
    if (const Value value = measure_of(row, measure); value.is_string()) {
      ++texts[std::string(value.as_string())];
    }
  }
  Value made = Value::object({{"name", outcome.name}, {"count", all.count}});
  if (all.count > 0) {
    for (const auto& [key, number] : {std::pair{"mean", all.mean},
                                      {"deviation", all.deviation},
                                      {"least", all.least},
                                      {"median", all.median},
                                      {"most", all.most}}) {
      made.set(key, number);
    }
  }
  if (!texts.empty()) {
    Value counts = Value::object();
    for (const auto& [text, count] : texts | std::views::take(most_groups)) {
      counts.set(text, count);
    }
    made.set("texts", counts);
  }
  return made;
}

Value parameter_summary(const Plan& plan, const Rows& rows, std::size_t parameter,
                        std::span<const Outcome> outcomes) {
  Value groups = Value::array();
  for (const Group& group : groups_of(plan, rows, parameter)) {
    Value means = Value::object();
    for (const Outcome& outcome : outcomes) {
      const Statistics own = statistics_of(outcome, &group.members);
      means.set(outcome.name, own.count > 0 ? Value(own.mean) : Value());
    }
    groups.push(
        Value::object({{"value", group.label}, {"rows", group.members.size()}, {"means", means}}));
  }
  return Value::object({{"name", plan.file().parameters[parameter].name}, {"groups", groups}});
}

}  // namespace

std::string plain_text(const Value& value) {
  return value.is_string() ? std::string(value.as_string())
         : value.is_null() ? ""
                           : write_json(value);
}

std::vector<Outcome> outcomes_of(const Plan& plan, const Rows& rows) {
  std::vector<Outcome> outcomes{{"passed"}};
  for (const SweepMeasure& measure : plan.file().measures) {
    outcomes.push_back({std::string(measure.name.view())});
  }
  for (const Row& row : std::views::values(rows)) {
    outcomes[0].numbers.push_back(row.status == Status::passed ? 1 : 0);
    for (std::size_t measure = 1; measure < outcomes.size(); ++measure) {
      // A run that broke off has measured something else.
      outcomes[measure].numbers.push_back(
          row.status == Status::error ? NAN : number_of(measure_of(row, measure - 1)));
    }
  }
  return outcomes;
}

std::vector<Group> groups_of(const Plan& plan, const Rows& rows, std::size_t parameter) {
  std::vector<Value> values;
  for (const std::uint64_t row : std::views::keys(rows)) {
    values.push_back(plan.value(row, parameter));
  }
  const SweepParameter& own = plan.file().parameters[parameter];
  std::vector<Value> levels(std::from_range, plan.levels(parameter));
  if (levels.empty() && own.whole && own.to.value_or(0) - own.from.value_or(0) < most_groups) {
    for (auto level = std::llround(own.from.value_or(0)); level <= std::llround(own.to.value_or(0));
         ++level) {
      levels.emplace_back(level);
    }
  }
  std::vector<Group> groups;
  if (!values.empty() && (levels.empty() || (levels.size() > most_groups &&
                                             std::ranges::all_of(levels, &Value::is_number)))) {
    groups = parts_of_range(own, values);
  } else {
    std::map<std::string, std::size_t> places;
    for (const Value& level : levels) {
      if (places.try_emplace(plain_text(level), groups.size()).second) {
        groups.push_back({plain_text(level)});
      }
    }
    for (std::size_t place = 0; place < values.size(); ++place) {
      groups[places[plain_text(values[place])]].members.push_back(place);
    }
  }
  std::erase_if(groups, [](const Group& group) { return group.members.empty(); });
  return groups;
}

Statistics statistics_of(const Outcome& outcome, const std::vector<std::size_t>* members) {
  std::vector<double> numbers = members != nullptr ? std::vector<double>() : outcome.numbers;
  for (const std::size_t place :
       members != nullptr ? std::span(*members) : std::span<const std::size_t>()) {
    numbers.push_back(outcome.numbers[place]);
  }
  std::erase_if(numbers, [](double number) { return std::isnan(number); });
  if (numbers.empty()) {
    return {};
  }
  std::ranges::sort(numbers);
  const auto count = static_cast<double>(numbers.size());
  const double mean = std::accumulate(numbers.begin(), numbers.end(), 0.0) / count;
  double squares = 0;
  for (const double number : numbers) {
    squares += (number - mean) * (number - mean);
  }
  return {numbers.size(),
          mean,
          std::sqrt(squares / std::max(count - 1, 1.0)),
          numbers.front(),
          std::midpoint(numbers[numbers.size() / 2], numbers[(numbers.size() - 1) / 2]),
          numbers.back()};
}

Value summarise(const Plan& plan, const Rows& rows) {
  const std::vector<Outcome> outcomes = outcomes_of(plan, rows);
  Value measures = Value::array();
  for (std::size_t measure = 1; measure < outcomes.size(); ++measure) {
    Value summary = measure_summary(rows, measure - 1, outcomes[measure]);
    summary.set("over", to_value(plan.file().measures[measure - 1].over));
    measures.push(std::move(summary));
  }
  Value parameters = Value::array();
  for (std::size_t parameter = 0; parameter < plan.file().parameters.size(); ++parameter) {
    parameters.push(parameter_summary(plan, rows, parameter, outcomes));
  }
  Value failures = Value::array();
  for (const Status status : {Status::error, Status::failed}) {
    for (const Row& row : std::views::values(rows)) {
      if (row.status == status && failures.items().size() < most_failures_listed) {
        Value failure = to_value(row);
        failure.erase("measures");
        failures.push(std::move(failure));
      }
    }
  }
  const auto count = [&](Status status) {
    return std::ranges::count(std::views::values(rows), status, &Row::status);
  };
  return Value::object({{"scenario", plan.file().scenario},
                        {"planned", plan.size()},
                        {"rows", rows.size()},
                        {"passed", count(Status::passed)},
                        {"failed", count(Status::failed)},
                        {"errors", count(Status::error)},
                        {"measures", measures},
                        {"parameters", parameters},
                        {"failures", failures}});
}

}  // namespace orrery::sweeping
