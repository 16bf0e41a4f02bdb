#pragma once

#include <orrery/world/reflect/describe.hpp>

namespace orrery {

class World;
class WorldView;

/// One entity of a scene has this.
struct MatchState {
  SharedString phase;
  float seconds = 0;
  float phase_left = 0;
  float score = 0;
  Value scores = Value::object();
  float score_to_win = 0;
  bool over = false;
  SharedString winner;
};

struct PhaseChanged {
  SharedString phase;
  SharedString previous;
};

struct Scored {
  SharedString team;
  float amount = 0;
};

struct MatchEnded {
  SharedString winner;
};

void describe(Describer<MatchState>& type);
void describe(Describer<PhaseChanged>& type);
void describe(Describer<Scored>& type);
void describe(Describer<MatchEnded>& type);

/// The first that has a MatchState, or none.
Entity match_entity(const WorldView& world);

// These do nothing once the match is over.

Result<> add_score(World& world, const SharedString& team, float amount);
Result<> set_phase(World& world, const SharedString& phase);
Result<> finish_match(World& world, const SharedString& winner);

}  // namespace orrery
