// Following a mind's trace back from one entry, and putting what is found into words.

#include <orrery/sim/mind/components.hpp>
#include <orrery/sim/mind/detail/parts.hpp>
#include <orrery/sim/mind/module.hpp>
#include <orrery/world/ecs/identity.hpp>
#include <orrery/world/reflect/convert.hpp>

namespace orrery {
namespace mind {
namespace {

constexpr std::size_t longest_explanation = 40;

/// An entry of some mind's trace.
struct Link {
  Entity owner;
  const TraceStep* step = nullptr;
};

std::string place_in_words(const TraceStep& step) {
  return step.placed ? format_text(" at ({:.1f}, {:.1f}, {:.1f})", step.place.x + 0.0F,
                                   step.place.y + 0.0F, step.place.z + 0.0F)
                     : "";
}

std::string step_in_words(const WorldView& world, const Nature& nature, const TraceStep& step) {
  constexpr std::string_view setbacks[] = {"",
                                           "it has no plan for it",
                                           "it has no way there, or no NavAgent",
                                           "what it came for was not there",
                                           "it could not be done",
                                           "it took too long",
                                           "something else matters more",
                                           "its motive has gone",
                                           "things have changed"};
  const std::string that = belief_in_words(
      world, *nature.facts,
      {.subject = step.subject, .object = step.object, .fact = step.name, .value = step.value});
  const std::string name(nature.name_of(step.name).view());
  const std::string detail(nature.name_of(step.detail).view());
  const std::string subject = logic::to_text(world, step.subject);
  const std::string other = logic::to_text(world, step.other);
  const std::string about = step.subject ? " for " + subject : "";
  const std::string where = place_in_words(step);
  const bool whereabouts = step.name == nature.facts->at;
  switch (step.kind) {
    case StepKind::knew:
      return whereabouts ? format_text("knew of {}{}", subject, where) : "knew that " + that;
    case StepKind::saw:
      return whereabouts ? format_text("saw {}{}", subject, where) : "saw that " + that;
    case StepKind::witnessed:
      return format_text("saw that {},{}", that, where);
    case StepKind::heard:
      return format_text("heard that {},{}", that, where);
    case StepKind::told:
      return format_text("was told by {} that {}, and is {:.0f}% sure", other, that,
                         step.strength * 100);
    case StepKind::inferred:
      return format_text("concluded that {}, by '{}'", that, detail);
    case StepKind::assumed:
      return "took it that " + that;
    case StepKind::lost:
      return format_text("lost sight of {}{}", subject, where);
    case StepKind::forgot:
      return "forgot that " + that;
    case StepKind::said:
      return format_text("told {} that {}", other, that);
    case StepKind::doubted:
      return format_text("trusts {} less, for saying that {}", other, that);
    case StepKind::felt:
      return format_text("felt {} ({:.2f}) that {}, which {} its goal '{}'",
                         to_value(step.emotion).as_string(), math::abs(step.strength), that,
                         step.strength > 0 ? "helps" : "harms", detail);
    case StepKind::wanted:
      return format_text("was moved by '{}' ({:.2f}) to the goal '{}'{}", name, step.strength,
                         detail, about);
    case StepKind::inhibited:
      return format_text("held back from '{}'{}, because of '{}' ({:.2f})", name, about, detail,
                         step.strength);
    case StepKind::planned:
      return format_text("committed to '{}'{}, with a plan of {} step{}", name, about, step.value,
                         step.value != 1 ? "s" : "");
    case StepKind::began:
      return format_text("began '{}'{}{}", name, about, where);
    case StepKind::finished:
      return format_text("finished '{}'{}", name, about);
    case StepKind::achieved:
      return format_text("achieved '{}'{}", name, about);
    case StepKind::failed:
      return format_text("gave up '{}'{}: {}", name, about,
                         setbacks[std::to_underlying(step.setback)]);
  }
  return {};
}

Result<StepId> step_about(const WorldView& world, const MindState& state,
                          const MindQuestion& question) {
  const std::string who = entity_label(world, question.entity);
  if (question.fact.empty()) {
    const Bond* bond = state.bond(question.about);
    if (bond == nullptr || bond->step == 0) {
      return fail("nothing_to_explain", "nothing has changed how {} feels about {}", who,
                  entity_label(world, question.about))
          .hint("mind.inspect lists its bonds.");
    }
    return bond->step;
  }
  StepId latest = 0;
  for (const Belief& belief :
       question.about ? state.beliefs_about(question.about) : state.beliefs.view()) {
    latest = belief.fact == logic::word_of(question.fact.view()) ? std::max(latest, belief.step)
                                                                 : latest;
  }
  if (latest == 0) {
    return fail("nothing_to_explain", "{} has no such belief in '{}'", who, question.fact.view())
        .hint("mind.inspect lists its beliefs.");
  }
  return latest;
}

Result<StepId> step_asked_for(const WorldView& world, const Nature& nature, const MindState& state,
                              const MindQuestion& question) {
  if (question.step) {
    return *question.step;
  }
  if (!question.fact.empty() || question.about) {
    ORRERY_TRY(logic::check_name(registry_of(world), world.services().get<Assets>(), "fact",
                                 question.fact.view()));
    return step_about(world, state, question);
  }
  std::vector<SharedString> known;
  std::ranges::transform(nature.file.actions, std::back_inserter(known), &ActionEntry::name);
  std::ranges::transform(nature.file.goals, std::back_inserter(known), &GoalEntry::name);
  if (!question.action.empty() && !std::ranges::contains(known, question.action)) {
    return logic::unknown_name("action or goal", question.action.view(), known, "");
  }
  const Word name = logic::word_of(question.action.view());
  const auto found = std::ranges::find_last_if(state.trace, [&](const TraceStep& step) {
    return name == 0 ? step.kind == StepKind::began
                     : step.kind >= StepKind::inhibited && step.name == name;
  });
  if (found.empty()) {
    return fail(
               "nothing_to_explain", "{} has not lately {}", entity_label(world, question.entity),
               name == 0 ? "done anything" : format_text("considered '{}'", question.action.view()))
        .hint("Step the world first. mind.inspect shows what it believes and needs.");
  }
  return found.front().id;
}

/// Gives each entry after its causes. Hearsay leads on into the teller's trace.
std::vector<Link> chain_to(const WorldView& world, Link last, bool& whole) {
  std::vector<Link> chain{last};
  const auto add = [&](Entity owner, StepId id) {
    const auto* state = id != 0 ? world.get<MindState>(owner) : nullptr;
    const TraceStep* step = state != nullptr ? state->step(id) : nullptr;
    if (id != 0 && (step == nullptr || chain.size() == longest_explanation)) {
      whole = false;
    } else if (id != 0 && !std::ranges::contains(chain, step, &Link::step)) {
      chain.push_back({owner, step});
    }
  };
  // NOLINTNEXTLINE(modernize-loop-convert): the chain grows meanwhile.
  for (std::size_t next = 0; next < chain.size(); ++next) {
    const auto [owner, step] = chain[next];
    for (const StepId cause : step->causes()) {
      add(owner, cause);
    }
    add(step->other, step->other_cause);
  }
  std::ranges::sort(chain, {}, [](const Link& link) {
    return std::tuple(link.step->tick, link.owner, link.step->id);
  });
  return chain;
}

Value link_row(const WorldView& world, const Nature& nature, const Link& link,
               std::span<const Link> chain) {
  const TraceStep& step = *link.step;
  Value because = Value::array();
  for (std::size_t index = 0; index < chain.size(); ++index) {
    const auto [owner, earlier] = chain[index];
    if ((owner == link.owner && std::ranges::contains(step.causes(), earlier->id)) ||
        (owner == step.other && earlier->id == step.other_cause)) {
      because.push(index);
    }
  }
  Value row = Value::object({{"tick", step.tick},
                             {"mind", name_value(world, link.owner)},
                             {"step", step.id},
                             {"kind", to_value(step.kind)},
                             {"name", nature.name_of(step.name)}});
  for (const auto& [key, value] : std::initializer_list<Member>{
           {"subject", name_value(world, step.subject)},
           {"object", name_value(world, step.object)},
           {"other", name_value(world, step.other)},
           {"place", step.placed ? rounded(step.place) : Value()},
           {"strength", step.strength != 0 ? rounded(step.strength) : Value()},
           {"emotion", step.kind == StepKind::felt ? to_value(step.emotion) : Value()},
           {"setback", step.kind == StepKind::failed ? to_value(step.setback) : Value()},
           {"because", because},
           {"text", format_text("{} {}", logic::to_text(world, link.owner),
                                step_in_words(world, nature, step))}}) {
    if (!value.is_null()) {
      row.set(key.view(), value);
    }
  }
  return row;
}

}  // namespace
}  // namespace mind

Result<Value> explain_mind(const WorldView& world, const MindQuestion& question) {
  using namespace mind;
  ORRERY_TRY_ASSIGN(const auto nature, nature_of(world, question.entity));
  const MindState& state = *world.get<MindState>(question.entity);
  ORRERY_TRY_ASSIGN(const StepId id, step_asked_for(world, *nature, state, question));
  const TraceStep* last = state.step(id);
  if (last == nullptr) {
    return fail("nothing_to_explain", "the trace of {} has no entry {}",
                entity_label(world, question.entity), id)
        .hint("Old entries are dropped. Rewind to when it was new, and ask then.");
  }
  bool whole = true;
  const std::vector<Link> chain = chain_to(world, {question.entity, last}, whole);
  Value rows = Value::array();
  for (const Link& link : chain) {
    rows.push(link_row(world, *nature_of(world, link.owner).value_or(nature), link, chain));
  }
  return Value::object({{"chain", rows}, {"complete", whole}});
}

}  // namespace orrery
