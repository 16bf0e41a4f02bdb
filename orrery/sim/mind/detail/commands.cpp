#include <orrery/base/core/hash.hpp>
#include <orrery/sim/mind/components.hpp>
#include <orrery/sim/mind/detail/parts.hpp>
#include <orrery/sim/mind/detail/thinker.hpp>
#include <orrery/sim/mind/module.hpp>
#include <orrery/world/ecs/game_time.hpp>
#include <orrery/world/ecs/identity.hpp>
#include <orrery/world/ecs/query.hpp>
#include <orrery/world/reflect/convert.hpp>
#include <orrery/world/scene/transform.hpp>

namespace orrery {

void describe(Describer<MindQuestion>& type);

void describe(Describer<MindQuestion>& type) {
  type.name("mind.explain", "");
  type.field("entity", &MindQuestion::entity, "It has a Mind.").required();
  type.field("action", &MindQuestion::action,
             "Why it last began this action, or held back from this action or goal.");
  type.field("fact", &MindQuestion::fact, "Why it believes this.").names("fact");
  type.field("about", &MindQuestion::about,
             "That belief's subject. With no fact: why it feels as it does about this entity.");
  type.field("step", &MindQuestion::step, "The id of any entry of its trace.");
}

}  // namespace orrery

namespace orrery::mind {
namespace {

constexpr std::size_t tellings_remembered = 64;
constexpr std::size_t fullest_inbox = 256;

std::uint64_t telling_of(const Belief& belief, Entity hearer) {
  return hash_combine(
      hash_combine(belief.subject.bits(), belief.object.bits()),
      hash_combine(belief.fact + (belief.value != 0 ? 0ULL : 1ULL << 32), hearer.bits()));
}

void deliver(World& world, Entity hearer, const Belief& belief) {
  std::vector<Belief>& inbox = world.edit<MindState>(hearer)->inbox.edit();
  if (inbox.size() < fullest_inbox) {
    inbox.push_back(belief);
  }
}

struct Tell {
  Entity entity;
  Entity to;
  float within = 0;
  SharedString fact;
  Entity subject;
  Entity object;
  float value = 1;
};

void describe(Describer<Tell>& type) {
  type.name("mind.tell", "");
  type.field("entity", &Tell::entity, "Who tells. With a fact, it needs no Mind.").required();
  type.field("to", &Tell::to, "Who is told.");
  type.field("within", &Tell::within, "With no `to`: every mind this near is told.")
      .unit("m")
      .at_least(0);
  type.field("fact", &Tell::fact, "What is told, which may be a lie. By default, its best news.")
      .names("fact");
  type.field("subject", &Tell::subject, "Whom that is about.");
  type.field("object", &Tell::object, "What else.");
  type.field("value", &Tell::value, "0 is that it is not so.");
}

std::optional<Belief> tale_for(const World& world, const Facts& facts, const Tell& asked,
                               Entity hearer) {
  const auto* state = world.get<MindState>(asked.entity);
  const auto now = static_cast<float>(game_seconds(world));
  const Word fact = logic::word_of(asked.fact.view());
  const Belief* held = state == nullptr ? nullptr
                       : fact == 0      ? news_for(*state, facts, asked.entity, hearer, now)
                                        : state->belief(fact, asked.subject, asked.object);
  if (held != nullptr && (fact == 0 || (held->value != 0) == (asked.value != 0))) {
    Belief tale = *held;
    tale.certainty = held->certainty_at(now);
    tale.in_sight = tale.lasting = false;
    return tale;
  }
  return fact != 0 ? std::optional(Belief{.subject = asked.subject,
                                          .object = asked.object,
                                          .fact = fact,
                                          .value = asked.value})
                   : std::nullopt;
}

Result<Value> tell(World& world, const Tell& asked) {
  ORRERY_TRY(logic::check_names(world, type_of<Tell>(), &asked));
  ORRERY_TRY_ASSIGN(const auto facts, load_facts(world.services().get<Assets>()));
  std::vector<Entity> hearers =
      asked.to ? std::vector{asked.to} : Query<With<Mind>>(world).entities();
  std::erase_if(hearers, [&](Entity hearer) {
    return hearer == asked.entity || !world.has<Mind>(hearer) ||
           (!asked.to && length(world_position(world, hearer) -
                                world_position(world, asked.entity)) > asked.within);
  });
  std::ranges::sort(hearers);
  Value told = Value::array();
  for (const Entity hearer : hearers) {
    std::optional<Belief> tale = tale_for(world, *facts, asked, hearer);
    if (!tale) {
      continue;
    }
    if (auto* state = world.edit<MindState>(asked.entity)) {
      TraceStep said = step_for(StepKind::said, *tale);
      said.other = hearer;
      said.first_cause = tale->step;
      tale->step = state->add_step(said, world.tick());
      std::vector<std::uint64_t>& passed = state->passed_on.edit();
      passed.erase(passed.begin(), passed.begin() + (passed.size() < tellings_remembered ? 0 : 1));
      passed.push_back(telling_of(*tale, hearer));
    }
    tale->teller = asked.entity;
    tale->source = StepKind::told;
    deliver(world, hearer, *tale);
    const std::string words = belief_in_words(world, *facts, *tale);
    world.send(Told{asked.entity, hearer, (*facts)[tale->fact].name, tale->subject, words});
    told.push(Value::object({{"to", hearer}, {"text", words}}));
  }
  // A shout need reach nobody.
  if (asked.to && told.items().empty()) {
    return hearers.empty()
               ? logic::refuse("{} has no mind to tell", entity_label(world, asked.to))
               : logic::refuse("{} has no news for {}", entity_label(world, asked.entity),
                               entity_label(world, asked.to));
  }
  return Value::object({{"told", told}});
}

struct Believe {
  Entity entity;
  SharedString fact;
  Entity subject;
  Entity object;
  float value = 1;
  float certainty = 1;
  std::optional<Vec3> place;
};

void describe(Describer<Believe>& type) {
  type.name("mind.believe", "");
  type.field("entity", &Believe::entity, "It has a Mind.").required();
  type.field("fact", &Believe::fact, "What it is to believe.").names("fact").required();
  type.field("subject", &Believe::subject, "Whom that is about; by default, itself.");
  type.field("object", &Believe::object, "What else.");
  type.field("value", &Believe::value, "0 is that it is not so.");
  type.field("certainty", &Believe::certainty, "How sure it is.").range(least_certainty, 1);
  type.field("place", &Believe::place, "Where it is so.").unit("m").range(-world_edge, world_edge);
}

Result<Value> plant_belief(World& world, const Believe& asked) {
  ORRERY_TRY(logic::check_names(world, type_of<Believe>(), &asked));
  ORRERY_TRY_ASSIGN(const auto nature, nature_of(world, asked.entity));
  const Belief belief{.subject = asked.subject ? asked.subject : asked.entity,
                      .object = asked.object,
                      .fact = logic::word_of(asked.fact.view()),
                      .value = asked.value,
                      .certainty = asked.certainty,
                      .place = asked.place.value_or(Vec3()),
                      .source = StepKind::assumed,
                      .placed = asked.place.has_value()};
  deliver(world, asked.entity, belief);
  return Value::object({{"text", belief_in_words(world, *nature->facts, belief)}});
}

struct SendSignal {
  SharedString fact;
  Entity subject;
  Entity object;
  float value = 1;
  std::optional<Vec3> position;
  float loudness = 0;
  bool visible = true;
  bool recognisable = false;
};

void describe(Describer<SendSignal>& type) {
  type.name("mind.signal", "");
  type.field("fact", &SendSignal::fact, "What happened.").names("fact").required();
  type.field("subject", &SendSignal::subject, "Who did it.");
  type.field("object", &SendSignal::object, "To whom, or what.");
  type.field("value", &SendSignal::value, "How much.");
  type.field("position", &SendSignal::position, "Where; by default, at the subject.")
      .unit("m")
      .range(-world_edge, world_edge);
  type.field("loudness", &SendSignal::loudness, "How far it is heard.").unit("m").at_least(0);
  type.field("visible", &SendSignal::visible, "Whether it can be seen.");
  type.field("recognisable", &SendSignal::recognisable,
             "Whether those who only hear it know who did it.");
}

Result<Value> send_signal(World& world, const SendSignal& asked) {
  ORRERY_TRY(logic::check_names(world, type_of<SendSignal>(), &asked));
  if (!asked.position && !asked.subject) {
    return fail("missing_field", "a signal needs a place")
        .hint("Give it a 'subject' or a 'position'.");
  }
  const Signal signal{asked.fact,
                      asked.subject,
                      asked.object,
                      asked.value,
                      asked.position.value_or(world_position(world, asked.subject)),
                      asked.loudness,
                      asked.visible,
                      asked.recognisable};
  world.send(signal);
  return to_value(signal);
}

struct InspectMind {
  Entity entity;
};

void describe(Describer<InspectMind>& type) {
  type.name("mind.inspect", "");
  type.field("entity", &InspectMind::entity, "It has a Mind.").required();
}

}  // namespace

const Belief* news_for(const MindState& state, const Facts& facts, Entity teller, Entity hearer,
                       float now) {
  const Belief* best = nullptr;
  float most = 0;
  for (const Belief& belief : state.beliefs) {
    const Fact& fact = facts[belief.fact];
    const float worth =
        fact.news && belief.value != 0 ? belief.certainty_at(now) * (1 + fact.interest) : 0;
    if (worth > most && belief.teller != hearer && belief.subject != hearer &&
        belief.subject != teller &&
        !std::ranges::contains(state.passed_on, telling_of(belief, hearer))) {
      best = &belief;
      most = worth;
    }
  }
  return best;
}

void add_mind_commands(Registry& registry) {
  registry.add_command<InspectMind>(
      {"mind.inspect", Effect::reads, "Returns what a mind believes, feels, needs and intends.",
       R"({"entity": "Guard"})"},
      [](World& world, const InspectMind& asked) { return inspect_mind(world, asked.entity); });
  registry.add_command<MindQuestion>(
      {"mind.explain", Effect::reads,
       "Returns the chain from what a mind perceived to what it last did.",
       R"({"entity": "Guard"})"},
      [](World& world, const MindQuestion& asked) { return explain_mind(world, asked); });
  registry.add_command(
      {"mind.signal", Effect::inputs, "Makes something happen that minds nearby may see or hear.",
       R"({"fact": "noise", "position": [3, 0, 0], "loudness": 10})"},
      send_signal);
  registry.add_command(
      order_info("mind.tell",
                 "Passes a belief on. The hearer believes it as far as it trusts the teller.",
                 R"({"entity": "Crate", "to": "Guard", "fact": "noise"})"),
      tell);
  registry.add_command(
      order_info("mind.believe", "Puts a belief into a mind, as of its next thought.",
                 R"({"entity": "Guard", "fact": "at", "subject": "Crate", "place": [5, 0, 0]})"),
      plant_belief);
}

}  // namespace orrery::mind
