#include <orrery/base/core/result.hpp>
#include <orrery/base/core/text.hpp>
#include <orrery/base/core/value.hpp>
#include <orrery/base/math/vector.hpp>
#include <orrery/sim/streaming/cell_index.hpp>
#include <orrery/sim/streaming/components.hpp>
#include <orrery/tools/editor/detail/commands/commands.hpp>
#include <orrery/tools/editor/detail/panel.hpp>
#include <orrery/tools/editor/detail/panels/panels.hpp>
#include <orrery/tools/editor/detail/streaming/cell_map.hpp>
#include <orrery/tools/widgets/dialogs.hpp>
#include <orrery/tools/widgets/parts.hpp>
#include <orrery/tools/widgets/text.hpp>
#include <orrery/tools/widgets/theme.hpp>
#include <orrery/tools/workbench/workbench.hpp>
#include <orrery/world/reflect/convert.hpp>

#include <QLabel>
#include <QLocale>
#include <QPoint>
#include <QPushButton>
#include <QStringList>
#include <algorithm>
#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>

namespace orrery::editor::detail {
namespace {

QString cell_bytes(std::uint64_t bytes) {
  return QLocale::c().formattedDataSize(static_cast<qint64>(bytes), 1,
                                        QLocale::DataSizeTraditionalFormat);
}

/// Shows the cells of the scene, or of the game while one is played.
class StreamingPanel final : public Panel {
 public:
  explicit StreamingPanel(Desk& desk)
      : Panel(desk),
        summary_(paragraph({})),
        details_(paragraph({}, Shade::faint)),
        outcome_(paragraph({}, Shade::faint)),
        map_(new CellMap([this](CellPlace place) {
          chosen_ = place;
          show_grid();
        })),
        split_(text_button(
            "Split into Cells", [this] { split(); }, "scissors")),
        bake_(text_button(
            "Bake Proxies", [this] { bake(); }, "package")),
        check_(text_button(
            "Find Stale", [this] { find_stale(); }, "search")),
        open_(text_button(
            "Open Cell", [this] { open_cell(); }, "folder-open")),
        pin_(text_button("Pin Cell", [this] { toggle_pin(); }, "lock")) {
    desk.show_data_file[".cells"] = [&desk](const std::string&) { desk.show_panel("Streaming"); };
    summary_->setAccessibleName("Cell summary");
    details_->setAccessibleName("Cell details");
    outcome_->setAccessibleName("Cell outcome");
    hold(column_of({summary_, map_, details_, row_of({open_, pin_, check_}),
                    row_of({split_, bake_}), outcome_},
                   8, 6));
  }

  /// "cell:3,-2"
  [[nodiscard]] std::optional<QPoint> place_of(std::string_view item) const override {
    const QStringList parts = qt(item).replace(':', ',').split(',');
    if (parts.size() != 3 || parts[0] != "cell") {
      return std::nullopt;
    }
    return map_->mapTo(this,
                       map_->area_of({parts[1].toInt(), parts[2].toInt()}).center().toPoint());
  }

 private:
  void follow(const Changes& changes) override {
    if (changes.other_scene) {
      chosen_.reset();
      map_->show_stale({});
    }
    if (changes.world || changes.play) {
      show_grid();
    }
  }

  void show_grid() {
    const Result<ActiveGrid> grid = find_grid(world());
    const bool editing = !bench().playing();
    map_->show_world(world(), grid ? std::optional(*grid) : std::nullopt);
    split_->setEnabled(editing);
    bake_->setEnabled(editing && grid);
    check_->setEnabled(editing && grid);
    open_->setEnabled(editing && grid && chosen_ && grid->index->find(*chosen_) != nullptr);
    pin_->setEnabled(!editing && grid && chosen_);
    outcome_->setVisible(!outcome_->text().isEmpty());
    if (!grid) {
      summary_->setText(grid.error().code == "no_grid"
                            ? "This scene has no cells. Splitting it moves its scenery into them."
                            : as_sentences(grid.error()));
      details_->clear();
      return;
    }
    const auto count = [&](CellState state) {
      return std::ranges::count(grid->state.cells, state, &CellRecord::state);
    };
    QString summary =
        QString("%1 of %2 cells loaded, for %3 of %4.")
            .arg(count(CellState::loaded))
            .arg(grid->index->cells.size())
            .arg(cell_bytes(grid->state.used_bytes()), cell_bytes(grid->settings.budget_bytes()));
    for (const auto& [state, words] : {std::pair(CellState::over_budget, "over budget"),
                                       std::pair(CellState::failed, "failed")}) {
      summary += count(state) > 0 ? QString(" %1 %2.").arg(count(state)).arg(words) : QString();
    }
    summary_->setText(summary);
    details_->setText(chosen_ ? details_of(*grid, *chosen_)
                              : "Click a cell. One with a mark in its corner keeps changes.");
  }

  QString details_of(const ActiveGrid& grid, CellPlace place) {
    const CellRecord* known = grid.state.find(place);
    const CellRecord cell = known != nullptr ? *known : CellRecord();
    const CellEntry* entry = grid.index->find(place);
    pin_->setText(cell.pinned ? "Unpin Cell" : "Pin Cell");
    return QString("%1: %2. It keeps %3 of changes.\n%4")
        .arg(qt(to_string(place)), in_words(to_value(cell.state).as_string()).toLower(),
             cell_bytes(cell.kept_bytes()), entry != nullptr ? qt(entry->scene.view()) : "No file");
  }

  void say(const std::string& text) {
    outcome_->setText(qt(text));
    outcome_->show();
  }

  void split() {
    if (find_grid(world())) {
      split_with(Value::object());
      return;
    }
    ask_for_text(
        desk().window, "Split into cells", "The side of a cell, in metres", "128",
        [this](const std::string& text) -> Result<> {
          const std::optional<std::uint64_t> size = parse_unsigned(text);
          if (!size || *size == 0) {
            return fail("wrong_type", "'{}' is no size", text).hint("Give a whole number.");
          }
          // Not under scenes/, where each cell would look like a level.
          const QString name = qt(bench().document().path).section('/', -1).section('.', 0, 0);
          split_with(Value::object(
              {{"path", format_text("cells/{}.cells", utf8(name))}, {"size", *size}}));
          return {};
        });
  }

  void split_with(const Value& params) {
    bench().call_later("cells.split", params, [this](const Result<Value>& reply) {
      if (reply) {
        say(format_text("Moved {} into {} cells. Save the scene to finish.",
                        (*reply)["moved"].as_number(), (*reply)["cells"].as_number()));
        for (const Value& stayer : (*reply)["stayed"].items()) {
          bench().say(format_text("{} stays in the scene: {}", stayer["entity"].as_string(),
                                  stayer["reason"].as_string()));
        }
      }
    });
  }

  void bake() {
    say("Baking…");
    bench().call_later("cells.bake", Value::object(), [this](const Result<Value>& reply) {
      map_->show_stale({});
      say(reply ? format_text("Baked {} proxies, with {} triangles.",
                              (*reply)["proxies"].as_number(), (*reply)["triangles"].as_number())
                : reply.error().located_message());
    });
  }

  void find_stale() {
    bench().call_later("cells.stale", Value::object(), [this](const Result<Value>& reply) {
      std::set<CellPlace> stale;
      for (const Value& cell : reply ? (*reply)["cells"].items() : std::span<const Value>()) {
        stale.insert({static_cast<std::int32_t>(cell["column"].as_number()),
                      static_cast<std::int32_t>(cell["row"].as_number())});
      }
      say(reply ? format_text("Stale proxies: {}.", stale.size())
                : reply.error().located_message());
      map_->show_stale(std::move(stale));
    });
  }

  void open_cell() {
    const Result<ActiveGrid> grid = find_grid(world());
    if (const CellEntry* entry = grid && chosen_ ? grid->index->find(*chosen_) : nullptr) {
      open_file(desk(), std::string(entry->scene.view()));
    }
  }

  void toggle_pin() {
    const Result<ActiveGrid> grid = find_grid(world());
    if (grid && chosen_) {
      const CellRecord* cell = grid->state.find(*chosen_);
      const Vec3 middle =
          grid->index->corner_of(*chosen_) + Vec3{1, 1, 1} * (grid->index->size / 2);
      bench().call_shown("cells.pin",
                         Value::object({{"position", to_value(middle)},
                                        {"pinned", cell == nullptr || !cell->pinned}}));
    }
  }

  QLabel* summary_;
  QLabel* details_;
  QLabel* outcome_;
  CellMap* map_;
  QPushButton* split_;
  QPushButton* bake_;
  QPushButton* check_;
  QPushButton* open_;
  QPushButton* pin_;
  std::optional<CellPlace> chosen_;
};

}  // namespace

Panel* make_streaming_panel(Desk& desk) {
  return new StreamingPanel(desk);
}

}  // namespace orrery::editor::detail
