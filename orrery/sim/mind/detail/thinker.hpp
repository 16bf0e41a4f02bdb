#pragma once

#include <orrery/sim/mind/detail/nature.hpp>
#include <orrery/sim/mind/detail/state.hpp>
#include <orrery/sim/mind/detail/surroundings.hpp>

// One thought of one mind:
//
//     perceive -> infer and appraise what is new -> forget -> needs and moods -> choose -> act
//
// Minds think side by side. A thought writes only its own MindState, and reads other entities only
// in perception.cpp. What it wants done to the world, it leaves as Outcomes for afterwards.

namespace orrery::mind {

/// A belief that is less certain than this is forgotten.
inline constexpr float least_certainty = 0.05F;

/// What the functions in a mind's formulas find as Context::mind.
struct Recall {
  const Nature* nature = nullptr;
  float now = 0;
  /// Its causes are what those functions have looked at, so an explanation needs no help from the
  /// formula's author.
  TraceStep grounds;
};

struct Outcome {
  enum class Kind : std::uint8_t { chosen, began, go, stop, finish, finished, failed };

  Kind kind = Kind::chosen;
  const Deed* deed = nullptr;
  Intention intention;  ///< As it was then.
};

struct Thinker {
  Thinker(const World& subject, const Surroundings& surroundings);

  /// Makes it ready for one mind. It keeps only its buffers from the last.
  void become(Entity entity, const Nature& kind, MindState& own);

  [[nodiscard]] bool has(Faculty faculty) const {
    return (lacks >> std::to_underlying(faculty) & 1) == 0;
  }
  [[nodiscard]] const Facts& facts() const { return *nature->facts; }
  /// Adds to the trace.
  StepId note(const TraceStep& entry) const { return state->add_step(entry, world.tick()); }
  /// Likewise, and what formulas have looked at since consider() is among its causes.
  StepId note_with_grounds(TraceStep entry) const;
  /// Sets what formulas are about.
  void consider(const Belief& belief);
  void consider(const Occasion& occasion);

  const World& world;
  const Surroundings& around;
  Entity self;
  const Nature* nature = nullptr;
  MindState* state = nullptr;
  std::uint32_t lacks = 0;
  float now = 0;
  float elapsed = 0;  ///< Since its last thought.
  Vec3 position;
  Vec3 eye;
  Vec3 gaze;
  Recall recall;
  logic::Context context;
  std::vector<Belief> news;
  std::vector<Outcome> outcomes;

  struct Sighting {
    float priority = 0;
    const Surroundings::Thing* thing = nullptr;
  };
  std::vector<Sighting> sightings;

  struct Urge {
    const Motive* motive = nullptr;
    Occasion occasion;
    float strength = 0;  ///< Of the motive.
    float urge = 0;      ///< Less what inhibits it, and with its commitment.
    const Inhibition* inhibition = nullptr;
    TraceStep grounds;
  };
  std::vector<Urge> urges;
};

/// The locals of a motive's formulas, and then `there`.
void set_locals(logic::Context& context, const Occasion& occasion, logic::Datum there = {});
/// An entry of the trace that tells of a belief.
TraceStep step_for(StepKind kind, const Belief& belief);

// Cognition.

/// Gives it what it knows from the start.
void awaken(Thinker& mind);
void look(Thinker& mind);
void listen(Thinker& mind);
/// Whether it has come within reach of an entity, which it can then tell without looking.
bool is_at_hand(const Thinker& mind, Entity entity, float reach);

/// Takes in a belief, unless it has better grounds for another. If that is news, it is traced as
/// `origin`, and waits in Thinker::news.
void believe(Thinker& mind, Belief belief, TraceStep origin);
void read_inbox(Thinker& mind);
void infer_from(Thinker& mind, const Belief& premise);
void forget(Thinker& mind);

/// Which of Nature::plan_facts it believes.
std::uint64_t believed_state(const Thinker& mind, Entity target);

struct Option {
  const Deed* deed = nullptr;
  float cost = 0;
};

/// The cheapest way from a state to one in which `wants` hold, or none.
std::vector<const Deed*> find_plan(std::uint64_t start, Literals wants,
                                   std::span<const Option> options, std::size_t longest);

// Affect.

float trust_in(const MindState& state, const Nature& nature, Entity other);
/// It is made if there is none.
Bond& bond_with(Thinker& mind, Entity other);
void appraise(Thinker& mind, const Belief& belief);
void settle_feelings(Thinker& mind);

// Conation.

void grow_needs(Thinker& mind);
void deliberate(Thinker& mind);
void carry_on(Thinker& mind);
/// Ends its intention, with `none` for success.
void end_intention(Thinker& mind, Setback setback, StepId cause = 0);
/// Where an action's `at` is believed to be.
std::optional<Vec3> believed_place(Thinker& mind, const logic::Datum& at);

}  // namespace orrery::mind
