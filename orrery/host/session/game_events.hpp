#pragma once

#include <orrery/host/session/session_call.hpp>

namespace orrery {

/// Appends the events of the tick that has just ended, each with its "type", "tick" and fields, and
/// "names" for the entities that it mentions. It stops at `most`, and returns how many there were.
std::size_t gather_events(const World& world, std::vector<Value>& events, std::size_t most);

/// Tells the feed's listeners of those, when the call ends. Those of a world with a fog of war get
/// "fog", which keeps them from players.
void announce(const SessionCall& call, std::string_view world, std::vector<Value> events);

/// For whoever steps a world by hand: tells the feed's listeners, if there are any, of the last
/// tick's events when the call ends.
void announce_events(const SessionCall& call);

}  // namespace orrery
