#include <orrery/sim/script/detail/lua/bindings.hpp>
#include <orrery/world/reflect/convert.hpp>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <set>

namespace orrery::detail::lua {
namespace {

/// A table can take three levels of JSON, which must stay within what a scene may nest.
constexpr std::size_t max_depth = 32;
/// The most slots that converting one table takes at a time.
constexpr int slots_a_table = 8;

bool push_tagged(lua_State* lua, std::string_view tag, const Value& inner) {
  const auto* vector_tag = std::ranges::find(Vector::tags, tag);
  if (vector_tag != Vector::tags.end() && inner.items().size() <= 4) {
    Vector vector{static_cast<Vector::Kind>(vector_tag - Vector::tags.begin())};
    std::ranges::transform(inner.items(), vector.parts.begin(),
                           [](const Value& part) { return static_cast<float>(part.as_number()); });
    push_vector(lua, vector);
  } else if (tag == entity_tag) {
    inner.is_entity() ? push_entity(lua, inner.as_entity()) : push_no_entity(lua);
  } else if (tag == "$number") {
    lua_pushnumber(lua, inner.as_string().starts_with('-') ? -HUGE_VAL : HUGE_VAL);
  } else if (tag == "$map") {
    lua_newtable(lua);
    for (const Value& pair : inner.items()) {
      if (pair.items().size() == 2 && !pair.items()[0].is_null()) {
        push_value(lua, pair.items()[0]);
        push_value(lua, pair.items()[1]);
        lua_rawset(lua, -3);
      }
    }
  } else {
    return false;
  }
  return true;
}

void push_table(lua_State* lua, const Value& value) {
  lua_checkstack(lua, slots_a_table);
  const auto members = value.members();
  if (members.size() == 1 && members[0].key.view().starts_with('$') &&
      push_tagged(lua, members[0].key.view(), members[0].value)) {
    return;
  }
  lua_createtable(lua, static_cast<int>(value.items().size()), static_cast<int>(members.size()));
  lua_Integer count = 0;
  for (const Value& item : value.items()) {
    push_value(lua, item);
    lua_rawseti(lua, -2, ++count);
  }
  for (const Member& member : members) {
    push_text(lua, member.key.view());
    push_value(lua, member.value);
    lua_rawset(lua, -3);
  }
}

/// Orders a table's keys, whatever order Lua holds them in.
auto key_order(const Value& key) {
  return std::tuple(key.kind(), key.to_integer(), key.as_number(), key.as_string(),
                    key.as_boolean(), key[entity_tag].as_entity(), key["$number"].as_string());
}

Value make_table(std::vector<std::pair<Value, Value>> pairs) {
  std::ranges::sort(pairs, {}, [](const auto& pair) { return key_order(pair.first); });
  std::vector<Member> members;
  std::vector<Value> items;
  for (const auto& [key, value] : pairs) {
    if (key.is_string() && !key.as_string().starts_with('$')) {
      members.push_back({key.as_shared_string(), value});
    } else if (key == Value(items.size() + 1)) {
      items.push_back(value);
    }
  }
  if (members.size() == pairs.size()) {
    return Value::object(std::move(members));
  }
  if (items.size() == pairs.size()) {
    return Value::array(std::move(items));
  }
  items.clear();
  for (const auto& [key, value] : pairs) {
    items.push_back(Value::array({key, value}));
  }
  return Value::object({{"$map", Value::array(std::move(items))}});
}

/// Refuses whatever would come back as something else, since that would be hidden state.
class Reader {
 public:
  Reader(lua_State* lua, std::string_view name, bool takes_components = false)
      : lua_(lua), name_(name), takes_components_(takes_components) {}

  Result<Value> read(int index) {
    switch (lua_type(lua_, index)) {
      case LUA_TNONE:
      case LUA_TNIL:
        return Value();
      case LUA_TBOOLEAN:
        return lua_toboolean(lua_, index) != 0;
      case LUA_TNUMBER:
        return lua_isinteger(lua_, index) != 0 ? Value(lua_tointeger(lua_, index))
                                               : read_float(lua_tonumber(lua_, index));
      case LUA_TSTRING:
        if (!is_valid_utf8(text_at(lua_, index))) {
          return refuse("a string that is not UTF-8", "Keep bytes as a list of numbers.");
        }
        return text_at(lua_, index);
      case LUA_TTABLE:
        return read_table(lua_absindex(lua_, index));
      default:
        return read_userdata(index);
    }
  }

 private:
  [[nodiscard]] Failure refuse(std::string_view what, std::string hint) const {
    std::string path(name_);
    for (const Value& key : keys_) {
      path += key.is_string() ? format_text(".{}", key.as_string())
                              : format_text("[{}]", key.describe());
    }
    return fail("script_error", "{} is {}", path, what).hint(std::move(hint));
  }

  [[nodiscard]] Result<Value> read_float(double number) const {
    if (std::isnan(number)) {
      return refuse("NaN", "Look for 0 / 0, or the square root of a negative number.");
    }
    if (std::isinf(number)) {
      return Value::object({{"$number", number > 0 ? "inf" : "-inf"}});
    }
    return number;
  }

  [[nodiscard]] Result<Value> read_userdata(int index) const {
    if (const Entity* entity = entity_at(lua_, index)) {
      return Value::object({{entity_tag, *entity}});
    }
    if (Value fields = takes_components_ ? component_at(lua_, index) : Value(); !fields.is_null()) {
      return fields;
    }
    const Vector* vector = vector_at(lua_, index);
    if (vector == nullptr) {
      return refuse(lua_isfunction(lua_, index) ? "a function" : "a component",
                    "Only numbers, strings, booleans, vectors, entities and tables of them can be "
                    "kept or passed on.");
    }
    const std::span parts(vector->parts.data(), vector->size());
    if (!std::ranges::all_of(parts, math::is_finite)) {
      return refuse("a vector with a NaN or an infinity in it", "Look for a division by zero.");
    }
    return Value::object(
        {{vector->tag(), Value::array(std::vector<Value>(parts.begin(), parts.end()))}});
  }

  Result<Value> read_table(int index) {
    lua_checkstack(lua_, slots_a_table);
    const int top = lua_gettop(lua_);
    // A frozen table cannot change, so a copy of it is as good as the table.
    if (luaL_getmetafield(lua_, index, "__contents") == LUA_TTABLE) {
      index = lua_gettop(lua_);
    } else if (!seen_.emplace(lua_topointer(lua_, index)).second) {
      return refuse("a table that is also somewhere else in it",
                    "It would come back as two tables. Keep it in one place, or copy it.");
    }
    if (lua_getmetatable(lua_, index) != 0) {
      return refuse("a table with a metatable",
                    "The metatable would be lost. Keep plain data, and pass it to functions.");
    }
    if (keys_.size() == max_depth) {
      return refuse("nested too deep", format_text("Keep it within {} levels.", max_depth));
    }
    std::vector<std::pair<Value, Value>> pairs;
    for (lua_pushnil(lua_); lua_next(lua_, index) != 0; lua_pop(lua_, 1)) {
      if (lua_istable(lua_, -2) || vector_at(lua_, -2) != nullptr) {
        return refuse("a table with a table or a vector for a key",
                      "Use strings, numbers or entities for keys.");
      }
      ORRERY_TRY_ASSIGN(Value key, read(-2));
      keys_.push_back(std::move(key));
      ORRERY_TRY_ASSIGN(Value value, read(-1));
      pairs.emplace_back(std::move(keys_.back()), std::move(value));
      keys_.pop_back();
    }
    lua_settop(lua_, top);
    return make_table(std::move(pairs));
  }

  lua_State* lua_;
  std::string_view name_;
  bool takes_components_;
  std::vector<Value> keys_;
  std::set<const void*> seen_;
};

}  // namespace

void push_text(lua_State* lua, std::string_view text) {
  lua_pushlstring(lua, text.data(), text.size());
}

std::string_view text_at(lua_State* lua, int index) {
  std::size_t size = 0;
  const char* text = lua_type(lua, index) == LUA_TSTRING ? lua_tolstring(lua, index, &size) : "";
  return {text, size};
}

Failure wrong_argument(lua_State* lua, int index, std::string_view wanted) {
  const Vector* vector = vector_at(lua, index);
  const std::string_view given = vector != nullptr                  ? vector->tag().substr(1)
                                 : entity_at(lua, index) != nullptr ? "entity"
                                                                    : luaL_typename(lua, index);
  return fail("script_error", "expected {}, and got {}", wanted, given)
      .hint("Check the arguments. A method is called with a colon, as in entity:despawn().");
}

Result<double> number_argument(lua_State* lua, int index) {
  if (lua_type(lua, index) != LUA_TNUMBER) {
    return wrong_argument(lua, index, "a number");
  }
  return lua_tonumber(lua, index);
}

Result<std::string_view> text_argument(lua_State* lua, int index) {
  if (lua_type(lua, index) != LUA_TSTRING) {
    return wrong_argument(lua, index, "a string");
  }
  return text_at(lua, index);
}

void push_value(lua_State* lua, const Value& value) {
  switch (value.kind()) {
    case Value::Kind::null:
      return lua_pushnil(lua);
    case Value::Kind::boolean:
      return lua_pushboolean(lua, value.as_boolean() ? 1 : 0);
    case Value::Kind::integer:
      return lua_pushinteger(lua, *value.to_integer());
    case Value::Kind::big_integer:
    case Value::Kind::number:
      return lua_pushnumber(lua, value.as_number());
    case Value::Kind::entity:
      return push_entity(lua, value.as_entity());
    case Value::Kind::string:
      return push_text(lua, value.as_string());
    case Value::Kind::array:
    case Value::Kind::object:
      return push_table(lua, value);
  }
}

Result<Value> read_value(lua_State* lua, int index, std::string_view name) {
  return Reader(lua, name).read(index);
}

Result<Value> read_result(lua_State* lua, int index, std::string_view name) {
  return Reader(lua, name, true).read(index);
}

void push_object(lua_State* lua, const Type& type, const void* object) {
  lua_checkstack(lua, slots_a_table);
  if (type.kind >= TypeKind::vec2 && type.kind <= TypeKind::color) {
    Vector vector{type.kind == TypeKind::quaternion
                      ? Vector::Kind::quat
                      : static_cast<Vector::Kind>(type.size / sizeof(float) - 2)};
    std::memcpy(vector.parts.data(), object, type.size);
    push_vector(lua, vector);
  } else if (type.kind == TypeKind::optional) {
    const Items item = type.items(object);
    item.count > 0 ? push_object(lua, *type.element, item.data) : lua_pushnil(lua);
  } else if (type.kind == TypeKind::array) {
    const Items items = type.items(object);
    lua_createtable(lua, static_cast<int>(items.count), 0);
    for (std::size_t i = 0; i < items.count; ++i) {
      push_object(lua, *type.element, items.data + i * type.element->size);
      lua_rawseti(lua, -2, static_cast<lua_Integer>(i) + 1);
    }
  } else if (type.kind == TypeKind::structure) {
    lua_createtable(lua, 0, static_cast<int>(type.fields.size()));
    for (const Field& field : type.fields) {
      push_object(lua, *field.type, field.in(object));
      lua_setfield(lua, -2, field.name.c_str());
    }
  } else {
    push_value(lua, to_value(type, object));
  }
}

}  // namespace orrery::detail::lua
