#include <orrery/base/core/random.hpp>
#include <orrery/base/json/resource.hpp>
#include <orrery/host/sweep/detail/plan.hpp>
#include <orrery/sim/logic/formula.hpp>
#include <orrery/world/reflect/convert.hpp>

#include <charconv>
#include <cmath>

namespace orrery {
namespace {

constexpr std::string_view own_columns[] = {"row",  "seed", "status", "passed",
                                            "tick", "hash", "error"};

/// From 0 at its `from` to 1 at its `to`.
Value value_along(const SweepParameter& parameter, double part) {
  const double from = parameter.from.value_or(0);
  const double to = parameter.to.value_or(0);
  const double number =
      parameter.log ? from * math::pow(to / from, part) : from + (to - from) * part;
  if (parameter.whole) {
    return static_cast<std::int64_t>(std::round(number));
  }
  // To seven digits, so that a row can be typed again.
  const std::string digits = format_text("{:.7g}", number);
  double rounded = 0;
  std::from_chars(digits.data(), digits.data() + digits.size(), rounded);
  return rounded;
}

Result<> check_parameter(const SweepParameter& parameter) {
  if (parameter.entity.empty() == parameter.file.empty()) {
    return fail("conflicting_fields", "it must have either an 'entity' or a 'file'")
        .hint(R"(Write it like {"entity": "Ball", "field": "RigidBody.mass", "values": [1, 2]}.)");
  }
  const bool ranged = parameter.from && parameter.to;
  if (parameter.values.empty() ? !ranged : parameter.from || parameter.to) {
    return fail("conflicting_fields", "it must have either 'values', or 'from' and 'to'")
        .hint("A grid takes a range in 'steps'; with 'samples', any value in it is drawn.");
  }
  if (ranged && (*parameter.from >= *parameter.to || (parameter.log && *parameter.from <= 0))) {
    return fail("out_of_range", "it cannot go from {} to {}", *parameter.from, *parameter.to)
        .hint("'from' is below 'to', and with 'log' it is above 0.");
  }
  return {};
}

Result<> check_columns(const SweepFile& file) {
  std::vector<std::string_view> names(std::from_range, own_columns);
  for (const SweepParameter& parameter : file.parameters) {
    names.push_back(parameter.name.view());
  }
  for (const SweepMeasure& measure : file.measures) {
    names.push_back(measure.name.view());
  }
  std::ranges::sort(names);
  if (const auto twice = std::ranges::adjacent_find(names); twice != names.end()) {
    return fail("duplicate_name", "two columns have the name '{}'", *twice)
        .hint(
            "Give each parameter and measure its own, which is none of row, seed, status, passed, "
            "tick, hash and error.");
  }
  return {};
}

Result<> check_sweep_names(const Registry& registry, const Assets& assets, const void* body) {
  const auto& file = *static_cast<const SweepFile*>(body);
  ORRERY_TRY(sweeping::Plan::make(file));
  ORRERY_TRY(assets.folder().locate(file.scenario.view()));
  logic::Book book;
  const logic::Scope scope{registry, assets, book};
  for (const SweepMeasure& measure : file.measures) {
    ORRERY_TRY(logic::Formula::compile(measure.value.value, scope));
  }
  return logic::Formula::compile(file.until.value, scope).transform([](const auto&) {});
}

Result<SweepFile> parse_sweep(std::string_view text) {
  const FileKind& kind = sweeping::sweep_file_kind();
  ORRERY_TRY_ASSIGN(const Resource resource, parse_resource(text, kind.name, kind.version));
  return from_value<SweepFile>(resource.body);
}

}  // namespace

void describe(Describer<SweepParameter>& type) {
  constexpr double most = 1e15;
  type.name("SweepParameter", "A value that differs from row to row.");
  type.field("name", &SweepParameter::name, "Of its column; by default, its field's.");
  type.field("entity", &SweepParameter::entity, "One of the scene, which is edited at tick 0.");
  type.field("file", &SweepParameter::file, "Or a JSON file of the project, as the run reads it.");
  type.field("field", &SweepParameter::field,
             "The way to the value, by dots. An item of a list goes by its name or its number.")
      .required();
  type.field("values", &SweepParameter::values, "What it can be.");
  type.field("from", &SweepParameter::from, "Or the least of a range.").range(-most, most);
  type.field("to", &SweepParameter::to, "The most.").range(-most, most);
  type.field("steps", &SweepParameter::steps, "How many values a grid takes of it.")
      .range(2, 10'000);
  type.field("whole", &SweepParameter::whole, "They are whole numbers.");
  type.field("log", &SweepParameter::log, "They are spread by ratio, and not by difference.");
}

void describe(Describer<SweepOver>& type) {
  type.name("SweepOver", "How the ticks of a run give one value.");
  type.values({"last", "least", "most", "mean", "sum", "when"});
}

void describe(Describer<SweepMeasure>& type) {
  type.name("SweepMeasure", "A value that each run gives.");
  type.field("name", &SweepMeasure::name, "Of its column.").required();
  type.field("value", &SweepMeasure::value, "A formula, which is worked out after each tick.")
      .required();
  type.field("over", &SweepMeasure::over, "`when` is the first tick at which it holds.");
}

void describe(Describer<SweepFile>& type) {
  type.name("SweepFile", "A .sweep file: a scenario, for many seeds and parameters.");
  type.field("scenario", &SweepFile::scenario, "Its path in the project.").required();
  type.field("seeds", &SweepFile::seeds,
             "How many to run each set of values with. Without it, a grid has the scenario's seed, "
             "and each sample a random one.")
      .range(1, sweeping::most_rows);
  type.field("first_seed", &SweepFile::first_seed,
             "They count up from it. Samples are drawn by it.");
  type.field("samples", &SweepFile::samples, "How many sets of values to draw, in place of a grid.")
      .range(1, sweeping::most_rows);
  type.field("parameters", &SweepFile::parameters, "What differs.");
  type.field("measures", &SweepFile::measures, "What is noted.");
  type.field("until", &SweepFile::until, "A formula that ends a run early.");
  type.field("timeout", &SweepFile::timeout, "After this long, a run is an error.")
      .unit("s")
      .range(0.01, 1e6);
}

Result<SweepFile> read_sweep(const Project& project, std::string_view path) {
  ORRERY_TRY_ASSIGN(const std::string text, project.folder.read(path));
  const Result<SweepFile> file =
      path.ends_with(".sweep") ? parse_sweep(text) : SweepFile{.scenario = path};
  return file ? file : fail(file.error()).in_file(path);
}

namespace sweeping {

const FileKind& sweep_file_kind() {
  static const FileKind kind{"sweep", 1, &type_of<SweepFile>(), nullptr, check_sweep_names};
  return kind;
}

Result<Plan> Plan::make(SweepFile file) {
  Plan plan;
  double rows = file.samples.value_or(1);
  for (SweepParameter& parameter : file.parameters.edit()) {
    parameter.name = parameter.name.empty() ? parameter.field : parameter.name;
    if (const Result<> checked = check_parameter(parameter); !checked) {
      return fail(checked.error()).within(format_text("the parameter '{}'", parameter.name.view()));
    }
    std::vector<Value>& levels = plan.levels_.emplace_back();
    for (const Verbatim& given : parameter.values) {
      levels.push_back(given.value);
    }
    for (std::uint32_t step = 0; parameter.from && !file.samples && step < parameter.steps;
         ++step) {
      levels.push_back(value_along(parameter, step / (parameter.steps - 1.0)));
    }
    levels.erase(std::ranges::unique(levels).begin(), levels.end());
    rows *= file.samples ? 1 : static_cast<double>(levels.size());
  }
  ORRERY_TRY(check_columns(file));
  if (const double all = rows * file.seeds.value_or(1); all > most_rows) {
    return fail("too_large", "this sweep has {:.0f} rows, and the limit is {}", all, most_rows)
        .hint("Use fewer seeds or values, or draw some 'samples' in place of the whole grid.");
  }
  plan.points_ = static_cast<std::size_t>(rows);
  plan.file_ = std::move(file);
  return plan;
}

Result<Plan> Plan::parse(std::string_view text) {
  return parse_sweep(text).and_then(make);
}

std::string Plan::text() const {
  return write_resource({.body = to_value(file_)}, sweep_file_kind().name,
                        sweep_file_kind().version);
}

std::optional<std::uint64_t> Plan::seed(std::size_t row) const {
  if (file_.seeds) {
    return file_.first_seed + row % *file_.seeds;
  }
  return file_.samples
             ? std::optional(Random::stream(file_.first_seed, format_text("{}", row)).next() >> 32)
             : std::nullopt;
}

Value Plan::value(std::size_t row, std::size_t parameter) const {
  std::size_t point = row / file_.seeds.value_or(1);
  const std::vector<Value>& levels = levels_[parameter];
  if (!file_.samples) {
    for (const std::vector<Value>& later : std::span(levels_).subspan(parameter + 1)) {
      point /= later.size();
    }
    return levels[point % levels.size()];
  }
  const SweepParameter& own = file_.parameters[parameter];
  Random random = Random::stream(file_.first_seed, format_text("{} {}", point, own.name.view()));
  if (own.whole && !own.log && levels.empty()) {
    const auto least = static_cast<std::int64_t>(std::ceil(own.from.value_or(0)));
    const auto most = static_cast<std::int64_t>(std::floor(own.to.value_or(0)));
    return least + static_cast<std::int64_t>(random.below(std::max(most, least) - least + 1));
  }
  return levels.empty() ? value_along(own, random.unit()) : levels[random.below(levels.size())];
}

void describe(Describer<Status>& type) {
  type.name("SweepStatus", "How a run ended.");
  type.values({"passed", "failed", "error"});
}

void describe(Describer<Row>& type) {
  type.name("SweepRow", "What one run gave.");
  type.field("row", &Row::row, "From 0.").required();
  type.field("seed", &Row::seed, "The run's.");
  type.field("status", &Row::status, "`failed` is for an assertion.").required();
  type.field("tick", &Row::tick, "Where it ended.");
  type.field("hash", &Row::hash, "At that tick.");
  type.field("measures", &Row::measures, "In the order of the file.");
  type.field("error", &Row::error, "Why it did not pass.");
}

}  // namespace sweeping
}  // namespace orrery
