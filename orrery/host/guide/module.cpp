#include <orrery/base/json/json.hpp>
#include <orrery/host/guide/catalogue.hpp>
#include <orrery/host/guide/detail/diagnosis.hpp>
#include <orrery/host/guide/explain.hpp>
#include <orrery/host/guide/module.hpp>
#include <orrery/host/session/session_call.hpp>
#include <orrery/sim/input/input_map.hpp>
#include <orrery/world/commands/paging.hpp>

namespace orrery {
namespace {

struct Discover {
  SharedString group;
  SharedString name;
  std::optional<std::uint32_t> limit;
  SharedString cursor;
};

void describe(Describer<Discover>& type) {
  type.name("discover", "");
  type.field("group", &Discover::group,
             "One of the index's groups, such as entity, components or script: all of it in full.");
  type.field("name", &Discover::name,
             "One command, component, event, action or part of the script API, in full.");
  type.field("limit", &Discover::limit, limit_doc).at_least(1);
  type.field("cursor", &Discover::cursor, cursor_doc);
}

Result<Value> page_of(std::span<const CatalogueEntry> entries, const Discover& parameters) {
  ORRERY_TRY_ASSIGN(const std::uint64_t cursor, read_cursor(parameters.cursor.view()));
  const auto rest = entries.subspan(std::min<std::size_t>(cursor, entries.size()));
  Page page(parameters.limit);
  std::size_t count = 0;
  while (count < rest.size() && page.add(rest[count].details)) {
    ++count;
  }
  Value reply = catalogue_value(rest.first(count));
  reply.set("total", entries.size());
  if (count < rest.size()) {
    reply.set("cursor", std::to_string(cursor + count));
    reply.set("truncated", true);
  }
  return reply;
}

Result<Value> discover(SessionCall& call, const Discover& parameters) {
  const Result<std::string> text = call.session.project().folder.read("config/input.json");
  const Result<InputMap> map = text ? parse_input_map(*text) : InputMap();
  std::vector<CatalogueEntry> entries =
      make_catalogue(call.session.registry(), map.value_or(InputMap()));
  for (const SharedString& wanted : {parameters.group, parameters.name}) {
    if (!wanted.empty()) {
      ORRERY_TRY_ASSIGN(entries, select_entries(entries, wanted.view()));
    }
  }
  Value reply;
  if (parameters.group.empty() && parameters.name.empty() && !parameters.limit &&
      parameters.cursor.empty()) {
    reply = catalogue_index(entries, reply_bytes - 600);
  } else {
    ORRERY_TRY_ASSIGN(reply, page_of(entries, parameters));
  }
  if (!map) {
    reply.set("note", "No actions are listed, because config/input.json has an error.");
  }
  return reply;
}

struct Explain {
  SharedString topic;
  SharedString cursor;
  bool whole = false;
};

void describe(Describer<Explain>& type) {
  type.name("explain", "");
  type.field("topic", &Explain::topic,
             "A worked example, a page, a command, a component, an event, a part of the script API "
             "or an error code. Without one, the examples and pages are listed.");
  type.field("cursor", &Explain::cursor, cursor_doc);
  type.field("whole", &Explain::whole, "Return all of a long page.");
}

/// As many whole lines as a reply has room for, and at least one.
std::string_view first_lines(std::string_view text) {
  std::size_t end = 0;
  for (std::size_t bytes = 600; end < text.size();) {
    const std::size_t next = std::min(text.find('\n', end), text.size() - 1) + 1;
    bytes += write_json(text.substr(end, next - end)).size();
    if (bytes > reply_bytes && end > 0) {
      break;
    }
    end = next;
  }
  return text.substr(0, end);
}

Result<Value> explain_topic(SessionCall& call, const Explain& parameters) {
  if (parameters.topic.empty()) {
    return list_topics();
  }
  ORRERY_TRY_ASSIGN(const std::uint64_t cursor, read_cursor(parameters.cursor.view()));
  ORRERY_TRY_ASSIGN(const std::string text,
                    explain(call.session.registry(), parameters.topic.view()));
  const std::string_view rest =
      std::string_view(text).substr(std::min<std::size_t>(cursor, text.size()));
  const std::string_view page = parameters.whole ? rest : first_lines(rest);
  Value reply = Value::object({{"topic", parameters.topic}, {"text", page}});
  if (page.size() < rest.size()) {
    reply.set("cursor", std::to_string(cursor + page.size()));
    reply.set("truncated", true);
  }
  return reply;
}

}  // namespace

void register_guide(Registry& registry) {
  add_session_command<Discover>(
      registry,
      {"discover", Effect::serves,
       "Lists the commands, components, events, script API and input actions. With a group or a "
       "name, it gives their schemas and examples.",
       R"({"name": "entity.spawn"})", Role::observer},
      discover);
  add_session_command<Explain>(
      registry,
      {"explain", Effect::serves,
       "Returns a worked example or a page of the manual, or says what a name or an error code "
       "means, as Markdown.",
       R"({"topic": "scripting"})", Role::observer},
      explain_topic);
  detail::register_diagnose(registry);
}

}  // namespace orrery
