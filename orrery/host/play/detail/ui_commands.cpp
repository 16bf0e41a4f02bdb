// What needs a layout, and so belongs to the view. It needs no GPU.

#include <orrery/host/play/detail/commands.hpp>
#include <orrery/host/play/detail/shown_world.hpp>
#include <orrery/host/play/detail/view_parameters.hpp>
#include <orrery/host/play/detail/viewing.hpp>
#include <orrery/host/session/session_call.hpp>
#include <orrery/world/gui/semantics.hpp>
#include <orrery/world/scene/hierarchy.hpp>

namespace orrery::detail {
namespace {

struct UiTree {
  Value widget;
  bool all = false;
  Value size;
};

void describe(Describer<UiTree>& type) {
  type.name("ui.tree", "");
  type.field("widget", &UiTree::widget, "Only this one, and those below it.");
  type.field("all", &UiTree::all, "Also the groups, which only arrange others.");
  type.field("size", &UiTree::size, "Of the picture that boxes are in; by default 1280 by 720.");
}

Result<Value> list_widgets(World& world, const Log& log, const UiTree& asked) {
  ORRERY_TRY_ASSIGN(const rhi::Size size, picture_size(asked.size));
  ORRERY_TRY_ASSIGN(const Entity top,
                    asked.widget.is_null() ? Entity() : find_widget(world, asked.widget));
  std::vector<Entity> wanted = top ? subtree_of(world, top) : std::vector<Entity>();
  std::ranges::sort(wanted);

  Extract extract;
  extract.reset(world);
  ui::Interface interface(log);
  interface.settle(extract, viewing_of(world, size));
  const auto is_listed = [&](Entity widget) {
    return asked.all || role_of(world, widget) != UiRole::group;
  };
  const Value shown = interface.tree();
  Value widgets = Value::array();
  for (Value row : shown.items()) {
    const Entity widget = row["widget"].as_entity();
    if (!is_listed(widget) || (top && !std::ranges::binary_search(wanted, widget))) {
      continue;
    }
    Entity parent = parent_widget(world, widget);
    while (parent && !is_listed(parent)) {
      parent = parent_widget(world, parent);
    }
    if (parent) {
      row.set("parent", parent);
    }
    widgets.push(std::move(row));
  }
  return Value::object({{"total", widgets.items().size()}, {"widgets", widgets}});
}

}  // namespace

void register_ui_commands(Registry& registry) {
  add_session_command<UiTree>(
      registry,
      {"ui.tree", Effect::hosts,
       "Lists the widgets that are shown, each with its role, accessible name, value and box.",
       "{}", Role::observer},
      [](SessionCall& call, const UiTree& parameters) {
        World& world = world_shown(call);
        return call.unlocked(
            [&] { return list_widgets(world, call.session.options().log, parameters); });
      });
}

}  // namespace orrery::detail
