#include <orrery/base/files/files.hpp>
#include <orrery/tools/editor/detail/panels/panels.hpp>
#include <orrery/tools/editor/detail/tiles/tile_palette.hpp>
#include <orrery/tools/widgets/parts.hpp>
#include <orrery/tools/widgets/text.hpp>
#include <orrery/tools/workbench/worker.hpp>
#include <orrery/world/assets/assets.hpp>
#include <orrery/world/sprites/sheet.hpp>

#include <QComboBox>
#include <QLabel>
#include <QSignalBlocker>
#include <QToolButton>

namespace orrery::editor::detail {
namespace {

constexpr std::uint32_t most_in_palette = 8192;

/// Chooses what the viewport paints into the selected tile map.
class TilesPanel final : public Panel {
 public:
  explicit TilesPanel(Desk& desk)
      : Panel(desk),
        brush_(desk.tile_brush),
        sets_(drop_down("Tile set", {}, [this] { choose_set(); })),
        terrains_(drop_down("Terrain", {}, [this] { choose_terrain(); })),
        palette_(new TilePalette([this](std::uint32_t frame) { choose_tile(frame); })),
        note_(paragraph({}, Shade::faint)) {
    add_actions();
    const auto button = [&](std::string_view id) { return action_button(desk.actions[id]); };
    QWidget* bar = row_of({button("tiles.brush"), button("tiles.erase"), button("tiles.fill"),
                           button("tiles.rectangle"), nullptr, button("tiles.flip_x"),
                           button("tiles.flip_y"), button("tiles.turn")},
                          4);
    note_->setMargin(6);
    hold(column_of({bar, row_of({sets_, terrains_}, 6), scrolling(palette_), note_}));
    setFocusProxy(palette_);
  }

  [[nodiscard]] bool settled() const override { return worker_.idle(); }

  /// "tile:3"
  [[nodiscard]] std::optional<QPoint> place_of(std::string_view item) const override {
    const auto frame = item.starts_with("tile:") ? parse_unsigned(item.substr(5)) : std::nullopt;
    return (frame ? palette_->rect_of(static_cast<std::uint32_t>(*frame)) : std::nullopt)
        .transform([&](const QRect& place) { return palette_->mapTo(this, place.center()); });
  }

 private:
  [[nodiscard]] const TileMap* map() const {
    return world().get<TileMap>(bench().selection().primary());
  }

  void add_actions() {
    Actions& actions = desk().actions;
    const auto has_map = [this] { return map() != nullptr; };
    const auto add_tool = [&](const ActionInfo& info, TileTool tool) {
      actions.add_switch(
          info, [=, this] { brush_.tool = brush_.tool == tool ? TileTool::none : tool; },
          [=, this] { return brush_.tool == tool; }, has_map);
    };
    add_tool({"tiles.brush", "Paint Tiles", "paintbrush", "Alt+1"}, TileTool::brush);
    add_tool({"tiles.erase", "Erase Tiles", "eraser", "Alt+2"}, TileTool::erase);
    add_tool({"tiles.fill", "Fill Tiles", "paint-bucket", "Alt+3"}, TileTool::fill);
    add_tool({"tiles.rectangle", "Rectangle of Tiles", "square", "Alt+4"}, TileTool::rectangle);
    const auto add_flip = [&](const ActionInfo& info, bool& flip) {
      actions.add_switch(info, [&flip] { flip = !flip; }, [&flip] { return flip; }, has_map);
    };
    add_flip({"tiles.flip_x", "Mirror the Tile", "flip-vertical-2"}, brush_.flip_x);
    add_flip({"tiles.flip_y", "Upend the Tile", "flip-horizontal-2"}, brush_.flip_y);
    actions.add({"tiles.turn", "Turn the Tile", "rotate-cw"}, [this] { brush_.turn(); }, has_map);
  }

  void take_brush() {
    if (brush_.tool == TileTool::none || brush_.tool == TileTool::erase) {
      brush_.tool = TileTool::brush;
    }
  }

  void choose_tile(std::uint32_t frame) {
    brush_.tile = frame;
    brush_.terrain.clear();
    take_brush();
  }

  void choose_set() {
    brush_.tile_set = static_cast<std::uint32_t>(std::max(sets_->currentIndex(), 0));
    brush_.terrain.clear();
  }

  void choose_terrain() {
    brush_.terrain = terrains_->currentIndex() > 0 ? utf8(terrains_->currentText()) : "";
    take_brush();
  }

  void follow(const Changes& /*changes*/) override {
    QList<QString> names;
    for (const AssetRef& source : map() != nullptr ? map()->tile_sets : SharedArray<AssetRef>()) {
      names.append(qt(file_name(source.path.view())));
    }
    offer(*sets_, names);
    if (map() != nullptr && std::cmp_greater_equal(brush_.tile_set, names.size())) {
      brush_.tile_set = 0;
    }
    load();
  }

  /// The viewport changes the brush too.
  void advance() override {
    worker_.finish();
    load();
    const QSignalBlocker quiet_sets(sets_);
    const QSignalBlocker quiet_terrains(terrains_);
    sets_->setCurrentIndex(static_cast<int>(brush_.tile_set));
    terrains_->setCurrentIndex(brush_.terrain.empty() ? 0
                                                      : terrains_->findText(qt(brush_.terrain)));
    palette_->mark(brush_.terrain.empty() ? std::optional(brush_.tile) : std::nullopt);
    if (std::exchange(shown_brush_, brush_) != brush_) {
      desk().actions.refresh();
    }
  }

  static void offer(QComboBox& box, const QList<QString>& choices) {
    QList<QString> offered;
    for (int index = 0; index < box.count(); ++index) {
      offered.append(box.itemText(index));
    }
    if (offered != choices) {
      const QSignalBlocker quiet(box);
      box.clear();
      box.addItems(choices);
    }
    box.setEnabled(choices.size() > 1);
  }

  /// Reads the tile set on another thread, unless it is the one that is shown.
  void load() {
    const TileMap* tiles = map();
    const bool has_set = tiles != nullptr && brush_.tile_set < tiles->tile_sets.size();
    const Shown wanted{has_set ? tiles->tile_sets[brush_.tile_set].path : SharedString(),
                       has_set ? tiles->cell_pixels : Vec2(),
                       tiles != nullptr ? world().services().find<Assets>() : nullptr};
    if (!worker_.idle() || std::exchange(shown_, wanted) == wanted) {
      return;
    }
    if (wanted.source.empty()) {
      show_set({}, {},
               tiles == nullptr ? "Select an entity that has a TileMap."
                                : "Add a sheet to the TileMap's tile sets, in the Inspector.");
      return;
    }
    worker_.add([this, wanted, services = world().services()](const std::stop_token&) {
      const Assets& assets = services.get<Assets>();
      return Worker::Sequel(
          [this, sheet = load_sheet(assets, wanted.source.view()),
           found = frame_pictures(assets, wanted.source.view(), wanted.grid, most_in_palette)] {
            show_set(found.value_or(FramePictures()), sheet->file.terrains,
                     found ? "Paint in the viewport. Ctrl and a click takes a tile from the map."
                           : as_sentences(found.error()));
          });
    });
  }

  void show_set(const FramePictures& pictures, const SharedArray<SheetTerrain>& terrains,
                const QString& note) {
    QList<QString> names{"Single tiles"};
    for (const SheetTerrain& terrain : terrains) {
      names.append(qt(terrain.name.view()));
    }
    offer(*terrains_, names);
    if (!pictures.pictures.empty() && !names.contains(qt(brush_.terrain))) {
      brush_.terrain.clear();
    }
    palette_->show_tiles(pictures);
    note_->setText(note);
  }

  struct Shown {
    SharedString source;
    Vec2 grid;
    const Assets* assets = nullptr;

    bool operator==(const Shown&) const = default;
  };

  TileBrush& brush_;
  TileBrush shown_brush_;
  QComboBox* sets_;
  QComboBox* terrains_;
  TilePalette* palette_;
  QLabel* note_;
  std::optional<Shown> shown_;
  Worker worker_;
};

}  // namespace

Panel* make_tiles_panel(Desk& desk) {
  return new TilesPanel(desk);
}

}  // namespace orrery::editor::detail
