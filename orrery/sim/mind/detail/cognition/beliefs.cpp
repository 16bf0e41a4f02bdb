// Taking beliefs in, drawing others from them, and letting them go.

#include <orrery/sim/mind/detail/thinker.hpp>

namespace orrery::mind {
namespace {

/// A belief that has grown this much surer is news again.
constexpr float telling_gain = 0.25F;
/// What a teller loses when the mind sees for itself that the tale was wrong.
constexpr float cost_of_a_lie = 0.3F;

bool is_first_hand(StepKind source) {
  return source != StepKind::told && source != StepKind::inferred;
}

void doubt_teller(Thinker& mind, const Belief& tale, StepId seen) {
  TraceStep step = step_for(StepKind::doubted, tale);
  step.first_cause = tale.step;
  step.second_cause = seen;
  const StepId noted = mind.note(step);
  Bond& bond = bond_with(mind, tale.teller);
  bond.trust = std::max(bond.trust - cost_of_a_lie, 0.0F);
  bond.step = noted;
}

}  // namespace

void believe(Thinker& mind, Belief belief, TraceStep origin) {
  const Fact& fact = mind.facts()[belief.fact];
  if (fact.momentary || belief.certainty < least_certainty) {
    return;
  }
  std::vector<Belief>& beliefs = mind.state->beliefs.edit();
  auto place = std::ranges::lower_bound(beliefs, belief.key(), {}, &Belief::key);
  const bool known = place != beliefs.end() && place->key() == belief.key();
  const Belief old = known ? *place : Belief{.certainty = 0};
  const float before = old.certainty_at(mind.now);
  if (!is_first_hand(belief.source) && (old.in_sight || belief.certainty < before)) {
    return;
  }
  // Each signal is a happening of its own.
  const bool is_news = !known || belief.value != old.value ||
                       belief.certainty > before + telling_gain ||
                       belief.source == StepKind::witnessed || belief.source == StepKind::heard ||
                       (belief.fact == mind.facts().at && !old.in_sight) ||
                       (belief.source == StepKind::told && length(belief.place - old.place) > 1);
  belief.time = mind.now;
  belief.lasting |= old.lasting;
  belief.half_life = belief.lasting ? 0 : fact.half_life * mind.nature->file.memory;
  belief.step = is_news ? mind.note(origin) : old.step;
  if (!is_news && !is_first_hand(belief.source)) {
    belief.source = old.source;
    belief.teller = old.teller;
  }
  *(known ? place : beliefs.emplace(place)) = belief;
  if (is_news) {
    mind.news.push_back(belief);
  }
  if (old.source == StepKind::told && old.teller && belief.source == StepKind::saw &&
      (belief.value != 0) != (old.value != 0) && mind.has(Faculty::affect)) {
    doubt_teller(mind, old, belief.step);
  }
}

void read_inbox(Thinker& mind) {
  for (Belief belief : std::exchange(mind.state->inbox, {})) {
    if (belief.teller && !mind.has(Faculty::hearsay)) {
      continue;
    }
    belief.certainty *= belief.teller ? trust_in(*mind.state, *mind.nature, belief.teller) : 1;
    TraceStep origin = step_for(belief.source, belief);
    origin.other_cause = belief.step;
    believe(mind, belief, origin);
  }
}

void infer_from(Thinker& mind, const Belief& premise) {
  for (const Inference& rule : mind.nature->inferences) {
    if (rule.from != premise.fact) {
      continue;
    }
    mind.consider(premise);
    if (!rule.condition.holds(mind.context)) {
      continue;
    }
    const Belief belief{.subject = rule.subject(mind.context).as_entity(),
                        .object = rule.object(mind.context).as_entity(),
                        .fact = rule.infer,
                        .value = rule.value.number(mind.context, 1),
                        .certainty = premise.certainty * rule.certainty,
                        .place = premise.place,
                        .source = StepKind::inferred,
                        .placed = premise.placed};
    // It may be about nobody in particular only if its premise was.
    if (belief.subject || !premise.subject) {
      TraceStep origin = step_for(belief.source, belief);
      origin.detail = rule.name;
      for (const StepId cause : mind.recall.grounds.causes()) {
        origin.add_cause(cause);
      }
      believe(mind, belief, origin);
    }
  }
}

void forget(Thinker& mind) {
  std::vector<Belief>& beliefs = mind.state->beliefs.edit();
  const bool remembers = mind.has(Faculty::memory);
  const auto let_go = [&](const Belief& belief) {
    // Only what had a part in its plan is worth an entry.
    if (belief.step == mind.state->intention.occasion.step) {
      TraceStep step = step_for(StepKind::forgot, belief);
      step.first_cause = belief.step;
      mind.state->intention.occasion.step = mind.note(step);
    }
    return true;
  };
  std::erase_if(beliefs, [&](const Belief& belief) {
    const bool stale =
        !belief.in_sight && !belief.lasting &&
        (remembers ? belief.certainty_at(mind.now) < least_certainty : belief.time < mind.now);
    return stale && let_go(belief);
  });
  while (beliefs.size() > mind.nature->file.capacity) {
    const auto weakest = std::ranges::min_element(beliefs, {}, [&](const Belief& belief) {
      return std::tuple(belief.lasting, belief.in_sight,
                        belief.certainty_at(mind.now) * (1 + mind.facts()[belief.fact].interest));
    });
    let_go(*weakest);
    beliefs.erase(weakest);
  }
}

}  // namespace orrery::mind
