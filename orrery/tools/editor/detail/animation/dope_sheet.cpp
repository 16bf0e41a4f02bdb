#include <orrery/tools/editor/detail/animation/dope_sheet.hpp>
#include <orrery/tools/widgets/theme.hpp>

#include <QMouseEvent>
#include <QPainter>
#include <algorithm>
#include <cmath>

namespace orrery::editor::detail {
namespace {

constexpr int sheet_row_height = 20;
constexpr int sheet_titles_width = 170;
constexpr int sheet_margin = 14;

}  // namespace

DopeSheet::DopeSheet() {
  setAccessibleName("Animation timeline");
  setMinimumWidth(sheet_titles_width + 120);
}

void DopeSheet::show_clip(std::vector<Row> rows, float seconds) {
  if (rows != rows_ || seconds != seconds_) {
    rows_ = std::move(rows);
    seconds_ = seconds;
    chosen_.reset();
    setMinimumHeight(sheet_row_height * static_cast<int>(rows_.size() + 1));
    update();
  }
}

void DopeSheet::set_time(float time) {
  if (std::exchange(time_, time) != time) {
    update();
  }
}

/// A clip that can be edited has room to grow.
float DopeSheet::span() const {
  const bool grows = std::ranges::any_of(rows_, &Row::editable);
  return grows ? std::floor(seconds_) + 1 : std::max(seconds_, 0.01F);
}

QPoint DopeSheet::point_at(int row, float time) const {
  const auto room = static_cast<float>(width() - sheet_titles_width - 2 * sheet_margin);
  return {sheet_titles_width + sheet_margin + qRound(time / span() * room),
          (row + 1) * sheet_row_height + sheet_row_height / 2};
}

float DopeSheet::time_at(int x) const {
  const int first = point_at(0, 0).x();
  const float part =
      static_cast<float>(x - first) / static_cast<float>(std::max(point_at(0, span()).x() - first, 1));
  return std::clamp(std::round(part * span() * 60) / 60, 0.0F, span());
}

void DopeSheet::paint_ruler(QPainter& painter) const {
  painter.fillRect(0, 0, width(), sheet_row_height, shade(Shade::raised));
  float step = 0.05F;
  for (int tries = 0; point_at(0, step).x() - point_at(0, 0).x() < 48 && tries < 20; ++tries) {
    step *= tries % 3 == 2 ? 2.5F : 2;
  }
  for (int mark = 0; static_cast<float>(mark) * step <= span() + 1e-4F; ++mark) {
    const float time = static_cast<float>(mark) * step;
    const int x = point_at(0, time).x();
    painter.setPen(shade(Shade::border));
    painter.drawLine(x, sheet_row_height - 4, x, height());
    painter.setPen(shade(Shade::faint));
    painter.drawText(QRect(x - 24, 0, 48, sheet_row_height - 3), Qt::AlignCenter,
                     QString::number(time, 'g', 4));
  }
}

void DopeSheet::paint_row(QPainter& painter, std::size_t row) const {
  const auto& [title, times, labels, editable] = rows_[row];
  const int top = static_cast<int>(row + 1) * sheet_row_height;
  painter.setPen(shade(editable ? Shade::text : Shade::faint));
  painter.drawText(QRect(8, top, sheet_titles_width - 8, sheet_row_height), Qt::AlignVCenter,
                   fontMetrics().elidedText(title, Qt::ElideLeft, sheet_titles_width - 12));
  int last_x = -100;
  for (std::size_t index = 0; index < times.size(); ++index) {
    const bool is_chosen = chosen_ && chosen_->row == row && chosen_->index == index;
    const QPointF at =
        point_at(static_cast<int>(row), is_chosen ? dragged_to_.value_or(times[index]) : times[index]);
    // Keys that are closer than this would make a smear.
    if (!editable && at.x() < last_x + 4) {
      continue;
    }
    last_x = qRound(at.x());
    const qreal size = editable ? 5.5 : 3;
    painter.setPen(Qt::NoPen);
    painter.setBrush(shade(is_chosen         ? Shade::text
                           : !labels.empty() ? Shade::warning
                           : editable        ? Shade::accent
                                             : Shade::faint));
    painter.drawPolygon(QPolygonF{at - QPointF(size, 0), at - QPointF(0, size), at + QPointF(size, 0),
                                  at + QPointF(0, size)});
    if (!labels.empty()) {
      painter.setPen(shade(Shade::text));
      painter.drawText(at + QPointF(9, 4), labels[index]);
    }
  }
}

void DopeSheet::paintEvent(QPaintEvent* event) {
  QPainter painter(this);
  painter.fillRect(rect(), shade(Shade::panel));
  const int end = point_at(0, seconds_).x();
  painter.fillRect(point_at(0, 0).x(), 0, end - point_at(0, 0).x(), height(), shade(Shade::field));
  paint_ruler(painter);
  painter.setPen(QPen(shade(Shade::danger), 2));
  painter.drawLine(point_at(0, time_).x(), sheet_row_height - 5, point_at(0, time_).x(), height());
  painter.setRenderHint(QPainter::Antialiasing);
  const auto first = static_cast<std::size_t>(std::max(event->rect().top() / sheet_row_height - 1, 0));
  const auto last = static_cast<std::size_t>(event->rect().bottom() / sheet_row_height);
  for (std::size_t row = first; row < std::min(last, rows_.size()); ++row) {
    paint_row(painter, row);
  }
}

void DopeSheet::mousePressEvent(QMouseEvent* event) {
  const QPoint at = event->pos();
  const auto row = static_cast<std::size_t>(at.y() / sheet_row_height - 1);
  chosen_.reset();
  pressed_at_ = at.x();
  for (std::size_t index = 0; row < rows_.size() && rows_[row].editable && index < rows_[row].times.size();
       ++index) {
    if (std::abs(point_at(0, rows_[row].times[index]).x() - at.x()) <= 6) {
      chosen_ = {row, index};
    }
  }
  if (at.x() >= sheet_titles_width) {
    scrubbed(chosen_ ? rows_[row].times[chosen_->index] : time_at(at.x()));
  }
  update();
}

void DopeSheet::mouseMoveEvent(QMouseEvent* event) {
  if (!chosen_) {
    scrubbed(time_at(event->pos().x()));
  } else if (dragged_to_ || std::abs(event->pos().x() - pressed_at_) > 3) {
    dragged_to_ = time_at(event->pos().x());
    update();
  }
}

void DopeSheet::mouseReleaseEvent(QMouseEvent* /*event*/) {
  if (const std::optional<float> time = std::exchange(dragged_to_, {}); time && chosen_) {
    moved(*chosen_, *time);
  }
  update();
}

}  // namespace orrery::editor::detail
