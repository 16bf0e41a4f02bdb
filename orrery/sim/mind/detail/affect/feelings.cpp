// Appraisal, after Ortony, Clore and Collins: an emotion follows from whether a thing helps a goal,
// whether it has happened yet, and who is responsible. Each leaves its mark on the mood, and on how
// the mind feels about the one responsible, the thing involved and the place.

#include <orrery/sim/mind/detail/thinker.hpp>

namespace orrery::mind {
namespace {

constexpr std::size_t most_bonds = 128;

/// Moves a level towards the end that `push` points to, by less the nearer it is.
void sway(float& level, float push, float lowest) {
  level += push * (push > 0 ? 1 - level : level - lowest);
  level = std::clamp(level, lowest, 1.0F);
}

Emotion emotion_of(bool good, bool prospect, Entity responsible, Entity self) {
  const int pair = prospect ? 1 : !responsible ? 0 : responsible != self ? 2 : 3;
  return static_cast<Emotion>(2 * pair + (good ? 0 : 1));
}

void feel(Thinker& mind, const Appraisal& rule, const Belief& belief, float intensity) {
  const Entity responsible = rule.by(mind.context).as_entity();
  const Entity thing = rule.thing(mind.context).as_entity();
  TraceStep entry = step_for(StepKind::felt, belief);
  entry.detail = mind.nature->goals[rule.goal].name;
  entry.other = responsible;
  entry.strength = intensity;
  entry.emotion = emotion_of(intensity > 0, rule.prospect, responsible, mind.self);
  // How it feels about someone is the sum of all such entries.
  if (const Bond* before = mind.state->bond(responsible)) {
    mind.recall.grounds.add_cause(before->step);
  }
  const StepId step = mind.note_with_grounds(entry);

  Feelings& feelings = mind.state->feelings;
  feelings.step = step;
  feelings.emotions.edit().resize(emotion_count);
  sway(feelings.emotions.edit()[std::to_underlying(entry.emotion)], math::abs(intensity), 0);
  sway(feelings.mood, intensity / 2, -1);
  const auto bond = [&](Entity other) -> Bond& {
    Bond& found = bond_with(mind, other);
    found.step = step;
    return found;
  };
  if (responsible && responsible != mind.self && rule.prospect) {
    sway(bond(responsible).fear, -intensity, 0);
  } else if (responsible && responsible != mind.self) {
    // Trust is lost more readily than it is won.
    sway(bond(responsible).trust, intensity > 0 ? intensity / 2 : intensity, 0);
    sway(bond(responsible).attachment, intensity / 3, -1);
  }
  if (thing && thing != mind.self) {
    sway(bond(thing).significance, intensity, -1);
  }
  if (const auto* area = belief.placed ? mind.around.area_at(belief.place) : nullptr) {
    sway(bond(area->entity).atmosphere, intensity / 2, -1);
  }
}

}  // namespace

float trust_in(const MindState& state, const Nature& nature, Entity other) {
  const Bond* bond = state.bond(other);
  return bond != nullptr ? bond->trust : nature.file.temperament.trust;
}

Bond& bond_with(Thinker& mind, Entity other) {
  std::vector<Bond>& bonds = mind.state->bonds.edit();
  const float usual = mind.nature->file.temperament.trust;
  if (bonds.size() >= most_bonds && mind.state->bond(other) == nullptr) {
    bonds.erase(std::ranges::min_element(bonds, {}, [&](const Bond& one) {
      return math::abs(one.trust - usual) + one.fear + math::abs(one.attachment) +
             math::abs(one.significance) + math::abs(one.atmosphere);
    }));
  }
  const auto place = std::ranges::lower_bound(bonds, other, {}, &Bond::entity);
  return place != bonds.end() && place->entity == other ? *place
                                                        : *bonds.insert(place, {other, usual});
}

void appraise(Thinker& mind, const Belief& belief) {
  for (const Appraisal& rule : mind.nature->appraisals) {
    if (rule.fact != belief.fact) {
      continue;
    }
    mind.consider(belief);
    if (!rule.condition.holds(mind.context)) {
      continue;
    }
    const float weight = mind.nature->goals[rule.goal].entry->importance * belief.certainty;
    const float intensity = std::clamp(rule.helps.number(mind.context), -1.0F, 1.0F) * weight;
    if (math::abs(intensity) >= 0.01F) {
      feel(mind, rule, belief, std::clamp(intensity, -1.0F, 1.0F));
    }
  }
}

void settle_feelings(Thinker& mind) {
  const Temperament& temperament = mind.nature->file.temperament;
  Feelings& feelings = mind.state->feelings;
  const auto* area = mind.has(Faculty::affect) ? mind.around.area_at(mind.position) : nullptr;
  const Bond* here = area != nullptr ? mind.state->bond(area->entity) : nullptr;
  feelings.atmosphere = std::clamp(
      (area != nullptr ? area->venue.atmosphere : 0) + (here != nullptr ? here->atmosphere : 0),
      -1.0F, 1.0F);
  const float resting = std::clamp(temperament.mood + feelings.atmosphere / 2, -1.0F, 1.0F);
  feelings.mood = lerp(resting, feelings.mood, faded(mind.elapsed, temperament.mood_half_life));
  const auto fade = [&](float& level, float half_life) {
    level = level > 0.001F ? level * faded(mind.elapsed, half_life) : 0;
  };
  if (std::ranges::any_of(feelings.emotions, [](float level) { return level > 0; })) {
    for (float& level : feelings.emotions.edit()) {
      fade(level, temperament.emotion_half_life);
    }
  }
  if (std::ranges::any_of(mind.state->bonds, [](const Bond& bond) { return bond.fear > 0; })) {
    for (Bond& bond : mind.state->bonds.edit()) {
      fade(bond.fear, temperament.fear_half_life);
    }
  }
}

}  // namespace orrery::mind
