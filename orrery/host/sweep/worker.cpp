// The child that runs rows. A request has the project, the plan and a row; the reply is that row.

#include <orrery/base/core/hash.hpp>
#include <orrery/base/ipc/child.hpp>
#include <orrery/base/json/json.hpp>
#include <orrery/host/play/screen.hpp>
#include <orrery/host/scenario/run.hpp>
#include <orrery/host/sweep/detail/variation.hpp>
#include <orrery/sim/logic/formula.hpp>
#include <orrery/world/reflect/convert.hpp>

namespace orrery {
namespace sweeping {
namespace {

/// Follows a sweep's formulas through one run.
class Gauges {
 public:
  explicit Gauges(const SweepFile& file) : file_(file), gauges_(file.measures.size()) {}

  Result<> compile(const World& world) {
    const logic::Scope scope{registry_of(world), world.services().get<Assets>(), book_};
    for (std::size_t number = 0; number < gauges_.size(); ++number) {
      const SweepMeasure& measure = file_.measures[number];
      const bool counts = measure.over != SweepOver::last && measure.over != SweepOver::when;
      Result<logic::Formula> formula = logic::Formula::compile(measure.value.value, scope);
      if (formula && counts && formula->shape().sort != logic::Sort::flag) {
        formula = logic::Formula::compile(measure.value.value, scope, logic::Sort::number);
      }
      if (!formula) {
        return fail(formula.error()).within(format_text("the measure '{}'", measure.name.view()));
      }
      gauges_[number].formula = *std::move(formula);
    }
    ORRERY_TRY_ASSIGN(until_, logic::Formula::compile(file_.until.value, scope, logic::Sort::flag));
    return book_.check_entities(world, {});
  }

  /// Whether the run is over.
  bool read(World& world) {
    logic::Context context{.world = world, .live_world = &world};
    for (std::size_t number = 0; number < gauges_.size(); ++number) {
      gauges_[number].add(file_.measures[number].over, context);
    }
    return until_ && until_.holds(context);
  }

  [[nodiscard]] Value values() const {
    Value all = Value::array();
    for (std::size_t number = 0; number < gauges_.size(); ++number) {
      const Gauge& gauge = gauges_[number];
      const bool divides = file_.measures[number].over == SweepOver::mean && gauge.count > 0;
      all.push((divides ? logic::Datum(gauge.value.number / gauge.count) : gauge.value).to_value());
    }
    return all;
  }

 private:
  struct Gauge {
    void add(SweepOver over, logic::Context& context) {
      const logic::Datum now = formula(context);
      if (over == SweepOver::last) {
        const bool plain =
            now.sort == logic::Sort::number || now.sort == logic::Sort::flag || now.is_nothing();
        value = plain ? now : logic::Datum::text(to_text(context.world, now));
      } else if (over == SweepOver::when) {
        value = value.is_nothing() && is_true(context, now)
                    ? logic::Datum(static_cast<double>(context.world.tick()))
                    : value;
      } else if (now.sort == logic::Sort::number || now.sort == logic::Sort::flag) {
        const double before = value.number_or(now.number);
        value = over == SweepOver::least  ? std::min(before, now.number)
                : over == SweepOver::most ? std::max(before, now.number)
                                          : value.number_or(0) + now.number;
        ++count;
      }
    }

    logic::Formula formula;
    logic::Datum value;
    double count = 0;
  };

  const SweepFile& file_;
  logic::Book book_;
  logic::Formula until_;
  std::vector<Gauge> gauges_;
};

struct Workplace {
  Project project;
  Plan plan;
};

Row row_of(std::size_t number, const ScenarioOutcome& outcome, const Gauges& gauges) {
  Row row{.row = number,
          .seed = outcome.seed,
          .tick = outcome.tick,
          .hash = outcome.hash ? to_hex(*outcome.hash) : "",
          .measures = {gauges.values()}};
  if (outcome.error) {
    row.status = outcome.error->code == "assertion_failed" ? Status::failed : Status::error;
    row.error = outcome.error->located_message();
  }
  return row;
}

/// With "check" it plays one tick, and what is wrong before that is the error.
Result<Value> run_row(const Workplace& place, const SessionOptions& options, Screen& screen,
                      const Value& request) {
  const std::size_t number = request["row"].to_unsigned().value_or(0);
  const bool checks = request["check"].as_boolean();
  Gauges gauges(place.plan.file());
  Result<> prepared;
  const ScenarioVariant variant{
      .seed = place.plan.seed(number),
      .prepare =
          [&](Timeline& timeline) {
            return prepared = vary_entities(timeline, place.plan, number).and_then([&] {
              return gauges.compile(timeline.world());
            });
          },
      .ends = [&](World& world) { return gauges.read(world) || checks; },
      .evidence = std::string(request["evidence"].as_string())};
  ORRERY_TRY_ASSIGN(const Project project, vary_files(place.project, place.plan, number));
  ScenarioOutcome outcome =
      run_scenario(project, options, place.plan.file().scenario.view(), variant);
  if (checks && !prepared) {
    prepared.error().line = prepared.error().file.empty() ? 0 : prepared.error().line;
    return fail(prepared.error());
  }
  if (checks && outcome.error && (!outcome.hash || outcome.error->code == "untrusted_project")) {
    return fail(*outcome.error);
  }
  save_screenshot(project, screen, outcome);
  return Value::object({{"row", to_value(row_of(number, outcome, gauges))},
                        {"replay", outcome.replay},
                        {"screenshot", outcome.screenshot}});
}

}  // namespace
}  // namespace sweeping

Result<> serve_sweep_rows(
    FunctionRef<std::vector<Module>(const std::shared_ptr<Screen>&)> modules) {
  const auto screen = std::make_shared<Screen>(Log());
  const SessionOptions options{.modules = modules(screen)};
  std::optional<sweeping::Workplace> place;
  return ipc::serve_parent(
      ipc::Role::sweep_worker, [&](std::string_view text, ipc::Progress) -> Result<std::string> {
        ORRERY_TRY_ASSIGN(const Value request, parse_json(text));
        if (!place) {
          ORRERY_TRY_ASSIGN(
              Project project,
              open_project(std::string(request["project"].as_string()), Locking::never));
          ORRERY_TRY_ASSIGN(sweeping::Plan plan,
                            sweeping::Plan::parse(request["plan"].as_string()));
          place = {std::move(project), std::move(plan)};
        }
        return run_row(*place, options, *screen, request).transform([](const Value& reply) {
          return write_json(reply);
        });
      });
}

}  // namespace orrery
