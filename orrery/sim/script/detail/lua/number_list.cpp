// Through Lua's interface, copying an item costs more than a system's own arithmetic on it. So this
// goes to the table's array, whose layout Lua does not publish. It is the same in every 5.4, and it
// is checked against the running library before any use. If that fails, the interface serves.

#include <orrery/sim/script/detail/lua/number_list.hpp>

namespace orrery::detail::lua {
namespace {

struct Slot {
  double number;
  std::uint8_t tag;
};

struct TableLayout {
  void* next;
  std::uint8_t type;
  std::uint8_t marks;
  std::uint8_t flags;
  std::uint8_t hash_bits;
  unsigned array_limit;
  Slot* array;
  void* nodes;
  void* last_free;  ///< Null while it has no keys outside its array.
  void* metatable;
};

constexpr std::uint8_t float_tag = LUA_TNUMBER | 1 << 4;

bool layout_is_known() {
  static const bool known = [] {
    const std::unique_ptr<lua_State, decltype(&lua_close)> owner(luaL_newstate(), lua_close);
    lua_State* lua = owner.get();
    lua_createtable(lua, 3, 0);
    lua_pushnumber(lua, 0.5);
    lua_rawseti(lua, -2, 2);
    const auto* table = static_cast<const TableLayout*>(lua_topointer(lua, -1));
    if (LUA_VERSION_NUM != 504 || table->array_limit != 3 || table->array[1].tag != float_tag ||
        table->array[1].number != 0.5 || table->last_free != nullptr ||
        table->metatable != nullptr) {
      return false;
    }
    lua_pushvalue(lua, -1);
    lua_setmetatable(lua, -2);
    lua_pushnumber(lua, 0.5);
    lua_setfield(lua, -2, "key");
    return table->metatable == table && table->last_free != nullptr;
  }();
  return known;
}

const TableLayout* layout_at_top(lua_State* lua) {
  return layout_is_known() ? static_cast<const TableLayout*>(lua_topointer(lua, -1)) : nullptr;
}

/// Null unless its first `count` items are in its array.
Slot* slots_at_top(lua_State* lua, std::size_t count) {
  const TableLayout* table = layout_at_top(lua);
  return table != nullptr && table->array_limit >= count ? table->array : nullptr;
}

}  // namespace

bool is_bare_list(lua_State* lua, std::size_t count) {
  // With this flag, the array is longer than its limit says.
  constexpr std::uint8_t has_more_room = 1 << 7;
  const TableLayout* table = layout_at_top(lua);
  return table != nullptr && table->array_limit == count && (table->flags & has_more_room) == 0 &&
         table->last_free == nullptr && table->metatable == nullptr;
}

bool is_plain_table(lua_State* lua) {
  const TableLayout* table = layout_at_top(lua);
  return table != nullptr && table->metatable == nullptr;
}

void write_floats(lua_State* lua, std::span<const float> numbers) {
  // The collector needs to hear only of references that are added, and a number is none.
  if (Slot* slot = slots_at_top(lua, numbers.size())) {
    for (const float number : numbers) {
      slot->number = number;
      (slot++)->tag = float_tag;
    }
    return;
  }
  lua_Integer index = 0;
  for (const float number : numbers) {
    lua_pushnumber(lua, number);
    lua_rawseti(lua, -2, ++index);
  }
}

std::size_t read_floats(lua_State* lua, std::span<float> numbers) {
  const Slot* slots = slots_at_top(lua, numbers.size());
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    if (slots != nullptr && slots[i].tag == float_tag) [[likely]] {
      numbers[i] = static_cast<float>(slots[i].number);
      continue;
    }
    const bool is_number = lua_rawgeti(lua, -1, static_cast<lua_Integer>(i) + 1) == LUA_TNUMBER;
    numbers[i] = static_cast<float>(lua_tonumber(lua, -1));
    lua_pop(lua, 1);
    if (!is_number) {
      return i;
    }
  }
  return numbers.size();
}

}  // namespace orrery::detail::lua
