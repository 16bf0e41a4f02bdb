// What formulas can ask of a mind: its own, from inside, and any, from outside.

#include <orrery/sim/mind/detail/parts.hpp>
#include <orrery/sim/mind/detail/thinker.hpp>
#include <orrery/world/ecs/game_time.hpp>
#include <orrery/world/reflect/convert.hpp>
#include <orrery/world/scene/transform.hpp>

namespace orrery::mind {
namespace {

using logic::Context;
using logic::Datum;
using Arguments = std::span<const Datum>;

/// A mind, as a function sees it. What that looks at is noted as grounds for what follows.
class Insight {
 public:
  Insight(const WorldView& world, Entity entity, Recall& recall)
      : world_(world), entity_(entity), recall_(recall), state_(*world.get<MindState>(entity)) {}

  Datum believes(Arguments of) const {
    const Belief* found = surest(of, true);
    return found != nullptr ? double{found->certainty_at(recall_.now)} : 0.0;
  }
  Datum value(Arguments of) const {
    const Belief* found = surest(of, false);
    return found != nullptr ? Datum(double{found->value}) : Datum();
  }
  Datum age(Arguments of) const {
    const Belief* found = surest(of, true);
    return found != nullptr ? Datum(found->in_sight ? 0.0 : double{recall_.now - found->time})
                            : Datum();
  }
  Datum object(Arguments of) const {
    const Belief* found = surest(of, true);
    return found != nullptr ? found->object : Entity();
  }

  Datum where(Arguments of) const {
    const Belief* found = whereabouts(of[0].entity);
    return found != nullptr          ? Datum(found->place)
           : of[0].entity == entity_ ? Datum(world_position(world_, entity_))
                                     : Datum();
  }
  Datum heading(Arguments of) const {
    const Belief* found = whereabouts(of[0].entity);
    return found != nullptr ? Datum(found->heading) : Datum();
  }
  Datum in_sight(Arguments of) const {
    const Belief* found = whereabouts(of[0].entity);
    return found != nullptr && found->in_sight;
  }

  Datum known(Arguments of) const {
    const Word fact = of[0].as_word();
    std::vector<Entity> subjects;
    for (const Belief& belief : state_.beliefs) {
      if (belief.fact == fact && belief.value != 0 && belief.subject && belief.subject != entity_ &&
          (subjects.empty() || subjects.back() != belief.subject)) {
        subjects.push_back(belief.subject);
      }
    }
    return Datum::list(subjects);
  }
  Datum closest(Arguments of) const {
    const Vec3 from = of[1].is_nothing() ? world_position(world_, entity_) : of[1].vector;
    const Belief* best = nullptr;
    for (const Datum all = known(of); const Value& subject : all.items()) {
      const Belief* at = state_.belief(recall_.nature->facts->at, subject.as_entity());
      if (at != nullptr && at->placed &&
          (best == nullptr || length(at->place - from) < length(best->place - from))) {
        best = at;
      }
    }
    recall_.grounds.add_cause(best != nullptr ? best->step : 0);
    return best != nullptr ? best->subject : Entity();
  }
  Datum has_news(Arguments of) const {
    const Belief* found =
        news_for(state_, *recall_.nature->facts, entity_, of[0].entity, recall_.now);
    recall_.grounds.add_cause(found != nullptr ? found->step : 0);
    return found != nullptr;
  }

  template <float Bond::* Part>
  Datum feeling(Arguments of) const {
    const Bond stranger{.trust = recall_.nature->file.temperament.trust};
    const Bond* found = state_.bond(of[0].as_entity());
    recall_.grounds.add_cause(found != nullptr ? found->step : 0);
    return double{(found != nullptr ? *found : stranger).*Part};
  }
  Datum atmosphere(Arguments of) const {
    return of[0].is_nothing() ? double{state_.feelings.atmosphere} : feeling<&Bond::atmosphere>(of);
  }
  Datum mood(Arguments /*of*/) const {
    recall_.grounds.add_cause(state_.feelings.step);
    return double{state_.feelings.mood};
  }
  Datum emotion(Arguments of) const {
    const auto number = static_cast<std::size_t>(
        from_value<Emotion>(of[0].to_value()).value_or(Emotion{emotion_count}));
    const float level =
        number < state_.feelings.emotions.size() ? state_.feelings.emotions[number] : 0;
    recall_.grounds.add_cause(level > 0 ? state_.feelings.step : 0);
    return double{level};
  }

  Datum need(Arguments of) const {
    const NeedLevel* found = std::ranges::find(state_.needs, of[0].as_word(), &NeedLevel::need);
    return found != state_.needs.end() ? Datum(double{found->level}) : Datum();
  }
  Datum goal(Arguments /*of*/) const { return Datum::text(state_.intention.goal); }
  Datum action(Arguments /*of*/) const {
    return Datum::text(state_.intention.plan.empty() ? SharedString() : state_.intention.plan[0]);
  }

 private:
  /// Of a fact, a subject and an object, of which the last two may be any.
  [[nodiscard]] const Belief* surest(Arguments of, bool only_if_so) const {
    const Word fact = of[0].as_word();
    const Entity object = of.size() > 2 ? of[2].as_entity() : Entity();
    const Belief* best = nullptr;
    for (const Belief& belief :
         of[1].is_nothing() ? state_.beliefs.view() : state_.beliefs_about(of[1].entity)) {
      if (belief.fact == fact && (!object || belief.object == object) &&
          (belief.value != 0 || !only_if_so) &&
          (best == nullptr || belief.certainty_at(recall_.now) > best->certainty_at(recall_.now))) {
        best = &belief;
      }
    }
    recall_.grounds.add_cause(best != nullptr ? best->step : 0);
    return best;
  }

  [[nodiscard]] const Belief* whereabouts(Entity other) const {
    const Belief* found = state_.belief(recall_.nature->facts->at, other);
    recall_.grounds.add_cause(found != nullptr ? found->step : 0);
    return found != nullptr && found->placed ? found : nullptr;
  }

  const WorldView& world_;
  Entity entity_;
  Recall& recall_;
  const MindState& state_;
};

using Question = Datum (Insight::*)(Arguments) const;

template <Question Ask>
Datum inside(Context& context, Arguments of) {
  // An action may have taken its own mind away.
  return context.world.has<MindState>(context.self)
             ? (Insight(context.world, context.self, *static_cast<Recall*>(context.mind)).*Ask)(of)
             : Datum();
}

Datum ask_outside(const WorldView& world, Arguments of, Question ask) {
  const auto nature =
      world.has<Mind>(of[0].entity) ? nature_of(world, of[0].entity).value_or(nullptr) : nullptr;
  Recall recall{nature.get(), static_cast<float>(game_seconds(world))};
  return nature != nullptr ? (Insight(world, of[0].entity, recall).*ask)(of.subspan(1)) : Datum();
}

template <Question Ask>
Datum outside(Context& context, Arguments of) {
  return ask_outside(context.world, of, Ask);
}

Result<std::vector<SharedString>> emotion_names(const Assets& /*assets*/) {
  return std::vector<SharedString>(std::from_range, type_of<Emotion>().enumerators);
}

Result<std::vector<SharedString>> fact_names(const Assets& assets) {
  return load_facts(assets).transform([](const auto& facts) { return facts->names(); });
}

}  // namespace

void add_mind_functions(Registry& registry) {
  constexpr logic::Reach world = logic::Reach::world;
  constexpr logic::Reach own_mind = logic::Reach::mind;
  constexpr Question trust = &Insight::feeling<&Bond::trust>;
  constexpr Question fear = &Insight::feeling<&Bond::fear>;
  constexpr Question attachment = &Insight::feeling<&Bond::attachment>;
  logic::add_functions(
      registry,
      {
          {"believes(@fact, entity?, entity?) -> number", own_mind,
           "How sure it is, from 0 to 1, of that subject and object, or of any.",
           inside<&Insight::believes>},
          {"value_of(@fact, entity?, entity?) -> number", own_mind, "The value of that belief.",
           inside<&Insight::value>},
          {"age_of(@fact, entity?, entity?) -> number", own_mind,
           "Seconds since that belief was last borne out.", inside<&Insight::age>},
          {"object_of(@fact, entity?) -> entity", own_mind, "The object of that belief.",
           inside<&Insight::object>},
          {"where(entity) -> vector", own_mind, "Where it believes that is.",
           inside<&Insight::where>},
          {"heading(entity) -> vector", own_mind, "How that was moving when it was last seen.",
           inside<&Insight::heading>},
          {"in_sight(entity) -> flag", own_mind, "Whether it sees that now.",
           inside<&Insight::in_sight>},
          {"known(@fact) -> entities", own_mind, "The others of whom it believes that.",
           inside<&Insight::known>},
          {"closest(@fact, vector?) -> entity", own_mind,
           "Of known(), the one that it believes nearest to that place, or to itself.",
           inside<&Insight::closest>},
          {"has_news(entity) -> flag", own_mind, "Whether it has anything to tell that one.",
           inside<&Insight::has_news>},
          {"trust(entity) -> number", own_mind, "From 0 to 1.", inside<trust>},
          {"fear(entity) -> number", own_mind, "From 0 to 1.", inside<fear>},
          {"attachment(entity) -> number", own_mind, "From -1 to 1.", inside<attachment>},
          {"significance(entity) -> number", own_mind, "Of a thing, from -1 to 1.",
           inside<&Insight::feeling<&Bond::significance>>},
          {"atmosphere(entity?) -> number", own_mind,
           "What it has come to feel of a Venue, or all that it feels of where it is; from -1 to "
           "1.",
           inside<&Insight::atmosphere>},
          {"mood() -> number", own_mind, "From -1 to 1.", inside<&Insight::mood>},
          {"emotion(@emotion) -> number", own_mind, "From 0 to 1.", inside<&Insight::emotion>},
          {"need(@need) -> number", own_mind, "From 0 to 1.", inside<&Insight::need>},
          {"goal() -> @goal", own_mind, "What it is set on, or empty text.",
           inside<&Insight::goal>},
          {"belief(entity, @fact, entity?, entity?) -> number", world,
           "What believes() gives in that entity's mind.", outside<&Insight::believes>},
          {"where_for(entity, entity) -> vector", world, "As where(), of that mind.",
           outside<&Insight::where>},
          {"trust_of(entity, entity) -> number", world, "As trust(), of that mind.",
           outside<trust>},
          {"fear_of(entity, entity) -> number", world, "As fear(), of that mind.", outside<fear>},
          {"attachment_of(entity, entity) -> number", world, "As attachment(), of that mind.",
           outside<attachment>},
          {"mood_of(entity) -> number", world, "As mood(), of that mind.", outside<&Insight::mood>},
          {"goal_of(entity) -> text", world, "As goal(), of that mind.", outside<&Insight::goal>},
          {"action_of(entity) -> text", world, "The action that its mind is at, or empty text.",
           outside<&Insight::action>},
      });
  auto& vocabularies = registry.shared<logic::Language>().vocabularies;
  vocabularies.push_back({"fact", "Declare it in config/game.facts.", fact_names});
  vocabularies.push_back({"emotion", "", emotion_names});
}

}  // namespace orrery::mind
