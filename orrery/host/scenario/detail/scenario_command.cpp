#include <orrery/host/scenario/detail/commands.hpp>
#include <orrery/host/scenario/report.hpp>
#include <orrery/host/session/session_call.hpp>
#include <orrery/world/commands/paging.hpp>

namespace orrery::detail {
namespace {

constexpr std::string_view unsaved_note =
    "The open scene has edits that are not saved, and scenarios read the files: call scene.save "
    "first.";

struct RunScenarios {
  SharedString filter;
  bool sync_test = false;
  std::optional<std::uint32_t> limit;
  SharedString cursor;
};

void describe(Describer<RunScenarios>& type) {
  type.name("scenario.run", "");
  type.field("filter", &RunScenarios::filter, "Run only those whose path contains this.");
  type.field("sync_test", &RunScenarios::sync_test,
             "Also look for state that is not in the world.");
  type.field("limit", &RunScenarios::limit, limit_doc);
  type.field("cursor", &RunScenarios::cursor, cursor_doc);
}

Result<Value> run(Screen& screen, SessionCall& call, const RunScenarios& parameters) {
  ORRERY_TRY(read_cursor(parameters.cursor.view()));
  const Session& session = call.session;
  const bool unsaved = session.unsaved();
  const ScenarioOptions options{.filter = std::string(parameters.filter.view()),
                                .sync_test = parameters.sync_test,
                                .check_cancelled = [&] { return call.check_cancelled(); }};
  ORRERY_TRY_ASSIGN(std::vector<ScenarioOutcome> outcomes, call.unlocked([&] {
    return run_scenarios(session.project(), session.options(), options);
  }));
  // The screen is shared, so this is under the lock, which is let go between two pictures.
  for (ScenarioOutcome& outcome : outcomes) {
    ORRERY_TRY(call.unlocked(options.check_cancelled));
    save_screenshot(session.project(), screen, outcome);
  }
  if (Result<> passed = check_all_passed(outcomes); !passed) {
    passed.error().hint += unsaved ? format_text(" {}", unsaved_note) : "";
    return fail(passed.error());
  }
  ORRERY_TRY_ASSIGN(Value reply, paged_reply("scenarios", outcomes.size(), parameters.limit,
                                             parameters.cursor.view(), [&](std::size_t index) {
                                               return outcome_value(outcomes[index]);
                                             }));
  reply.set("passed", outcomes.size());
  if (unsaved) {
    reply.set("note", unsaved_note);
  }
  return reply;
}

}  // namespace

void register_scenario_command(Registry& registry, Screen& screen) {
  add_session_command<RunScenarios>(
      registry,
      {"scenario.run", Effect::serves,
       "Runs the scenarios in tests/ against the files as they are saved. If any fails, so does "
       "this, with each one's place, replay and screenshot.",
       "{}"},
      [&screen](SessionCall& call, const RunScenarios& parameters) {
        return run(screen, call, parameters);
      });
}

}  // namespace orrery::detail
