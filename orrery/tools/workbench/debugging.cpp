#include <orrery/tools/workbench/debugging.hpp>

#include <algorithm>

namespace orrery::editor {

void Debugging::toggle(const std::string& file, int line) {
  if (const bool added = breakpoints_.toggle(file, line); run_ != nullptr && added) {
    send_point(file, line);
  } else if (run_ != nullptr) {
    run_->send("debug.clear", Value::object({{"file", file}, {"line", line}}), {});
  }
  changed_ = true;
}

void Debugging::clear() {
  breakpoints_.clear();
  if (run_ != nullptr) {
    run_->send("debug.clear", {}, {});
  }
  changed_ = true;
}

bool Debugging::files_frozen() const {
  return run_ != nullptr && run_->mode() == PlayMode::standalone;
}

void Debugging::attach(Run* run) {
  run_ = nullptr;
  follow_files();
  run_ = run;
  asked_at_.reset();
  set_stop({}, 0);
  changed_ = true;
  if (run_ != nullptr) {
    send_all();
  }
}

void Debugging::follow_files() {
  if (files_frozen()) {
    return;
  }
  const std::vector<Breakpoints::Point> before(std::from_range, breakpoints());
  if (!breakpoints_.follow_files()) {
    return;
  }
  changed_ = true;
  if (run_ == nullptr) {
    return;
  }
  // One by one, so that no tick slips past those that stay, and an agent keeps its own.
  for (const Breakpoints::Point& old : before) {
    if (std::ranges::none_of(breakpoints(), [&](const Breakpoints::Point& point) {
          return point.file == old.file && point.line == old.line;
        })) {
      run_->send("debug.clear", Value::object({{"file", old.file}, {"line", old.line}}), {});
    }
  }
  send_all();
}

void Debugging::follow_game(bool stirred) {
  if (run_ == nullptr || !run_->status().loaded) {
    return;
  }
  if (stirred) {
    asked_at_.reset();
  }
  if (run_->status().playing) {
    set_stop({}, 0);
  } else if (!run_->busy() && asked_at_ != run_->sent()) {
    // Any command may have moved the stop, and the status is up to date once all are answered.
    run_->send("debug.state", {}, [this](const Result<Value>& state) {
      if (state && run_ != nullptr) {
        set_stop((*state)["stopped"], (*state)["tick"].to_unsigned().value_or(0));
      }
    });
    asked_at_ = run_->sent();
  }
}

void Debugging::send_point(const std::string& file, int line) {
  run_->send("debug.break", Value::object({{"file", file}, {"line", line}}),
             [this, file, line](const Result<Value>& reply) {
               if (reply) {
                 breakpoints_.set_refusal(file, line, "");
               } else if (const Error& error = reply.error(); error.code != "game_ended") {
                 breakpoints_.set_refusal(file, line,
                                          format_text("{}. {}", error.message, error.hint));
               }
               changed_ = true;
             });
}

void Debugging::send_all() {
  for (const Breakpoints::Point& point : breakpoints()) {
    send_point(point.file, point.line);
  }
}

void Debugging::set_stop(Value stop, std::uint64_t tick) {
  if (stop != stop_ || (!stop.is_null() && tick != stop_tick_)) {
    stops_ += stop.is_null() ? 0 : 1;
    stop_ = std::move(stop);
    stop_tick_ = tick;
    changed_ = true;
  }
}

}  // namespace orrery::editor
