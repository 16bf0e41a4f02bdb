// A mind's state, with names in place of hashes, and as lines in the world.

#include <orrery/sim/mind/components.hpp>
#include <orrery/sim/mind/detail/parts.hpp>
#include <orrery/sim/mind/module.hpp>
#include <orrery/world/ecs/game_time.hpp>
#include <orrery/world/overlay/overlay.hpp>
#include <orrery/world/reflect/convert.hpp>
#include <orrery/world/scene/transform.hpp>

#include <cmath>

namespace orrery {
namespace mind {
namespace {

Value belief_row(const WorldView& world, const Facts& facts, const Belief& belief, float now) {
  Value row = Value::object({{"text", belief_in_words(world, facts, belief)},
                             {"fact", facts[belief.fact].name},
                             {"subject", name_value(world, belief.subject)},
                             {"certainty", rounded(belief.certainty_at(now))},
                             {"source", to_value(belief.source)}});
  for (const auto& [key, value] : std::initializer_list<Member>{
           {"object", name_value(world, belief.object)},
           {"value", belief.value != 1 ? rounded(belief.value) : Value()},
           {"place", belief.placed ? rounded(belief.place) : Value()},
           {"teller", name_value(world, belief.teller)},
           {"in_sight", belief.in_sight ? Value(true) : Value()},
           {"age", belief.in_sight || belief.lasting ? Value() : rounded(now - belief.time)},
           {"step", belief.step}}) {
    if (!value.is_null()) {
      row.set(key.view(), value);
    }
  }
  return row;
}

Value cognition_of(const WorldView& world, const Facts& facts, const MindState& state) {
  const auto now = static_cast<float>(game_seconds(world));
  std::vector<Belief> beliefs(std::from_range, state.beliefs);
  // A long reply is cut at its end, so what matters most comes first.
  std::ranges::stable_sort(beliefs, {}, [&](const Belief& belief) {
    return std::tuple(belief.source == StepKind::knew, belief.fact == facts.at,
                      -facts[belief.fact].interest, -belief.certainty_at(now));
  });
  Value rows = Value::array();
  for (const Belief& belief : beliefs) {
    rows.push(belief_row(world, facts, belief, now));
  }
  return rows;
}

Value bonds_of(const WorldView& world, const MindState& state) {
  Value rows = Value::array();
  for (const Bond& bond : state.bonds) {
    rows.push(Value::object({{"entity", name_value(world, bond.entity)},
                             {"trust", rounded(bond.trust)},
                             {"fear", rounded(bond.fear)},
                             {"attachment", rounded(bond.attachment)},
                             {"significance", rounded(bond.significance)},
                             {"atmosphere", rounded(bond.atmosphere)},
                             {"step", bond.step}}));
  }
  return rows;
}

Value intention_of(const WorldView& world, const Intention& intention) {
  if (intention.goal.empty()) {
    return {};
  }
  return Value::object(
      {{"goal", intention.goal},
       {"target", name_value(world, intention.occasion.target)},
       {"motive", intention.motive},
       {"strength", rounded(intention.strength)},
       {"plan", to_value(intention.plan)},
       {"phase", to_value(intention.phase)},
       {"destination", intention.destination ? rounded(*intention.destination) : Value()}});
}

}  // namespace

Value name_value(const WorldView& world, Entity entity) {
  return entity ? Value(logic::to_text(world, entity)) : Value();
}

Value rounded(float number) {
  return std::round(double{number} * 100) / 100 + 0.0;
}

Value rounded(Vec3 point) {
  return Value::array({rounded(point.x), rounded(point.y), rounded(point.z)});
}

std::string belief_in_words(const WorldView& world, const Facts& facts, const Belief& belief) {
  const Fact& fact = facts[belief.fact];
  const std::pair<std::string_view, std::string> parts[] = {
      {"{subject}", belief.subject ? logic::to_text(world, belief.subject) : "someone"},
      {"{object}", belief.object ? logic::to_text(world, belief.object) : "something"},
      {"{value}", logic::to_text(world, double{belief.value})}};
  const std::string plain =
      format_text("{}({{subject}}{})", fact.name.view(), belief.object ? ", {object}" : "");
  std::string_view rest = fact.says.empty() ? plain : fact.says.view();
  std::string words = belief.value == 0 && !rest.contains("{value}") ? "it is not so that " : "";
  while (!rest.empty()) {
    const auto* part =
        std::ranges::find_if(parts, [&](const auto& one) { return rest.starts_with(one.first); });
    words += part != std::end(parts) ? std::string_view(part->second) : rest.substr(0, 1);
    rest.remove_prefix(part != std::end(parts) ? part->first.size() : 1);
  }
  return words;
}

}  // namespace mind

Result<Value> inspect_mind(const WorldView& world, Entity entity) {
  using namespace mind;
  ORRERY_TRY_ASSIGN(const auto nature, nature_of(world, entity));
  const MindState& state = *world.get<MindState>(entity);
  Value needs = Value::object();
  for (const auto [need, level] : state.needs) {
    needs.set(nature->name_of(need).view(), rounded(level));
  }
  Value emotions = Value::object();
  for (std::size_t number = 0; number < std::min(state.feelings.emotions.size(), emotion_count);
       ++number) {
    if (const float level = state.feelings.emotions[number]; level >= 0.005F) {
      emotions.set(type_of<Emotion>().enumerators[number], rounded(level));
    }
  }
  return Value::object({{"intention", intention_of(world, state.intention)},
                        {"needs", needs},
                        {"mood", rounded(state.feelings.mood)},
                        {"atmosphere", rounded(state.feelings.atmosphere)},
                        {"emotions", emotions},
                        {"traits", nature->book.variables.values(world, entity)},
                        {"off", to_value(world.get<Mind>(entity)->off)},
                        {"bonds", bonds_of(world, state)},
                        {"beliefs", cognition_of(world, *nature->facts, state)}});
}

void draw_mind(const WorldView& world, Entity entity, Overlay& overlay) {
  const auto nature =
      world.has<Mind>(entity) ? mind::nature_of(world, entity).value_or(nullptr) : nullptr;
  if (nature == nullptr) {
    return;
  }
  constexpr Color cone{1, 0.8F, 0.2F, 1};
  const mind::Senses& senses = nature->file.senses;
  const Affine place = world_matrix(world, entity);
  const Vec3 up = senses.flat ? Vec3{0, 0, 1} : Vec3{0, 1, 0};
  const Vec3 feet = place.origin + up * 0.05F;
  const Vec3 gaze = normalize(senses.flat ? place.x : -place.z) * senses.sight;
  constexpr int sides = 24;
  Vec3 last = feet;
  for (int side = 0; side <= sides + 1; ++side) {
    const float angle = senses.angle * (static_cast<float>(side) / sides - 0.5F);
    const Vec3 next = side <= sides ? feet + Quat::from_axis_angle(up, angle) * gaze : feet;
    overlay.lines.push_back({std::exchange(last, next), next, cone});
  }
  const mind::MindState& state = *world.get<mind::MindState>(entity);
  const Vec3 eye = place.origin + Vec3{0, senses.flat ? 0 : senses.eye_height, 0};
  for (const mind::Belief& belief : state.beliefs) {
    if (belief.fact != nature->facts->at || !belief.placed) {
      continue;
    }
    // What it sees is joined to its eye. What it remembers is a mark, which shrinks as that fades.
    const float size = 0.1F + 0.4F * belief.certainty_at(static_cast<float>(game_seconds(world)));
    const Color color = belief.in_sight ? Color{0.2F, 0.9F, 0.3F, 1} : Color{0.9F, 0.3F, 0.9F, 1};
    if (belief.in_sight) {
      overlay.lines.push_back({eye, belief.place, color, true});
    }
    for (const Vec3 arm : {Vec3{size, 0, 0}, Vec3{0, size, 0}, Vec3{0, 0, size}}) {
      overlay.lines.push_back({belief.place - arm, belief.place + arm, color, true});
    }
  }
  if (state.intention.destination) {
    overlay.lines.push_back({feet, *state.intention.destination, {0.2F, 0.6F, 1, 1}, true});
  }
}

}  // namespace orrery
