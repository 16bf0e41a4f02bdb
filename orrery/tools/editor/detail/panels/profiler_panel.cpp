#include <orrery/base/core/result.hpp>
#include <orrery/base/core/value.hpp>
#include <orrery/base/time/fixed_step.hpp>
#include <orrery/tools/editor/detail/panel.hpp>
#include <orrery/tools/editor/detail/panels/panels.hpp>
#include <orrery/tools/widgets/parts.hpp>
#include <orrery/tools/widgets/text.hpp>
#include <orrery/tools/widgets/theme.hpp>
#include <orrery/tools/workbench/run.hpp>

#include <QHideEvent>
#include <QModelIndex>
#include <QPaintEvent>
#include <QPainter>
#include <QRectF>
#include <QSplitter>
#include <QString>
#include <QStyleOptionViewItem>
#include <QStyledItemDelegate>
#include <QTreeWidget>
#include <QTreeWidgetItem>
#include <QWidget>
#include <algorithm>
#include <deque>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

namespace orrery::editor::detail {
namespace {

constexpr double seconds_a_sample = 0.5;
constexpr int share_role = Qt::UserRole;

/// The mean tick of each sample, against the time that a tick may take.
class TickChart final : public QWidget {
 public:
  explicit TickChart(double budget) : budget_(budget) {
    setAccessibleName("Tick times");
    setMinimumWidth(160);
  }

  void add(double milliseconds) {
    samples_.push_back(milliseconds);
    if (samples_.size() > 60) {
      samples_.pop_front();
    }
    update();
  }

 private:
  void paintEvent(QPaintEvent*) override {
    QPainter painter(this);
    painter.fillRect(rect(), shade(Shade::field));
    painter.setPen(shade(Shade::faint));
    if (samples_.empty()) {
      painter.drawText(rect(), Qt::AlignCenter | Qt::TextWordWrap,
                       "Play the game to see where its time goes.");
      return;
    }
    const double top = std::max(std::ranges::max(samples_) * 1.3, 0.01);
    const double step = width() / 60.0;
    double x = width() - (step * static_cast<double>(samples_.size()));
    for (const double sample : samples_) {
      const double tall = height() * sample / top;
      painter.fillRect(QRectF(std::exchange(x, x + step), height() - tall, step - 1, tall),
                       shade(sample > budget_ ? Shade::danger : Shade::accent));
    }
    painter.drawText(rect().adjusted(8, 4, 0, 0), 0,
                     QString("A tick takes %1 ms of its %2")
                         .arg(samples_.back(), 0, 'f', 2)
                         .arg(budget_, 0, 'f', 1));
  }

  double budget_;
  std::deque<double> samples_;
};

class ShareBar final : public QStyledItemDelegate {
 public:
  using QStyledItemDelegate::QStyledItemDelegate;

  void paint(QPainter* painter, const QStyleOptionViewItem& option,
             const QModelIndex& index) const override {
    QRectF bar = option.rect.adjusted(0, 3, 0, -3);
    bar.setWidth(bar.width() * index.data(share_role).toDouble());
    painter->fillRect(bar, shade(Shade::selection));
    QStyledItemDelegate::paint(painter, option, index);
  }
};

/// It samples the game only while it is showing.
class ProfilerPanel final : public Panel {
 public:
  explicit ProfilerPanel(Desk& desk)
      : Panel(desk),
        chart_(new TickChart(1000.0 / desk.bench.project().tick_rate)),
        table_(tree_list("Times", {"Part", "Mean ms", "Longest ms", "Calls"})) {
    table_->setRootIsDecorated(true);
    table_->setColumnWidth(0, 220);
    table_->setItemDelegateForColumn(1, new ShareBar(table_));
    for (const char* title : {"Systems", "Render passes", "Jobs"}) {
      (new QTreeWidgetItem(table_, {title}))->setExpanded(table_->topLevelItemCount() < 3);
    }
    auto* splitter = new QSplitter;
    splitter->addWidget(table_);
    splitter->addWidget(chart_);
    splitter->setSizes({560, 320});
    hold(splitter);
    setFocusProxy(table_);
  }

 private:
  void advance() override {
    const Run* run = bench().playing() ? bench().run() : nullptr;
    if (run == nullptr || !run->status().playing || waiting_ || wall_seconds() < next_sample_) {
      return;
    }
    next_sample_ = wall_seconds() + seconds_a_sample;
    if (std::exchange(timed_process_, run->status().process) == run->status().process) {
      waiting_ = true;
      bench().run()->send("profile.stop", {}, [this](const Result<Value>& totals) {
        show_totals(totals.value_or(Value()));
      });
      bench().run()->send("view.stats", {}, [this](const Result<Value>& stats) {
        show_passes(stats.value_or(Value()));
      });
    }
    bench().run()->send("profile.start", {}, {});
  }

  void hideEvent(QHideEvent*) override {
    if (std::exchange(timed_process_, 0) != 0 && bench().playing()) {
      bench().run()->send("profile.stop", {}, {});
    }
  }

  void show_totals(const Value& totals) {
    for (const Value& tick : totals["ticks"].items()) {
      chart_->add(tick["mean_ms"].as_number());
      fill(0, totals["systems"].items());
      fill(2, totals["jobs"].items());
    }
  }

  void show_passes(const Value& stats) {
    waiting_ = false;
    std::vector<Value> passes;
    for (const auto& [name, time] : stats["pass_ms"].members()) {
      passes.push_back(Value::object({{"name", name}, {"mean_ms", time}}));
    }
    if (!passes.empty()) {
      fill(1, passes);
    }
  }

  void fill(int group, std::span<const Value> zones) {
    QTreeWidgetItem& heading = *table_->topLevelItem(group);
    double longest = 1e-6;
    for (const Value& zone : zones) {
      longest = std::max(longest, zone["mean_ms"].as_number());
    }
    while (std::cmp_greater(heading.childCount(), zones.size())) {
      delete heading.child(0);
    }
    int index = 0;
    for (const Value& zone : zones) {
      QTreeWidgetItem* row =
          index < heading.childCount() ? heading.child(index) : new QTreeWidgetItem(&heading);
      ++index;
      const auto figure = [&](std::string_view key, int decimals) {
        return zone[key].is_number() ? QString::number(zone[key].as_number(), 'f', decimals)
                                     : QString();
      };
      row->setText(0, qt(zone["name"].as_string()));
      row->setText(1, figure("mean_ms", 3));
      row->setData(1, share_role, zone["mean_ms"].as_number() / longest);
      row->setText(2, figure("longest_ms", 3));
      row->setText(3, figure("count", 0));
    }
  }

  TickChart* chart_;
  QTreeWidget* table_;
  int timed_process_ = 0;
  bool waiting_ = false;
  double next_sample_ = 0;
};

}  // namespace

Panel* make_profiler(Desk& desk) {
  return new ProfilerPanel(desk);
}

}  // namespace orrery::editor::detail
