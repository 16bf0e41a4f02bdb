#include <orrery/base/jobs/scheduler.hpp>
#include <orrery/sim/mind/detail/parts.hpp>
#include <orrery/sim/mind/detail/thinker.hpp>
#include <orrery/sim/nav/agent.hpp>
#include <orrery/world/ecs/game_time.hpp>
#include <orrery/world/ecs/identity.hpp>
#include <orrery/world/ecs/system.hpp>
#include <orrery/world/scene/transform.hpp>

#include <cmath>

namespace orrery::mind {
namespace {

using Minds = Query<const Mind, const MindState, const WorldTransform>;

/// Inferences that lead to each other stop here.
constexpr std::size_t most_news = 1024;
constexpr std::size_t minds_in_a_job = 32;
/// In rad/s: how fast it turns to what it has come for.
constexpr float facing_speed = 6;

struct Turn {
  Entity entity;
  const Nature* nature = nullptr;
  MindState* state = nullptr;
  std::vector<Outcome> outcomes;
};

void digest(Thinker& mind) {
  for (std::size_t next = 0; next < std::min(mind.news.size(), most_news); ++next) {
    const Belief belief = mind.news[next];
    if (belief.value != 0 && mind.has(Faculty::inference)) {
      infer_from(mind, belief);
    }
    if (belief.value != 0 && belief.source != StepKind::knew && mind.has(Faculty::affect)) {
      appraise(mind, belief);
    }
  }
  mind.news.clear();
}

void think(Thinker& mind) {
  MindState& state = *mind.state;
  if (!state.thought) {
    state.feelings.mood = mind.nature->file.temperament.mood;
    awaken(mind);
  }
  state.thought = game_seconds(mind.world);
  grow_needs(mind);
  settle_feelings(mind);
  look(mind);
  listen(mind);
  read_inbox(mind);
  // What it has just done counts before it chooses again.
  if (state.intention.phase >= Phase::finished) {
    carry_on(mind);
  }
  digest(mind);
  forget(mind);
  deliberate(mind);
  carry_on(mind);
  digest(mind);
  state.trim_trace();
}

bool is_due(const WorldView& world, Entity entity, const Nature& nature, const MindState& state,
            Vec3 position) {
  const auto period = static_cast<std::uint64_t>(
      std::lround(nature.file.think_seconds * static_cast<float>(world.resource<Clock>().rate)));
  if (game_step(world) > 0 &&
      (period <= 1 || !state.thought || (world.tick() + entity.index) % period == 0)) {
    return true;
  }
  const Senses& senses = nature.file.senses;
  return std::ranges::any_of(world.events<Signal>(), [&](const Signal& signal) {
    const float reach =
        std::max(signal.visible ? senses.sight : 0, signal.loudness * senses.hearing);
    return signal.subject == entity ||
           length(signal.position - position) <= reach + math::abs(senses.eye_height) + 1;
  });
}

Result<> bring_about(World& world, Entity entity, const Nature& nature, const Outcome& outcome) {
  const Intention& was = outcome.intention;
  const auto announce = [&](DeedStage stage) {
    world.send(MindActed{entity, outcome.deed->entry->name, stage, was.occasion.target});
  };
  const auto run = [&](const logic::Actions& actions) -> Result<bool> {
    Recall recall{&nature, static_cast<float>(game_seconds(world))};
    logic::Context context{.world = world, .self = entity, .mind = &recall};
    set_locals(context, was.occasion,
               was.toward ? logic::Datum(was.toward) : logic::Datum(was.destination));
    const Result<bool> ran = actions.run(world, context);
    return ran ? ran
               : fail(ran.error())
                     .within(format_text("{}, in action '{}'", entity_label(world, entity),
                                         outcome.deed->entry->name.view()));
  };
  switch (outcome.kind) {
    case Outcome::Kind::chosen:
      world.send(GoalChosen{entity, was.goal, was.occasion.target});
      return {};
    case Outcome::Kind::go:
      order_agent(world, entity, NavOrder::go, was.destination.value_or(Vec3()), {},
                  outcome.deed->entry->within);
      return {};
    case Outcome::Kind::stop:
      order_agent(world, entity, NavOrder::stop);
      return {};
    case Outcome::Kind::began:
      announce(DeedStage::began);
      return run(outcome.deed->begin).transform([](bool) {});
    case Outcome::Kind::finish:
      return run(outcome.deed->finish).transform([&](bool done) {
        if (auto* state = done ? nullptr : world.edit<MindState>(entity)) {
          state->intention.phase = Phase::refused;
        }
      });
    default:
      announce(outcome.kind == Outcome::Kind::finished ? DeedStage::finished : DeedStage::failed);
      return {};
  }
}

Result<> think_all(World& world, std::span<Turn> turns) {
  // This unshares their pages, so that the jobs can write side by side.
  for (Turn& turn : turns) {
    turn.state = world.edit<MindState>(turn.entity);
    ORRERY_TRY(turn.state->thought ? Result<>()
                                   : turn.nature->book.check_entities(world, turn.entity));
  }
  ORRERY_TRY_ASSIGN(const SightLines lines, SightLines::of(world));
  const Surroundings around(world, *turns[0].nature->facts, lines,
                            turns[0].nature->file.senses.flat);
  const auto think_some = [&](std::size_t begin, std::size_t end) {
    Thinker mind(world, around);
    for (Turn& turn : turns.subspan(begin, end - begin)) {
      mind.become(turn.entity, *turn.nature, *turn.state);
      think(mind);
      turn.outcomes = std::exchange(mind.outcomes, {});
    }
  };
  if (auto* scheduler = world.services().find<Scheduler>()) {
    scheduler->parallel_for("minds", turns.size(), minds_in_a_job, think_some);
  } else {
    think_some(0, turns.size());
  }
  for (const Turn& turn : turns) {
    for (std::size_t next = 0; next < turn.outcomes.size(); ++next) {
      // A goal that follows another at once leaves no moment without one.
      const auto is_choice = [](const Outcome& one) { return one.kind == Outcome::Kind::chosen; };
      const auto rest = std::span(turn.outcomes).subspan(next);
      if (world.has<Mind>(turn.entity) &&
          (!is_choice(rest[0]) || std::ranges::none_of(rest.subspan(1), is_choice))) {
        ORRERY_TRY(bring_about(world, turn.entity, *turn.nature, rest[0]));
      }
    }
  }
  return {};
}

/// In each tick, and not only in its thoughts, so that it turns smoothly.
void turn_body(World& world, Entity entity, bool flat) {
  const Intention& intention = world.get<MindState>(entity)->intention;
  const Affine place = world_matrix(world, entity);
  const Vec3 up = flat ? Vec3{0, 0, 1} : Vec3{0, 1, 0};
  float angle = intention.turn * game_step(world);
  if (intention.turn == 0) {
    const Vec3 gaze = flat ? place.x : -place.z;
    const Vec3 way = intention.destination.value_or(place.origin) - place.origin;
    const float most = facing_speed * game_step(world);
    angle = std::clamp(math::atan2(dot(cross(gaze, way), up), dot(gaze, way - up * dot(way, up))),
                       -most, most);
  }
  if (math::abs(angle) > 1e-3F) {
    set_world_rotation(world, entity,
                       normalize(Quat::from_axis_angle(up, angle) * place.rotation()));
  }
}

Result<> step_minds(World& world, Minds& minds) {
  if (minds.count() == 0) {
    return {};
  }
  logic::Programs<Nature, load_nature> natures(world);
  std::vector<Turn> turns;
  std::vector<std::pair<Entity, bool>> turning;
  Result<> loaded;
  minds.each(
      [&](Entity entity, const Mind& mind, const MindState& state, const WorldTransform& placed) {
        if (mind.source.path.empty() || !loaded) {
          return;
        }
        const Result<const Nature*> nature = natures.find(mind.source.path);
        if (!nature) {
          loaded = fail(nature.error());
          return;
        }
        if (is_due(world, entity, **nature, state, placed.matrix.origin)) {
          turns.push_back({entity, *nature});
        }
        if (state.intention.phase == Phase::doing &&
            (state.intention.turn != 0 || state.intention.toward)) {
          turning.emplace_back(entity, (*nature)->file.senses.flat);
        }
      });
  ORRERY_TRY(loaded);
  for (const auto& [entity, flat] : turning) {
    turn_body(world, entity, flat);
  }
  if (!std::ranges::is_sorted(turns, {}, &Turn::entity)) {
    std::ranges::sort(turns, {}, &Turn::entity);
  }
  return turns.empty() ? Result<>() : think_all(world, turns);
}

}  // namespace

void add_mind_system(Registry& registry) {
  registry.add_system("mind.think", Stage::gameplay, step_minds)
      .after("logic.delayed")
      .before("behavior.tick")
      .only_for<Mind>();
}

}  // namespace orrery::mind
