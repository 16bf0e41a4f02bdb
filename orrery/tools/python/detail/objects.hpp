#pragma once

#include <orrery/host/play/screen.hpp>
#include <orrery/host/session/session.hpp>

namespace orrery {
struct Game;
}

namespace orrery::python {

struct Question {
  const Value& fields;
  std::string_view bytes;
  const Caller& caller;
  std::string& reply_bytes;

  [[nodiscard]] std::string text(std::string_view key) const {
    return std::string(fields[key].as_string());
  }
};

/// What Python holds. It may be closed on any thread, but not while it is in use.
class Held {
 public:
  virtual ~Held() = default;
  virtual Result<Value> answer(std::string_view verb, const Question& question) = 0;
  /// Null if there is nothing to tell.
  virtual Result<Value> step(std::span<const float> /*actions*/, bool /*restarts*/) {
    return unknown_verb("step");
  }

  static Failure unknown_verb(std::string_view verb);
  /// Hands it to Python.
  static Value release(std::unique_ptr<Held> object);
};

/// In the order in which they depend on each other.
struct Engine {
  std::shared_ptr<Screen> screen;
  std::unique_ptr<Session> session;
};

Result<Value> open_session(const Question& question, const Game* game);
Result<Value> open_batch(std::shared_ptr<Engine> engine, const Question& question);

/// Copies of some fields, of each entity that has them all.
Result<Value> read_columns(const WorldView& world, const Question& question);

}  // namespace orrery::python
