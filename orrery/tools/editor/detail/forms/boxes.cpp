#include <orrery/base/core/result.hpp>
#include <orrery/tools/editor/detail/forms/boxes.hpp>
#include <orrery/tools/editor/detail/panel.hpp>
#include <orrery/tools/widgets/text.hpp>
#include <orrery/tools/widgets/theme.hpp>

#include <QDropEvent>
#include <QFont>
#include <QKeySequence>
#include <QMimeData>
#include <QPainter>
#include <QRectF>
#include <algorithm>
#include <cmath>
#include <utility>

namespace orrery::editor::detail {

TextBox::TextBox(const QString& name, std::function<void(const QString&)> entered)
    : entered_(std::move(entered)) {
  setAccessibleName(name);
  setMaxLength(std::numeric_limits<int>::max());
  connect(this, &QLineEdit::editingFinished, this, [this] { enter(); });
}

void TextBox::show_text(const std::optional<QString>& text) {
  shown_ = text.value_or(QString());
  setPlaceholderText(text ? "" : "mixed");
  if (!isModified() && QLineEdit::text() != shown_) {
    const bool selected = hasSelectedText();
    setText(shown_);
    if (selected) {
      selectAll();
    } else {
      setCursorPosition(0);
    }
  }
}

void TextBox::enter() {
  if (isModified()) {
    const QString typed = text();
    // If the change is refused, this is what stays.
    setText(shown_);
    entered_(typed);
    if (hasFocus()) {
      selectAll();
    }
  }
}

bool TextBox::event(QEvent* event) {
  if (event->type() == QEvent::ShortcutOverride && !isModified()) {
    // With nothing typed, these are for the scene.
    const auto* key = static_cast<QKeyEvent*>(event);
    if (key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo)) {
      return false;
    }
  } else if (event->type() == QEvent::KeyPress && isModified() &&
             static_cast<QKeyEvent*>(event)->key() == Qt::Key_Escape) {
    setText(shown_);
    return true;
  } else if (event->type() == QEvent::DragEnter || event->type() == QEvent::DragMove ||
             event->type() == QEvent::Drop) {
    auto* drop = static_cast<QDropEvent*>(event);
    if (const std::string path = asset_in(*drop->mimeData()); takes_assets_ && !path.empty()) {
      drop->acceptProposedAction();
      if (event->type() == QEvent::Drop) {
        entered_(qt(path));
      }
      return true;
    }
  }
  return QLineEdit::event(event);
}

QSize TextBox::sizeHint() const {
  return {44, 24};
}

NumberBox::NumberBox(Workbench& bench, const QString& name, NumberStyle style, Changed changed)
    : TextBox(name, [this](const QString& text) { enter_number(text); }),
      bench_(bench),
      style_(std::move(style)),
      changed_(std::move(changed)) {
  setFocusPolicy(Qt::TabFocus);
  setCursor(Qt::SizeHorCursor);
  setAccessibleDescription(style_.unit);
  setTextMargins(style_.letter.isEmpty() ? 0 : 10, 0, fontMetrics().horizontalAdvance(style_.unit),
                 0);
}

void NumberBox::show_number(std::optional<double> number) {
  number_ = number.value_or(0);
  // Adding zero turns -0 into 0.
  const double tidy = std::abs(number_) < 0.01 ? number_ : std::round(number_ * 1000) / 1000;
  show_text(number ? std::optional(QString::number(tidy + 0.0, 'g', std::abs(tidy) < 0.01 ? 3 : 15))
                   : std::nullopt);
}

void NumberBox::enter_number(const QString& text) {
  bool parsed = false;
  const double number = QString(text).replace(',', '.').remove(style_.unit).toDouble(&parsed);
  if (parsed && std::isfinite(number)) {
    changed_(number, {});
  } else {
    bench_.report(fail("wrong_type", "{}: '{}' is not a number", utf8(accessibleName()), utf8(text))
                      .hint("Type one such as 2.5.")
                      .error());
  }
}

void NumberBox::move_to(double number, std::string_view gesture) {
  const double grain = style_.whole ? 1 : 1000 / style_.step;
  changed_(std::clamp(std::round(number * grain) / grain, style_.minimum, style_.maximum), gesture);
}

void NumberBox::mousePressEvent(QMouseEvent* event) {
  if (hasFocus() || event->button() != Qt::LeftButton) {
    TextBox::mousePressEvent(event);
  } else {
    grab_ = Grab{event->position().x(), number_};
  }
}

void NumberBox::mouseMoveEvent(QMouseEvent* event) {
  if (!grab_) {
    TextBox::mouseMoveEvent(event);
    return;
  }
  const double moved = event->position().x() - grab_->x;
  if (grab_->gesture.empty() && std::abs(moved) > 3) {
    grab_->gesture = bench_.new_gesture();
  }
  if (!grab_->gesture.empty()) {
    const double fine = event->modifiers().testFlag(Qt::ShiftModifier) ? 0.01 : 0.1;
    move_to(grab_->number + (moved * style_.step * fine), grab_->gesture);
  }
}

void NumberBox::mouseReleaseEvent(QMouseEvent* event) {
  if (const std::optional<Grab> grab = std::exchange(grab_, std::nullopt); !grab) {
    TextBox::mouseReleaseEvent(event);
  } else if (grab->gesture.empty()) {
    setFocus();
    selectAll();
  }
}

void NumberBox::keyPressEvent(QKeyEvent* event) {
  if (event->key() == Qt::Key_Up || event->key() == Qt::Key_Down) {
    setModified(false);
    move_to(number_ + (event->key() == Qt::Key_Up ? style_.step : -style_.step), {});
  } else {
    TextBox::keyPressEvent(event);
  }
}

void NumberBox::paintEvent(QPaintEvent* event) {
  TextBox::paintEvent(event);
  QPainter painter(this);
  if (const double span = style_.maximum - style_.minimum;
      span > 0 && span <= 1000 && !hasFocus()) {
    const double part = std::clamp((number_ - style_.minimum) / span, 0.0, 1.0);
    painter.fillRect(QRectF(3, height() - 3, (width() - 6) * part, 2), shade(Shade::selection));
  }
  painter.setPen(shade(Shade::faint));
  painter.drawText(rect().adjusted(0, 0, -5, 0), Qt::AlignRight | Qt::AlignVCenter, style_.unit);
  QFont small = strong_font();
  small.setPixelSize(10);
  painter.setFont(small);
  painter.setPen(style_.letter_ink);
  painter.drawText(rect().adjusted(5, 0, 0, 0), Qt::AlignVCenter, style_.letter);
}

}  // namespace orrery::editor::detail
