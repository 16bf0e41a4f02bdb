#pragma once

#include <orrery/world/reflect/describe.hpp>

namespace orrery {

class WorldView;
struct GameplayFile;

struct Team {
  SharedString name;
};

/// Who can see an entity. A module such as the fog of war keeps it; all can see one that has none.
struct Concealment {
  SharedArray<SharedString> seen_by;
};

void describe(Describer<Team>& type);
void describe(Describer<Concealment>& type);

/// Its own Team's name, or else its nearest ancestor's. It is empty if it has none.
SharedString team_of(const WorldView& world, Entity entity);
/// Whether they are one team, or allies. Nobody is the ally of the empty name.
bool are_allied(const WorldView& world, const SharedString& a, const SharedString& b);
bool are_allied(const GameplayFile& file, const SharedString& a, const SharedString& b);
/// Whether the team is among those of the entity's Concealment, or it has none.
bool is_seen_by(const WorldView& world, const SharedString& team, Entity entity);

}  // namespace orrery
