#pragma once

#include <orrery/world/reflect/describe.hpp>

// What widgets mean, whatever they look like. Commands and the view both go by this, so an agent
// can do just what a player can.

namespace orrery {

class WorldView;

enum class UiRole : std::uint8_t {
  group,
  panel,
  scroll,
  dialog,
  label,
  image,
  progress,
  // The player can use these.
  button,
  toggle,
  slider,
  text_field,
  drop_down,
  list,
};

constexpr bool is_control(UiRole role) {
  return role >= UiRole::button;
}

std::string_view role_name(UiRole role);

/// The entity must have a UiWidget, here and below.
UiRole role_of(const WorldView& world, Entity widget);

/// Null for a root.
Entity parent_widget(const WorldView& world, Entity widget);

/// From the back to the front.
std::vector<Entity> root_widgets(const WorldView& world);

/// One of the widget's texts as the player reads it: translated, and filled in.
std::string shown_text(const WorldView& world, Entity widget, std::string_view text,
                       const Value& values = {});

/// What a label, a button or a toggle says.
std::string caption_of(const WorldView& world, Entity widget);

std::string accessible_name(const WorldView& world, Entity widget);

/// The 'value' of a control or a progress bar. Null for other widgets.
Value widget_value(const WorldView& world, Entity widget);

/// Those of a drop-down or a list.
SharedArray<SharedString> items_of(const WorldView& world, Entity widget);

/// Whether it and all its ancestors are visible.
bool is_shown(const WorldView& world, Entity widget);

/// The modal that is in front of all that are shown, or null.
Entity top_modal(const WorldView& world);

/// Says why, if it is hidden, disabled or behind a modal.
Result<> check_usable(const WorldView& world, Entity widget);

/// Takes a handle, or the name or the accessible name of a widget that is shown, or any widget's id
/// or name. Controls that can be used come first.
Result<Entity> find_widget(const WorldView& world, const Value& reference);

}  // namespace orrery
