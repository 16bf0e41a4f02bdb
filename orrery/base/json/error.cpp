#include <orrery/base/json/json.hpp>

#include <ranges>

namespace orrery {

Value error_to_value(const Error& error) {
  Value value = Value::object(
      {{"code", error.code}, {"message", error.located_message()}, {"hint", error.hint}});
  if (!error.file.empty()) {
    value.set("file", error.file);
    if (error.line > 0) {
      value.set("line", error.line);
    }
  }
  if (!error.language.empty()) {
    value.set("language", error.language);
    Value frames = Value::array();
    for (const auto frame : std::views::split(error.stack, '\n')) {
      if (!frame.empty()) {
        frames.push(std::string_view(frame));
      }
    }
    value.set("stack", frames);
  }
  return value;
}

Error error_from_value(const Value& value) {
  Error error{.code = std::string(value["code"].as_string()),
              .hint = std::string(value["hint"].as_string()),
              .file = std::string(value["file"].as_string()),
              .line = static_cast<int>(value["line"].to_integer().value_or(0)),
              .language = std::string(value["language"].as_string())};
  for (const Value& frame : value["stack"].items()) {
    error.stack += format_text("{}\n", frame.as_string());
  }
  const std::string place = error.located_message();
  const std::string_view message = value["message"].as_string();
  error.message = message.substr(message.starts_with(place) ? place.size() : 0);
  return error;
}

}  // namespace orrery
