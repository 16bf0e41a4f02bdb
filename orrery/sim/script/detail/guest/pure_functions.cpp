// The arithmetic that an SDK leaves to the engine, so that every language gets the same bits.

#include <orrery/sim/script/detail/guest/port.hpp>

#include <array>

namespace orrery::detail {
namespace {

template <class T>
constexpr Shape shape_for = std::is_same_v<T, Vec3>   ? Shape::vec3
                            : std::is_same_v<T, Quat> ? Shape::quat
                                                      : Shape::matrix;

/// Reads arguments, and remembers the first that is wrong.
class Operands {
 public:
  Operands(std::string_view function, std::span<const Value> values)
      : function_(function), values_(values) {}

  [[nodiscard]] Shape shape(std::size_t index) const {
    return index < values_.size() ? shape_of(values_[index]) : Shape::null;
  }

  template <class T>
  T get(std::size_t index, std::optional<T> fallback = {}) {
    if (fallback && shape(index) == Shape::null) {
      return *fallback;
    }
    if constexpr (std::is_same_v<T, float>) {
      return expect(index, shape(index) == Shape::integer ? Shape::integer : Shape::number)
                 ? static_cast<float>(number_of(values_[index]))
                 : 0;
    } else {
      std::array<float, float_count(shape_for<T>)> parts{};
      if (expect(index, shape_for<T>)) {
        floats_of(values_[index], parts.data());
      }
      return std::bit_cast<T>(parts);
    }
  }

  template <class T>
  Result<Value> give(const T& result) {
    ORRERY_TRY(outcome_);
    const auto parts = std::bit_cast<std::array<float, float_count(shape_for<T>)>>(result);
    const Result<Value> data = floats_data(shape_for<T>, parts.data());
    return data ? data : fail(data.error()).within(format_text("{} gave", function_));
  }

 private:
  bool expect(std::size_t index, Shape wanted) {
    if (shape(index) != wanted && outcome_) {
      outcome_ = fail("script_error", "{} expected a {}, and got {}", function_, shape_name(wanted),
                      shape_name(shape(index)))
                     .hint("Check the arguments.");
    }
    return shape(index) == wanted;
  }

  std::string_view function_;
  std::span<const Value> values_;
  Result<> outcome_;
};

Result<Value> multiply_operands(Operands& in) {
  if (in.shape(0) == Shape::quat) {
    return in.shape(1) == Shape::quat ? in.give(in.get<Quat>(0) * in.get<Quat>(1))
                                      : in.give(in.get<Quat>(0) * in.get<Vec3>(1));
  }
  return in.shape(1) == Shape::matrix ? in.give(in.get<Affine>(0) * in.get<Affine>(1))
                                      : in.give(in.get<Affine>(0).point(in.get<Vec3>(1)));
}

}  // namespace

Result<Value> pure_function(std::string_view name, std::span<const Value> arguments) {
  Operands in(name, arguments);
  if (name == "math.multiply") {
    return multiply_operands(in);
  }
  if (name == "math.axis_angle") {
    return in.give(Quat::from_axis_angle(in.get<Vec3>(0), in.get<float>(1)));
  }
  if (name == "math.euler") {
    return in.give(Quat::from_euler(in.get<float>(0), in.get<float>(1, 0), in.get<float>(2, 0)));
  }
  if (name == "math.look_along") {
    return in.give(Quat::look_along(in.get<Vec3>(0), in.get<Vec3>(1, Vec3{0, 1, 0})));
  }
  if (name == "math.slerp") {
    return in.give(lerp(in.get<Quat>(0), in.get<Quat>(1), in.get<float>(2)));
  }
  if (name == "math.matrix") {
    return in.give(Affine::from_parts(in.get<Vec3>(0, Vec3()), in.get<Quat>(1, Quat()),
                                      in.get<Vec3>(2, Vec3{1, 1, 1})));
  }
  if (name == "math.inverse") {
    return in.give(inverse(in.get<Affine>(0)));
  }
  return foreign_entity(arguments.empty() ? Entity() : entity_of(arguments[0]));
}

}  // namespace orrery::detail
