// The functions that need no other module: mathematics, chance, finding entities, and input.

#include <orrery/sim/input/input.hpp>
#include <orrery/sim/input/input_map.hpp>
#include <orrery/sim/logic/detail/tree.hpp>
#include <orrery/world/ecs/game_time.hpp>
#include <orrery/world/ecs/query_base.hpp>
#include <orrery/world/scene/prefab.hpp>
#include <orrery/world/scene/transform.hpp>

#include <cmath>

namespace orrery::logic {
namespace {

using Arguments = std::span<const Datum>;

float narrowed(const Datum& number) {
  return static_cast<float>(std::clamp(number.number, -1e38, 1e38));
}

std::vector<Entity> entities_with(const WorldView& world, std::string_view name) {
  const Result<const ComponentInfo*> component = world.schema().component(name);
  if (!component) {
    return {};
  }
  std::vector<Entity> found =
      QueryBase::make(world, {{(*component)->type, Term::Kind::with}})->entities();
  std::ranges::sort(found);
  return found;
}

Datum within(Context& context, Arguments of) {
  std::vector<Entity> found = entities_with(context.world, of[2].as_text());
  std::erase_if(found, [&](Entity entity) {
    return entity == context.self ||
           length(world_position(context.world, entity) - of[0].vector) > of[1].number;
  });
  return Datum::list(found);
}

Datum nearest(Context& context, Arguments of) {
  const Vec3 from = of[1].is_nothing() ? world_position(context.world, context.self) : of[1].vector;
  Entity best;
  float least = HUGE_VALF;
  for (const Value& item : of[0].items()) {
    if (const std::optional<Vec3> place = place_of(context.world, item.as_entity());
        place && length(*place - from) < least) {
      least = length(*place - from);
      best = item.as_entity();
    }
  }
  return best;
}

Datum named(Context& context, Arguments of) {
  return find_entity_near(context.world, context.self, of[0].to_value()).value_or(Entity());
}

Datum around(Context& context, Arguments of) {
  const float angle = context.random().range(0, 2 * math::pi_f);
  const float reach = narrowed(of[1]) * math::sqrt(context.random().range(0, 1));
  return of[0].vector + Vec3{math::cos(angle), 0, math::sin(angle)} * reach;
}

ActionState action_state(const Context& context, Arguments of) {
  const double player = std::clamp(of[1].number_or(1), 1.0, double{max_players} + 1);
  return context.world.resource<Input>().state(of[0].as_text(), static_cast<std::uint32_t>(player));
}

Result<std::vector<SharedString>> action_names(const Assets& assets) {
  return *assets.derived<Result<std::vector<SharedString>>>(
      "action names", [&] -> Result<std::vector<SharedString>> {
        constexpr std::string_view path = "config/input.json";
        std::vector<SharedString> names;
        if (const auto text = assets.text(path)) {
          const Result<InputMap> map = parse_input_map((*text)->text);
          if (!map) {
            return fail(map.error()).in_file(path);
          }
          for (const Action& action : map->actions) {
            names.push_back(action.name);
          }
        }
        return names;
      });
}

void add_mathematics(Registry& registry) {
  constexpr Reach pure = Reach::pure;
  add_functions(
      registry,
      {
          {"abs(number) -> number", pure, "Without its sign.",
           [](Context&, Arguments of) -> Datum { return std::abs(of[0].number); }},
          {"floor(number) -> number", pure, "The whole number at or below it.",
           [](Context&, Arguments of) -> Datum { return std::floor(of[0].number); }},
          {"ceil(number) -> number", pure, "The whole number at or above it.",
           [](Context&, Arguments of) -> Datum { return std::ceil(of[0].number); }},
          {"round(number) -> number", pure, "The nearest whole number.",
           [](Context&, Arguments of) -> Datum { return std::round(of[0].number); }},
          {"sqrt(number) -> number", pure, "Its square root.",
           [](Context&, Arguments of) -> Datum { return std::sqrt(of[0].number); }},
          {"sin(number) -> number", pure, "Of radians.",
           [](Context&, Arguments of) -> Datum { return math::sin(of[0].number); }},
          {"cos(number) -> number", pure, "Of radians.",
           [](Context&, Arguments of) -> Datum { return math::cos(of[0].number); }},
          {"pow(number, number) -> number", pure, "The first to the power of the second.",
           [](Context&, Arguments of) -> Datum { return math::pow(of[0].number, of[1].number); }},
          {"min(number, number) -> number", pure, "The lower.",
           [](Context&, Arguments of) -> Datum { return std::min(of[0].number, of[1].number); }},
          {"max(number, number) -> number", pure, "The higher.",
           [](Context&, Arguments of) -> Datum { return std::max(of[0].number, of[1].number); }},
          {"clamp(number, number, number) -> number", pure, "The first, kept between the others.",
           [](Context&, Arguments of) -> Datum {
             return std::min(std::max(of[0].number, of[1].number), of[2].number);
           }},
          {"length(vector) -> number", pure, "How long it is.",
           [](Context&, Arguments of) -> Datum { return double{length(of[0].vector)}; }},
          {"dot(vector, vector) -> number", pure, "Their dot product.",
           [](Context&, Arguments of) -> Datum { return double{dot(of[0].vector, of[1].vector)}; }},
          {"distance(place, place) -> number", pure, "In a straight line.",
           [](Context&, Arguments of) -> Datum {
             return double{length(of[1].vector - of[0].vector)};
           }},
          {"direction(place, place) -> vector", pure,
           "From the first to the second, one metre long.",
           [](Context&, Arguments of) -> Datum { return normalize(of[1].vector - of[0].vector); }},
          {"count(list) -> number", pure, "How many items it has.",
           [](Context&, Arguments of) -> Datum {
             return static_cast<double>(of[0].items().size());
           }},
      });
}

void add_time_and_chance(Registry& registry) {
  constexpr Reach pure = Reach::pure;
  add_functions(
      registry,
      {
          {"time() -> number", pure, "Seconds of game time since the start.",
           [](Context& context, Arguments) -> Datum { return game_seconds(context.world); }},
          {"step() -> number", pure, "Seconds of game time in this tick.",
           [](Context& context, Arguments) -> Datum { return double{game_step(context.world)}; }},
          {"tick() -> number", pure, "Ticks since the start.",
           [](Context& context, Arguments) -> Datum {
             return static_cast<double>(context.world.tick());
           }},
          {"random(number, number) -> number", pure, "Any between the two.",
           [](Context& context, Arguments of) -> Datum {
             return of[0].number + (of[1].number - of[0].number) * context.random().unit();
           }},
          {"chance(number) -> flag", pure, "True with that probability, from 0 to 1.",
           [](Context& context, Arguments of) -> Datum {
             return context.random().unit() < of[0].number;
           }},
          {"pick(list) -> any", pure, "Any of its items.",
           [](Context& context, Arguments of) -> Datum {
             const auto items = of[0].items();
             return items.empty() ? Datum()
                                  : Datum::of(items[context.random().below(items.size())]);
           }},
          {"around(place, number) -> vector", pure,
           "Any point within that radius, at the same height.", around},
      });
}

}  // namespace

void add_basic_functions(Registry& registry) {
  add_mathematics(registry);
  add_time_and_chance(registry);
  constexpr Reach world = Reach::world;
  add_functions(
      registry,
      {
          {"entity(text) -> entity", Reach::pure,
           "By name or id. The scene must have it at the start.", named},
          {"find(text) -> entity", world, "By name or id, for one that may not be there.", named},
          {"all(@component) -> entities", world, "Those that have it, by rising handle.",
           [](Context& context, Arguments of) {
             return Datum::list(entities_with(context.world, of[0].as_text()));
           }},
          {"within(place, number, @component) -> entities", world,
           "Those with it within that radius, other than `self`.", within},
          {"nearest(list, place?) -> entity", world,
           "Of these entities, to that place or else to `self`.", nearest},
          {"pressed(@action, number?) -> flag", world,
           "Whether that player, or the first, has pressed it since the last tick.",
           [](Context& context, Arguments of) -> Datum {
             return action_state(context, of).pressed;
           }},
          {"released(@action, number?) -> flag", world,
           "Whether that player has let it go since the last tick.",
           [](Context& context, Arguments of) -> Datum {
             return action_state(context, of).released;
           }},
          {"held(@action, number?) -> flag", world, "Whether that player holds it.",
           [](Context& context, Arguments of) -> Datum {
             return action_state(context, of).held();
           }},
          {"input(@action, number?) -> vector", world, "Its value, as x and y.",
           [](Context& context, Arguments of) -> Datum {
             const Vec2 value = action_state(context, of).value;
             return Vec3{value.x, value.y, 0};
           }},
      });
  registry.shared<Language>().vocabularies.push_back(
      {"action", "Declare it in config/input.json.", action_names});
}

}  // namespace orrery::logic
