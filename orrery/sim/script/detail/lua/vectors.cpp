// Vectors, rotations and colours for scripts. They hold floats and use the engine's own arithmetic,
// so a script and a system that do the same sums get the same bits.

#include <orrery/sim/script/detail/lua/bindings.hpp>

#include <algorithm>
#include <functional>

namespace orrery::detail::lua {
namespace {

const Vector* vector_at(lua_State* lua, int index) {
  return userdata_at<Vector>(lua, index);
}

/// A colour and a vec4 can stand for each other.
bool are_same_shape(Shape a, Shape b) {
  const auto plain = [](Shape shape) { return shape == Shape::color ? Shape::vec4 : shape; };
  return plain(a) == plain(b);
}

int push(lua_State* lua, const Vector& vector) {
  push_userdata(lua, vector);
  return 1;
}

int push(lua_State* lua, Quat q) {
  return push(lua, Vector{.shape = Shape::quat, .parts = {q.x, q.y, q.z, q.w}});
}

int push(lua_State* lua, Vec3 v) {
  return push(lua, Vector{.parts = {v.x, v.y, v.z}});
}

int push(lua_State* lua, float number) {
  lua_pushnumber(lua, number);
  return 1;
}

Result<Vector> vector_argument(lua_State* lua, int index, std::optional<Shape> kind = {}) {
  const Vector* vector = vector_at(lua, index);
  if (vector == nullptr || (kind && !are_same_shape(vector->shape, *kind))) {
    return wrong_argument(lua, index, kind ? format_text("a {}", shape_name(*kind)) : "a vector");
  }
  return *vector;
}

Result<Quat> quat_argument(lua_State* lua, int index) {
  return vector_argument(lua, index, Shape::quat).transform([](const Vector& v) {
    return Quat{v.parts[0], v.parts[1], v.parts[2], v.parts[3]};
  });
}

Result<float> float_argument(lua_State* lua, int index, std::optional<float> fallback = {}) {
  if (fallback && lua_isnoneornil(lua, index)) {
    return *fallback;
  }
  return number_argument(lua, index).transform([](double number) {
    return static_cast<float>(number);
  });
}

float dot(const Vector& a, const Vector& b) {
  float sum = a.parts[0] * b.parts[0];
  for (std::size_t i = 1; i < a.size(); ++i) {
    sum += a.parts[i] * b.parts[i];
  }
  return sum;
}

template <Shape Which>
Result<int> construct(lua_State* lua) {
  Vector vector{.shape = Which};
  for (std::size_t i = 0; i < vector.size(); ++i) {
    ORRERY_TRY_ASSIGN(vector.parts[i],
                      float_argument(lua, static_cast<int>(i) + 1, i == 3 ? 1.0F : 0.0F));
  }
  return push(lua, vector);
}

/// Part by part. Where `TakesNumber`, a number on either side stands for a vector full of it.
template <class Operation, bool TakesNumber>
Result<int> combine(lua_State* lua) {
  ORRERY_TRY_ASSIGN(Vector result, vector_argument(lua, vector_at(lua, 1) != nullptr ? 1 : 2));
  if (result.shape == Shape::quat) {
    return fail("script_error", "a quat can only multiply a quat or a vec3")
        .hint("Use a * b to join rotations, and a:lerp(b, t) to blend.");
  }
  std::array<Vector, 2> sides;
  for (int i = 0; i < 2; ++i) {
    if (TakesNumber && lua_type(lua, i + 1) == LUA_TNUMBER) {
      sides[i].parts.fill(static_cast<float>(lua_tonumber(lua, i + 1)));
    } else {
      ORRERY_TRY_ASSIGN(sides[i], vector_argument(lua, i + 1, result.shape));
    }
  }
  for (std::size_t i = 0; i < result.size(); ++i) {
    result.parts[i] = Operation()(sides[0].parts[i], sides[1].parts[i]);
  }
  return push(lua, result);
}

Result<int> multiply(lua_State* lua) {
  const Vector* left = vector_at(lua, 1);
  if (left == nullptr || left->shape != Shape::quat) {
    return combine<std::multiplies<>, true>(lua);
  }
  const Quat rotation = *quat_argument(lua, 1);
  if (const Vector* right = vector_at(lua, 2); right != nullptr && right->shape == Shape::quat) {
    return push(lua, rotation * *quat_argument(lua, 2));
  }
  return vec3_argument(lua, 2).transform([&](Vec3 v) { return push(lua, rotation * v); });
}

Result<int> negate(lua_State* lua) {
  ORRERY_TRY_ASSIGN(Vector vector, vector_argument(lua, 1));
  std::ranges::transform(vector.parts, vector.parts.begin(), std::negate());
  return push(lua, vector);
}

Result<int> equal(lua_State* lua) {
  const Vector* a = vector_at(lua, 1);
  const Vector* b = vector_at(lua, 2);
  lua_pushboolean(lua, a != nullptr && b != nullptr && are_same_shape(a->shape, b->shape) &&
                               a->parts == b->parts
                           ? 1
                           : 0);
  return 1;
}

Result<int> to_text(lua_State* lua) {
  ORRERY_TRY_ASSIGN(const Vector vector, vector_argument(lua, 1));
  std::string text(shape_name(vector.shape));
  for (std::size_t i = 0; i < vector.size(); ++i) {
    text += format_text("{}{}", i == 0 ? "(" : ", ", vector.parts[i]);
  }
  push_text(lua, text + ")");
  return 1;
}

Result<int> index(lua_State* lua) {
  ORRERY_TRY_ASSIGN(const Vector vector, vector_argument(lua, 1));
  const std::string_view key = text_at(lua, 2);
  const std::size_t letter =
      key.size() == 1 ? std::string_view("xyzwrgba").find(key[0]) : std::string_view::npos;
  const std::size_t part = letter != std::string_view::npos
                               ? letter % 4
                               : static_cast<std::size_t>(lua_tointeger(lua, 2)) - 1;
  if (part < vector.size()) {
    return push(lua, vector.parts[part]);
  }
  if (lua_rawget(lua, lua_upvalueindex(1)) == LUA_TNIL && !key.empty()) {
    return fail("script_error", "a {} has no '{}'", shape_name(vector.shape), key)
        .hint(
            "Vectors have x, y, z, w, length, normalized, dot, cross and lerp; a quat also has "
            "inverse.");
  }
  return 1;
}

Result<int> refuse_change(lua_State* /*lua*/) {
  return fail("script_error", "a vector cannot be changed")
      .hint("Assign a new one: t.position = t.position + vec3(1, 0, 0).");
}

Result<int> length(lua_State* lua) {
  return vector_argument(lua, 1).transform(
      [&](const Vector& v) { return push(lua, math::sqrt(dot(v, v))); });
}

Result<int> normalized(lua_State* lua) {
  ORRERY_TRY_ASSIGN(Vector vector, vector_argument(lua, 1));
  const float size = math::sqrt(dot(vector, vector));
  for (float& part : vector.parts) {
    part = size > 0 ? part / size : part;
  }
  return push(lua, vector);
}

Result<int> dot_product(lua_State* lua) {
  ORRERY_TRY_ASSIGN(const Vector a, vector_argument(lua, 1));
  return vector_argument(lua, 2, a.shape).transform([&](const Vector& b) {
    return push(lua, dot(a, b));
  });
}

Result<int> cross_product(lua_State* lua) {
  ORRERY_TRY_ASSIGN(const Vec3 a, vec3_argument(lua, 1));
  return vec3_argument(lua, 2).transform([&](Vec3 b) { return push(lua, cross(a, b)); });
}

Result<int> blend(lua_State* lua) {
  ORRERY_TRY_ASSIGN(Vector from, vector_argument(lua, 1));
  ORRERY_TRY_ASSIGN(const Vector to, vector_argument(lua, 2, from.shape));
  ORRERY_TRY_ASSIGN(const float fraction, float_argument(lua, 3));
  if (from.shape == Shape::quat) {
    return push(lua, lerp(*quat_argument(lua, 1), *quat_argument(lua, 2), fraction));
  }
  std::ranges::transform(from.parts, to.parts, from.parts.begin(),
                         [&](float a, float b) { return lerp(a, b, fraction); });
  return push(lua, from);
}

Result<int> invert(lua_State* lua) {
  return quat_argument(lua, 1).transform([&](Quat q) { return push(lua, inverse(q)); });
}

Result<int> axis_angle(lua_State* lua) {
  ORRERY_TRY_ASSIGN(const Vec3 axis, vec3_argument(lua, 1));
  return float_argument(lua, 2).transform(
      [&](float angle) { return push(lua, Quat::from_axis_angle(axis, angle)); });
}

Result<int> euler(lua_State* lua) {
  ORRERY_TRY_ASSIGN(const float yaw, float_argument(lua, 1));
  ORRERY_TRY_ASSIGN(const float pitch, float_argument(lua, 2, 0));
  ORRERY_TRY_ASSIGN(const float roll, float_argument(lua, 3, 0));
  return push(lua, Quat::from_euler(yaw, pitch, roll));
}

Result<int> look_along(lua_State* lua) {
  ORRERY_TRY_ASSIGN(const Vec3 direction, vec3_argument(lua, 1));
  ORRERY_TRY_ASSIGN(const Vec3 up, lua_isnoneornil(lua, 2) ? Vec3{0, 1, 0} : vec3_argument(lua, 2));
  return push(lua, Quat::look_along(direction, up));
}

}  // namespace

Result<Vec3> vec3_argument(lua_State* lua, int index) {
  return vector_argument(lua, index, Shape::vec3).transform([](const Vector& v) {
    return Vec3{v.parts[0], v.parts[1], v.parts[2]};
  });
}

void open_vectors(lua_State* lua) {
  const luaL_Reg operators[] = {{"__add", native<combine<std::plus<>, false>>},
                                {"__sub", native<combine<std::minus<>, false>>},
                                {"__mul", native<multiply>},
                                {"__div", native<combine<std::divides<>, true>>},
                                {"__unm", native<negate>},
                                {"__eq", native<equal>},
                                {"__tostring", native<to_text>},
                                {"__index", native<index>},
                                {"__newindex", native<refuse_change>},
                                {}};
  const luaL_Reg methods[] = {{"length", native<length>},
                              {"normalized", native<normalized>},
                              {"dot", native<dot_product>},
                              {"cross", native<cross_product>},
                              {"lerp", native<blend>},
                              {"inverse", native<invert>},
                              {}};
  const luaL_Reg constructors[] = {{"vec2", native<construct<Shape::vec2>>},
                                   {"vec3", native<construct<Shape::vec3>>},
                                   {"vec4", native<construct<Shape::vec4>>},
                                   {"quat", native<construct<Shape::quat>>},
                                   {"axis_angle", native<axis_angle>},
                                   {"euler", native<euler>},
                                   {"look_along", native<look_along>},
                                   {"color", native<construct<Shape::color>>},
                                   {}};
  push_functions(lua, methods);
  open_class(lua, Class::vector, "vector", operators);
  open_table(lua, "vectors", constructors);
}

}  // namespace orrery::detail::lua
