#include <orrery/base/core/result.hpp>

namespace orrery {

std::string Error::located_message() const {
  if (file.empty()) {
    return message;
  }
  return line > 0 ? format_text("{}:{}: {}", file, line, message)
                  : format_text("{}: {}", file, message);
}

Failure Failure::hint(std::string text) && {
  error().hint = std::move(text);
  return std::move(*this);
}

Failure Failure::within(std::string_view context) && {
  error().message = format_text("{}: {}", context, error().message);
  return std::move(*this);
}

Failure Failure::in_file(std::string_view file) && {
  if (error().file.empty()) {
    error().file = file;
  }
  return std::move(*this);
}

Failure Failure::at_line(int line) && {
  if (error().line == 0 && error().file.empty()) {
    error().line = line;
  }
  return std::move(*this);
}

}  // namespace orrery
