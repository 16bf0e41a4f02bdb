// The native functions that sandbox.lua builds the scripts' library from.

#include <orrery/base/log/log.hpp>
#include <orrery/sim/input/input.hpp>
#include <orrery/sim/input/input_map.hpp>
#include <orrery/sim/script/detail/lua/bindings.hpp>
#include <orrery/world/commands/registry.hpp>
#include <orrery/world/ecs/identity.hpp>
#include <orrery/world/ecs/query_base.hpp>
#include <orrery/world/reflect/convert.hpp>

#include <cmath>

namespace orrery::detail::lua {
namespace {

constexpr std::size_t most_timers = 10'000;
// These are held outside the machine, where its limit on memory does not reach.
constexpr std::size_t most_lines_printed = 1000;
constexpr std::size_t longest_line_printed = 4096;
constexpr std::size_t most_lookups = 1000;

void note_lookup(const Call& call, std::string name, Result<> found) {
  std::vector<NameLookup>& lookups = call.snippet->lookups;
  if (const auto known = std::ranges::find(lookups, name, &NameLookup::name);
      known != lookups.end()) {
    known->found = found ? found : known->found;
  } else if (lookups.size() < most_lookups) {
    lookups.push_back({std::move(name), std::move(found)});
  }
}

void keep_line(std::vector<std::string>& printed, std::string_view line) {
  if (printed.size() < most_lines_printed) {
    printed.push_back(format_text("{}{}", line.substr(0, longest_line_printed),
                                  line.size() > longest_line_printed ? "... (cut)" : ""));
  } else if (printed.size() == most_lines_printed) {
    printed.push_back(format_text("... (cut at {} lines)", most_lines_printed));
  }
}

Result<int> call_command(lua_State* lua) {
  ORRERY_TRY_ASSIGN(const Call* call, Vm::of(lua).call());
  ORRERY_TRY_ASSIGN(const std::string_view name, text_argument(lua, 1));
  ORRERY_TRY_ASSIGN(const Command* command, call->registry.command(name));
  if (command->info.effect != Effect::reads) {
    ORRERY_TRY(Vm::of(lua).writable_call());
  }
  ORRERY_TRY_ASSIGN(const Value arguments, read_value(lua, 2, "params"));
  ORRERY_TRY_ASSIGN(const Value result, command->call(call->world, arguments));
  push_value(lua, result);
  return 1;
}

Result<int> find(lua_State* lua) {
  ORRERY_TRY_ASSIGN(const Call* call, Vm::of(lua).call());
  ORRERY_TRY_ASSIGN(const std::string_view name, text_argument(lua, 1));
  const Result<Entity> entity = find_entity(call->world, name);
  if (!entity && entity.error().code == "ambiguous_name") {
    return fail(entity.error());
  }
  if (call->read_only_snippet) {
    note_lookup(*call, format_text("entity {}", name), entity.transform([](Entity) {}));
  }
  push_entity(lua, entity.value_or(Entity()));
  return 1;
}

Result<std::string> suggest_among(lua_State* lua, std::string_view name, int list) {
  ORRERY_TRY_ASSIGN(const Value known, read_value(lua, list, "names"));
  std::vector<std::string_view> names(known.items().size());
  std::ranges::transform(known.items(), names.begin(), &Value::as_string);
  return suggest(name, names);
}

/// Takes a name, and a list of those that there are.
Result<int> suggest_name(lua_State* lua) {
  ORRERY_TRY_ASSIGN(const std::string hint, suggest_among(lua, text_at(lua, 1), 2));
  push_text(lua, hint);
  return 1;
}

/// Takes a table's label and a key, and, if the table lacks that key, a list of those that it has.
Result<int> note_key(lua_State* lua) {
  ORRERY_TRY_ASSIGN(const Call* call, Vm::of(lua).call());
  const std::string_view label = text_at(lua, 1);
  const std::string_view key = text_at(lua, 2);
  Result<> found;
  if (lua_istable(lua, 3)) {
    ORRERY_TRY_ASSIGN(const std::string hint, suggest_among(lua, key, 3));
    found = fail("unknown_field", "{} has no key '{}'", label, key)
                .hint(hint.empty() ? "It is empty." : hint);
  }
  note_lookup(*call, format_text("{}.{}", label, key), std::move(found));
  return 0;
}

Result<int> entities_with(lua_State* lua) {
  ORRERY_TRY_ASSIGN(const Call* call, Vm::of(lua).call());
  std::vector<Term> terms;
  for (int i = 1; i <= lua_gettop(lua); ++i) {
    ORRERY_TRY_ASSIGN(const std::string_view name, text_argument(lua, i));
    ORRERY_TRY_ASSIGN(const ComponentInfo* component, call->world.schema().component(name));
    terms.push_back({component->type, Term::Kind::with});
  }
  ORRERY_TRY_ASSIGN(const QueryBase query, QueryBase::make(call->world, std::move(terms)));
  std::vector<Entity> entities = query.entities();
  std::ranges::sort(entities);
  push_value(lua, Value::array(std::vector<Value>(entities.begin(), entities.end())));
  return 1;
}

Result<int> clock(lua_State* lua) {
  ORRERY_TRY_ASSIGN(const Call* call, Vm::of(lua).call());
  lua_pushinteger(lua, static_cast<lua_Integer>(call->world.tick()));
  lua_pushnumber(lua, call->world.resource<Clock>().seconds());
  return 2;
}

/// Returns the value, and whether it is held, was pressed and was released.
Result<int> action(lua_State* lua) {
  ORRERY_TRY_ASSIGN(const Call* call, Vm::of(lua).call());
  ORRERY_TRY_ASSIGN(const std::string_view name, text_argument(lua, 1));
  const auto& map = call->world.services().get<InputMap>();
  ORRERY_TRY_ASSIGN(const Action* known, map.action(name));
  ORRERY_TRY_ASSIGN(const Value given, read_value(lua, 2, "the player"));
  ORRERY_TRY_ASSIGN(const std::uint32_t player,
                    given.is_null() ? 1 : from_value<std::uint32_t>(given));
  ORRERY_TRY(map.check_player(player));
  const ActionState state = call->world.resource<Input>().state(name, player);
  known->type == ActionType::vector ? push_object(lua, type_of<Vec2>(), &state.value)
                                    : lua_pushnumber(lua, state.value.x);
  for (const bool flag : {state.held(), state.pressed, state.released}) {
    lua_pushboolean(lua, flag ? 1 : 0);
  }
  return 4;
}

Result<int> after(lua_State* lua) {
  ORRERY_TRY_ASSIGN(const Call* call, Vm::of(lua).writable_call());
  ORRERY_TRY_ASSIGN(const double seconds, number_argument(lua, 2));
  ORRERY_TRY_ASSIGN(const std::string_view method, text_argument(lua, 3));
  ORRERY_TRY_ASSIGN(Value argument, read_value(lua, 4, "the argument"));
  if (!Vm::of(lua).has_method(method) || !(seconds >= 0 && seconds < 1e9)) {
    return fail("script_error", "cannot call '{}' after {} seconds", method, seconds)
        .hint("Give a time from 0 up, and the name of a method of this script.");
  }
  const double ticks = std::max(std::round(seconds * call->world.resource<Clock>().rate), 1.0);
  if (auto* run = call->world.edit<ScriptRun>(call->entity)) {
    if (run->timers.size() == most_timers) {
      return fail("script_error", "this entity has {} timers waiting", most_timers)
          .hint("Count ticks in state instead.");
    }
    run->timers.edit().push_back(
        {call->world.tick() + static_cast<std::uint64_t>(ticks), method, std::move(argument)});
  }
  return 0;
}

/// With no argument, a float in [0, 1); else an integer below it. Each file has a stream of its
/// own.
Result<int> random(lua_State* lua) {
  ORRERY_TRY_ASSIGN(const Call* call, Vm::of(lua).writable_call());
  Random& stream = call->world.edit_resource<RandomStreams>().stream(call->path);
  if (lua_isnoneornil(lua, 1)) {
    lua_pushnumber(lua, stream.unit());
  } else {
    lua_pushinteger(lua, static_cast<lua_Integer>(
                             stream.below(static_cast<std::uint64_t>(lua_tointeger(lua, 1)))));
  }
  return 1;
}

/// The line of `path` that is running, or 0.
int running_line(lua_State* lua, std::string_view path) {
  lua_Debug frame;
  for (int level = 0; lua_getstack(lua, level, &frame) != 0; ++level) {
    if (lua_getinfo(lua, "Sl", &frame) != 0 && frame.source[0] == '@' && frame.source + 1 == path) {
      return frame.currentline;
    }
  }
  return 0;
}

Result<int> write_log(lua_State* lua) {
  const Result<Call*> call = Vm::of(lua).call();
  if (call && (*call)->snippet != nullptr) {
    keep_line((*call)->snippet->printed, text_at(lua, 2));
    return 0;
  }
  const Log* log =
      call && !(*call)->world.replaying() ? (*call)->world.services().find<Log>() : nullptr;
  if (log != nullptr) {
    log->write(static_cast<Severity>(lua_tointeger(lua, 1)), "script", text_at(lua, 2),
               Value::object({{"script", (*call)->path},
                              {"line", running_line(lua, (*call)->path)},
                              {"entity", (*call)->entity},
                              {"tick", (*call)->world.tick()}}));
  }
  return 0;
}

Result<Overlay*> overlay_of(lua_State* lua) {
  ORRERY_TRY_ASSIGN(const Call* call, Vm::of(lua).call());
  if (call->overlay == nullptr) {
    return fail("script_error", "draw works only in update")
        .hint("Move this into update, or use a Line or Text component.");
  }
  return call->overlay;
}

template <class T>
Result<T> typed_argument(lua_State* lua, int index, T fallback = {}) {
  ORRERY_TRY_ASSIGN(const Value value, read_value(lua, index, "an argument"));
  return value.is_null() ? fallback : from_value<T>(value);
}

Result<int> draw_line(lua_State* lua) {
  ORRERY_TRY_ASSIGN(Overlay* const overlay, overlay_of(lua));
  ORRERY_TRY_ASSIGN(const Vec3 from, typed_argument<Vec3>(lua, 1));
  ORRERY_TRY_ASSIGN(const Vec3 to, typed_argument<Vec3>(lua, 2));
  ORRERY_TRY_ASSIGN(const Color color, typed_argument<Color>(lua, 3));
  overlay->lines.push_back({from, to, color});
  return 0;
}

Result<int> draw_text(lua_State* lua) {
  ORRERY_TRY_ASSIGN(Overlay* const overlay, overlay_of(lua));
  ORRERY_TRY_ASSIGN(const std::string_view text, text_argument(lua, 1));
  ORRERY_TRY_ASSIGN(const Vec2 anchor, typed_argument<Vec2>(lua, 2));
  ORRERY_TRY_ASSIGN(const float size, typed_argument(lua, 3, Overlay::Text().size));
  ORRERY_TRY_ASSIGN(const Color color, typed_argument<Color>(lua, 4));
  overlay->texts.push_back({std::string(text), anchor, size, color});
  return 0;
}

template <double (*Function)(double)>
int unary(lua_State* lua) {
  lua_pushnumber(lua, Function(luaL_checknumber(lua, 1)));
  return 1;
}

template <double (*Function)(double, double)>
int binary(lua_State* lua) {
  lua_pushnumber(lua, Function(luaL_checknumber(lua, 1), luaL_checknumber(lua, 2)));
  return 1;
}

}  // namespace

void open_table(lua_State* lua, const char* name, const luaL_Reg* functions) {
  lua_newtable(lua);
  luaL_setfuncs(lua, functions, 0);
  lua_setglobal(lua, name);
}

void open_class(lua_State* lua, const char* name, const luaL_Reg* operators,
                const luaL_Reg* methods) {
  luaL_newmetatable(lua, name);
  lua_newtable(lua);
  luaL_setfuncs(lua, methods, 0);
  luaL_setfuncs(lua, operators, 1);
  lua_pushstring(lua, name);
  lua_setfield(lua, -2, "__metatable");
}

void open_library(lua_State* lua) {
  const luaL_Reg engine[] = {{"call", native<call_command>},
                             {"find", native<find>},
                             {"suggest", native<suggest_name>},
                             {"note_key", native<note_key>},
                             {"with", native<entities_with>},
                             {"clock", native<clock>},
                             {"action", native<action>},
                             {"after", native<after>},
                             {"random", native<random>},
                             {"log", native<write_log>},
                             {"line", native<draw_line>},
                             {"text", native<draw_text>},
                             {}};
  const luaL_Reg scalar[] = {{"sin", unary<math::sin>},   {"cos", unary<math::cos>},
                             {"tan", unary<math::tan>},   {"asin", unary<math::asin>},
                             {"acos", unary<math::acos>}, {"exp", unary<math::exp>},
                             {"log", unary<math::log>},   {"atan2", binary<math::atan2>},
                             {"pow", binary<math::pow>},  {}};
  open_table(lua, "engine", engine);
  open_table(lua, "scalar", scalar);
}

}  // namespace orrery::detail::lua
