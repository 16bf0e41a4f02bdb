#include <orrery/view/ui/detail/report.hpp>
#include <orrery/world/ecs/identity.hpp>

#include <cmath>

namespace orrery::ui {
namespace {

constexpr std::size_t most_items_listed = 100;

Value texts_of(const Node& node, const WorldView& world, std::span<const SharedString> items) {
  Value texts = Value::array();
  for (const SharedString& item : items.first(std::min(items.size(), most_items_listed))) {
    texts.push(shown_text(world, node.entity, item.view()));
  }
  return texts;
}

void describe_content(const Node& node, const WorldView& world, Value& row) {
  const auto* field = node.as<UiTextField>();
  if (const Value value = widget_value(world, node.entity);
      !value.is_null() && (field == nullptr || !field->secret)) {
    row.set("value", value);
  }
  if (const std::string caption = caption_of(world, node.entity);
      !caption.empty() && caption != row["name"].as_string()) {
    row.set("text", caption);
  }
  if (const auto* slider = node.as<UiSlider>()) {
    row.set("range", Value::array({slider->min, slider->max}));
  } else if (const auto* progress = node.as<UiProgress>()) {
    row.set("range", Value::array({0, progress->max}));
  }
  if (const SharedArray<SharedString> items = items_of(world, node.entity); !items.empty()) {
    row.set("items", texts_of(node, world, items.view()));
    row.set("count", items.size());
  }
  if (!node.facts.menu.items.empty()) {
    row.set("menu", texts_of(node, world, node.facts.menu.items.view()));
  }
  if (!node.facts.box.tooltip.empty()) {
    row.set("tooltip", shown_text(world, node.entity, node.facts.box.tooltip.view()));
  }
}

}  // namespace

Value describe_widget(const Node& node, const Placement& placement, const Controller& controller,
                      const WorldView& world) {
  Value row = Value::object({{"widget", node.entity},
                             {"role", role_name(node.facts.role)},
                             {"name", accessible_name(world, node.entity)}});
  if (const auto* identity = world.get<Identity>(node.entity);
      identity != nullptr && !identity->name.empty() &&
      identity->name.view() != row["name"].as_string()) {
    row.set("entity_name", identity->name);
  }
  if (node.parent != nullptr) {
    row.set("parent", node.parent->entity);
  }
  describe_content(node, world, row);
  const Surface& surface = placement.surfaces()[node.sheet];
  const float scale = surface.stands_at ? surface.scale : 1;
  const auto whole = [&](float pixels) { return std::lround(pixels / scale); };
  row.set("box", Value::array({whole(node.area.low.x), whole(node.area.low.y),
                               whole(node.area.size().x), whole(node.area.size().y)}));
  const Node* modal = placement.modal();
  const std::pair<std::string_view, bool> flags[] = {
      {"in_world", surface.stands_at != Entity()},
      {"disabled", !node.enabled},
      {"behind_modal", modal != nullptr && !node.is_within(*modal)},
      {"focused", controller.focus == node.entity}};
  for (const auto& [flag, holds] : flags) {
    if (holds) {
      row.set(flag, true);
    }
  }
  return row;
}

}  // namespace orrery::ui
