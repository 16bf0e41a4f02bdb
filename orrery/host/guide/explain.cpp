#include <orrery/base/json/json.hpp>
#include <orrery/host/guide/explain.hpp>
#include <orrery/host/guide/pages.hpp>
#include <orrery/sim/input/input_map.hpp>

#include <algorithm>
#include <cmath>
#include <ranges>

namespace orrery {
namespace {

struct ErrorCode {
  std::string_view code;
  std::string_view row;  ///< Of its table, which may have other codes too.
  std::string_view page;
};

/// From every table of the manual whose first column is "code".
std::vector<ErrorCode> error_codes() {
  std::vector<ErrorCode> codes;
  for (const GuidePage& page : guide_pages()) {
    bool in_table = false;
    for (const auto piece : std::views::split(page.markdown, '\n')) {
      const std::string_view row(piece);
      in_table = row.starts_with("| code |") || (in_table && row.starts_with('|'));
      bool quoted = false;
      for (const auto part : std::views::split(row.substr(0, in_table ? row.find(" |") : 0), '`')) {
        if (std::exchange(quoted, !quoted)) {
          codes.push_back({std::string_view(part), row, page.name});
        }
      }
    }
  }
  return codes;
}

std::string explain_code(const ErrorCode& code) {
  std::string_view cells = code.row.substr(2);
  cells = cells.substr(0, cells.rfind(" |"));
  return format_text("{}: {} (page: {})\n", cells.substr(0, cells.find(" | ")),
                     cells.substr(std::min(cells.rfind(" | ") + 3, cells.size())), code.page);
}

std::string join(std::span<const Value> values) {
  std::string text;
  for (const Value& value : values) {
    text += value.is_null() || value == Value("null")
                ? ""
                : format_text("{}{}", text.empty() ? "" : " or ", value.as_string());
  }
  return text;
}

/// What a value must be like, in words: "3 numbers, from 0, m".
std::string shape_of(const Value& schema) {
  const Value& type = schema[schema.find("enum") != nullptr ? "enum" : "type"];
  std::string text = type.is_array() ? join(type.items()) : std::string(type.as_string());
  if (const Value& count = schema["maxItems"]; count.is_number()) {
    text = format_text("{} of {}", count.describe(), shape_of(schema["items"]));
  } else if (const Value* items = schema.find("items")) {
    text = "list of " + shape_of(*items);
  }
  for (const Member& member : schema["properties"].members()) {
    text += format_text("{}`{}`", text.ends_with('`') ? ", " : " of ", member.key.view());
  }
  for (const auto& [key, word] :
       {std::pair("minimum", "from"), std::pair("exclusiveMinimum", "above"),
        std::pair("maximum", "up to")}) {
    // The limits of a type itself tell nobody anything.
    const bool telling = schema[key].is_number() && std::abs(schema[key].as_number()) < INT32_MAX;
    text += telling ? format_text(", {} {:g}", word, schema[key].as_number()) : "";
  }
  return text.empty() ? "any" : text;
}

std::string fields_of(const Value& schema) {
  std::string text;
  for (const auto& [name, field] : schema["properties"].members()) {
    std::string facts = shape_of(field);
    if (const Value* unit = field.find("x-unit")) {
      facts += format_text(", in {}", unit->as_string());
    }
    if (std::ranges::contains(schema["required"].items(), Value(name))) {
      facts += "; required";
    } else if (const Value* fallback = field.find("default");
               fallback != nullptr && *fallback != Value("")) {
      facts += format_text("; by default `{}`", write_json(*fallback));
    }
    text += format_text("- `{}` ({}): {}\n", name.view(), facts, field["description"].as_string());
  }
  return text.empty() ? "" : '\n' + text;
}

}  // namespace

Value list_topics() {
  Value examples = Value::array();
  Value pages = Value::array();
  for (const GuidePage& page : guide_pages()) {
    (page.is_example ? examples : pages)
        .push(Value::object({{"name", page.name}, {"title", page.title}}));
  }
  return Value::object(
      {{"examples", examples},
       {"pages", pages},
       {"hint",
        "Start with 'skill'. A command, a component, an event, a part of the script API or an "
        "error code is a topic too."}});
}

std::string explain(const CatalogueEntry& entry) {
  const Value& details = entry.details;
  const Value& signature = details["signature"];
  std::string text =
      format_text("# {}\n\n{}\n", signature.is_string() ? signature.as_string() : entry.name(),
                  details["description"].as_string());
  text += fields_of(details["parameters"]) + fields_of(details["schema"]);
  if (const Value& example = details["example"]; example.is_string()) {
    text += format_text("\n```lua\n{}\n```\n", example.as_string());
  } else if (example.is_object()) {
    text += format_text("\n```json\n{}\n```\n", write_json(example));
  }
  return text;
}

Result<std::string> explain(const Registry& registry, std::string_view topic) {
  std::vector<std::string_view> known;
  for (const GuidePage& page : guide_pages()) {
    if (topic == page.name || topic == format_text("{}.md", page.name)) {
      return std::string(page.markdown);
    }
    known.push_back(page.name);
  }
  // One name can stand for several things, such as a group of commands.
  std::string text;
  const std::vector<CatalogueEntry> entries = make_catalogue(registry, InputMap());
  for (const CatalogueEntry& entry : entries) {
    if (topic == entry.name() || topic == entry.group) {
      text += (text.empty() ? "" : "\n") + explain(entry);
    }
    known.push_back(entry.name());
  }
  for (const ErrorCode& code : error_codes()) {
    text += code.code == topic ? explain_code(code) : "";
    known.push_back(code.code);
  }
  if (text.empty()) {
    const std::string nearest = suggest(topic, known);
    return fail("unknown_topic", "there is no topic '{}'", topic)
        .hint(nearest.starts_with("Did") ? nearest : "explain with no topic lists them.");
  }
  return text;
}

}  // namespace orrery
