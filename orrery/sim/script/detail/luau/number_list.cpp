// Through Luau's interface, copying an item costs more than a system's own arithmetic on it. So
// this goes to the table's array, by the headers of the very copy that is linked.

#ifdef ORRERY_LUAU_DIALECT

#include <orrery/base/core/assert.hpp>
#include <orrery/sim/script/detail/lua/number_list.hpp>

#include <VM/src/ltable.h>

namespace orrery::detail::luau {
namespace {

const LuaTable& table_at_top(lua_State* lua) {
  return *static_cast<const LuaTable*>(lua_topointer(lua, -1));
}

}  // namespace

bool is_bare_list(lua_State* lua, std::size_t count) {
  const LuaTable& table = table_at_top(lua);
  // `aboundary` remembers where `#` last found a gap.
  return std::cmp_equal(table.sizearray, count) && table.node == &luaH_dummynode &&
         table.aboundary == 0 && table.metatable == nullptr && table.readonly == 0;
}

bool is_plain_table(lua_State* lua) {
  const LuaTable& table = table_at_top(lua);
  return table.metatable == nullptr && table.readonly == 0;
}

void write_floats(lua_State* lua, std::span<const float> numbers) {
  const LuaTable& table = table_at_top(lua);
  ORRERY_ASSERT(std::cmp_greater_equal(table.sizearray, numbers.size()), "the list has room");
  // The collector needs to hear only of references that are added, and a number is none.
  TValue* slot = table.array;
  for (const float number : numbers) {
    slot->value.n = number;
    (slot++)->tt = LUA_TNUMBER;
  }
}

std::size_t read_floats(lua_State* lua, std::span<float> numbers) {
  // Luau keeps items in the array as far as the first gap, so any that is outside follows one.
  const LuaTable& table = table_at_top(lua);
  const std::size_t count = std::min<std::size_t>(table.sizearray, numbers.size());
  const TValue* slots = table.array;
  for (std::size_t i = 0; i < count; ++i) {
    if (slots[i].tt != LUA_TNUMBER) [[unlikely]] {
      return i;
    }
    numbers[i] = static_cast<float>(slots[i].value.n);
  }
  return count;
}

}  // namespace orrery::detail::luau

#endif
