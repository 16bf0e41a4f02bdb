#include <orrery/base/core/result.hpp>
#include <orrery/base/core/value.hpp>
#include <orrery/base/json/json.hpp>
#include <orrery/base/math/vector.hpp>
#include <orrery/tools/editor/detail/forms/boxes.hpp>
#include <orrery/tools/editor/detail/forms/field_editor.hpp>
#include <orrery/tools/widgets/parts.hpp>
#include <orrery/tools/widgets/text.hpp>
#include <orrery/tools/widgets/theme.hpp>
#include <orrery/world/reflect/convert.hpp>

#include <QAbstractButton>
#include <QBrush>
#include <QColor>
#include <QColorDialog>
#include <QDialog>
#include <QObject>
#include <QPaintEvent>
#include <QPainter>
#include <QRectF>
#include <QSize>
#include <QString>
#include <algorithm>
#include <cmath>
#include <memory>
#include <optional>
#include <span>
#include <string>

// Colours are stored linear, and shown in sRGB, as a paint program has them.

namespace orrery::editor::detail {
namespace {

QColor shown_color(const Color& color) {
  const auto encoded = [](float linear) {
    linear = std::clamp(linear, 0.0F, 1.0F);
    return linear <= 0.0031308F ? linear * 12.92F
                                : std::min((1.055F * std::pow(linear, 1 / 2.4F)) - 0.055F, 1.0F);
  };
  return QColor::fromRgbF(encoded(color.r), encoded(color.g), encoded(color.b),
                          std::clamp(color.a, 0.0F, 1.0F));
}

Value stored_color(const QColor& color) {
  const auto linear = [](float encoded) {
    const float exact =
        encoded <= 0.04045F ? encoded / 12.92F : std::pow((encoded + 0.055F) / 1.055F, 2.4F);
    return std::round(exact * 10000) / 10000;
  };
  return to_value(Color{linear(color.redF()), linear(color.greenF()), linear(color.blueF()),
                        std::round(color.alphaF() * 1000) / 1000});
}

/// "#rrggbb" or "#rrggbbaa"; or, for one that is brighter than white, its linear numbers.
QString color_text(const Color& color) {
  if (std::max({color.r, color.g, color.b}) > 1) {
    return qt(write_json(to_value(color)));
  }
  const QColor shown = shown_color(color);
  return shown.name() + (shown.alpha() == 255 ? QString() : shown.name(QColor::HexArgb).mid(1, 2));
}

Result<Value> parse_color(const QString& text) {
  if (text.startsWith('[')) {
    return parse_json(utf8(text));
  }
  // Qt has the alpha first.
  const bool has_alpha = text.startsWith('#') && text.size() == 9;
  const QColor color = QColor::fromString(has_alpha ? '#' + text.right(2) + text.mid(1, 6) : text);
  if (!color.isValid()) {
    return fail("wrong_type", "'{}' is not a colour", utf8(text))
        .hint("Type one such as #ff8800, or linear numbers such as [2, 1, 0].");
  }
  return stored_color(color);
}

class Swatch final : public QAbstractButton {
 public:
  Color color;

 private:
  [[nodiscard]] QSize sizeHint() const override { return {64, 24}; }

  void paintEvent(QPaintEvent*) override {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(shade(hasFocus() ? Shade::accent : Shade::border));
    for (const QBrush& coat :
         {QBrush(shade(Shade::faint), Qt::DiagCrossPattern), QBrush(shown_color(color))}) {
      painter.setBrush(coat);
      painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 4, 4);
    }
  }
};

/// The scene follows as the user picks, and all of it is one step for undo.
void pick_color(const Slot& slot, Swatch& swatch) {
  auto* dialog = new QColorDialog(shown_color(swatch.color), &swatch);
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setOptions(QColorDialog::ShowAlphaChannel | QColorDialog::DontUseNativeDialog);
  dialog->setWindowTitle(slot.name);
  const std::string gesture = slot.desk.bench.new_gesture();
  const auto changed = std::make_shared<bool>(false);
  QObject::connect(dialog, &QColorDialog::currentColorChanged, &swatch, [=](const QColor& color) {
    *changed = true;
    slot.set(stored_color(color), gesture);
  });
  QObject::connect(dialog, &QDialog::rejected, &swatch, [=, before = to_value(swatch.color)] {
    if (*changed) {
      slot.set(before, gesture);
    }
  });
  dialog->open();
  dialog->activateWindow();
}

}  // namespace

FieldEditor color_editor(const Slot& slot) {
  auto* swatch = new Swatch;
  swatch->setAccessibleName(slot.name + " picker");
  swatch->setFocusPolicy(Qt::TabFocus);
  QObject::connect(swatch, &QAbstractButton::clicked, swatch, [=] { pick_color(slot, *swatch); });
  auto* box = new TextBox(slot.name, [slot](const QString& text) {
    if (const Result<Value> color = parse_color(text.trimmed())) {
      slot.set(*color);
    } else {
      slot.desk.bench.report(color.error());
    }
  });
  return {row_of({swatch, box}), [=](std::span<const Value> values) {
            swatch->color = from_value<Color>(values[0]).value_or(Color());
            swatch->update();
            box->show_text(common_value(values) != nullptr
                               ? std::optional(color_text(swatch->color))
                               : std::nullopt);
          }};
}

}  // namespace orrery::editor::detail
