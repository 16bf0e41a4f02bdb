#pragma once

#include <orrery/world/commands/registry.hpp>
#include <orrery/world/gui/module.hpp>

namespace orrery::detail {

void register_ui_bindings(Registry& registry);
void register_ui_use_commands(Registry& registry);
void register_ui_focus_commands(Registry& registry);

/// Gives a widget its value, without a word to the game.
Result<> store_widget_value(World& world, Entity widget, const Value& value);

/// Writes the field that the widget is bound to, if there is one.
Result<> write_bound_field(World& world, Entity widget, const Value& value);

/// Sends a UiEvent, and gives it as a reply.
Value send_ui_event(World& world, Entity widget, UiAction action, const Value& value);

}  // namespace orrery::detail
