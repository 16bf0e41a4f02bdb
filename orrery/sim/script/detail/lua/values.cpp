#include <orrery/sim/script/detail/lua/bindings.hpp>

#include <set>

namespace orrery::detail::lua {
namespace {

/// The most slots that converting one table takes at a time.
constexpr int slots_a_table = 10;

void push_table(lua_State* lua, const Value& value) {
  lua_checkstack(lua, slots_a_table);
  lua_createtable(lua, static_cast<int>(value.items().size()),
                  static_cast<int>(value.members().size()));
  lua_Integer count = 0;
  for (const Value& item : value.items()) {
    push_value(lua, item);
    lua_rawseti(lua, -2, ++count);
  }
  each_entry(value, [&](const Value& key, const Value& item) {
    push_value(lua, key);
    push_value(lua, item);
    lua_rawset(lua, -3);
  });
}

/// A list if its keys are 1 to n.
Value make_table(std::vector<std::pair<Value, Value>> pairs) {
  const auto is_index = [&](const auto& pair) {
    const std::int64_t index =
        pair.first.kind() == Value::Kind::integer ? *pair.first.to_integer() : 0;
    return index >= 1 && std::cmp_less_equal(index, pairs.size());
  };
  if (pairs.empty() || !std::ranges::all_of(pairs, is_index)) {
    return map_data(std::move(pairs));
  }
  std::vector<Value> items(pairs.size());
  for (auto& [key, value] : pairs) {
    items[*key.to_integer() - 1] = std::move(value);
  }
  return Value::array(std::move(items));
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
        return is_whole(lua_, index) ? Value(whole_at(lua_, index))
                                     : placed(number_data(lua_tonumber(lua_, index)));
      case LUA_TSTRING:
        if (!is_valid_utf8(text_at(lua_, index))) {
          return refuse("a string that is not UTF-8", "Keep it as bytes(text).");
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

  [[nodiscard]] Result<Value> placed(Result<Value> value) const {
    return value ? std::move(value) : refuse(value.error().message, value.error().hint);
  }

  [[nodiscard]] Result<Value> read_userdata(int index) const {
    if (const auto* vector = userdata_at<Vector>(lua_, index)) {
      return placed(floats_data(vector->shape, vector->parts.data()));
    }
    if (userdata_at<EntityRef>(lua_, index) != nullptr) {
      return entity_argument(lua_, index).transform(entity_data);
    }
    if (const auto* box = userdata_at<Boxed>(lua_, index)) {
      return box->value();
    }
    if (Value fields = takes_components_ ? component_at(lua_, index) : Value(); !fields.is_null()) {
      return fields;
    }
    if (is_buffer(lua_, index)) {
      return refuse("a buffer", "Keep it as bytes(buffer.tostring(it)).");
    }
    return refuse(lua_isfunction(lua_, index) ? "a function" : "a component",
                  "Only numbers, strings, booleans, vectors, entities and tables of them can be "
                  "kept or passed on.");
  }

  Result<Value> read_table(int index) {
    lua_checkstack(lua_, slots_a_table);
    const int top = lua_gettop(lua_);
    // A frozen table cannot change, so a copy of it is as good as the table.
    if (luaL_getmetafield(lua_, index, "__contents") == LUA_TTABLE) {
      index = lua_gettop(lua_);
    } else if (!is_read_only(lua_, index) && !seen_.emplace(lua_topointer(lua_, index)).second) {
      return refuse("a table that is also somewhere else in it",
                    "It would come back as two tables. Keep it in one place, or copy it.");
    }
    if (lua_getmetatable(lua_, index) != 0) {
      return refuse("a table with a metatable",
                    "The metatable would be lost. Keep plain data, and pass it to functions.");
    }
    if (keys_.size() == max_data_depth) {
      return refuse("nested too deep", format_text("Keep it within {} levels.", max_data_depth));
    }
    std::vector<std::pair<Value, Value>> pairs;
    for (lua_pushnil(lua_); lua_next(lua_, index) != 0; lua_pop(lua_, 1)) {
      if (lua_istable(lua_, -2) ||
          (lua_isuserdata(lua_, -2) != 0 && userdata_at<EntityRef>(lua_, -2) == nullptr)) {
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
  const auto* vector = userdata_at<Vector>(lua, index);
  const auto* box = userdata_at<Boxed>(lua, index);
  const std::string_view given = vector != nullptr ? shape_name(vector->shape)
                                 : box != nullptr  ? shape_name(box->shape)
                                 : userdata_at<EntityRef>(lua, index) != nullptr
                                     ? "entity"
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
  switch (const Shape shape = shape_of(value)) {
    case Shape::null:
      return lua_pushnil(lua);
    case Shape::boolean:
      return lua_pushboolean(lua, value.as_boolean() ? 1 : 0);
    case Shape::integer:
      if (const auto whole = value.to_integer(); !whole || !push_whole(lua, *whole)) {
        push_boxed(lua, value);
      }
      return;
    case Shape::number:
      return lua_pushnumber(lua, number_of(value));
    case Shape::string:
      return push_text(lua, value.as_string());
    case Shape::entity:
      return push_entity(lua, entity_of(value));
    case Shape::bytes:
    case Shape::matrix:
    case Shape::asset:
      return push_boxed(lua, value);
    case Shape::list:
    case Shape::map:
      return push_table(lua, value);
    default:
      floats_of(value, push_userdata(lua, Vector{.shape = shape})->parts.data());
  }
}

Result<Value> read_value(lua_State* lua, int index, std::string_view name) {
  return Reader(lua, name).read(index);
}

Result<Value> read_result(lua_State* lua, int index, std::string_view name) {
  return Reader(lua, name, true).read(index);
}

bool holds_value(lua_State* lua, int index, const Value& value) {
  switch (lua_type(lua, index)) {
    case LUA_TBOOLEAN:
      return value == Value(lua_toboolean(lua, index) != 0);
    case LUA_TNUMBER:
      return value ==
             (is_whole(lua, index) ? Value(whole_at(lua, index)) : Value(lua_tonumber(lua, index)));
    case LUA_TSTRING:
      return value.is_string() && value.as_string() == text_at(lua, index);
    default:
      break;
  }
  const Shape shape = shape_of(value);
  if (const auto* vector = userdata_at<Vector>(lua, index);
      vector != nullptr && vector->shape == shape) {
    std::array<float, 4> parts{};
    floats_of(value, parts.data());
    // By their bits, since -0 is not 0 to a hash.
    return std::equal(parts.begin(), parts.begin() + vector->size(), vector->parts.begin(),
                      [](float a, float b) {
                        return std::bit_cast<std::uint32_t>(a) == std::bit_cast<std::uint32_t>(b);
                      });
  }
  const auto* ref = userdata_at<EntityRef>(lua, index);
  return ref != nullptr && shape == Shape::entity && ref->entity == entity_of(value);
}

}  // namespace orrery::detail::lua
