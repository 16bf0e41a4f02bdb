#include <orrery/sim/gameplay/detail/compiled.hpp>
#include <orrery/sim/gameplay/detail/parts.hpp>

namespace orrery::gameplay {
namespace {

using logic::Formula;
using logic::Scope;
using logic::Sort;

constexpr std::string_view catalogue_path = "config/game.gameplay";
constexpr std::string_view declare_hint = "Declare it in config/game.gameplay.";
constexpr std::string_view list_names[] = {"team",     "damage type", "attribute", "effect",
                                           "ability",  "impact",      "priority",  "item",
                                           "currency", "phase"};
constexpr std::size_t most_parts = 256;

const FileKind& gameplay_file_kind() {
  static const FileKind kind{"gameplay", 1, &type_of<GameplayFile>(), nullptr,
                             logic::check_program<Compiled, GameplayFile>};
  return kind;
}

/// Calls `visit` with the type and the address of each entry of a list. Each begins with its name.
template <class Visit>
void each_entry(const GameplayFile& file, std::size_t list, Visit visit) {
  const Field& field = type_of<GameplayFile>().fields[list];
  const Type& entry = *field.type->element;
  const Items items = field.type->items(field.in(&file));
  for (std::size_t i = 0; i < items.count; ++i) {
    visit(entry, items.data + i * entry.size);
  }
}

std::vector<SharedString> names_in(const GameplayFile& file, std::size_t list) {
  std::vector<SharedString> names;
  each_entry(file, list, [&](const Type& type, const void* entry) {
    names.push_back(*static_cast<const SharedString*>(type.fields[0].in(entry)));
  });
  return names;
}

const Result<GameplayFile>& read_catalogue(const Assets& assets) {
  return *assets.derived<Result<GameplayFile>>("gameplay file", [&] -> Result<GameplayFile> {
    if (const auto text = assets.text(catalogue_path);
        !text && text.error().code == "missing_file") {
      return GameplayFile();
    }
    ORRERY_TRY_ASSIGN(const auto file,
                      load_data_file<GameplayFile>(assets, gameplay_file_kind(), catalogue_path));
    return *file;
  });
}

Result<std::vector<SharedString>> names_on_disk(const Assets& assets, std::size_t list) {
  const Result<GameplayFile>& file = read_catalogue(assets);
  if (!file) {
    return fail(file.error());
  }
  return names_in(*file, list);
}

const Result<std::shared_ptr<const Compiled>>& compile_once(const WorldView& world) {
  const Assets& assets = world.services().get<Assets>();
  const Registry& registry = registry_of(world);
  // Formulas ask for it, so the key is made without formatting or allocating.
  std::array<char, 12> key{'p', 'l', 'a', 'y'};
  std::ranges::copy(std::bit_cast<std::array<char, 8>>(&registry), key.begin() + 4);
  return *assets.derived<Result<std::shared_ptr<const Compiled>>>(
      std::string_view(key), [&] -> Result<std::shared_ptr<const Compiled>> {
        ORRERY_TRY_ASSIGN(const GameplayFile file, read_catalogue(assets));
        const auto made = Compiled::compile(registry, assets, catalogue_path, file);
        return made ? made : fail(made.error()).in_file(catalogue_path);
      });
}

/// Compiles one entry after another, and keeps the first fault.
class Compiler {
 public:
  Compiler(Compiled& made, Scope scope) : made_(made), plain_(std::move(scope)) {}

  Result<> run() {
    const GameplayFile& file = made_.file;
    check_unique_names();
    for (const TeamKind& team : file.teams) {
      begin(List::team, team.name);
      for (const SharedString& ally : team.allies) {
        known(List::team, ally);
      }
    }
    const Scope hurt = plain_.with(
        {{"amount", {Sort::number}}, {"target", {Sort::entity}}, {"source", {Sort::entity}}});
    for (const DamageKind& kind : file.damage_types) {
      begin(List::damage_type, kind.name);
      made_.damage_types.push_back(formula(kind.taken, hurt));
    }
    compile_attributes();
    compile_effects();
    compile_abilities();
    for (const PriorityKind& kind : file.priorities) {
      begin(List::priority, kind.name);
      made_.priorities.push_back(formula(kind.score, plain_.with({{"target", {Sort::entity}}})));
    }
    compile_items();
    for (const CurrencyKind& kind : file.currencies) {
      begin(List::currency, kind.name);
      made_.currencies.push_back({formula(kind.max, plain_), formula(kind.regeneration, plain_)});
    }
    for (const PhaseKind& kind : file.phases) {
      begin(List::phase, kind.name);
      known(List::phase, kind.next);
      made_.phases.push_back(actions(kind.on_start, plain_));
    }
    place_ = "levels";
    if (std::ranges::adjacent_find(file.levels, std::greater_equal()) != file.levels.end()) {
      note(fail("out_of_range", "each must take more than the one before")
               .hint("Give the experience in all, and not that of one level.")
               .error());
    }
    return fault_;
  }

 private:
  void begin(List list, const SharedString& name) {
    place_ = format_text("{} '{}'", list_names[std::to_underlying(list)], name.view());
  }

  void note(const Error& error, int line = 0) {
    if (fault_) {
      fault_ = fail(error).within(place_).at_line(line);
    }
  }

  void check(const Result<>& result, int line = 0) {
    if (!result) {
      note(result.error(), line);
    }
  }

  void known(List list, const SharedString& name, int line = 0) {
    check(plain_.check_name(list_names[std::to_underlying(list)], name.view()), line);
  }

  Formula formula(const Verbatim& source, const Scope& scope, Sort sort = Sort::number) {
    const Result<Formula> compiled = Formula::compile(source.value, scope, sort);
    if (!compiled) {
      note(compiled.error());
    }
    return compiled.value_or(Formula());
  }

  logic::Actions actions(const Verbatim& source, const Scope& scope) {
    const Result<logic::Actions> compiled = logic::Actions::compile(source.value, scope);
    if (!compiled) {
      note(compiled.error());
    }
    return compiled.value_or(logic::Actions());
  }

  Modifiers modifiers(const SharedArray<AttributeModifier>& source) {
    Modifiers made;
    for (const AttributeModifier& one : source) {
      const Result<std::size_t> attribute = made_.find(List::attribute, one.attribute.view());
      if (!attribute) {
        note(attribute.error(), std::max(one.add.value.line(), one.multiply.value.line()));
      }
      made.push_back(
          {attribute.value_or(0), formula(one.add, levelled_), formula(one.multiply, levelled_)});
    }
    return made;
  }

  void check_unique_names() {
    for (std::uint8_t list = 0; const Scope::OwnNames& own : *made_.names) {
      for (const SharedString& name : own.names) {
        if (name.empty() || std::ranges::count(own.names, name) > 1) {
          begin(static_cast<List>(list), name);
          note(fail("duplicate_name", "it needs a name that no other has")
                   .hint("Give each its own.")
                   .error());
        }
      }
      ++list;
    }
  }

  void compile_attributes() {
    Scope scope = plain_.with({{"base", {Sort::number}}, {"level", {Sort::number}}});
    for (const AttributeKind& kind : made_.file.attributes) {
      begin(List::attribute, kind.name);
      check(logic::check_identifier("an attribute", kind.name.view()));
      CompiledAttribute& attribute = made_.attributes.emplace_back(formula(kind.formula, scope));
      if (!kind.drives.empty()) {
        if (const auto path = FieldPath::parse(plain_.registry, kind.drives.view())) {
          attribute.drives = *path;
        } else {
          note(path.error());
        }
      }
      scope.locals.push_back({std::string(kind.name.view()), {Sort::number}});
    }
  }

  void compile_effects() {
    const Scope scope = levelled_.with({{"source", {Sort::entity}}, {"stacks", {Sort::number}}});
    for (const EffectKind& kind : made_.file.effects) {
      begin(List::effect, kind.name);
      made_.effects.push_back({formula(kind.seconds, levelled_), modifiers(kind.modifiers),
                               actions(kind.on_start, scope), actions(kind.on_period, scope),
                               actions(kind.on_end, scope)});
    }
  }

  void compile_abilities() {
    const Scope aimed = levelled_.with({{"target", {Sort::entity}}, {"point", {Sort::vector}}});
    for (const AbilityKind& kind : made_.file.abilities) {
      begin(List::ability, kind.name);
      if (const Value& costs = kind.costs.value; !costs.is_null() && !costs.is_object()) {
        check(check_amounts(costs), costs.line());
      }
      std::vector<CompiledAbility::Cost> costs;
      for (const auto& [currency, amount] : kind.costs.value.members()) {
        known(List::currency, currency, amount.line());
        costs.push_back({currency, formula({amount}, levelled_)});
      }
      made_.abilities.push_back(
          {formula(kind.range, levelled_), formula(kind.cast_seconds, levelled_),
           formula(kind.cooldown, levelled_), std::move(costs),
           formula(kind.learn_if, levelled_, Sort::flag), modifiers(kind.modifiers),
           formula(kind.condition, aimed, Sort::flag), actions(kind.actions, aimed)});
    }
    for (const ImpactKind& kind : made_.file.impacts) {
      begin(List::impact, kind.name);
      made_.impacts.push_back(actions(kind.actions, aimed));
    }
  }

  void compile_items() {
    for (const ItemKind& kind : made_.file.items) {
      begin(List::item, kind.name);
      check(check_amounts(kind.price), kind.price.line());
      for (const auto& [currency, amount] : kind.price.members()) {
        known(List::currency, currency, amount.line());
      }
      known(List::ability, kind.use);
      std::vector<SharedString> parts(kind.recipe.begin(), kind.recipe.end());
      for (std::size_t i = 0; i < parts.size() && parts.size() <= most_parts; ++i) {
        known(List::item, parts[i]);
        if (const ItemKind* part = find_kind(made_.file.items, parts[i].view())) {
          parts.append_range(part->recipe);
        }
      }
      if (parts.size() > most_parts) {
        note(fail("too_deep", "its recipe goes round in a circle, or has over {} parts", most_parts)
                 .hint("No item can be a part of itself.")
                 .error());
      }
      made_.items.push_back(modifiers(kind.modifiers));
    }
  }

  Compiled& made_;
  Scope plain_;
  Scope levelled_ = plain_.with({{"level", {Sort::number}}});
  std::string place_;
  Result<> fault_;
};

template <std::size_t... Lists>
void add_vocabularies(logic::Language& language, std::index_sequence<Lists...> /*lists*/) {
  (language.vocabularies.push_back(
       {list_names[Lists], declare_hint,
        [](const Assets& assets) { return names_on_disk(assets, Lists); }}),
   ...);
}

}  // namespace

std::optional<std::size_t> Compiled::index(List list, std::string_view name) const {
  if (names == nullptr) {
    return std::nullopt;
  }
  const std::vector<SharedString>& known = (*names)[std::to_underlying(list)].names;
  const auto found = std::ranges::find(known, name, &SharedString::view);
  return found != known.end() ? std::optional<std::size_t>(found - known.begin()) : std::nullopt;
}

Result<std::size_t> Compiled::find(List list, std::string_view name) const {
  if (const std::optional<std::size_t> found = index(list, name)) {
    return *found;
  }
  return logic::unknown_name(list_names[std::to_underlying(list)], name,
                             names_in(file, std::to_underlying(list)), declare_hint);
}

Result<std::shared_ptr<const Compiled>> Compiled::compile(const Registry& registry,
                                                          const Assets& assets,
                                                          std::string_view path,
                                                          const GameplayFile& file) {
  auto made = std::make_shared<Compiled>();
  made->file = file;
  made->book.path = path;
  std::vector<Scope::OwnNames> names;
  names.reserve(std::size(list_names));
  for (std::size_t list = 0; list < std::size(list_names); ++list) {
    names.push_back({list_names[list], names_in(file, list), declare_hint});
  }
  made->names = std::make_shared<const std::vector<Scope::OwnNames>>(std::move(names));
  ORRERY_TRY(
      Compiler(*made, {registry, assets, made->book, made->book.path, {}, made->names}).run());
  return made;
}

Result<const Compiled*> load_compiled(const WorldView& world) {
  const auto& compiled = compile_once(world);
  if (!compiled) {
    return fail(compiled.error());
  }
  return compiled->get();
}

const Compiled& compiled_of(const WorldView& world) {
  static const Compiled empty;
  const auto& compiled = compile_once(world);
  return compiled ? **compiled : empty;
}

Result<> check_listed(const WorldView& world, List list, std::string_view name) {
  if (!name.empty()) {
    ORRERY_TRY_ASSIGN(const Compiled* compiled, load_compiled(world));
    ORRERY_TRY(compiled->find(list, name));
  }
  return {};
}

float at_level(const Formula& formula, const WorldView& world, Entity self, double level,
               float fallback) {
  if (!formula) {
    return fallback;
  }
  logic::Context context{world, self, {level}};
  return formula.number(context, fallback);
}

void register_catalogue(Registry& registry) {
  registry.add_file_kind(gameplay_file_kind());
  auto& language = registry.shared<logic::Language>();
  add_vocabularies(language, std::make_index_sequence<std::size(list_names)>());
  language.book_kinds.push_back(
      {".gameplay",
       [](const WorldView& world, std::string_view) -> Result<std::shared_ptr<const logic::Book>> {
         ORRERY_TRY_ASSIGN(const auto compiled, compile_once(world));
         return std::shared_ptr<const logic::Book>(compiled, &compiled->book);
       }});
}

}  // namespace orrery::gameplay

const orrery::GameplayFile& orrery::gameplay_file(const WorldView& world) {
  return gameplay::compiled_of(world).file;
}
