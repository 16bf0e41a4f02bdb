#include <orrery/base/jobs/scheduler.hpp>
#include <orrery/host/loader/loader.hpp>
#include <orrery/host/session/session_call.hpp>
#include <orrery/host/timeline/save_game.hpp>
#include <orrery/host/toolkit/toolkit.hpp>
#include <orrery/tools/python/detail/objects.hpp>
#include <orrery/world/reflect/convert.hpp>

namespace orrery::python {
namespace {

constexpr std::chrono::seconds patience_for_a_world{10};

struct Opening {
  SharedString verb;
  SharedString project;
  SharedString scene;
  std::uint64_t seed = 0;
  std::uint32_t threads = 0;
  bool edits = false;
};

void describe(Describer<Opening>& type) {
  type.name("Session", "");
  type.field("verb", &Opening::verb, "open");
  type.field("project", &Opening::project, "Its folder.");
  type.field("scene", &Opening::scene, "By default, its start scene.");
  type.field("seed", &Opening::seed, "What random numbers start from.");
  type.field("threads", &Opening::threads, "0 for one on each core.").at_most(256);
  type.field("edits", &Opening::edits, "It follows the project's files, and may lock them.");
}

/// What scripts print stays in the session's log, since a batch has thousands of them.
Log warnings_only() {
  return Log(
      [shown = standard_error_log()](const LogRecord& record) {
        shown.write(record.severity, record.subsystem, record.message, record.fields);
      },
      Severity::warning);
}

class HeldSession final : public Held {
 public:
  explicit HeldSession(std::shared_ptr<Engine> engine) : engine_(std::move(engine)) {}

  Result<Value> answer(std::string_view verb, const Question& question) override {
    Session& session = *engine_->session;
    if (verb == "call") {
      return session.call(question.text("method"), question.fields["params"], question.caller);
    }
    if (verb == "batch") {
      return open_batch(engine_, question);
    }
    if (verb == "load") {
      return session.load_game(question.text("world"), question.bytes).transform([] {
        return Value();
      });
    }
    Snapshot world;
    ORRERY_TRY(
        session.with_world(question.text("world"), patience_for_a_world, [&](SessionCall& call) {
          world = call.timeline().world().snapshot();
          return Result<>();
        }));
    if (verb == "save") {
      ORRERY_TRY_ASSIGN(question.reply_bytes, encode_save_game(world));
      return Value();
    }
    return verb == "columns" ? read_columns(world, question) : unknown_verb(verb);
  }

 private:
  std::shared_ptr<Engine> engine_;
};

}  // namespace

Result<Value> open_session(const Question& question, const Game* game) {
  ORRERY_TRY_ASSIGN(const Opening asked, from_value<Opening>(question.fields));
  ORRERY_TRY_ASSIGN(Project project,
                    open_project(std::string(asked.project.view()),
                                 asked.edits ? Locking::on_first_write : Locking::passing));
  const auto engine = std::make_shared<Engine>(std::make_shared<Screen>(warnings_only()));
  ORRERY_TRY_ASSIGN(engine->session,
                    Session::open(std::move(project),
                                  {.scene = std::string(asked.scene.view()),
                                   .seed = asked.seed,
                                   .scheduler = std::make_shared<Scheduler>(asked.threads),
                                   .log = warnings_only(),
                                   .modules = with_game(toolkit_modules(engine->screen), game),
                                   .watch = asked.edits}));
  return Held::release(std::make_unique<HeldSession>(engine));
}

}  // namespace orrery::python
