#include <orrery/sim/logic/detail/steps.hpp>
#include <orrery/sim/logic/detail/tree.hpp>

namespace orrery::logic {
namespace {

struct Form {
  std::string_view word;
  Step::Kind kind;
  std::array<std::string_view, 2> others;  ///< It needs the first.
};

constexpr Form forms[] = {
    {"set", Step::Kind::set, {"to"}},   {"let", Step::Kind::let, {"be"}},
    {"each", Step::Kind::each, {"do"}}, {"after", Step::Kind::after, {"do"}},
    {"log", Step::Kind::log},           {"if", Step::Kind::branch, {"then", "else"}}};

Result<> check_keys(const Value& source, std::string_view word,
                    std::span<const std::string_view> others) {
  for (const auto& [key, value] : source.members()) {
    if (key.view() != word && (key.empty() || !std::ranges::contains(others, key.view()))) {
      const std::vector<std::string_view> known(others.begin(), std::ranges::find(others, ""));
      return fail("unknown_field", "'{}' does not go with '{}'", key.view(), word)
          .hint(suggest(key.view(), known) +
                R"( An action does one thing; a condition is {"if": ..., "then": [...]}.)")
          .at_line(value.line());
    }
  }
  return {};
}

Result<> bind_local(Step& step, const Value& name, Shape shape, Scope& scope) {
  ORRERY_TRY(check_identifier("a result", name.as_string()));
  step.local = scope.locals.size();
  scope.locals.push_back({std::string(name.as_string()), shape});
  return {};
}

Result<> compile_command(Step& step, const Value& source, Scope& scope) {
  const auto named = std::ranges::find_if(
      source.members(), [](const Member& member) { return member.key.view() != "as"; });
  if (named == source.members().end()) {
    return fail("invalid_action", "an action cannot be {}", source.describe())
        .hint(R"(Write it like {"entity.despawn": {"entity": "=self"}}.)");
  }
  const auto& [name, parameters] = *named;
  if (!name.view().contains('.')) {
    constexpr std::string_view words[] = {"set", "let", "if", "each", "after", "log"};
    return fail("invalid_action", "there is no action '{}'", name.view())
        .hint(suggest(name.view(), words) +
              R"( A command is its own key: {"entity.despawn": {"entity": "=self"}}.)");
  }
  ORRERY_TRY_ASSIGN(step.command, scope.registry.command(name.view()));
  if (needs_session(step.command->info.effect)) {
    return fail("needs_session", "{} acts on a session, not inside a world", name.view())
        .hint("Send it from outside: by the command line, HTTP or MCP.");
  }
  ORRERY_TRY(check_keys(source, name.view(), std::array<std::string_view, 1>{"as"}));
  if (!parameters.is_object()) {
    return fail("wrong_type", "{} takes an object of parameters, not {}", name.view(),
                parameters.describe())
        .hint(format_text("Write it like {}.", step.command->info.example));
  }
  ORRERY_TRY_ASSIGN(step.argument,
                    Argument::compile(parameters, step.command->parameters, nullptr, scope));
  if (name.view() == "event.send") {
    scope.book.messages_sent.push_back(parameters["name"].as_shared_string());
  }
  if (scope.in_mind && source.find("as") != nullptr) {
    return fail("not_believed", "a mind cannot know a command's reply").hint("Leave 'as' out.");
  }
  return source.find("as") != nullptr ? bind_local(step, source["as"], {Sort::map}, scope)
                                      : Result<>();
}

/// "coins", or an entity and then a field's path: "event.other.Health.points".
Result<> compile_set(Step& step, const Value& source, const Scope& scope) {
  const std::string_view target = source["set"].as_string();
  std::size_t split = target.size();
  while (split > 0 && !(target[split - 1] == '.' && split < target.size() && target[split] >= 'A' &&
                        target[split] <= 'Z')) {
    --split;
  }
  if (split == 0) {
    const Result<const Variables::Slot*> slot = scope.book.variables.slot(target);
    if (!slot) {
      return fail(slot.error())
          .hint(slot.error().hint + " A field is written like self.Health.points.");
    }
    step.variable = *slot;
    const Type* types[] = {nullptr,          &type_of<bool>(),   &type_of<double>(),
                           &type_of<Vec3>(), &type_of<Entity>(), &type_of<SharedString>()};
    const Field named{.name = std::string(target)};
    const auto sort = std::to_underlying(step.variable->sort);
    ORRERY_TRY_ASSIGN(
        step.argument,
        Argument::compile(source["to"], sort < std::size(types) ? types[sort] : nullptr, &named,
                          scope));
    step.argument.needed = !step.variable->initial.is_nothing() &&
                           step.variable->sort != Sort::vector && step.variable->sort != Sort::any;
    return {};
  }
  Value owner = target.substr(0, split - 1);
  owner.set_line(source.line());
  ORRERY_TRY_ASSIGN(step.formula, Formula::compile(owner, scope, Sort::entity));
  const std::string_view path = target.substr(split);
  ORRERY_TRY_ASSIGN(step.path, FieldPath::parse(scope.registry, path));
  const std::size_t dot = path.find('.');
  const ComponentInfo& component = **scope.registry.component(path.substr(0, dot));
  if (component.derived) {
    return fail("derived_component", "the engine works out {}, so it cannot be set",
                component.type->name)
        .hint("Set the component that it follows.");
  }
  const Field* whole = component.type->find_field(path.substr(dot + 1));
  ORRERY_TRY_ASSIGN(
      step.argument,
      Argument::compile(source["to"], whole != nullptr ? whole->type : nullptr, whole, scope));
  step.argument.needed = whole == nullptr || (whole->type->kind != TypeKind::entity &&
                                              whole->type->kind != TypeKind::optional);
  return {};
}

Result<> compile_after(Step& step, const Value& source, const Scope& scope) {
  if (scope.in_mind) {
    return fail("invalid_action", "a mind's action cannot use 'after'").hint("Give it 'seconds'.");
  }
  ORRERY_TRY_ASSIGN(step.formula, Formula::compile(source["after"], scope, Sort::number));
  ORRERY_TRY_ASSIGN(const Actions body, Actions::compile(source["do"], scope));
  step.key = source["do"].hash();
  for (const Scope::Local& local : scope.locals) {
    step.key = hash_text(local.name, step.key);
  }
  scope.book.delayed.push_back({step.key, std::make_shared<const Actions>(body)});
  return {};
}

Result<> compile_step(Step& step, const Value& source, Scope& scope) {
  const auto* form = std::ranges::find_if(
      forms, [&](const Form& one) { return source.find(one.word) != nullptr; });
  if (form == std::end(forms)) {
    return compile_command(step, source, scope);
  }
  ORRERY_TRY(check_keys(source, form->word, form->others));
  const Value& first = source[form->word];
  if (first.is_null() || (!form->others[0].empty() && source.find(form->others[0]) == nullptr)) {
    return fail("missing_field", "'{}' needs {}", form->word,
                first.is_null() ? "a value" : format_text("'{}'", form->others[0]))
        .hint("docs/formulas.md shows each action.");
  }
  switch (step.kind = form->kind) {
    case Step::Kind::set:
      return compile_set(step, source, scope);
    case Step::Kind::after:
      return compile_after(step, source, scope);
    case Step::Kind::let: {
      ORRERY_TRY_ASSIGN(step.formula, Formula::compile(source["be"], scope));
      return bind_local(step, first, step.formula.shape(), scope);
    }
    case Step::Kind::branch: {
      ORRERY_TRY_ASSIGN(step.formula, Formula::compile(first, scope, Sort::flag));
      ORRERY_TRY_ASSIGN(step.body, Actions::compile(source["then"], scope));
      ORRERY_TRY_ASSIGN(step.otherwise, Actions::compile(source["else"], scope));
      return {};
    }
    case Step::Kind::each: {
      ORRERY_TRY_ASSIGN(step.formula, Formula::compile(first, scope, Sort::list));
      step.local = scope.locals.size();
      ORRERY_TRY_ASSIGN(
          step.body,
          Actions::compile(source["do"], scope.with({{"it", item_shape(step.formula.shape())}})));
      return {};
    }
    default:
      ORRERY_TRY_ASSIGN(step.argument, Argument::compile(first, nullptr, nullptr, scope));
      return {};
  }
}

}  // namespace

Result<std::vector<Step>> compile_steps(const Value& source, Scope scope) {
  std::vector<Step> steps;
  for (const Value& item : source.is_array() ? source.items() : std::span(&source, 1)) {
    Step step{.file = scope.file, .line = item.line(), .book = &scope.book};
    if (const Result<> compiled = compile_step(step, item, scope); !compiled) {
      return fail(compiled.error()).at_line(item.line());
    }
    steps.push_back(std::move(step));
  }
  return steps;
}

}  // namespace orrery::logic
