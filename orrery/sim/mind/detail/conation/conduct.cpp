// Carrying out a plan, one action at a time: go to where it believes the place is, take the time,
// and do it.

#include <orrery/sim/mind/detail/thinker.hpp>
#include <orrery/sim/nav/agent.hpp>

namespace orrery::mind {
namespace {

using Kind = Outcome::Kind;

/// How far the place must move for it to be worth a new way.
constexpr float worth_a_new_way = 0.4F;
/// How far beyond `within` it can still reach what it came for.
constexpr float arms_length = 1.2F;

const Goal* goal_of(const Thinker& mind) {
  const auto found = std::ranges::find_if(mind.nature->goals, [&](const Goal& goal) {
    return goal.entry->name == mind.state->intention.goal;
  });
  return found != mind.nature->goals.end() ? &*found : nullptr;
}

const Deed* deed_of(const Thinker& mind) {
  const auto& plan = mind.state->intention.plan;
  return plan.empty() ? nullptr : mind.nature->deed(plan[0]);
}

void leave(Thinker& mind, Kind kind, const Deed* deed) {
  mind.outcomes.push_back({kind, deed, mind.state->intention});
}

Setback begin(Thinker& mind, const Deed& deed) {
  Intention& intention = mind.state->intention;
  mind.consider(intention.occasion);
  // What is momentary was seen to by the steps before.
  const std::uint64_t state =
      believed_state(mind, intention.occasion.target) | (deed.needs.so & mind.nature->momentary);
  if (!deed.needs.hold_in(state) || !deed.condition.holds(mind.context)) {
    return Setback::overtaken;
  }
  mind.recall.grounds = {.first_cause = intention.step};
  const logic::Datum at = deed.at(mind.context);
  intention.toward = at.as_entity();
  intention.destination = believed_place(mind, at);
  if (deed.at && !intention.destination) {
    return Setback::overtaken;
  }
  intention.step = mind.note_with_grounds({.name = deed.name,
                                           .subject = intention.toward,
                                           .place = intention.destination.value_or(Vec3()),
                                           .kind = StepKind::began,
                                           .placed = intention.destination.has_value()});
  intention.phase = Phase::going;
  leave(mind, Kind::began, &deed);
  if (intention.destination) {
    leave(mind, Kind::go, &deed);
  }
  return Setback::none;
}

Setback go(Thinker& mind, const Deed& deed, bool just_begun) {
  Intention& intention = mind.state->intention;
  if (intention.destination) {
    const std::optional<Vec3> place =
        intention.toward ? believed_place(mind, intention.toward) : intention.destination;
    if (!place) {
      return Setback::faded;
    }
    const bool moved = length(*place - *intention.destination) > worth_a_new_way;
    // An order that it has only just given has no status yet.
    const NavStatus status =
        moved || just_begun ? NavStatus::moving : nav_status(mind.world, mind.self);
    if (length(*place - mind.position) > deed.entry->within && status != NavStatus::arrived) {
      if (status == NavStatus::unreachable || !mind.world.has<NavAgent>(mind.self)) {
        return Setback::no_way;
      }
      if (moved || status == NavStatus::idle) {
        intention.destination = place;
        leave(mind, Kind::go, &deed);
      }
      return Setback::none;
    }
    leave(mind, Kind::stop, &deed);
  }
  set_locals(
      mind.context, intention.occasion,
      intention.toward ? logic::Datum(intention.toward) : logic::Datum(intention.destination));
  intention.until = mind.now + deed.seconds.number(mind.context);
  intention.turn = deed.entry->turn;
  intention.phase = Phase::doing;
  return Setback::none;
}

/// It believes what the action was meant to bring about, whether or not that is so.
void assume_results(Thinker& mind, const Deed& deed, StepId finished) {
  const Occasion occasion = mind.state->intention.occasion;
  for (std::size_t bit = 0; bit < mind.nature->plan_facts.size(); ++bit) {
    const bool so = (deed.gives.so >> bit & 1) != 0;
    if (!so && (deed.gives.not_so >> bit & 1) == 0) {
      continue;
    }
    const Word fact = mind.nature->plan_facts[bit];
    const Entity subject = mind.facts()[fact].own ? mind.self : occasion.target;
    std::vector<Entity> objects(so ? 1 : 0);
    for (const Belief& held : so ? std::span<const Belief>() : mind.state->beliefs_about(subject)) {
      objects.resize(objects.size() + (held.fact == fact ? 1 : 0), held.object);
    }
    for (const Entity object : objects) {
      const Belief belief{.subject = subject,
                          .object = object,
                          .fact = fact,
                          .value = so ? 1.0F : 0.0F,
                          .place = mind.position,
                          .source = StepKind::assumed,
                          .placed = true};
      TraceStep origin = step_for(belief.source, belief);
      origin.first_cause = finished;
      believe(mind, belief, origin);
    }
  }
}

void conclude(Thinker& mind, const Deed& deed) {
  Intention& intention = mind.state->intention;
  intention.step = mind.note({.name = deed.name,
                              .subject = intention.toward,
                              .first_cause = intention.step,
                              .kind = StepKind::finished});
  assume_results(mind, deed, intention.step);
  for (const auto& [need, by] : deed.entry->relieves) {
    for (NeedLevel& own : mind.state->needs.edit()) {
      own.level =
          std::clamp(own.level - (own.need == logic::word_of(need.view()) ? by : 0), 0.0F, 1.0F);
    }
  }
  leave(mind, Kind::finished, &deed);
  intention.plan.edit().erase(intention.plan.edit().begin());
  intention.phase = Phase::choosing;
  intention.toward = {};
  intention.destination.reset();
  if (intention.plan.empty()) {
    end_intention(mind, Setback::none);
  }
}

Setback advance(Thinker& mind, const Deed& deed) {
  Intention& intention = mind.state->intention;
  const bool beginning = intention.phase == Phase::choosing;
  Setback setback = beginning ? begin(mind, deed) : Setback::none;
  if (setback == Setback::none && intention.phase == Phase::going) {
    setback = go(mind, deed, beginning);
  }
  if (setback != Setback::none || intention.phase != Phase::doing) {
    return setback;
  }
  if (intention.toward && !is_at_hand(mind, intention.toward, deed.entry->within + arms_length)) {
    const Belief* seen = mind.state->belief(mind.facts().at, intention.toward);
    if (seen == nullptr || !seen->in_sight) {
      return Setback::not_there;
    }
    // It has walked on, so it is followed.
    intention.phase = Phase::going;
    intention.destination = seen->place;
    leave(mind, Kind::go, &deed);
  } else if (mind.now >= intention.until) {
    intention.phase = Phase::finished;
    leave(mind, Kind::finish, &deed);
  }
  return Setback::none;
}

}  // namespace

std::optional<Vec3> believed_place(Thinker& mind, const logic::Datum& at) {
  if (at.sort == logic::Sort::vector || at.as_entity() == mind.self) {
    return at.sort == logic::Sort::vector ? at.vector : mind.position;
  }
  const Belief* belief = at.as_entity() ? mind.state->belief(mind.facts().at, at.entity) : nullptr;
  if (belief == nullptr || !belief->placed) {
    return std::nullopt;
  }
  mind.recall.grounds.add_cause(belief->step);
  return belief->place;
}

void end_intention(Thinker& mind, Setback setback, StepId cause) {
  Intention& intention = mind.state->intention;
  const Word name = logic::word_of(intention.goal.view());
  const StepId step =
      mind.note({.name = name,
                 .subject = intention.occasion.target,
                 .first_cause = intention.step,
                 .second_cause = cause,
                 .kind = setback == Setback::none ? StepKind::achieved : StepKind::failed,
                 .setback = setback});
  if (const Deed* deed = intention.phase != Phase::choosing ? deed_of(mind) : nullptr) {
    leave(mind, Kind::failed, deed);
  }
  if (intention.phase == Phase::going && intention.destination) {
    leave(mind, Kind::stop, nullptr);
  }
  // What has only made way for something else may come straight back.
  if (const Goal* goal = goal_of(mind); goal != nullptr && setback <= Setback::impatient) {
    const float rest = setback == Setback::none ? goal->entry->rest : goal->entry->retry;
    mind.state->respites.edit().push_back({name, intention.occasion.target, mind.now + rest});
  }
  intention = {.step = step};
  leave(mind, Kind::chosen, nullptr);
}

void carry_on(Thinker& mind) {
  const Intention& intention = mind.state->intention;
  if (intention.goal.empty()) {
    return;
  }
  const Goal* goal = goal_of(mind);
  const Deed* deed = deed_of(mind);
  if (goal == nullptr || deed == nullptr) {
    end_intention(mind, Setback::overtaken);
  } else if (intention.phase == Phase::finished) {
    conclude(mind, *deed);
  } else if (intention.phase == Phase::refused) {
    end_intention(mind, Setback::refused);
  } else if (mind.now - intention.since > goal->entry->patience) {
    end_intention(mind, Setback::impatient);
  } else if (const Setback setback = advance(mind, *deed); setback != Setback::none) {
    const Entity sought = intention.toward;
    end_intention(mind, setback);
    if (setback == Setback::not_there) {
      const Belief belief{.subject = sought,
                          .fact = mind.facts().missing,
                          .place = mind.position,
                          .source = StepKind::witnessed,
                          .placed = true};
      TraceStep origin = step_for(belief.source, belief);
      origin.first_cause = intention.step;
      believe(mind, belief, origin);
    }
  }
}

}  // namespace orrery::mind
