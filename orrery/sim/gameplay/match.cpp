#include <orrery/sim/gameplay/detail/parts.hpp>
#include <orrery/sim/gameplay/match.hpp>
#include <orrery/world/reflect/convert.hpp>

namespace orrery {
namespace {

using namespace gameplay;

/// Null if it is over.
Result<MatchState*> open_match(World& world) {
  const Entity entity = match_entity(world);
  if (!entity) {
    return fail("unknown_component", "no entity has a MatchState").hint("Add that to one.");
  }
  return world.get<MatchState>(entity)->over ? nullptr : world.edit<MatchState>(entity);
}

/// The team with the highest score, or none in a draw.
SharedString leader_of(const MatchState& match) {
  SharedString leader;
  std::optional<double> highest;
  for (const auto& [team, score] : match.scores.members()) {
    if (!highest || score.as_number() >= *highest) {
      leader = highest == score.as_number() ? SharedString() : team;
      highest = score.as_number();
    }
  }
  return leader;
}

Result<> check_match(World& world, Entity entity) {
  return check_amounts(world.get<MatchState>(entity)->scores);
}

Value match_reply(const WorldView& world) {
  const auto* match = world.get<MatchState>(match_entity(world));
  return match != nullptr ? to_value(*match) : Value();
}

struct AddScore {
  SharedString team;
  float amount = 1;
};

void describe(Describer<AddScore>& type) {
  type.name("score.add", "");
  type.field("team", &AddScore::team, "With none, it goes to `score`.").names("team");
  type.field("amount", &AddScore::amount, "It may be less than 0.").range(-1e15, 1e15);
}

struct SetPhase {
  SharedString phase;
};

void describe(Describer<SetPhase>& type) {
  type.name("match.set_phase", "");
  type.field("phase", &SetPhase::phase, "Which.").required().names("phase");
}

struct FinishMatch {
  SharedString winner;
};

void describe(Describer<FinishMatch>& type) {
  type.name("match.finish", "");
  type.field("winner", &FinishMatch::winner, "A team, or none.").names("team");
}

}  // namespace

void describe(Describer<MatchState>& type) {
  type.name("MatchState", "The phase, the scores and the result. One entity has it.");
  type.field("phase", &MatchState::phase, "With none, the first begins.").names("phase");
  type.field("seconds", &MatchState::seconds, "Since the match began.").unit("s");
  type.field("phase_left", &MatchState::phase_left, "It is 0 with no limit.").unit("s").at_least(0);
  type.field("score", &MatchState::score, "That of no team, for a game played alone.");
  type.field("scores", &MatchState::scores, "By team.").names("team");
  type.field("score_to_win", &MatchState::score_to_win, "Above 0, reaching it ends the match.");
  type.field("over", &MatchState::over, "Phases and scores then stay as they are.");
  type.field("winner", &MatchState::winner, "A team, or none.").names("team");
}

void describe(Describer<PhaseChanged>& type) {
  type.name("PhaseChanged", "A phase of the match has begun.");
  type.field("phase", &PhaseChanged::phase, "Which.").names("phase");
  type.field("previous", &PhaseChanged::previous, "After which.").names("phase");
}

void describe(Describer<Scored>& type) {
  type.name("Scored", "A score has changed.");
  type.field("team", &Scored::team, unit_doc).names("team");
  type.field("amount", &Scored::amount, "By how much.");
}

void describe(Describer<MatchEnded>& type) {
  type.name("MatchEnded", "The match is over.");
  type.field("winner", &MatchEnded::winner, "A team, or none.").names("team");
}

Entity match_entity(const WorldView& world) {
  const std::vector<Entity> all = entities_having(world, {&type_of<MatchState>()});
  return all.empty() ? Entity() : all[0];
}

Result<> add_score(World& world, const SharedString& team, float amount) {
  ORRERY_TRY(check_listed(world, List::team, team.view()));
  ORRERY_TRY_ASSIGN(MatchState* const match, open_match(world));
  if (match == nullptr) {
    return {};
  }
  const double score =
      (team.empty() ? match->score : match->scores[team.view()].as_number()) + amount;
  if (team.empty()) {
    match->score = static_cast<float>(score);
  } else {
    set_amount(match->scores, team.view(), score);
  }
  world.send(Scored{team, amount});
  return match->score_to_win > 0 && score >= match->score_to_win ? finish_match(world, team)
                                                                 : Result<>();
}

Result<> set_phase(World& world, const SharedString& phase) {
  ORRERY_TRY_ASSIGN(const Compiled* compiled, load_compiled(world));
  ORRERY_TRY_ASSIGN(const std::size_t index, compiled->find(List::phase, phase.view()));
  ORRERY_TRY_ASSIGN(MatchState* const match, open_match(world));
  if (match != nullptr) {
    match->phase_left = compiled->file.phases[index].seconds;
    world.send(PhaseChanged{phase, std::exchange(match->phase, phase)});
    ORRERY_TRY(compiled->phases[index].run(world, match_entity(world)));
  }
  return {};
}

Result<> finish_match(World& world, const SharedString& winner) {
  ORRERY_TRY(check_listed(world, List::team, winner.view()));
  ORRERY_TRY_ASSIGN(MatchState* const match, open_match(world));
  if (match != nullptr) {
    match->over = true;
    match->winner = winner;
    world.send(MatchEnded{winner});
  }
  return {};
}

Result<> gameplay::step_match(Turn& turn, Entity entity) {
  World& world = turn.world;
  if (world.get<MatchState>(entity)->over || entity != match_entity(world)) {
    return {};
  }
  const SharedArray<PhaseKind>& phases = turn.compiled.file.phases;
  MatchState& match = *world.edit<MatchState>(entity);
  match.seconds += turn.seconds;
  if (match.phase.empty() && !phases.empty()) {
    return set_phase(world, phases[0].name);
  }
  const PhaseKind* phase = find_kind(phases, match.phase.view());
  if (phase == nullptr || match.phase_left == 0 || !turn.run_down(match.phase_left)) {
    return {};
  }
  if (phase->next.empty() && phase + 1 == phases.end()) {
    return finish_match(world, leader_of(match));
  }
  return set_phase(world, phase->next.empty() ? phase[1].name : phase->next);
}

void gameplay::register_match(Registry& registry) {
  using logic::Context;
  using logic::Datum;
  logic::add_checked<MatchState, check_match>(registry);
  registry.add_event<PhaseChanged>();
  registry.add_event<Scored>();
  registry.add_event<MatchEnded>();
  registry.add_command<AddScore>(
      {"score.add", Effect::edits, "Adds to a score, and returns the MatchState.",
       R"({"team": "blue", "amount": 3})"},
      [](World& world, const AddScore& asked) {
        return add_score(world, asked.team, asked.amount).transform([&] {
          return match_reply(world);
        });
      });
  registry.add_command<SetPhase>(
      {"match.set_phase", Effect::edits, "Begins a phase.", R"({"phase": "play"})"},
      [](World& world, const SetPhase& asked) {
        return set_phase(world, asked.phase).transform([&] { return match_reply(world); });
      });
  registry.add_command<FinishMatch>(
      {"match.finish", Effect::edits, "Ends the match.", R"({"winner": "blue"})"},
      [](World& world, const FinishMatch& asked) {
        return finish_match(world, asked.winner).transform([&] { return match_reply(world); });
      });
  logic::add_functions(
      registry,
      {{"score(@team?) -> number", logic::Reach::world, "That team's, or that of no team.",
        [](Context& context, Arguments of) {
          const auto* match = context.world.get<MatchState>(match_entity(context.world));
          return match == nullptr          ? Datum()
                 : of[0].as_text().empty() ? Datum(double{match->score})
                                           : Datum(match->scores[of[0].as_text()].as_number());
        }},
       {"phase() -> @phase", logic::Reach::world, "The match's.", [](Context& context, Arguments) {
          const auto* match = context.world.get<MatchState>(match_entity(context.world));
          return match != nullptr ? Datum::text(match->phase) : Datum();
        }}});
}

}  // namespace orrery
