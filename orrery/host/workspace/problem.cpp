#include <orrery/base/json/json.hpp>
#include <orrery/host/workspace/problem.hpp>

#include <algorithm>

namespace orrery {

Value Problem::to_value() const {
  Value value = Value::object({{"severity", severity == Severity::error ? "error" : "warning"}});
  const Value details = error_to_value(error);
  for (const Member& member : details.members()) {
    value.set(member.key.view(), member.value);
  }
  return value;
}

std::size_t count_errors(std::span<const Problem> problems) {
  return std::ranges::count(problems, Severity::error, &Problem::severity);
}

}  // namespace orrery
