#include <orrery/sim/mind/detail/thinker.hpp>
#include <orrery/world/ecs/game_time.hpp>
#include <orrery/world/scene/transform.hpp>

namespace orrery::mind {

Thinker::Thinker(const World& subject, const Surroundings& surroundings)
    : world(subject),
      around(surroundings),
      now(static_cast<float>(game_seconds(subject))),
      context{.world = subject, .mind = &recall} {}

void Thinker::become(Entity entity, const Nature& kind, MindState& own) {
  context.self = self = entity;
  nature = &kind;
  state = &own;
  recall = {&kind, now};
  lacks = 0;
  for (const Faculty faculty : world.get<Mind>(entity)->off) {
    lacks |= 1U << std::to_underlying(faculty);
  }
  const double seconds = game_seconds(world);
  elapsed = static_cast<float>(seconds - own.thought.value_or(seconds));
  const Senses& senses = kind.file.senses;
  const Affine& place = world.get<WorldTransform>(entity)->matrix;
  position = place.origin;
  eye = position + Vec3{0, senses.flat ? 0 : senses.eye_height, 0};
  gaze = normalize(senses.flat ? place.x : -place.z);
  news.clear();
}

StepId Thinker::note_with_grounds(TraceStep entry) const {
  for (const StepId cause : recall.grounds.causes()) {
    entry.add_cause(cause);
  }
  return note(entry);
}

void Thinker::consider(const Belief& belief) {
  consider(Occasion{belief.subject, belief.object, belief.value, belief.certainty,
                    belief.placed ? std::optional(belief.place) : std::nullopt, belief.step});
  context.locals[5] = belief.teller;
}

void Thinker::consider(const Occasion& occasion) {
  set_locals(context, occasion);
  recall.grounds.first_cause = occasion.step;
  recall.grounds.second_cause = recall.grounds.third_cause = 0;
}

void set_locals(logic::Context& context, const Occasion& occasion, logic::Datum there) {
  std::vector<logic::Datum>& locals = context.locals;
  locals.resize(std::max<std::size_t>(locals.size(), 6));
  locals[0] = occasion.target;
  locals[1] = occasion.object;
  locals[2] = double{occasion.value};
  locals[3] = occasion.place;
  locals[4] = double{occasion.certainty};
  locals[5] = std::move(there);
}

TraceStep step_for(StepKind kind, const Belief& belief) {
  return {.name = belief.fact,
          .subject = belief.subject,
          .object = belief.object,
          .other = belief.teller,
          .value = belief.value,
          .strength = belief.certainty,
          .place = belief.place,
          .kind = kind,
          .placed = belief.placed};
}

}  // namespace orrery::mind
