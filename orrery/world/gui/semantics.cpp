#include <orrery/world/ecs/identity.hpp>
#include <orrery/world/ecs/query.hpp>
#include <orrery/world/gui/controls.hpp>
#include <orrery/world/gui/semantics.hpp>
#include <orrery/world/locale/translations.hpp>
#include <orrery/world/player/player_data.hpp>
#include <orrery/world/scene/hierarchy.hpp>

namespace orrery {
namespace {

/// The widget, or the nearest above it, of which `test` is true.
Entity first_upwards(const WorldView& world, Entity widget, FunctionRef<bool(Entity)> test) {
  while (widget && !test(widget)) {
    widget = parent_widget(world, widget);
  }
  return widget;
}

/// In the order in which they are drawn.
void visit_shown(const WorldView& world, Entity widget, FunctionRef<void(Entity)> visit) {
  if (const auto* box = world.get<UiWidget>(widget); box != nullptr && box->visible) {
    visit(widget);
    for (const Entity child : children_of(world, widget)) {
      visit_shown(world, child, visit);
    }
  }
}

void visit_all_shown(const WorldView& world, FunctionRef<void(Entity)> visit) {
  for (const Entity root : root_widgets(world)) {
    visit_shown(world, root, visit);
  }
}

std::string_view entity_name(const WorldView& world, Entity entity) {
  const auto* identity = world.get<Identity>(entity);
  return identity != nullptr ? identity->name.view() : "";
}

Failure no_such_widget(const WorldView& world, std::string_view wanted) {
  std::vector<std::string> names;
  visit_all_shown(world, [&](Entity widget) {
    if (is_control(role_of(world, widget)) && check_usable(world, widget)) {
      names.push_back(accessible_name(world, widget));
    }
  });
  const std::vector<std::string_view> known(names.begin(), names.end());
  return fail("unknown_entity", "no widget is called '{}'", wanted)
      .hint(known.empty() ? "No control is shown now." : suggest(wanted, known));
}

}  // namespace

std::string_view role_name(UiRole role) {
  static constexpr std::string_view names[] = {
      "group",  "panel",  "scroll", "dialog",     "label",     "image", "progress",
      "button", "toggle", "slider", "text_field", "drop_down", "list"};
  return names[std::to_underlying(role)];
}

UiRole role_of(const WorldView& world, Entity widget) {
  using enum UiRole;
  // Controls come before containers, which an entity may be as well.
  static const std::pair<const Type*, UiRole> roles[] = {{&type_of<UiLabel>(), label},
                                                         {&type_of<UiButton>(), button},
                                                         {&type_of<UiImage>(), image},
                                                         {&type_of<UiToggle>(), toggle},
                                                         {&type_of<UiSlider>(), slider},
                                                         {&type_of<UiProgress>(), progress},
                                                         {&type_of<UiTextField>(), text_field},
                                                         {&type_of<UiDropDown>(), drop_down},
                                                         {&type_of<UiList>(), list},
                                                         {&type_of<UiModal>(), dialog},
                                                         {&type_of<UiPanel>(), panel},
                                                         {&type_of<UiScroll>(), scroll}};
  for (const auto& [type, role] : roles) {
    if (world.get(widget, *type) != nullptr) {
      return role;
    }
  }
  return group;
}

Entity parent_widget(const WorldView& world, Entity widget) {
  const Entity parent = parent_of(world, widget);
  return parent && world.has<UiWidget>(parent) ? parent : Entity();
}

std::vector<Entity> root_widgets(const WorldView& world) {
  std::vector<Entity> roots = Query<With<UiWidget>>(world).entities();
  std::erase_if(roots, [&](Entity widget) { return parent_widget(world, widget) != Entity(); });
  std::ranges::sort(roots, {}, [&](Entity root) {
    const auto* found = world.get<UiCanvas>(root);
    const UiCanvas canvas = found != nullptr ? *found : UiCanvas();
    return std::tuple(canvas.space == UiSpace::screen, canvas.order, root);
  });
  return roots;
}

std::string shown_text(const WorldView& world, Entity widget, std::string_view text,
                       const Value& values) {
  if (!world.get<UiWidget>(widget)->translate) {
    return fill_in(text, values);
  }
  return translations_of(world.services())
      .translate(world.resource<Settings>().language.view(), text, values);
}

std::string caption_of(const WorldView& world, Entity widget) {
  if (const auto* label = world.get<UiLabel>(widget)) {
    const bool only_value = label->text.empty() && label->values.find("value") != nullptr;
    return shown_text(world, widget, only_value ? "{value}" : label->text.view(), label->values);
  }
  if (const auto* button = world.get<UiButton>(widget)) {
    return shown_text(world, widget, button->text.view(), button->values);
  }
  const auto* toggle = world.get<UiToggle>(widget);
  return toggle != nullptr ? shown_text(world, widget, toggle->text.view()) : "";
}

std::string accessible_name(const WorldView& world, Entity widget) {
  const SharedString& given = world.get<UiWidget>(widget)->name;
  std::string name =
      given.empty() ? caption_of(world, widget) : shown_text(world, widget, given.view());
  if (const auto* field = world.get<UiTextField>(widget); name.empty() && field != nullptr) {
    name = shown_text(world, widget, field->placeholder.view());
  }
  if (const UiRole role = role_of(world, widget);
      name.empty() && (role == UiRole::button || role == UiRole::dialog)) {
    visit_shown(world, widget,
                [&](Entity inner) { name = name.empty() ? caption_of(world, inner) : name; });
  }
  if (name.empty()) {
    name = entity_name(world, widget);
  }
  return name.empty() ? std::string(role_name(role_of(world, widget))) : name;
}

Value widget_value(const WorldView& world, Entity widget) {
  switch (role_of(world, widget)) {
    case UiRole::progress:
      return world.get<UiProgress>(widget)->value;
    case UiRole::toggle:
      return world.get<UiToggle>(widget)->value;
    case UiRole::slider:
      return world.get<UiSlider>(widget)->value;
    case UiRole::text_field:
      return world.get<UiTextField>(widget)->value;
    case UiRole::drop_down:
      return world.get<UiDropDown>(widget)->value;
    case UiRole::list:
      return world.get<UiList>(widget)->value;
    default:
      return {};
  }
}

SharedArray<SharedString> items_of(const WorldView& world, Entity widget) {
  if (const auto* list = world.get<UiList>(widget)) {
    return list->items;
  }
  const auto* drop_down = world.get<UiDropDown>(widget);
  return drop_down != nullptr ? drop_down->items : SharedArray<SharedString>();
}

bool is_shown(const WorldView& world, Entity widget) {
  return !first_upwards(world, widget,
                        [&](Entity it) { return !world.get<UiWidget>(it)->visible; });
}

Entity top_modal(const WorldView& world) {
  std::vector<Entity> modals = Query<With<UiModal>, With<UiWidget>>(world).entities();
  std::erase_if(modals, [&](Entity modal) { return !is_shown(world, modal); });
  Entity top = modals.empty() ? Entity() : modals.front();
  if (modals.size() > 1) {
    visit_all_shown(world, [&](Entity widget) { top = world.has<UiModal>(widget) ? widget : top; });
  }
  return top;
}

Result<> check_usable(const WorldView& world, Entity widget) {
  const auto refuse = [&](std::string_view why, Entity cause) {
    return fail("widget_unavailable", "{} {}", entity_label(world, widget), why)
        .hint(format_text("A player could not use it either: see {}. ui.tree lists what is shown.",
                          entity_label(world, cause)));
  };
  const auto box = [&](Entity it) { return world.get<UiWidget>(it); };
  if (const Entity cause =
          first_upwards(world, widget, [&](Entity it) { return !box(it)->visible; })) {
    return refuse("is hidden", cause);
  }
  if (const Entity cause =
          first_upwards(world, widget, [&](Entity it) { return !box(it)->enabled; })) {
    return refuse("is disabled", cause);
  }
  if (const Entity modal = top_modal(world);
      modal && !first_upwards(world, widget, [&](Entity it) { return it == modal; })) {
    return refuse("is behind a modal", modal);
  }
  return {};
}

Result<Entity> find_widget(const WorldView& world, const Value& reference) {
  const std::string_view wanted = reference.as_string();
  std::vector<Entity> found;
  if (!wanted.empty() && !parse_entity(wanted)) {
    visit_all_shown(world, [&](Entity widget) {
      if (entity_name(world, widget) == wanted || accessible_name(world, widget) == wanted) {
        found.push_back(widget);
      }
    });
  }
  const auto prefer = [&](FunctionRef<bool(Entity)> test) {
    if (std::ranges::any_of(found, test)) {
      std::erase_if(found, [&](Entity widget) { return !test(widget); });
    }
  };
  prefer([&](Entity widget) { return is_control(role_of(world, widget)); });
  prefer([&](Entity widget) { return check_usable(world, widget).has_value(); });
  prefer([&](Entity widget) { return entity_name(world, widget) == wanted; });
  if (found.size() > 1) {
    return fail("ambiguous_name", "{} widgets are called '{}'", found.size(), wanted)
        .hint(format_text("Give a handle, such as {}, or the entity's own name.",
                          to_string(found.front())));
  }
  const Result<Entity> entity = found.empty() ? find_entity(world, reference) : found.front();
  if (!entity && !wanted.empty() && entity.error().code == "unknown_entity") {
    return no_such_widget(world, wanted);
  }
  if (entity && !world.has<UiWidget>(*entity)) {
    return fail("wrong_kind", "{} is not a widget", entity_label(world, *entity))
        .hint("ui.tree lists them.");
  }
  return entity;
}

}  // namespace orrery
