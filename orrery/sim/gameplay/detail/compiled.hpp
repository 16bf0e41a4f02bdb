#pragma once

#include <orrery/sim/gameplay/catalogue.hpp>
#include <orrery/sim/logic/actions.hpp>
#include <orrery/world/scene/field_path.hpp>

namespace orrery::gameplay {

/// The lists of the file that declare names, in its order.
enum class List : std::uint8_t {
  team,
  damage_type,
  attribute,
  effect,
  ability,
  impact,
  priority,
  item,
  currency,
  phase,
};

struct CompiledModifier {
  std::size_t attribute = 0;
  logic::Formula add;
  logic::Formula multiply;
};

using Modifiers = std::vector<CompiledModifier>;

struct CompiledAttribute {
  logic::Formula formula;  ///< Its locals are `base`, `level`, and the attributes before it.
  std::optional<FieldPath> drives;
};

struct CompiledEffect {
  logic::Formula seconds;
  Modifiers modifiers;
  logic::Actions on_start;  ///< The locals of these three are `level`, `source` and `stacks`.
  logic::Actions on_period;
  logic::Actions on_end;
};

struct CompiledAbility {
  struct Cost {
    SharedString currency;
    logic::Formula amount;
  };

  logic::Formula range;
  logic::Formula cast_seconds;
  logic::Formula cooldown;
  std::vector<Cost> costs;
  logic::Formula learn_if;
  Modifiers modifiers;
  logic::Formula condition;  ///< The locals of these two are `level`, `target` and `point`.
  logic::Actions actions;
};

struct CompiledCurrency {
  logic::Formula max;
  logic::Formula regeneration;
};

/// config/game.gameplay, ready to run. Each vector goes with the file's list of that name.
struct Compiled {
  GameplayFile file;
  logic::Book book;
  std::shared_ptr<const std::vector<logic::Scope::OwnNames>> names;  ///< By List.
  std::vector<logic::Formula> damage_types;
  std::vector<CompiledAttribute> attributes;
  std::vector<CompiledEffect> effects;
  std::vector<CompiledAbility> abilities;
  std::vector<logic::Actions> impacts;
  std::vector<logic::Formula> priorities;
  std::vector<Modifiers> items;
  std::vector<CompiledCurrency> currencies;
  std::vector<logic::Actions> phases;

  [[nodiscard]] std::optional<std::size_t> index(List list, std::string_view name) const;
  /// The error suggests the nearest name.
  [[nodiscard]] Result<std::size_t> find(List list, std::string_view name) const;

  static Result<std::shared_ptr<const Compiled>> compile(const Registry& registry,
                                                         const Assets& assets,
                                                         std::string_view path,
                                                         const GameplayFile& file);
};

/// It lasts as long as the world's assets.
Result<const Compiled*> load_compiled(const WorldView& world);
/// Likewise, for what cannot fail: it is empty if the file has a fault, which the tick reports.
const Compiled& compiled_of(const WorldView& world);
/// Fails on a name that the list does not have. The empty name passes.
Result<> check_listed(const WorldView& world, List list, std::string_view name);

/// For a formula whose only local, if it has one, is `level`.
float at_level(const logic::Formula& formula, const WorldView& world, Entity self, double level,
               float fallback = 0);

void register_catalogue(Registry& registry);

}  // namespace orrery::gameplay
