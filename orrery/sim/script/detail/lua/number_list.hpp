#pragma once

#include <orrery/sim/script/detail/lua/vm.hpp>

// Many numbers into and out of the list that is at the top of the stack.

namespace orrery::detail::lua {

/// Whether it has room for just `count` items, and neither other keys nor a metatable.
bool is_bare_list(lua_State* lua, std::size_t count);

/// Whether it has no metatable, and may be written.
bool is_plain_table(lua_State* lua);

void write_floats(lua_State* lua, std::span<const float> numbers);

/// Gives how many it has read. It stops at an item that is no number.
std::size_t read_floats(lua_State* lua, std::span<float> numbers);

}  // namespace orrery::detail::lua
