// Actions that wait, and trying a formula out.

#include <orrery/base/log/log.hpp>
#include <orrery/sim/logic/detail/steps.hpp>
#include <orrery/sim/logic/detail/tree.hpp>
#include <orrery/world/ecs/game_time.hpp>
#include <orrery/world/ecs/system.hpp>
#include <orrery/world/scene/prefab.hpp>

namespace orrery::logic {
namespace {

constexpr std::size_t most_delayed = 100'000;

struct DelayedAction {
  double due = 0;
  Entity self;
  SharedString file;
  std::uint64_t key = 0;
  SharedArray<Value> locals;
};

struct DelayedActions {
  SharedArray<DelayedAction> waiting;
};

void describe(Describer<DelayedAction>& type) {
  type.name("DelayedAction", "Actions under 'after'.");
  type.field("due", &DelayedAction::due, "In game time.").unit("s");
  type.field("self", &DelayedAction::self, "Whose they are.");
  type.field("file", &DelayedAction::file, "Where they are written.");
  type.field("key", &DelayedAction::key, "A hash of their text.");
  type.field("locals", &DelayedAction::locals, "What the names around them stood for.");
}

void describe(Describer<DelayedActions>& type) {
  type.name("DelayedActions", "The actions that wait for their time.");
  type.field("waiting", &DelayedActions::waiting, "The soonest first.");
}

Result<> run_one(World& world, const DelayedAction& delayed) {
  const std::string_view path = delayed.file.view();
  for (const BookKind& kind : language_of(registry_of(world)).book_kinds) {
    const auto book =
        path.ends_with(kind.extension) ? kind.load(world, path).value_or(nullptr) : nullptr;
    for (const Book::Delayed& known :
         book != nullptr ? std::span(book->delayed) : std::span<const Book::Delayed>()) {
      if (known.key == delayed.key) {
        Context context{world, delayed.self};
        for (const Value& local : delayed.locals) {
          context.locals.push_back(Datum::of(local));
        }
        return known.actions->run(world, context).transform([](bool) {});
      }
    }
  }
  if (const Log* log = world.replaying() ? nullptr : world.services().find<Log>()) {
    log->write(Severity::warning, "rules",
               fail("lost_timer", "actions under 'after' are dropped, since they have been changed")
                   .hint("Start again, to have them run as they are now.")
                   .in_file(path)
                   .error());
  }
  return {};
}

Result<> run_delayed(World& world) {
  const auto waiting = world.resource<DelayedActions>().waiting.view();
  if (waiting.empty() || game_step(world) == 0) {
    return {};
  }
  const double now = game_seconds(world) + game_step(world) / 2;
  const auto end = std::ranges::upper_bound(waiting, now, {}, &DelayedAction::due);
  const std::vector<DelayedAction> due(waiting.begin(), end);
  if (!due.empty()) {
    auto& all = world.edit_resource<DelayedActions>().waiting.edit();
    all.erase(all.begin(), all.begin() + std::ssize(due));
  }
  for (const DelayedAction& delayed : due) {
    ORRERY_TRY(run_one(world, delayed));
  }
  return {};
}

struct EvalFormula {
  SharedString formula;
  Entity entity;
};

void describe(Describer<EvalFormula>& type) {
  type.name("formula.eval", "");
  type.field("formula", &EvalFormula::formula, "As in a rule's 'if'.").required();
  type.field("entity", &EvalFormula::entity, "What `self` stands for.");
}

Result<Value> eval_formula(World& world, const EvalFormula& asked) {
  Book book;
  const Scope scope{registry_of(world), world.services().get<Assets>(), book};
  ORRERY_TRY_ASSIGN(const Formula formula, Formula::compile(asked.formula, scope));
  for (const Book::Mention& mention : book.entities) {
    ORRERY_TRY(find_entity_near(world, asked.entity, mention.name));
  }
  Context context{world, asked.entity};
  context.live_world = &world;
  const Datum value = formula(context);
  return Value::object({{"value", value.to_value()}, {"holds", is_true(context, value)}});
}

}  // namespace

Result<> delay(World& world, const Context& context, const Step& step, float seconds) {
  DelayedAction delayed{game_seconds(world) + std::max(seconds, 0.0F), context.self,
                        step.book->path, step.key};
  for (const Datum& local : context.locals) {
    delayed.locals.edit().push_back(local.to_value());
  }
  auto& waiting = world.edit_resource<DelayedActions>().waiting.edit();
  if (waiting.size() >= most_delayed) {
    return fail("rule_loop", "more than {} actions are waiting under 'after'", most_delayed)
        .hint("Look for some that each set off several more.");
  }
  waiting.insert(std::ranges::upper_bound(waiting, delayed.due, {}, &DelayedAction::due),
                 std::move(delayed));
  return {};
}

void register_logic(Registry& registry) {
  add_basic_functions(registry);
  registry.add_resource<DelayedActions>();
  registry.add_system("logic.delayed", Stage::gameplay, run_delayed);
  registry.add_command(
      {"formula.eval", Effect::reads, "Works out a formula, as a rule would.",
       R"-({"formula": "distance(self, entity('Ground')) < 9", "entity": "Crate"})-"},
      eval_formula);
}

}  // namespace orrery::logic
