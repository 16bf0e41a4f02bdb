#include <orrery/base/core/function_ref.hpp>
#include <orrery/base/core/value.hpp>
#include <orrery/base/math/affine.hpp>
#include <orrery/base/math/quaternion.hpp>
#include <orrery/base/math/vector.hpp>
#include <orrery/tools/editor/detail/forms/boxes.hpp>
#include <orrery/tools/editor/detail/forms/field_editor.hpp>
#include <orrery/tools/widgets/parts.hpp>
#include <orrery/tools/widgets/text.hpp>
#include <orrery/world/reflect/convert.hpp>
#include <orrery/world/reflect/type.hpp>

#include <QChar>
#include <QColor>
#include <QLayout>
#include <QRegularExpression>
#include <QWidget>
#include <algorithm>
#include <array>
#include <cmath>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace orrery::editor::detail {
namespace {

constexpr double degrees_a_radian = 180 / math::pi;

/// Angles are stored in radians, and shown in degrees.
double display_scale(const Field& field) {
  return field.unit.starts_with("rad") ? degrees_a_radian : 1;
}

NumberStyle style_for(const Slot& slot) {
  const double scale = display_scale(slot.field);
  const TypeKind kind = slot.type.kind;
  NumberStyle style{slot.field.minimum * scale, slot.field.maximum * scale,
                    kind == TypeKind::int32 || kind == TypeKind::uint32};
  style.unit = qt(slot.field.unit).replace(QRegularExpression("^rad(ians)?"), "°");
  style.step = style.whole || scale != 1 ? 1 : std::min(0.1, (style.maximum - style.minimum) / 20);
  style.minimum += slot.field.minimum_excluded ? style.step / 10 : 0;
  style.minimum = kind == TypeKind::uint32 ? std::max(style.minimum, 0.0) : style.minimum;
  return style;
}

void letter_axis(NumberStyle& style, std::size_t axis) {
  style.letter = QChar("XYZW"[axis]);
  style.letter_ink =
      QColor::fromRgb(std::array{0xe5625eU, 0x62ad48U, 0x5b93f0U, 0x949babU}.at(axis));
}

std::optional<double> common_number(std::span<const Value> values,
                                    FunctionRef<double(const Value&)> number_of) {
  const double first = number_of(values[0]);
  const bool same =
      std::ranges::all_of(values, [&](const Value& each) { return number_of(each) == first; });
  return same ? std::optional(first) : std::nullopt;
}

/// About X, Y and Z, in degrees: the inverse of Quat::from_euler.
std::array<double, 3> angles_of(Quat rotation) {
  const Vec3 x = rotation * Vec3{1, 0, 0};
  const Vec3 y = rotation * Vec3{0, 1, 0};
  const Vec3 z = rotation * Vec3{0, 0, 1};
  const float level = std::hypot(z.x, z.z);
  // Straight up or down, yaw and roll are one turn, which yaw takes.
  std::array<double, 3> angles{std::atan2(-z.y, level),
                               level < 1e-4F ? std::atan2(-x.z, x.x) : std::atan2(z.x, z.z),
                               level < 1e-4F ? 0 : std::atan2(x.y, y.y)};
  for (double& angle : angles) {
    angle = std::round(angle * degrees_a_radian * 1000) / 1000;
  }
  return angles;
}

Quat rotation_of(const std::array<double, 3>& angles) {
  const auto radians = [&](std::size_t axis) {
    return static_cast<float>(angles.at(axis) / degrees_a_radian);
  };
  return Quat::from_euler(radians(1), radians(0), radians(2));
}

}  // namespace

FieldEditor number_editor(const Slot& slot) {
  const double scale = display_scale(slot.field);
  auto* box = new NumberBox(
      slot.desk.bench, slot.name, style_for(slot),
      [=](double number, std::string_view gesture) { slot.set(number / scale, gesture); });
  return {box, [=](std::span<const Value> values) {
            box->show_number(
                common_number(values, [&](const Value& each) { return each.as_number() * scale; }));
          }};
}

FieldEditor vector_editor(const Slot& slot, std::size_t count) {
  const double scale = display_scale(slot.field);
  QWidget* row = row_of({});
  std::vector<NumberBox*> boxes;
  for (std::size_t axis = 0; axis < count; ++axis) {
    NumberStyle style = style_for(slot);
    // There is no room for it in each box, so the label has it.
    style.unit.clear();
    letter_axis(style, axis);
    const auto changed = [=](double number, std::string_view gesture) {
      slot.commit(
          [&](const Value& old) {
            return with_item(old, axis, [&](const Value&) { return number / scale; });
          },
          gesture);
    };
    boxes.push_back(new NumberBox(slot.desk.bench, slot.name + ' ' + style.letter, style, changed));
    row->layout()->addWidget(boxes.back());
  }
  return {row, [=](std::span<const Value> values) {
            for (std::size_t axis = 0; axis < boxes.size(); ++axis) {
              boxes[axis]->show_number(common_number(values, [&](const Value& each) {
                return axis < each.items().size() ? each.items()[axis].as_number() * scale : 0;
              }));
            }
          }};
}

FieldEditor rotation_editor(const Slot& slot) {
  // Several sets of angles give one rotation. The set that was last entered stays while it does.
  const auto entered = std::make_shared<std::array<double, 3>>();
  const auto angles = [entered](const Value& value) {
    const Quat rotation = from_value<Quat>(value).value_or(Quat());
    const Quat between = inverse(rotation) * rotation_of(*entered);
    return std::hypot(between.x, between.y, between.z) < 1e-5F ? *entered : angles_of(rotation);
  };
  QWidget* row = row_of({});
  std::vector<NumberBox*> boxes;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    NumberStyle style{.step = 5, .unit = "°"};
    letter_axis(style, axis);
    const auto changed = [=](double number, std::string_view gesture) {
      slot.commit(
          [&](const Value& old) {
            *entered = angles(old);
            entered->at(axis) = number;
            return to_value(rotation_of(*entered));
          },
          gesture);
    };
    boxes.push_back(new NumberBox(slot.desk.bench, slot.name + ' ' + style.letter, style, changed));
    row->layout()->addWidget(boxes.back());
  }
  return {row, [=](std::span<const Value> values) {
            for (std::size_t axis = 0; axis < boxes.size(); ++axis) {
              boxes[axis]->show_number(
                  common_number(values, [&](const Value& each) { return angles(each).at(axis); }));
            }
          }};
}

}  // namespace orrery::editor::detail
