#include <orrery/tools/editor/detail/actions.hpp>
#include <orrery/tools/editor/detail/panel.hpp>
#include <orrery/tools/editor/detail/panels/panels.hpp>
#include <orrery/tools/widgets/parts.hpp>
#include <orrery/tools/widgets/text.hpp>
#include <orrery/tools/widgets/theme.hpp>
#include <orrery/tools/workbench/run.hpp>
#include <orrery/tools/workbench/workbench.hpp>

#include <QFont>
#include <QLabel>
#include <QLineF>
#include <QMouseEvent>
#include <QPaintEvent>
#include <QPainter>
#include <QPen>
#include <QPoint>
#include <QPointF>
#include <QRectF>
#include <QSlider>
#include <QString>
#include <QToolButton>
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>
#include <string_view>

namespace orrery::editor::detail {
namespace {

/// A ruler of the ticks that were played, with a head to drag along it.
class Ruler final : public QSlider {
 public:
  explicit Ruler(std::uint32_t tick_rate)
      : QSlider(Qt::Horizontal), tick_rate_(static_cast<int>(tick_rate)) {
    setAccessibleName("Timeline");
    setFocusPolicy(Qt::StrongFocus);
    setPageStep(tick_rate_);
    setFixedHeight(30);
    setMinimumWidth(120);
    setMaximum(0);
  }

  [[nodiscard]] double x_of(int tick) const {
    return margin + ((width() - (2 * margin)) * tick / span());
  }

 private:
  static constexpr double margin = 8;

  /// In ticks. It grows in steps, so that the marks stand still.
  [[nodiscard]] double span() const {
    double ticks = 5.0 * tick_rate_;
    while (ticks < maximum()) {
      ticks *= 2;
    }
    return ticks;
  }

  void mousePressEvent(QMouseEvent* event) override {
    setSliderDown(true);
    mouseMoveEvent(event);
  }

  void mouseMoveEvent(QMouseEvent* event) override {
    setSliderPosition(qRound((event->position().x() - margin) / (width() - (2 * margin)) * span()));
  }

  void mouseReleaseEvent(QMouseEvent*) override { setSliderDown(false); }

  void paintEvent(QPaintEvent*) override {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(shade(hasFocus() ? Shade::accent : Shade::border));
    painter.setBrush(shade(Shade::field));
    painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 4, 4);
    const auto band = [&](int last, Shade fill) {
      painter.fillRect(QRectF(margin, 4, x_of(last) - margin, height() - 8), shade(fill));
    };
    band(maximum(), Shade::raised);
    band(sliderPosition(), Shade::selection);

    QFont small = font();
    small.setPixelSize(10);
    painter.setFont(small);
    painter.setPen(shade(Shade::faint));
    const int step = qRound(span()) / 5;
    for (int mark = 0; mark < 25; ++mark) {
      const double x = std::round(x_of(mark * step / 5)) + 0.5;
      painter.drawLine(QLineF(x, height() - (mark % 5 == 0 ? 14 : 7), x, height() - 4));
      if (mark % 5 == 0) {
        painter.drawText(QPointF(x + 4, 16), QString("%1 s").arg(mark / 5 * step / tick_rate_));
      }
    }
    if (isEnabled()) {
      painter.setPen(QPen(shade(Shade::accent), 3, Qt::SolidLine, Qt::RoundCap));
      painter.drawLine(QLineF(x_of(sliderPosition()), 3, x_of(sliderPosition()), height() - 3));
    }
  }

  int tick_rate_;
};

class TimelineStrip final : public Panel {
 public:
  explicit TimelineStrip(Desk& desk)
      : Panel(desk),
        ruler_(new Ruler(desk.bench.project().tick_rate)),
        clock_(plain_label({}, Shade::faint)) {
    clock_->setAccessibleName("Tick");
    clock_->setMinimumWidth(150);
    clock_->setAlignment(Qt::AlignCenter);
    connect(ruler_, &QSlider::actionTriggered, this, [this] {
      if (bench().playing()) {
        bench().run()->scrub_to(static_cast<std::uint64_t>(ruler_->sliderPosition()));
      }
    });
    const Actions& actions = desk.actions;
    QToolButton* apply = action_button(actions["play.apply"]);
    apply->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    hold(row_of({action_button(actions["play.back"]), action_button(actions["play.step"]), ruler_,
                 clock_, apply, action_button(actions["play.save_replay"]),
                 action_button(actions["play.save_scenario"])},
                5));
  }

  /// Of a tick.
  [[nodiscard]] std::optional<QPoint> place_of(std::string_view item) const override {
    return ruler_->mapTo(this,
                         QPoint(qRound(ruler_->x_of(qt(item).toInt())), ruler_->height() / 2));
  }

 private:
  void follow(const Changes& changes) override {
    if (!changes.play) {
      return;
    }
    const Run* run = bench().playing() ? bench().run() : nullptr;
    const auto capped = [](std::uint64_t tick) {
      return static_cast<int>(std::min<std::uint64_t>(tick, 1 << 28));
    };
    const int tick = run != nullptr ? capped(run->tick()) : 0;
    const bool shared = run != nullptr && run->networked();
    ruler_->setEnabled(run != nullptr && !shared);
    setToolTip(shared ? "A game with several players cannot pause, step or go back." : "");
    ruler_->setMaximum(run != nullptr ? capped(run->status().last_tick) : 0);
    if (!ruler_->isSliderDown()) {
      ruler_->setValue(tick);
    }
    clock_->setText(run != nullptr ? caption_of(*run, tick) : "Not playing");
  }

  [[nodiscard]] QString caption_of(const Run& run, int tick) const {
    if (run.status().building) {
      return "Building scripts…";
    }
    if (!run.status().waiting.empty()) {
      return qt(run.status().waiting);
    }
    return run.networked() ? QString("Tick %1, shared: no pausing").arg(tick)
                           : QString("Tick %1 of %2").arg(tick).arg(ruler_->maximum());
  }

  Ruler* ruler_;
  QLabel* clock_;
};

}  // namespace

Panel* make_timeline(Desk& desk) {
  return new TimelineStrip(desk);
}

}  // namespace orrery::editor::detail
