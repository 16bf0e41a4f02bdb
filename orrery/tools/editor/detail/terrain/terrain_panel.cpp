#include <orrery/base/json/json.hpp>
#include <orrery/tools/editor/detail/forms/boxes.hpp>
#include <orrery/tools/editor/detail/panels/panels.hpp>
#include <orrery/tools/widgets/parts.hpp>
#include <orrery/tools/widgets/text.hpp>
#include <orrery/tools/workbench/requests.hpp>
#include <orrery/world/reflect/convert.hpp>

#include <QComboBox>
#include <QFormLayout>
#include <QLabel>
#include <QPushButton>
#include <QSignalBlocker>
#include <QToolButton>

namespace orrery::editor::detail {
namespace {

/// Hills of grass, rock on the steep parts, and two layers to paint with.
constexpr std::string_view starting_terrain = R"({"Terrain": {"noise": {"height": 12}, "layers": [
    {},
    {"color": [0.2, 0.19, 0.18, 1], "slopes": [0.6, 1.6], "bumps": 0.6},
    {"color": [0.2, 0.13, 0.07, 1], "automatic": false},
    {"color": [0.85, 0.87, 0.9, 1], "automatic": false}]}})";
constexpr std::string_view starting_foliage =
    R"({"Foliage": {"color": [0.04, 0.12, 0.04, 1],
    "lift": 0.5, "scales": [2, 4], "density": 0.02, "coverage": 0.3}})";

/// Chooses how the viewport brushes the selected terrain or foliage.
class TerrainPanel final : public Panel {
 public:
  explicit TerrainPanel(Desk& desk)
      : Panel(desk),
        brush_(desk.terrain_brush),
        radius_(number("Brush radius", {.minimum = 0.1, .maximum = 500, .step = 1, .unit = "m"},
                       brush_.radius)),
        strength_(number("Brush strength", {0.01, 1, false, 0.05}, brush_.strength)),
        hardness_(number("Brush hardness", {0, 1, false, 0.05}, brush_.hardness)),
        layers_(drop_down("Layer to paint", {}, [this] { choose_layer(); })),
        note_(paragraph({}, Shade::faint)),
        add_foliage_(text_button("Add Foliage", [this] { add_foliage(); }, "plus")) {
    add_actions();
    const auto button = [&](std::string_view id) { return action_button(desk.actions[id]); };
    QWidget* bar = row_of({button("terrain.raise"), button("terrain.lower"),
                           button("terrain.smooth"), button("terrain.flatten"), nullptr,
                           button("terrain.paint"), button("terrain.unpaint"), nullptr,
                           button("terrain.plant"), button("terrain.clear")});
    auto* fields = new QWidget;
    auto* form = new QFormLayout(fields);
    form->setContentsMargins(0, 0, 0, 0);
    form->addRow(plain_label("Radius"), radius_);
    form->addRow(plain_label("Strength"), strength_);
    form->addRow(plain_label("Hardness"), hardness_);
    form->addRow(plain_label("Layer"), layers_);
    QWidget* adders = row_of(
        {text_button("Add Terrain", [this] { add_terrain(); }, "plus"), add_foliage_, nullptr});
    hold(scrolling(column_of({bar, fields, note_, adders, nullptr}, 6, 8)));
    setFocusProxy(radius_);
  }

 private:
  NumberBox* number(const QString& name, NumberStyle style, float& value) {
    return new NumberBox(
        bench(), name, std::move(style),
        [&value](double entered, std::string_view) { value = static_cast<float>(entered); });
  }

  [[nodiscard]] Entity terrain_for(TerrainTool tool) const {
    return terrain_to_brush(world(), bench().selection().primary(), tool);
  }

  void add_actions() {
    using enum TerrainTool;
    const auto add_tool = [&](std::string_view id, std::string_view icon, TerrainTool tool) {
      desk().actions.add_switch(
          {id, TerrainBrush{tool}.label(), icon},
          [=, this] { brush_.tool = brush_.tool == tool ? none : tool; },
          [=, this] { return brush_.tool == tool; },
          [=, this] { return static_cast<bool>(terrain_for(tool)); });
    };
    add_tool("terrain.raise", "arrow-up-from-dot", raise);
    add_tool("terrain.lower", "arrow-down-to-dot", lower);
    add_tool("terrain.smooth", "spline", smooth);
    add_tool("terrain.flatten", "minus", flatten);
    add_tool("terrain.paint", "paintbrush", paint);
    add_tool("terrain.unpaint", "eraser", unpaint);
    add_tool("terrain.plant", "cone", plant);
    add_tool("terrain.clear", "scissors", clear);
  }

  void spawn(std::string_view name, Entity parent, std::string_view components) {
    bench().edit_and_select(
        format_text("Add {}", name),
        {request("entity.spawn", {{"name", name},
                                  {"parent", parent ? Value(parent) : Value()},
                                  {"components", parse_json(components).value_or(Value())}})});
  }
  void add_terrain() { spawn("Terrain", {}, starting_terrain); }
  void add_foliage() { spawn("Foliage", terrain_for(TerrainTool::raise), starting_foliage); }

  void choose_layer() {
    brush_.layer = static_cast<std::uint32_t>(std::max(layers_->currentIndex(), 0));
    brush_.tool = TerrainTool::paint;
  }

  void follow(const Changes& /*changes*/) override {
    const Entity terrain = terrain_for(TerrainTool::raise);
    const auto count = static_cast<int>(paintable_layers(world(), terrain));
    if (layers_->count() != count) {
      const QSignalBlocker quiet(layers_);
      layers_->clear();
      for (int layer = 0; layer < count; ++layer) {
        layers_->addItem(qt(format_text("Layer {}", layer)));
      }
      brush_.layer = count == 0 || std::cmp_less(brush_.layer, count) ? brush_.layer : 0;
      layers_->setCurrentIndex(static_cast<int>(brush_.layer));
    }
    layers_->setEnabled(count > 0);
    add_foliage_->setEnabled(count > 0);
    note_->setText(terrain ? "Choose a brush, and drag in the viewport. To plant or clear, select "
                             "a Foliage. Layers and rules are in the Inspector."
                           : "Select an entity that has a Terrain, or Foliage below one.");
  }

  /// The viewport changes the brush too.
  void advance() override {
    if (std::exchange(shown_brush_, brush_) != brush_) {
      radius_->show_number(to_value(brush_.radius).as_number());
      strength_->show_number(to_value(brush_.strength).as_number());
      hardness_->show_number(to_value(brush_.hardness).as_number());
      desk().actions.refresh();
    }
  }

  TerrainBrush& brush_;
  std::optional<TerrainBrush> shown_brush_;
  NumberBox* radius_;
  NumberBox* strength_;
  NumberBox* hardness_;
  QComboBox* layers_;
  QLabel* note_;
  QPushButton* add_foliage_;
};

}  // namespace

Panel* make_terrain_panel(Desk& desk) {
  return new TerrainPanel(desk);
}

}  // namespace orrery::editor::detail
