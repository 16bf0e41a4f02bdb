#pragma once

#include <orrery/sim/script/detail/lua/vm.hpp>

namespace orrery::detail::lua {

/// Has the machine's next call tell its debugger of each line, and unwind once that says to stop.
void watch_lines(lua_State* lua);

}  // namespace orrery::detail::lua
