#pragma once

// Lets the sources in lua/ be compiled against Luau. lua/dialect.hpp says what each function is
// for.
//
// Luau's functions have C++ linkage, so they link beside Lua's. No source may see both.

#include <orrery/base/core/embedded.hpp>

#include <VM/include/lua.h>
#include <VM/include/lualib.h>

#include <cmath>
#include <cstdint>
#include <span>
#include <string_view>

// The second copy of the binding is in a namespace of its own, orrery::detail::luau.
#define lua luau

#define LUA_GNAME "_G"
#define LUA_MASKCOUNT 1
#undef lua_pushcfunction
#undef lua_pushcclosure
#define lua_pushcfunction(state, function) lua_pushcclosurek(state, function, nullptr, 0, nullptr)
#define lua_pushcclosure(state, function, upvalues) \
  lua_pushcclosurek(state, function, nullptr, upvalues, nullptr)

namespace orrery::detail::luau {

inline constexpr const char* type_name_key = "__type";
inline constexpr std::int64_t largest_exact = std::int64_t{1} << 53;

void open_dialect(lua_State* lua);
int load_script(lua_State* lua, std::string_view text, const char* name);
/// The engine's own files for Luau. It hides the function that gives Lua's.
std::span<const EmbeddedFile> lua_files();

/// -0 is not, since an integer would lose its sign.
inline bool is_whole(lua_State* lua, int index) {
  const double number = lua_tonumber(lua, index);
  return std::abs(number) <= static_cast<double>(largest_exact) && number == std::floor(number) &&
         (number != 0 || !std::signbit(number));
}

inline std::int64_t whole_at(lua_State* lua, int index) {
  return static_cast<std::int64_t>(lua_tonumber(lua, index));
}

inline bool push_whole(lua_State* lua, std::int64_t whole) {
  const bool fits = whole >= -largest_exact && whole <= largest_exact;
  if (fits) {
    lua_pushnumber(lua, static_cast<double>(whole));
  }
  return fits;
}

inline bool is_buffer(lua_State* lua, int index) {
  return lua_isbuffer(lua, index);
}

inline bool is_read_only(lua_State* lua, int index) {
  return lua_getreadonly(lua, index) != 0;
}

/// Luau's table.insert and table.move write raw.
inline void forget_raw_writes(lua_State* lua, int index) {
  lua_cleartable(lua, index);
}

// The parts of Lua 5.4's interface that Luau lacks, as far as the binding uses them.
// NOLINTBEGIN(readability-identifier-naming)

inline void* lua_getextraspace(lua_State* lua) {
  return static_cast<void*>(&lua_callbacks(lua)->userdata);
}

inline void* lua_newuserdatauv(lua_State* lua, std::size_t size, int /*values*/) {
  return lua_newuserdata(lua, size);
}

/// It fills in the whole frame, which leaves nothing for lua_getinfo to do.
inline int lua_getstack(lua_State* lua, int level, lua_Debug* frame) {
  return ::lua_getinfo(lua, level, "sln", frame);
}

inline int lua_getinfo(lua_State* /*lua*/, const char* /*what*/, lua_Debug* /*frame*/) {
  return 1;
}

inline int lua_gethookmask(lua_State* lua) {
  return lua_callbacks(lua)->interrupt != nullptr ? LUA_MASKCOUNT : 0;
}

inline void luaL_unref(lua_State* lua, int /*registry*/, int reference) {
  lua_unref(lua, reference);
}

/// The hook is called, with no frame, at each call, return and turn of a loop.
void lua_sethook(lua_State* lua, lua_Hook hook, int mask, int count);
int luaL_ref(lua_State* lua, int registry);
void luaL_requiref(lua_State* lua, const char* name, lua_CFunction open, int global);
void luaL_setfuncs(lua_State* lua, const luaL_Reg* functions, int upvalues);
int luaL_loadbufferx(lua_State* lua, const char* text, std::size_t size, const char* name,
                     const char* mode);

// NOLINTEND(readability-identifier-naming)

}  // namespace orrery::detail::luau
