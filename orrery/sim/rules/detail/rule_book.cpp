#include <orrery/sim/rules/detail/rule_book.hpp>
#include <orrery/sim/script/script.hpp>

namespace orrery::rules {
namespace {

constexpr std::string_view cause_names[] = {"start", "tick", "change"};

std::vector<const Type*> event_types(const Schema& schema) {
  std::vector<const Type*> types;
  for (const SingleInfo& single : schema.singles()) {
    if (single.role == SingleInfo::Role::readable_events) {
      types.push_back(single.type->element);
    }
  }
  return types;
}

Result<> find_of(Rule& rule) {
  const std::string_view name = rule.entry.of.view();
  if (rule.event == nullptr) {
    return fail("conflicting_fields", "'of' is for an event, and '{}' is none",
                rule.entry.when.value.as_string())
        .hint("Leave it out.");
  }
  ORRERY_TRY_ASSIGN(rule.of, rule.event->field(name));
  if (rule.of->type->kind != TypeKind::entity) {
    return fail("wrong_type", "{}.{} is not an entity", rule.event->name, name)
        .hint("'of' names the event's field that must be this entity.");
  }
  return {};
}

Result<Rule> compile_rule(const RuleEntry& entry, const logic::Scope& outer) {
  Rule rule{entry};
  const std::string_view when = entry.when.value.as_string();
  if (const auto* cause = std::ranges::find(cause_names, when); cause != std::end(cause_names)) {
    rule.cause = static_cast<Rule::Cause>(cause - cause_names);
  } else {
    const std::vector<const Type*> types = event_types(outer.registry);
    const auto found = std::ranges::find(types, when, &Type::name);
    rule.event = found != types.end() ? *found : &type_of<Message>();
    rule.message = found != types.end() ? "" : when;
  }
  if (rule.cause == Rule::Cause::change && entry.condition.value.is_null()) {
    return fail("missing_field", "'change' needs an 'if'").hint("It fires when that becomes true.");
  }
  const logic::Scope scope =
      rule.event != nullptr ? outer.with({{"event", logic::Shape::of(*rule.event)}}) : outer;
  ORRERY_TRY(entry.of.empty() ? Result<>() : find_of(rule));
  ORRERY_TRY_ASSIGN(rule.condition,
                    logic::Formula::compile(entry.condition.value, scope, logic::Sort::flag));
  ORRERY_TRY_ASSIGN(rule.actions, logic::Actions::compile(entry.actions.value, scope));
  return rule;
}

/// This waits until all the rules are compiled, since a later one may send it.
Result<> check_message(const Rule& rule, const RulesFile& file, const logic::Scope& scope) {
  const Value& when = rule.entry.when.value;
  if (rule.event != &type_of<Message>() || when.as_string() == rule.event->name ||
      (when.is_string() && (std::ranges::contains(file.messages, rule.message) ||
                            std::ranges::contains(scope.book.messages_sent, rule.message)))) {
    return {};
  }
  std::vector<std::string_view> known(std::from_range, cause_names);
  for (const Type* type : event_types(scope.registry)) {
    known.push_back(type->name);
  }
  for (const auto names :
       {file.messages.view(), std::span<const SharedString>(scope.book.messages_sent)}) {
    for (const SharedString& name : names) {
      known.push_back(name.view());
    }
  }
  return fail("unknown_event", "there is no event {}", when.describe())
      .hint(suggest(when.as_string(), known) +
            " List a message from another file under 'messages'.");
}

Failure in_rule(const RuleEntry& entry, const Error& error) {
  return fail(error)
      .within(format_text("rule '{}'", entry.name.view()))
      .at_line(entry.when.value.line());
}

}  // namespace

void describe(Describer<RuleEntry>& type) {
  type.name("Rule", "When an event, if a condition, do these actions.");
  type.field("name", &RuleEntry::name, "Its own in the file.").required();
  type.field("when", &RuleEntry::when,
             "A type of event, or a message's name. Or `start`, `tick`, or `change`: when its 'if' "
             "becomes true.")
      .required();
  type.field("of", &RuleEntry::of, "The event's field that must be this entity.");
  type.field("if", &RuleEntry::condition, "A formula, with `event`.");
  type.field("do", &RuleEntry::actions, "Actions, with `event`.").required();
  type.field("once", &RuleEntry::once, "It fires only once.");
  type.field("cooldown", &RuleEntry::cooldown, "How long it rests after firing.")
      .unit("s")
      .at_least(0);
}

void describe(Describer<RulesFile>& type) {
  type.name("RulesFile", "A .rules file, for the component Rules.");
  type.field("variables", &RulesFile::variables, "What they keep.");
  type.field("messages", &RulesFile::messages,
             "Those that rules wait for, and that this file does not send.");
  type.field("rules", &RulesFile::rules, "They fire in this order.");
}

const FileKind& rules_file_kind() {
  static const FileKind kind{"rules", 1, &type_of<RulesFile>(), nullptr,
                             logic::check_program<RuleBook, RulesFile>};
  return kind;
}

Result<std::shared_ptr<const RuleBook>> RuleBook::compile(const Registry& registry,
                                                          const Assets& assets,
                                                          std::string_view path,
                                                          const RulesFile& file) {
  auto made = std::make_shared<RuleBook>();
  made->book.path = path;
  made->book.variables = {type_of<Rules>(), "variables"};
  ORRERY_TRY(made->book.variables.declare(file.variables.view()));
  const logic::Scope scope{registry, assets, made->book, made->book.path};
  for (const RuleEntry& entry : file.rules) {
    if (std::ranges::count(file.rules, entry.name, &RuleEntry::name) > 1) {
      return in_rule(
          entry,
          fail("duplicate_name", "another rule has that name").hint("Give each its own.").error());
    }
    Result<Rule> rule = compile_rule(entry, scope);
    if (!rule) {
      // A misspelt event is taken for a message, whose fields are others.
      const Rule guess{.entry = entry,
                       .event = &type_of<Message>(),
                       .message = entry.when.value.as_shared_string()};
      const bool misspelt = rule.error().message.contains("Message has no field") &&
                            !check_message(guess, file, scope);
      return in_rule(entry, misspelt ? check_message(guess, file, scope).error() : rule.error());
    }
    made->rules.push_back(*std::move(rule));
  }
  for (const Rule& rule : made->rules) {
    if (const Result<> known = check_message(rule, file, scope); !known) {
      return in_rule(rule.entry, known.error());
    }
  }
  return made;
}

Result<std::shared_ptr<const RuleBook>> load_rules(const WorldView& world, std::string_view path) {
  return logic::load_program<RuleBook, RulesFile>(world, rules_file_kind(), path);
}

}  // namespace orrery::rules
