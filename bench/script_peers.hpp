#pragma once

#include <functional>
#include <string>

// What scripts are measured against. Each function runs once, and gives the seconds that it took.

namespace orrery::bench {

using Timed = std::function<double()>;

inline constexpr int mover_count = 10'000;

/// One of the functions of scripts/lua/bare.lua, in a Lua state with nothing else in it.
Timed bare_lua(const char* function);
/// scripts/luau/bare.luau, likewise. It is empty in a build without Luau.
Timed bare_luau();
/// scripts/js/movers.js on two typed arrays, in a QuickJS context with nothing else in it.
Timed bare_javascript();
/// One byte to another process and back, over a local socket.
Timed bare_round_trip();

}  // namespace orrery::bench
