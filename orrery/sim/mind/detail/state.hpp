#pragma once

#include <orrery/sim/logic/datum.hpp>

// All that a mind has in it. Names are Words, so that most of it is plain bytes, and means the same
// after its file has changed. state_fields.cpp documents each field.

namespace orrery::mind {

using logic::Word;

/// One entry of a mind's trace. They count from 1, and 0 is none.
using StepId = std::uint32_t;

/// What an entry of the trace is. The first seven are also where a belief can come from.
enum class StepKind : std::uint8_t {
  knew,
  saw,
  witnessed,
  heard,
  told,
  inferred,
  assumed,
  lost,
  forgot,
  said,
  doubted,
  felt,
  wanted,
  inhibited,
  planned,
  began,
  finished,
  achieved,
  failed,
};

/// Why a goal failed.
enum class Setback : std::uint8_t {
  none,
  no_plan,
  no_way,
  not_there,
  refused,
  impatient,
  outweighed,
  faded,
  overtaken,
};

enum class Emotion : std::uint8_t { joy, distress, hope, fear, gratitude, anger, pride, shame };
inline constexpr std::size_t emotion_count = 8;

struct Belief {
  Entity subject;
  Entity object;
  Entity teller;
  Word fact = 0;
  float value = 1;
  float certainty = 1;
  float time = 0;
  float half_life = 0;
  Vec3 place;
  Vec3 heading;
  StepId step = 0;
  StepKind source = StepKind::knew;
  bool placed = false;
  bool in_sight = false;
  bool lasting = false;

  /// As it has faded by then.
  [[nodiscard]] float certainty_at(float now) const;
  /// A mind's beliefs are sorted by this.
  [[nodiscard]] auto key() const { return std::tuple(subject, fact, object); }
};

struct Bond {
  Entity entity;
  float trust = 0;
  float fear = 0;
  float attachment = 0;
  float significance = 0;
  float atmosphere = 0;
  StepId step = 0;
};

struct Feelings {
  float mood = 0;
  float atmosphere = 0;
  StepId step = 0;
  SharedArray<float> emotions;
};

struct NeedLevel {
  Word need = 0;
  float level = 0;
};

/// What a motive is about: the belief that stirred it.
struct Occasion {
  Entity target;
  Entity object;
  float value = 0;
  float certainty = 1;
  std::optional<Vec3> place;
  StepId step = 0;
};

enum class Phase : std::uint8_t { choosing, going, doing, finished, refused };

struct Intention {
  SharedString goal;
  SharedString motive;
  Occasion occasion;
  float strength = 0;
  float since = 0;
  SharedArray<SharedString> plan;
  Phase phase = Phase::choosing;
  Entity toward;
  std::optional<Vec3> destination;
  float until = 0;
  float turn = 0;
  StepId planned = 0;
  StepId step = 0;
};

/// A goal that it leaves alone for a while.
struct Respite {
  Word goal = 0;
  Entity target;
  float until = 0;
};

struct TraceStep {
  StepId id = 0;
  std::uint32_t tick = 0;
  Word name = 0;
  Word detail = 0;
  Entity subject;
  Entity object;
  Entity other;
  float value = 0;
  float strength = 0;
  Vec3 place;
  StepId first_cause = 0;
  StepId second_cause = 0;
  StepId third_cause = 0;
  StepId other_cause = 0;
  StepKind kind = StepKind::knew;
  Setback setback = Setback::none;
  Emotion emotion = Emotion::joy;
  bool placed = false;

  [[nodiscard]] std::array<StepId, 3> causes() const {
    return {first_cause, second_cause, third_cause};
  }
  /// Those past the third are dropped.
  void add_cause(StepId cause);
};

struct MindState {
  std::optional<double> thought;
  SharedArray<Belief> beliefs;
  SharedArray<Belief> inbox;
  SharedArray<std::uint64_t> passed_on;
  SharedArray<Bond> bonds;
  Feelings feelings;
  SharedArray<NeedLevel> needs;
  Intention intention;
  SharedArray<Respite> respites;
  SharedArray<TraceStep> trace;
  StepId steps = 0;

  /// Those about one entity, or about nobody.
  [[nodiscard]] std::span<const Belief> beliefs_about(Entity subject) const;
  [[nodiscard]] const Belief* belief(Word fact, Entity subject, Entity object = {}) const;
  [[nodiscard]] const Bond* bond(Entity entity) const;
  /// Null if it has been dropped.
  [[nodiscard]] const TraceStep* step(StepId id) const;
  /// Gives the entry its id.
  StepId add_step(TraceStep entry, std::uint64_t tick);
  /// Once the trace is full, keeps the latest entries, and the causes of what the mind holds now.
  void trim_trace();
};

/// 2^(-time / half_life), or 1 with no half-life.
float faded(float time, float half_life);

void describe(Describer<StepKind>& type);
void describe(Describer<Setback>& type);
void describe(Describer<Emotion>& type);
void describe(Describer<Belief>& type);
void describe(Describer<Bond>& type);
void describe(Describer<Feelings>& type);
void describe(Describer<NeedLevel>& type);
void describe(Describer<Occasion>& type);
void describe(Describer<Phase>& type);
void describe(Describer<Intention>& type);
void describe(Describer<Respite>& type);
void describe(Describer<TraceStep>& type);
void describe(Describer<MindState>& type);

}  // namespace orrery::mind
