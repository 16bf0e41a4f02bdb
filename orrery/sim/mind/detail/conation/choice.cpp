// From needs and beliefs to motives, and from the strongest of those to a plan.

#include <orrery/sim/mind/detail/thinker.hpp>

namespace orrery::mind {
namespace {

using Urge = Thinker::Urge;

constexpr std::size_t longest_plan = 8;
constexpr float metres_for_one_cost = 10;

/// The strongest, and how strong it is.
std::pair<const Inhibition*, float> inhibition_among(Thinker& mind,
                                                     std::span<const Inhibition> all) {
  std::pair<const Inhibition*, float> strongest{nullptr, 0.0F};
  for (const Inhibition& one :
       mind.has(Faculty::inhibition) ? all : std::span<const Inhibition>()) {
    if (const float strength = one.strength.number(mind.context); strength > strongest.second) {
      strongest = {&one, strength};
    }
  }
  return strongest;
}

bool is_present(const Thinker& mind, const Urge& urge) {
  const Intention& intention = mind.state->intention;
  return intention.occasion.target == urge.occasion.target &&
         intention.occasion.object == urge.occasion.object &&
         intention.motive == urge.motive->entry->name;
}

void weigh(Thinker& mind, const Motive& motive, const Occasion& occasion) {
  const auto rests = [&](const Respite& one) {
    return one.goal == motive.goal->name && one.target == occasion.target;
  };
  if (std::ranges::any_of(mind.state->respites, rests)) {
    return;
  }
  mind.consider(occasion);
  const float strength =
      motive.condition.holds(mind.context) ? motive.strength.number(mind.context) : 0;
  if (strength > 0) {
    const auto [inhibition, against] = inhibition_among(mind, motive.goal->inhibitions);
    Urge& urge = mind.urges.emplace_back(&motive, occasion, strength, strength - against,
                                         inhibition, mind.recall.grounds);
    urge.urge += urge.urge > 0 && mind.has(Faculty::commitment) && is_present(mind, urge)
                     ? motive.goal->entry->commitment
                     : 0;
  }
}

void gather_urges(Thinker& mind) {
  mind.urges.clear();
  for (const Motive& motive : mind.nature->motives) {
    if (motive.about == 0) {
      weigh(mind, motive, {});
      continue;
    }
    for (const Belief& belief : mind.state->beliefs) {
      if (belief.fact == motive.about && belief.value != 0 && belief.subject != mind.self) {
        weigh(mind, motive,
              {belief.subject, belief.object, belief.value, belief.certainty_at(mind.now),
               belief.placed ? std::optional(belief.place) : std::nullopt, belief.step});
      }
    }
  }
}

StepId note_motive(const Thinker& mind, const Urge& urge) {
  TraceStep entry = urge.grounds;
  entry.kind = StepKind::wanted;
  entry.name = urge.motive->name;
  entry.detail = urge.motive->goal->name;
  entry.subject = urge.occasion.target;
  entry.strength = urge.strength;
  return mind.note(entry);
}

void leave_alone(const Thinker& mind, const Urge& urge) {
  const Goal& goal = *urge.motive->goal;
  mind.state->respites.edit().push_back(
      {goal.name, urge.occasion.target, mind.now + goal.entry->retry});
}

/// The actions that it could use now. Those that it holds back from go into `barred`.
std::vector<Option> options_for(Thinker& mind, const Urge& urge, std::vector<TraceStep>& barred) {
  std::vector<Option> options;
  for (const Deed* deed : urge.motive->goal->deeds) {
    mind.consider(urge.occasion);
    if (!deed->condition.holds(mind.context)) {
      continue;
    }
    const std::optional<Vec3> place =
        deed->at ? believed_place(mind, deed->at(mind.context)) : mind.position;
    if (!place) {
      continue;
    }
    mind.consider(urge.occasion);
    if (const auto [inhibition, against] = inhibition_among(mind, deed->inhibitions);
        against >= urge.strength) {
      TraceStep& entry = barred.emplace_back(mind.recall.grounds);
      entry.kind = StepKind::inhibited;
      entry.name = deed->name;
      entry.detail = inhibition->name;
      entry.strength = against;
    } else {
      options.push_back({deed, std::max(deed->cost.number(mind.context, 1), 0.0F) +
                                   length(*place - mind.position) / metres_for_one_cost});
    }
  }
  return options;
}

bool take_up(Thinker& mind, const Urge& urge) {
  const Goal& goal = *urge.motive->goal;
  const std::uint64_t state = believed_state(mind, urge.occasion.target);
  if (goal.wants.hold_in(state)) {
    return false;
  }
  std::vector<TraceStep> barred;
  const std::vector<const Deed*> plan =
      find_plan(state, goal.wants, options_for(mind, urge, barred),
                mind.has(Faculty::planning) ? longest_plan : 1);
  TraceStep entry{.name = goal.name,
                  .subject = urge.occasion.target,
                  .value = static_cast<float>(plan.size()),
                  .first_cause = note_motive(mind, urge),
                  .kind = StepKind::planned};
  for (const TraceStep& held_back : barred) {
    entry.add_cause(mind.note(held_back));
  }
  if (plan.empty()) {
    entry.kind = StepKind::failed;
    entry.setback = Setback::no_plan;
    mind.note(entry);
    leave_alone(mind, urge);
    return false;
  }
  if (!mind.state->intention.goal.empty()) {
    end_intention(mind, Setback::outweighed, entry.first_cause);
  }
  Intention& intention = mind.state->intention;
  intention = {goal.entry->name, urge.motive->entry->name, urge.occasion, urge.strength, mind.now};
  for (const Deed* deed : plan) {
    intention.plan.edit().push_back(deed->entry->name);
  }
  intention.step = intention.planned = mind.note(entry);
  mind.outcomes.push_back({Outcome::Kind::chosen, nullptr, intention});
  return true;
}

/// Whether the belief behind its goal has been replaced by one about another place, as with a
/// second noise.
bool has_moved(const Occasion& was, const Occasion& now) {
  return was.step != now.step && was.place && now.place && length(*was.place - *now.place) > 1;
}

}  // namespace

void grow_needs(Thinker& mind) {
  const std::vector<Need>& needs = mind.nature->needs;
  if (!std::ranges::equal(needs, mind.state->needs, {}, &Need::name, &NeedLevel::need)) {
    std::vector<NeedLevel> levels;
    for (const Need& need : needs) {
      const NeedLevel* old = std::ranges::find(mind.state->needs, need.name, &NeedLevel::need);
      levels.push_back({need.name, old != mind.state->needs.end()
                                       ? old->level
                                       : need.start.number(mind.context)});
    }
    mind.state->needs = std::move(levels);
  }
  for (std::size_t index = 0; index < needs.size(); ++index) {
    const float rise = needs[index].rate.number(mind.context) * mind.elapsed;
    float& level = mind.state->needs.edit()[index].level;
    level = std::clamp(level + rise, 0.0F, 1.0F);
  }
}

void deliberate(Thinker& mind) {
  const auto is_over = [&](const Respite& one) { return one.until <= mind.now; };
  if (std::ranges::any_of(mind.state->respites, is_over)) {
    std::erase_if(mind.state->respites.edit(), is_over);
  }
  gather_urges(mind);
  for (const Urge& urge : mind.urges) {
    if (urge.urge <= 0) {
      mind.note({.name = urge.motive->goal->name,
                 .detail = urge.inhibition->name,
                 .subject = urge.occasion.target,
                 .strength = urge.strength - urge.urge,
                 .first_cause = note_motive(mind, urge),
                 .kind = StepKind::inhibited});
      leave_alone(mind, urge);
    }
  }
  Intention& intention = mind.state->intention;
  while (!mind.urges.empty()) {
    // Of equals, the first in the file.
    const auto strongest = std::ranges::max_element(mind.urges, {}, &Urge::urge);
    if (strongest->urge <= 0) {
      break;
    }
    if (is_present(mind, *strongest)) {
      if (!has_moved(intention.occasion, strongest->occasion)) {
        intention.occasion = strongest->occasion;
        intention.strength = strongest->strength;
        return;
      }
      end_intention(mind, Setback::overtaken, strongest->occasion.step);
    }
    if (take_up(mind, *strongest)) {
      return;
    }
    strongest->urge = 0;
  }
  if (!intention.goal.empty()) {
    end_intention(mind, Setback::faded, intention.occasion.step);
  }
}

}  // namespace orrery::mind
