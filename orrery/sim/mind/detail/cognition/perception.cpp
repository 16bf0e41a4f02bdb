// Sight and hearing: the only way from the world into a mind.

#include <orrery/sim/mind/detail/thinker.hpp>
#include <orrery/world/scene/transform.hpp>

namespace orrery::mind {
namespace {

using Thing = Surroundings::Thing;

/// What it is set on holds its attention this much more.
constexpr float focus = 8;
/// How far a thing must be from where it was, to be missed there.
constexpr float moved_away = 1.5F;

Vec3 way_to(const Thinker& mind, Vec3 point) {
  const Vec3 way = point - mind.eye;
  return {way.x, way.y, mind.nature->file.senses.flat ? 0 : way.z};
}

/// The angle is measured about the vertical, so that what is at its feet is in view.
bool is_in_view(const Thinker& mind, Vec3 point, float part_of_range) {
  const Senses& senses = mind.nature->file.senses;
  const Vec3 way = way_to(mind, point);
  const float range = senses.sight * part_of_range;
  if (dot(way, way) > range * range) {
    return false;
  }
  const Vec3 level{way.x, senses.flat ? way.y : 0, way.z};
  const float distance = length(level);
  return distance <= senses.near || dot(level, mind.gaze) >= mind.nature->least_cosine * distance;
}

bool is_clear(const Thinker& mind, Vec3 point, Entity viewed) {
  const Senses& senses = mind.nature->file.senses;
  return mind.around.lines.is_clear({mind.eye, point, mind.self, viewed, senses.flat}, senses.mask);
}

Vec3 middle_of(const Thinker& mind, Vec3 position, float height) {
  return position + Vec3{0, mind.nature->file.senses.flat ? 0 : height, 0};
}

/// Leaves in `sightings` what it attends to, by entity.
void choose_sightings(Thinker& mind) {
  const Senses& senses = mind.nature->file.senses;
  std::vector<Thinker::Sighting>& found = mind.sightings;
  const Intention& intention = mind.state->intention;
  mind.around.near(mind.eye, senses.sight, [&](std::span<const Thing> things) {
    for (const Thing& thing : things) {
      const Vec3 point = middle_of(mind, thing.position, thing.height);
      if (is_in_view(mind, point, thing.visibility) && thing.entity != mind.self &&
          thing.draw > 0) {
        const bool sought =
            thing.entity == intention.occasion.target || thing.entity == intention.toward;
        found.push_back(
            {thing.draw * (sought ? focus : 1) / (1 + length(way_to(mind, point))), &thing});
      }
    }
  });
  const auto by_entity = [](const Thinker::Sighting& one) { return one.thing->entity; };
  if (found.size() > senses.attention) {
    std::ranges::sort(found, {}, [&](const Thinker::Sighting& one) {
      return std::pair(-one.priority, by_entity(one));
    });
  }
  std::size_t seen = 0;
  for (std::size_t next = 0; next < found.size() && seen < senses.attention; ++next) {
    const Thing& thing = *found[next].thing;
    if (is_clear(mind, middle_of(mind, thing.position, thing.height), thing.entity)) {
      found[seen++] = found[next];
    }
  }
  found.resize(seen);
  std::ranges::sort(found, {}, by_entity);
}

/// Whether it looks as it did in the last thought, apart from its place, which this then takes in.
bool follow(Thinker& mind, const Thing& thing, std::span<Belief> beliefs) {
  const auto shown = mind.around.shown_by(thing);
  std::size_t unchanged = 0;
  for (const Belief& belief : beliefs) {
    if (belief.in_sight && belief.fact != mind.facts().at) {
      const auto now = std::ranges::find(shown, belief.fact, &Surroundings::Shown::fact);
      if (now == shown.end() || now->value != belief.value) {
        return false;
      }
    }
    unchanged += belief.in_sight ? 1 : 0;
  }
  if (unchanged != shown.size() + 1) {
    return false;
  }
  for (Belief& belief : beliefs) {
    if (belief.in_sight) {
      belief.heading =
          mind.elapsed > 0 ? (thing.position - belief.place) / mind.elapsed : belief.heading;
      belief.place = thing.position;
      belief.time = mind.now;
    }
  }
  return true;
}

void take_in(Thinker& mind, const Thing& thing, StepKind source) {
  const auto take = [&](Word fact, float value, bool in_sight) {
    const Belief belief{.subject = thing.entity,
                        .fact = fact,
                        .value = value,
                        .place = thing.position,
                        .source = source,
                        .placed = true,
                        .in_sight = in_sight,
                        .lasting = source == StepKind::knew};
    believe(mind, belief, step_for(source, belief));
  };
  const auto shown = mind.around.shown_by(thing);
  std::vector<Belief>& beliefs = mind.state->beliefs.edit();
  std::erase_if(beliefs, [&](const Belief& one) {
    return one.subject == thing.entity && one.fact == mind.facts().missing;
  });
  take(mind.facts().at, 1, source == StepKind::saw);
  // What it once showed and shows no longer is not so.
  for (const Belief& old : std::vector(std::from_range, mind.state->beliefs_about(thing.entity))) {
    if (old.source == StepKind::saw && old.fact != mind.facts().at &&
        (old.value != 0 || old.in_sight) &&
        !std::ranges::contains(shown, old.fact, &Surroundings::Shown::fact)) {
      take(old.fact, 0, false);
    }
  }
  for (const auto [fact, value] : shown) {
    take(fact, value, source == StepKind::saw);
  }
}

/// For a belief about where something is that it does not see.
bool finds_missing(const Thinker& mind, const Belief& belief) {
  const auto* look = mind.world.get<Noticeable>(belief.subject);
  const Vec3 point = middle_of(mind, belief.place, look != nullptr ? look->height : 1);
  if (!is_in_view(mind, point, 0.5F) ||
      mind.state->belief(mind.facts().missing, belief.subject) != nullptr) {
    return false;
  }
  const bool gone = look == nullptr ||
                    length(world_position(mind.world, belief.subject) - belief.place) > moved_away;
  return gone && is_clear(mind, point, belief.subject);
}

}  // namespace

void awaken(Thinker& mind) {
  const Mind& given = *mind.world.get<Mind>(mind.self);
  std::vector<const Thing*> known;
  for (const SharedString& name : mind.nature->file.knows) {
    const Word fact = logic::word_of(name.view());
    for (const Thing& thing : mind.around.things()) {
      const auto is_it = [&](const Surroundings::Shown& one) {
        return one.fact == fact && one.value != 0;
      };
      if (thing.entity != mind.self && std::ranges::any_of(mind.around.shown_by(thing), is_it)) {
        known.push_back(&thing);
      }
    }
  }
  std::ranges::sort(known, {}, &Thing::entity);
  for (const Thing* thing : known) {
    take_in(mind, *thing, StepKind::knew);
  }
  for (const auto& [fact, subject, object, value, certainty] : given.beliefs) {
    Belief belief{.subject = subject ? subject : mind.self,
                  .object = object,
                  .fact = logic::word_of(fact.view()),
                  .value = value,
                  .certainty = certainty,
                  .lasting = true};
    belief.placed = belief.fact == mind.facts().at;
    belief.place = belief.placed ? world_position(mind.world, belief.subject) : Vec3();
    believe(mind, belief, step_for(StepKind::knew, belief));
  }
  for (const GivenBond& one : given.bonds) {
    Bond& bond = bond_with(mind, one.entity);
    bond = {one.entity,       one.trust.value_or(bond.trust),
            one.fear,         one.attachment,
            one.significance, one.atmosphere};
  }
}

void look(Thinker& mind) {
  mind.sightings.clear();
  if (mind.has(Faculty::sight)) {
    choose_sightings(mind);
  }
  // Both lists are by entity, so one pass finds what is as it was, and what has gone from sight.
  std::vector<Belief>& beliefs = mind.state->beliefs.edit();
  std::vector<Belief> missed;
  auto next = mind.sightings.begin();
  for (auto first = beliefs.begin(); first != beliefs.end();) {
    const Entity subject = first->subject;
    const auto last = std::find_if(first, beliefs.end(),
                                   [&](const Belief& one) { return one.subject != subject; });
    const std::span about(std::exchange(first, last), last);
    while (next != mind.sightings.end() && next->thing->entity < subject) {
      ++next;
    }
    if (next != mind.sightings.end() && next->thing->entity == subject) {
      next->priority = follow(mind, *next->thing, about) ? -1 : 0;
      continue;
    }
    for (Belief& belief : about) {
      if (belief.fact == mind.facts().at && belief.in_sight) {
        TraceStep lost = step_for(StepKind::lost, belief);
        lost.first_cause = belief.step;
        belief.step = mind.note(lost);
      }
      belief.in_sight = false;
      if (belief.fact == mind.facts().at && belief.placed && mind.has(Faculty::sight) &&
          finds_missing(mind, belief)) {
        missed.push_back(belief);
      }
    }
  }
  for (const auto [priority, thing] : mind.sightings) {
    if (priority >= 0) {
      take_in(mind, *thing, StepKind::saw);
    }
  }
  for (const Belief& was : missed) {
    const Belief belief{.subject = was.subject,
                        .fact = mind.facts().missing,
                        .place = was.place,
                        .source = StepKind::witnessed,
                        .placed = true};
    TraceStep origin = step_for(belief.source, belief);
    origin.first_cause = was.step;
    believe(mind, belief, origin);
  }
}

void listen(Thinker& mind) {
  const Senses& senses = mind.nature->file.senses;
  for (const Signal& signal : mind.around.signals) {
    Belief belief{.subject = signal.subject,
                  .object = signal.object,
                  .fact = logic::word_of(signal.fact.view()),
                  .value = signal.value,
                  .place = signal.position,
                  .source = StepKind::witnessed,
                  .placed = true};
    const auto* look = mind.world.get<Noticeable>(signal.subject);
    const Vec3 point = middle_of(mind, signal.position, look != nullptr ? look->height : 1);
    const float distance = length(way_to(mind, point));
    const float earshot = mind.has(Faculty::hearing) ? signal.loudness * senses.hearing : 0;
    const bool in_view = signal.visible && mind.has(Faculty::sight) &&
                         is_in_view(mind, point, look != nullptr ? look->visibility : 1);
    if (signal.subject != mind.self) {
      const bool clear = (in_view || distance < earshot) && is_clear(mind, point, signal.subject);
      if (!in_view || !clear) {
        const float reach = earshot * (clear ? 1 : senses.muffling);
        if (!(distance < reach)) {
          continue;
        }
        belief.source = StepKind::heard;
        belief.certainty = 1 - 0.5F * distance / reach;
        belief.subject = signal.recognisable ? signal.subject : Entity();
      }
    }
    believe(mind, belief,
            step_for(signal.subject == mind.self ? StepKind::knew : belief.source, belief));
  }
}

bool is_at_hand(const Thinker& mind, Entity entity, float reach) {
  return mind.world.alive(entity) &&
         length(world_position(mind.world, entity) - mind.position) <= reach;
}

}  // namespace orrery::mind
