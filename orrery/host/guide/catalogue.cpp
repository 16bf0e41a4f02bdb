#include <orrery/base/json/json.hpp>
#include <orrery/host/guide/catalogue.hpp>
#include <orrery/sim/input/input_map.hpp>
#include <orrery/sim/logic/language.hpp>
#include <orrery/sim/script/script_api.hpp>
#include <orrery/world/commands/registry.hpp>
#include <orrery/world/reflect/convert.hpp>
#include <orrery/world/reflect/json_schema.hpp>

#include <algorithm>

namespace orrery {
namespace {

/// The entry has the description already.
Value bare_schema(const Type& type) {
  Value schema = json_schema(type);
  schema.erase("description");
  return schema;
}

CatalogueEntry command_entry(const Command& command) {
  const CommandInfo& info = command.info;
  const std::size_t dot = info.name.find('.');
  const Value example = Value::object(
      {{"method", info.name}, {"params", parse_json(info.example).value_or(Value::object())}});
  return {"commands",
          std::string(dot != std::string_view::npos ? info.name.substr(0, dot) : "general"),
          Value::object({{"name", info.name},
                         {"description", info.doc},
                         {"role", to_value(info.role)},
                         {"in_scripts", !needs_session(info.effect)},
                         {"parameters", bare_schema(*command.parameters)},
                         {"example", example}})};
}

CatalogueEntry type_entry(std::string_view section, const Type& type) {
  return {section, std::string(section),
          Value::object(
              {{"name", type.name}, {"description", type.doc}, {"schema", bare_schema(type)}})};
}

CatalogueEntry component_entry(const Schema& schema, const ComponentInfo& component) {
  CatalogueEntry entry = type_entry("components", *component.type);
  Value brings = Value::array();
  for (const Type* needed : component.needed) {
    if (!schema.component(*needed).derived) {
      brings.push(needed->name);
    }
  }
  entry.details.set("brings", std::move(brings));
  return entry;
}

CatalogueEntry action_entry(const Action& action) {
  Value details = to_value(action);
  details.set("description", format_text("An input of type {}.", details["type"].as_string()));
  return {"actions", "input", std::move(details)};
}

Value by_section(std::span<const CatalogueEntry> entries,
                 FunctionRef<Value(const CatalogueEntry&)> show) {
  Value sections = Value::object();
  while (!entries.empty()) {
    const std::string_view section = entries.front().section;
    Value list = Value::array();
    for (; !entries.empty() && entries.front().section == section; entries = entries.subspan(1)) {
      list.push(show(entries.front()));
    }
    sections.set(section, std::move(list));
  }
  return sections;
}

std::vector<std::string_view> groups_of(std::span<const CatalogueEntry> entries) {
  std::vector<std::string_view> groups;
  for (const CatalogueEntry& entry : entries) {
    if (!std::ranges::contains(groups, entry.group)) {
      groups.emplace_back(entry.group);
    }
  }
  std::ranges::sort(groups);
  return groups;
}

}  // namespace

std::string_view CatalogueEntry::summary() const {
  const std::string_view text = details["description"].as_string();
  const std::size_t stop = text.find(". ");
  return stop == std::string_view::npos ? text : text.substr(0, stop + 1);
}

std::vector<CatalogueEntry> make_catalogue(const Registry& registry, const InputMap& input) {
  std::vector<CatalogueEntry> entries;
  for (const Command& command : registry.commands()) {
    entries.push_back(command_entry(command));
  }
  for (const ComponentInfo& component : registry.components()) {
    if (!component.derived) {
      entries.push_back(component_entry(registry, component));
    }
  }
  for (const SingleInfo& single : registry.singles()) {
    if (single.role == SingleInfo::Role::readable_events) {
      entries.push_back(type_entry("events", *single.type->element));
    }
  }
  for (const ScriptApiEntry& entry : script_api()) {
    entries.push_back({"script_api", "script",
                       Value::object({{"name", entry.name},
                                      {"description", entry.doc},
                                      {"signature", entry.signature},
                                      {"example", entry.example}})});
  }
  for (const FileKind* kind : registry.file_kinds()) {
    entries.push_back(type_entry("data_files", *kind->type));
    entries.back().details.set("name", format_text(".{}", kind->name));
  }
  for (const logic::Function& function : logic::language_of(registry).functions) {
    entries.push_back(
        {"functions", "functions",
         Value::object({{"name", format_text("{}()", function.name())},
                        {"description", function.reach == logic::Reach::mind
                                            ? format_text("In a mind: {}", function.doc)
                                            : std::string(function.doc)},
                        {"signature", function.signature}})});
  }
  for (const Action& action : input.actions) {
    entries.push_back(action_entry(action));
  }
  return entries;
}

Result<std::vector<CatalogueEntry>> select_entries(std::span<const CatalogueEntry> entries,
                                                   std::string_view wanted) {
  std::vector<CatalogueEntry> selected;
  std::vector<std::string_view> known = groups_of(entries);
  const std::string groups = suggest("?", known);
  for (const CatalogueEntry& entry : entries) {
    if (wanted == entry.section || wanted == entry.group || wanted == entry.name()) {
      selected.push_back(entry);
    }
    known.push_back(entry.name());
  }
  if (selected.empty()) {
    const std::string nearest = suggest(wanted, known);
    return fail("unknown_topic", "there is no group or name '{}'", wanted)
        .hint(nearest.starts_with("Did") ? nearest : groups);
  }
  return selected;
}

Value catalogue_value(std::span<const CatalogueEntry> entries) {
  return by_section(entries, [](const CatalogueEntry& entry) { return entry.details; });
}

Value catalogue_index(std::span<const CatalogueEntry> entries, std::size_t bytes) {
  const std::vector<std::string_view> groups = groups_of(entries);
  const auto index = [&](bool with_summaries) {
    Value value = by_section(entries, [&](const CatalogueEntry& entry) -> Value {
      if (entry.section == "script_api" || entry.section == "functions") {
        return entry.name();
      }
      Value row = Value::object({{"name", entry.name()}});
      if (entry.section == "actions") {
        row.set("type", entry.details["type"]);
      } else if (with_summaries) {
        row.set("summary", entry.summary());
      }
      return row;
    });
    value.set("groups", Value::array(std::vector<Value>(groups.begin(), groups.end())));
    value.set("hint", "Ask again with a group or a name, for schemas and examples.");
    return value;
  };
  if (Value full = index(true); write_json(full).size() <= bytes) {
    return full;
  }
  Value brief = index(false);
  std::string left_out;
  for (const std::string_view section : {"functions", "script_api", "events", "components"}) {
    if (write_json(brief).size() > bytes) {
      left_out += format_text("{}{}", left_out.empty() ? "" : ", ", section);
      brief.set(section, Value::array());
      brief.set("hint", format_text("Ask again with a group or a name. Left out: {}.", left_out));
    }
  }
  return brief;
}

}  // namespace orrery
