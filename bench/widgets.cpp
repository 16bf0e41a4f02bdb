// What a frame pays for a large tree of widgets, against laying it out for the first time.

#include <bench/bench.hpp>
#include <orrery/host/session/modules.hpp>
#include <orrery/view/ui/interface.hpp>
#include <orrery/world/assets/assets.hpp>
#include <orrery/world/ecs/world.hpp>
#include <orrery/world/gui/controls.hpp>
#include <orrery/world/scene/editing.hpp>
#include <orrery/world/scene/hierarchy.hpp>

namespace orrery::bench {
namespace {

constexpr int rows = 1000;
constexpr int widgets = 5 * rows;
constexpr int layout_rounds = 15;

/// A scrolling table. Each row has a label, a bar, a toggle and a button, and no two texts are
/// alike.
Result<Entity> fill(World& world) {
  const auto add = [&](Entity parent, auto component) -> Result<Entity> {
    const Entity entity = spawn_entity(world, {}, std::array{&type_of<UiWidget>()});
    world.add(entity, std::move(component));
    return set_parent(world, entity, parent).transform([&] { return entity; });
  };
  ORRERY_TRY_ASSIGN(const Entity table, add({}, UiCanvas()));
  world.add(table, UiFlex());
  world.add(table, UiScroll());
  Entity bar;
  for (int number = 0; number < rows; ++number) {
    ORRERY_TRY_ASSIGN(const Entity row, add(table, UiFlex{.direction = UiDirection::row}));
    ORRERY_TRY(add(row, UiLabel{.text = format_text("Item number {}", number)}));
    ORRERY_TRY_ASSIGN(bar, add(row, UiProgress{.value = 0.5F}));
    ORRERY_TRY(add(row, UiToggle{.text = format_text("Keep {}", number)}));
    ORRERY_TRY(add(row, UiButton{.text = format_text("Sell for {}", number)}));
  }
  return bar;
}

}  // namespace

Result<> widget_layout(Report report) {
  ORRERY_TRY_ASSIGN(const auto registry, make_registry({}));
  const auto services = std::make_shared<Services>();
  services->provide(std::make_shared<Assets>(Folder("."), Assets::Cook()));
  World world(registry, services);
  ORRERY_TRY_ASSIGN(const Entity bar, fill(world));
  const ui::Viewing viewing{{1920, 1080}};
  Extract extract;
  extract.reset(world);

  const auto first_layout = [&] {
    ui::Interface fresh{Log()};
    return time_seconds([&] { fresh.update(extract, viewing, 1); });
  };
  ui::Interface interface{Log()};
  // A game goes on around the widgets, so each frame has a new snapshot with a new entity.
  const auto frame = [&] {
    spawn_entity(world, {});
    extract.advance(world);
    return time_seconds([&] {
      interface.update(extract, viewing, 1.0 / 60);
      keep(interface.drawing());
    });
  };
  frame();
  const Pair unchanged = medians(layout_rounds, frame, first_layout);
  const Pair edited = medians(
      layout_rounds,
      [&] {
        world.edit<UiProgress>(bar)->value += 0.01F;
        return frame();
      },
      first_layout);
  report({.name = "ui/unchanged_tree",
          .ours = unchanged.ours * 1e3,
          .baseline = unchanged.baseline * 1e3,
          .unit = "ms",
          .target = 0.05,
          .details =
              Value::object({{"widgets", widgets}, {"with_one_changed_ms", edited.ours * 1e3}})});
  return {};
}

}  // namespace orrery::bench
