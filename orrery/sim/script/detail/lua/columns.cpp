// A system's columns are plain lists of numbers, so its loop runs at Lua's own speed.

#include <orrery/sim/script/detail/lua/bindings.hpp>
#include <orrery/sim/script/detail/lua/number_list.hpp>

namespace orrery::detail::lua {
namespace {

std::size_t scalars_in(const ScriptColumn& column, std::size_t rows) {
  return rows * std::max<std::size_t>(float_count(column.field->shape()), 1);
}

bool holds_floats(const CatalogField& field) {
  return field.kind == TypeKind::float32 || float_count(field.shape()) > 0;
}

Result<int> entity_in_row(lua_State* lua) {
  const ScriptColumns* columns = Vm::of(lua).columns();
  const auto row = static_cast<std::size_t>(lua_tointeger(lua, 1)) - 1;
  if (columns == nullptr || row >= columns->count) {
    return fail("script_error", "there is no such row").hint("Rows go from 1 to columns.count.");
  }
  push_entity(lua, columns->entities[row]);
  return 1;
}

Failure wrong_item(const CatalogField& field, std::size_t index) {
  return fail("script_error", "item {} of the column {} is no {}", index + 1, field.full_name,
              holds_floats(field) ? "number" : shape_name(field.shape()))
      .hint("Change a column's items where they are, and neither add nor remove any.");
}

Result<> read_items(lua_State* lua, const ScriptColumn& column, std::size_t count) {
  const CatalogField& field = *column.field;
  if (holds_floats(field)) {
    const std::size_t read = read_floats(lua, {reinterpret_cast<float*>(column.data), count});
    return read == count ? Result<>() : wrong_item(field, read);
  }
  for (std::size_t i = 0; i < count; ++i) {
    const int type = lua_rawgeti(lua, -1, static_cast<lua_Integer>(i) + 1);
    if (type == LUA_TNUMBER && field.kind == TypeKind::float64) {
      reinterpret_cast<double*>(column.data)[i] = lua_tonumber(lua, -1);
    } else if (!field.from_data(read_value(lua, -1, "").value_or(Value()),
                                column.data + i * field.size)) {
      return wrong_item(field, i);
    }
    lua_pop(lua, 1);
  }
  return {};
}

/// Whether the list at the top of the stack is just as a new one would be, apart from its items.
bool can_serve_again(lua_State* lua, const ScriptColumn& column, std::size_t count) {
  return (holds_floats(*column.field) || column.field->kind == TypeKind::float64) &&
         lua_istable(lua, -1) && is_bare_list(lua, count);
}

std::size_t count_keys(lua_State* lua) {
  std::size_t count = 0;
  for (lua_pushnil(lua); lua_next(lua, -2) != 0; lua_pop(lua, 1)) {
    ++count;
  }
  return count;
}

/// Sets each field of the table at the top of the stack.
void put_columns(lua_State* lua, int kept, const ScriptColumns& columns) {
  for (int place = -1; const ScriptColumn& column : columns.columns) {
    const CatalogField& field = *column.field;
    const std::size_t count = scalars_in(column, columns.count);
    // Each column's name is kept too, before its list, so that it is not hashed in each call.
    place += 2;
    if (lua_rawgeti(lua, kept, place) == LUA_TNIL) {
      lua_pop(lua, 1);
      push_text(lua, field.full_name);
      lua_pushvalue(lua, -1);
      lua_rawseti(lua, kept, place);
    }
    lua_rawgeti(lua, kept, place + 1);
    if (!can_serve_again(lua, column, count)) {
      lua_pop(lua, 1);
      lua_createtable(lua, static_cast<int>(count), 0);
      lua_pushvalue(lua, -1);
      lua_rawseti(lua, kept, place + 1);
    }
    if (holds_floats(field)) {
      write_floats(lua, {reinterpret_cast<const float*>(column.data), count});
    }
    for (std::size_t i = holds_floats(field) ? count : 0; i < count; ++i) {
      if (field.kind == TypeKind::float64) {
        lua_pushnumber(lua, reinterpret_cast<const double*>(column.data)[i]);
      } else {
        push_value(lua, field.to_data(column.data + i * field.size));
      }
      lua_rawseti(lua, -2, static_cast<lua_Integer>(i) + 1);
    }
    lua_rawset(lua, -3);
  }
  lua_pushinteger(lua, static_cast<lua_Integer>(columns.count));
  lua_setfield(lua, -2, "count");
  lua_pushcfunction(lua, native<entity_in_row>);
  lua_setfield(lua, -2, "entity");
}

}  // namespace

void fill_columns(lua_State* lua, const ScriptColumns& columns) {
  const int kept = lua_gettop(lua);
  const std::size_t keys = columns.columns.size() + 2;
  // The last call's table serves again, unless the script has left something in it.
  const int own_place = 2 * static_cast<int>(columns.columns.size()) + 1;
  const bool is_plain = lua_rawgeti(lua, kept, own_place) == LUA_TTABLE && is_plain_table(lua);
  if (is_plain) {
    put_columns(lua, kept, columns);
  }
  if (!is_plain || count_keys(lua) != keys) {
    lua_pop(lua, 1);
    lua_createtable(lua, 0, static_cast<int>(keys));
    lua_pushvalue(lua, -1);
    lua_rawseti(lua, kept, own_place);
    put_columns(lua, kept, columns);
  }
  lua_remove(lua, kept);
}

Result<> read_columns(lua_State* lua, int index, const ScriptColumns& columns) {
  const int kept = lua_gettop(lua);
  for (int place = -1; const ScriptColumn& column : columns.columns) {
    if (place += 2; !column.writable) {
      continue;
    }
    lua_rawgeti(lua, kept, place);
    if (lua_rawget(lua, index) != LUA_TTABLE) {
      return wrong_item(*column.field, 0);
    }
    ORRERY_TRY(read_items(lua, column, scalars_in(column, columns.count)));
    lua_pop(lua, 1);
  }
  return {};
}

}  // namespace orrery::detail::lua
