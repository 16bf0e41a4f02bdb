#include <orrery/base/json/json.hpp>
#include <orrery/tools/cli/detail/report.hpp>

#include <cstdio>

namespace orrery::detail {
namespace {

std::string as_text(const Value& value, const std::string& indent) {
  std::string text;
  for (const auto& [key, inner] : value.members()) {
    text += format_text("{}{}:", indent, key.view());
    if (inner.is_object()) {
      text += "\n" + as_text(inner, indent + "  ");
    } else if (!inner.items().empty() && inner.items()[0].is_object()) {
      for (const Value& row : inner.items()) {
        text += format_text("\n{}  {}", indent, write_json(row));
      }
      text += '\n';
    } else {
      text += format_text(" {}\n",
                          inner.is_string() ? std::string(inner.as_string()) : write_json(inner));
    }
  }
  return text;
}

}  // namespace

int report(const Arguments& arguments, const Result<Value>& result) {
  if (!result) {
    return report_failure(arguments, result.error());
  }
  std::fputs((arguments.json ? write_json(*result) + '\n' : as_text(*result, "")).c_str(), stdout);
  return std::fflush(stdout) == 0 ? 0 : 1;
}

int report_failure(const Arguments& arguments, const Error& error, const Value& more) {
  std::fputs(
      format_text("error: {} [{}]\nhint: {}\n", error.located_message(), error.code, error.hint)
          .c_str(),
      stderr);
  if (arguments.json) {
    Value document = Value::object({{"ok", false}, {"error", error_to_value(error)}});
    for (const Member& member : more.members()) {
      document.set(member.key.view(), member.value);
    }
    std::puts(write_json(document).c_str());
  }
  return 1;
}

}  // namespace orrery::detail
