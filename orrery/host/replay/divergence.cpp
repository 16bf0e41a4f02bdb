#include <orrery/base/json/json.hpp>
#include <orrery/host/replay/divergence.hpp>

namespace orrery {
namespace {

std::string brief(const Value& value) {
  constexpr std::size_t longest = 200;
  const std::string text = value.is_null() ? "absent" : write_json(value);
  return text.size() <= longest
             ? text
             : format_text("{} bytes with hash {}", text.size(), to_hex(value.hash()));
}

}  // namespace

Error Divergence::to_error() const {
  std::string message = format_text("tick {} went differently when played again", tick);
  if (difference) {
    message += format_text(": {} was {}, and is now {}", difference->place(), brief(difference->a),
                           brief(difference->b));
  }
  for (const std::string& cause : causes) {
    message += "; " + cause;
  }
  return {code, message, hint};
}

Value Divergence::to_value() const {
  Value value = difference ? difference->to_value() : Value::object();
  value.set("tick", tick);
  value.set("causes", Value::array(std::vector<Value>(causes.begin(), causes.end())));
  return value;
}

}  // namespace orrery
