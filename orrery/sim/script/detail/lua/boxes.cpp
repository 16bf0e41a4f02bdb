#include <orrery/sim/script/detail/lua/bindings.hpp>

#include <charconv>

namespace orrery::detail::lua {
namespace {

using MatrixParts = std::array<float, float_count(Shape::matrix)>;

int push_contents(lua_State* lua, Shape shape, std::string_view contents) {
  Boxed* made = push_userdata(lua, Boxed{.shape = shape, .size = contents.size()}, contents.size());
  contents.copy(reinterpret_cast<char*>(made + 1), contents.size());
  return 1;
}

template <class T>
std::string_view bytes_in(const T& object) {
  return {reinterpret_cast<const char*>(&object), sizeof object};
}

template <Shape Which>
Result<int> make_box(lua_State* lua) {
  return text_argument(lua, 1).and_then([&](std::string_view text) -> Result<int> {
    if (Which == Shape::asset && !is_valid_utf8(text)) {
      return wrong_argument(lua, 1, "a path in UTF-8");
    }
    return push_contents(lua, Which, text);
  });
}

Result<int> make_unsigned(lua_State* lua) {
  const std::optional<std::uint64_t> number = parse_unsigned(text_at(lua, 1));
  if (!number) {
    return wrong_argument(lua, 1, "the digits of a number below 2^64");
  }
  push_value(lua, *number);
  return 1;
}

std::optional<std::int64_t> parse_signed(std::string_view digits) {
  std::int64_t number = 0;
  const auto [stop, fault] = std::from_chars(digits.begin(), digits.end(), number);
  return fault == std::errc() && stop == digits.end() ? std::optional(number) : std::nullopt;
}

Result<int> make_signed(lua_State* lua) {
  const std::optional<std::int64_t> number = parse_signed(text_at(lua, 1));
  if (!number) {
    return wrong_argument(lua, 1, "the digits of a number from -2^63 to 2^63 - 1");
  }
  push_value(lua, *number);
  return 1;
}

std::string digits_of(const Value& integer) {
  return integer.to_integer() ? std::to_string(*integer.to_integer())
                              : std::to_string(integer.to_unsigned().value_or(0));
}

Result<int> make_matrix(lua_State* lua) {
  ORRERY_TRY_ASSIGN(const Value position, read_value(lua, 1, "the position"));
  ORRERY_TRY_ASSIGN(const Value rotation, read_value(lua, 2, "the rotation"));
  ORRERY_TRY_ASSIGN(const Value scale, read_value(lua, 3, "the scale"));
  return push_answer(lua, "math.matrix", {position, rotation, scale});
}

Result<int> multiply_matrix(lua_State* lua) {
  ORRERY_TRY_ASSIGN(const Value left, read_value(lua, 1, "the left side"));
  ORRERY_TRY_ASSIGN(const Value right, read_value(lua, 2, "the right side"));
  return push_answer(lua, "math.multiply", {left, right});
}

Result<int> invert_matrix(lua_State* lua) {
  ORRERY_TRY_ASSIGN(const Value matrix, read_value(lua, 1, "the matrix"));
  return push_answer(lua, "math.inverse", {matrix});
}

Result<int> index_box(lua_State* lua) {
  const Boxed& box = *userdata_at<Boxed>(lua, 1);
  const std::string_view key = text_at(lua, 2);
  constexpr std::string_view axes[] = {"x", "y", "z", "origin"};
  if ((box.shape == Shape::bytes && key == "data") ||
      (box.shape == Shape::asset && key == "path")) {
    push_text(lua, box.contents());
  } else if (box.shape == Shape::matrix && std::ranges::contains(axes, key)) {
    Vector axis;
    box.contents().copy(reinterpret_cast<char*>(axis.parts.data()), sizeof(Vec3),
                        sizeof(Vec3) * (std::ranges::find(axes, key) - axes));
    push_userdata(lua, axis);
  } else if (box.shape != Shape::matrix || lua_rawget(lua, lua_upvalueindex(1)) == LUA_TNIL) {
    return fail("script_error", "this {} has no '{}'", shape_name(box.shape), key)
        .hint("Bytes have data, an asset has path, and a matrix has x, y, z, origin and inverse.");
  }
  return 1;
}

Result<int> boxes_equal(lua_State* lua) {
  const auto* a = userdata_at<Boxed>(lua, 1);
  const auto* b = userdata_at<Boxed>(lua, 2);
  lua_pushboolean(lua, a != nullptr && b != nullptr && a->value() == b->value() ? 1 : 0);
  return 1;
}

Result<int> box_to_text(lua_State* lua) {
  const Boxed& box = *userdata_at<Boxed>(lua, 1);
  push_text(lua, box.shape == Shape::integer || box.shape == Shape::asset ? box.contents()
                                                                          : shape_name(box.shape));
  return 1;
}

}  // namespace

Value Boxed::value() const {
  if (shape == Shape::bytes || shape == Shape::asset) {
    return shape == Shape::bytes ? bytes_data(contents()) : asset_data(contents());
  }
  if (shape == Shape::integer) {
    return contents().starts_with('-') ? Value(*parse_signed(contents()))
                                       : Value(*parse_unsigned(contents()));
  }
  MatrixParts parts{};
  contents().copy(reinterpret_cast<char*>(parts.data()), sizeof parts);
  return floats_data(shape, parts.data()).value_or(Value());
}

void push_boxed(lua_State* lua, const Value& value) {
  const Shape shape = shape_of(value);
  MatrixParts parts{};
  if (shape == Shape::matrix) {
    floats_of(value, parts.data());
  }
  push_contents(lua, shape,
                shape == Shape::bytes    ? bytes_of(value)
                : shape == Shape::asset  ? std::string(asset_of(value))
                : shape == Shape::matrix ? std::string(bytes_in(parts))
                                         : digits_of(value));
}

void open_boxes(lua_State* lua) {
  const luaL_Reg operators[] = {{"__index", native<index_box>},
                                {"__mul", native<multiply_matrix>},
                                {"__eq", native<boxes_equal>},
                                {"__tostring", native<box_to_text>},
                                {}};
  const luaL_Reg methods[] = {{"inverse", native<invert_matrix>}, {}};
  const luaL_Reg constructors[] = {
      {"bytes", native<make_box<Shape::bytes>>}, {"asset", native<make_box<Shape::asset>>},
      {"uint64", native<make_unsigned>},         {"int64", native<make_signed>},
      {"matrix", native<make_matrix>},           {}};
  push_functions(lua, methods);
  open_class(lua, Class::boxed, "value", operators);
  open_table(lua, "boxes", constructors);
}

}  // namespace orrery::detail::lua
