#include <orrery/world/ecs/identity.hpp>
#include <orrery/world/ecs/system.hpp>
#include <orrery/world/gui/controls.hpp>
#include <orrery/world/gui/detail/parts.hpp>
#include <orrery/world/gui/module.hpp>
#include <orrery/world/gui/theme.hpp>
#include <orrery/world/scene/hierarchy.hpp>

namespace orrery {
namespace {

template <class... Types>
struct TypeList {};

using Contents = TypeList<UiLabel, UiImage, UiButton, UiToggle, UiSlider, UiProgress, UiTextField,
                          UiDropDown, UiList>;
using Fittings = TypeList<UiCanvas, UiFlex, UiPanel, UiScroll, UiModal, UiMenu, UiTheme>;

template <class... Content>
void add_contents(Registry& registry, TypeList<Content...> /*types*/) {
  const auto check_alone = [](World& world, Entity entity, const void*) -> Result<> {
    std::vector<const Type*> had{&type_of<Content>()...};
    std::erase_if(had, [&](const Type* type) { return world.get(entity, *type) == nullptr; });
    if (had.size() > 1) {
      return fail("conflicting_components", "{} cannot be both a {} and a {}",
                  entity_label(world, entity), had[0]->name, had[1]->name)
          .hint("Make the second a child of the first.");
    }
    return {};
  };
  (registry.add_component<Content>().template needs<UiWidget>().on_set(check_alone), ...);
}

template <class... Fitting>
void add_fittings(Registry& registry, TypeList<Fitting...> /*types*/) {
  (registry.add_component<Fitting>().template needs<UiWidget>(), ...);
}

template <class... Content, class... Fitting>
auto all_types(TypeList<Content...> /*contents*/, TypeList<Fitting...> /*fittings*/) {
  return std::array{&type_of<UiWidget>(), &type_of<Hierarchy>(), &type_of<Content>()...,
                    &type_of<Fitting>()...};
}

}  // namespace

void describe(Describer<UiAction>& type) {
  type.name("UiAction", "What was done to a widget.");
  type.values({"click", "change", "submit", "menu", "cancel", "focus"});
}

void describe(Describer<UiEvent>& type) {
  type.name("UiEvent", "A player or an agent has used a widget.");
  type.field("action", &UiEvent::action, "What was done.");
  type.field("widget", &UiEvent::widget, "To which widget.");
  type.field("above", &UiEvent::above,
             "The widgets around it, nearest first. Their scripts are told too.");
  type.field("name", &UiEvent::name, "The name of the widget's entity.");
  type.field("value", &UiEvent::value, "The widget's value; for 'menu', the item's text.");
}

void describe(Describer<UiState>& type) {
  type.name("UiState", "What the game and its window know of each other's interface.");
  type.field("wants_pointer", &UiState::wants_pointer, "As the window last reported.");
  type.field("wants_keyboard", &UiState::wants_keyboard, "Likewise.");
  type.field("focus", &UiState::focus, "Likewise.");
  type.field("asked_focus", &UiState::asked_focus, "What ui.focus last asked for.");
  type.field("times_asked", &UiState::times_asked, "How often it has been called.");
}

std::span<const Type* const> widget_types() {
  static const auto types = all_types(Contents(), Fittings());
  return types;
}

bool has_widgets(const WorldView& world) {
  return std::ranges::contains(world.schema().components(), &type_of<UiWidget>(),
                               &ComponentInfo::type) &&
         Query<With<UiWidget>>(world).count() > 0;
}

void register_gui(Registry& registry) {
  registry.add_component<UiWidget>();
  add_contents(registry, Contents());
  add_fittings(registry, Fittings());
  registry.add_resource<UiState>();
  registry.add_event<UiEvent>();
  detail::register_ui_bindings(registry);
  detail::register_ui_use_commands(registry);
  detail::register_ui_focus_commands(registry);
}

}  // namespace orrery
