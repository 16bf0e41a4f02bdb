// {"event": ..., "entity": ..., "field": ..., COMPARISONS}

#include <orrery/host/condition/detail/comparisons.hpp>
#include <orrery/host/condition/detail/path.hpp>
#include <orrery/sim/script/script.hpp>
#include <orrery/sim/script/snippet.hpp>
#include <orrery/world/commands/registry.hpp>
#include <orrery/world/ecs/world.hpp>
#include <orrery/world/reflect/convert.hpp>

namespace orrery::detail {
namespace {

const Type* event_type(const Registry& registry, std::string_view name) {
  for (const SingleInfo& single : registry.singles()) {
    if (single.role == SingleInfo::Role::readable_events && single.name == name) {
      return single.type->element;
    }
  }
  return nullptr;
}

/// Also inside a message's data.
bool mentions(const Value& value, const std::set<Entity>& entities) {
  return (value.is_entity() && entities.contains(value.as_entity())) ||
         std::ranges::any_of(value.items(),
                             [&](const Value& item) { return mentions(item, entities); }) ||
         std::ranges::any_of(value.members(), [&](const Member& member) {
           return mentions(member.value, entities);
         });
}

struct EventClause {
  const Type* type = nullptr;
  std::string message;  ///< Empty for any event of the type.
  std::string entity;
  std::string title;  ///< "message 'won'"
  std::string label;  ///< "the data.score of message 'won'"
  std::optional<Path> path;
  Comparisons comparisons;

  std::vector<Value> events_now(const World& world, Names& names) const {
    if (!message.empty()) {
      names.want_message(message);
    }
    std::vector<Value> found;
    const Items events = world.events(*type);
    for (std::size_t i = 0; i < events.count; ++i) {
      const void* event = events.data + i * type->size;
      const std::string_view name =
          message.empty() ? "" : static_cast<const Message*>(event)->name.view();
      names.saw_message(name);
      if (name == message) {
        found.push_back(plain_value(to_value(*type, event)));
      }
    }
    return found;
  }

  Result<Finding> operator()(World& world, Names& names) const {
    std::vector<Value> events = events_now(world, names);
    std::string what = title;
    if (!entity.empty()) {
      const std::set<Entity>& entities = names.entities_ever(world, entity);
      std::erase_if(events, [&](const Value& event) { return !mentions(event, entities); });
      what += " with " + entity;
    }
    if (events.empty() || !path) {
      return Finding{truth_of(!events.empty()),
                     format_text("there is {} {}", events.empty() ? "no" : "a", what)};
    }
    Finding best{Truth::no};
    for (const Value& event : events) {
      const std::optional<Value> value = path->follow(event, title, label, names);
      const Finding finding = value ? comparisons.apply(*value, label, world, names)
                                    : Finding{Truth::unknown, label + " does not exist"};
      best = finding.truth >= best.truth ? finding : best;
    }
    return best;
  }
};

}  // namespace

Result<Clause> parse_event_clause(const Value& json, const Registry& registry) {
  ORRERY_TRY(
      check_keys(json, "a condition on an event", {"event", "entity", "field"}, comparison_keys));
  ORRERY_TRY_ASSIGN(const std::string name, text_member(json, "event"));
  EventClause clause{.type = event_type(registry, name), .title = name};
  if (clause.type == nullptr) {
    clause = {
        .type = &type_of<Message>(), .message = name, .title = format_text("message '{}'", name)};
  }
  if (json.find("entity") != nullptr) {
    ORRERY_TRY_ASSIGN(clause.entity, text_member(json, "entity"));
  }
  if (json.find("field") != nullptr || Comparisons::any_in(json)) {
    ORRERY_TRY_ASSIGN(const std::string field, text_member(json, "field"));
    ORRERY_TRY_ASSIGN(const Path path, Path::parse(*clause.type, clause.type->name, field));
    clause.label = format_text("the {} of {}", field, clause.title);
    ORRERY_TRY_ASSIGN(clause.comparisons, Comparisons::parse(json, clause.label, path.leaf_type()));
    clause.path = path;
  }
  return clause;
}

}  // namespace orrery::detail
