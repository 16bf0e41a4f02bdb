#include <orrery/base/core/version.hpp>
#include <orrery/base/json/json.hpp>
#include <orrery/base/platform/system.hpp>
#include <orrery/base/time/fixed_step.hpp>
#include <orrery/host/native/native_game.hpp>
#include <orrery/tools/python/detail/objects.hpp>
#include <orrery/tools/python/library.hpp>

#include <mutex>
#include <thread>

namespace orrery {
namespace python {
namespace {

const Game* linked_game = nullptr;

struct OwnedReply : PythonReply {
  std::string text;
  std::string payload;
};

PythonReply* make_reply(const Result<Value>& result, std::string payload = {}) {
  auto reply = std::make_unique<OwnedReply>();
  reply->text = write_json(
      result ? Value::object({{"ok", true}, {"result", *result}})
             : Value::object({{"ok", false}, {"error", error_to_value(result.error())}}));
  reply->payload = std::move(payload);
  static_cast<PythonReply&>(*reply) = {reply->text.data(), reply->text.size(),
                                       reply->payload.data(), reply->payload.size()};
  return reply.release();
}

/// Python looks at its signals only on its own thread, and needs its lock for that.
class Interruption {
 public:
  explicit Interruption(int (*interrupted)()) : interrupted_(interrupted) {}

  bool operator()() {
    constexpr double seconds_between_looks = 0.05;
    if (interrupted_ != nullptr && !seen_ && std::this_thread::get_id() == thread_ &&
        wall_seconds() > looked_ + seconds_between_looks) {
      seen_ = interrupted_() != 0;
      looked_ = wall_seconds();
    }
    return seen_;
  }

 private:
  int (*interrupted_)();
  std::thread::id thread_ = std::this_thread::get_id();
  double looked_ = wall_seconds();
  std::atomic<bool> seen_ = false;
};

/// The library that has the project's C++ game, or null if it has none.
Result<Value> build_library(const Question& question) {
  ORRERY_TRY_ASSIGN(const Project project, open_project(question.text("project"), Locking::never));
  ORRERY_TRY_ASSIGN(
      const std::optional<NativeBuild> build,
      build_native_game(project, NativeProgram::python, {.log = standard_error_log()}));
  return build ? Value(build->program) : Value();
}

Result<Value> answer_alone(std::string_view verb, const Question& question) {
  if (verb == "version") {
    return engine_version();
  }
  if (verb == "build") {
    return build_library(question);
  }
  return verb == "open" ? open_session(question, linked_game) : Held::unknown_verb(verb);
}

PythonReply* ask(void* object, const char* request, const char* bytes, std::size_t size,
                 int (*interrupted)()) {
  Interruption interruption(interrupted);
  const Caller caller{.cancelled = std::ref(interruption)};
  std::string payload;
  const Result<Value> result = parse_json(request).and_then([&](const Value& fields) {
    const Question question{fields, {bytes, size}, caller, payload};
    const std::string_view verb = fields["verb"].as_string();
    return object != nullptr ? static_cast<Held*>(object)->answer(verb, question)
                             : answer_alone(verb, question);
  });
  return make_reply(result, std::move(payload));
}

PythonReply* step(void* object, const float* actions, std::size_t count, int restarts) {
  const Result<Value> result = static_cast<Held*>(object)->step({actions, count}, restarts != 0);
  return result && result->is_null() ? nullptr : make_reply(result);
}

}  // namespace

Failure Held::unknown_verb(std::string_view verb) {
  return fail("invalid_request", "the engine's library has no verb '{}'", verb)
      .hint("It is of another version than the Python package. Install the wheel again.");
}

Value Held::release(std::unique_ptr<Held> object) {
  return Value::object({{"object", reinterpret_cast<std::uintptr_t>(object.release())}});
}

}  // namespace python

const PythonTable& python_table(const char* programs, const Game* game) {
  static std::once_flag started;
  std::call_once(started, [&] {
    set_programs_folder(programs);
    python::linked_game = game;
  });
  static constexpr PythonTable table{
      python::ask, python::step,
      [](PythonReply* reply) { delete static_cast<python::OwnedReply*>(reply); },
      [](void* object) { delete static_cast<python::Held*>(object); }};
  return table;
}

}  // namespace orrery
