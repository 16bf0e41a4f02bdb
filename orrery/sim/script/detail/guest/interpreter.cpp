#include <orrery/sim/script/detail/guest/interpreter.hpp>

namespace orrery::detail {

void add_frame(Error& error, std::string_view file, int line, std::string_view function) {
  constexpr std::ptrdiff_t most_frames = 12;
  if (error.stack.empty()) {
    error.file = file;
    error.line = std::max(line, 0);
  }
  if (std::ranges::count(error.stack, '\n') < most_frames) {
    error.stack += format_text("{}:{}{}{}\n", file, std::max(line, 0),
                               function.empty() ? "" : " in ", function);
  }
}

void blame_time(Error& error, std::chrono::milliseconds limit) {
  error.message = "this ran for too long, and was stopped";
  error.hint = format_text("A callback has {} ms. Look for a loop that never ends.", limit.count());
}

void blame_memory(Error& error, std::size_t limit) {
  error.code = "script_error";
  error.message = format_text("scripts used more than {} MB", limit >> 20);
  error.hint = "Look for a list or a string that grows without end.";
}

}  // namespace orrery::detail
