// Using a control. The window sends these very commands, so a player and an agent are alike.

#include <orrery/world/ecs/identity.hpp>
#include <orrery/world/ecs/world.hpp>
#include <orrery/world/gui/controls.hpp>
#include <orrery/world/gui/detail/parts.hpp>
#include <orrery/world/gui/semantics.hpp>
#include <orrery/world/reflect/convert.hpp>

namespace orrery::detail {
namespace {

constexpr std::string_view widget_doc = "A handle, an entity's name, or an accessible name.";

Result<Entity> usable_widget(const World& world, const Value& reference) {
  ORRERY_TRY_ASSIGN(const Entity widget, find_widget(world, reference));
  ORRERY_TRY(check_usable(world, widget));
  return widget;
}

Failure wrong_role(const World& world, Entity widget, std::string_view deed) {
  return fail("wrong_kind", "{} has the role '{}', and cannot be {}", entity_label(world, widget),
              role_name(role_of(world, widget)), deed)
      .hint(
          "ui.click is for buttons, toggles and lists, ui.type for text fields, and ui.set for "
          "any control with a value.");
}

/// `item` is a number from 0, or a text as it is written or as it is shown.
Result<std::int32_t> item_among(const World& world, Entity widget,
                                std::span<const SharedString> items, const Value& item) {
  std::vector<std::string_view> known;
  for (const SharedString& text : items) {
    if (item.is_string() ? text.view() == item.as_string() ||
                               shown_text(world, widget, text.view()) == item.as_string()
                         : item.to_unsigned() == known.size()) {
      return static_cast<std::int32_t>(known.size());
    }
    known.push_back(text.view());
  }
  return fail("unknown_value", "{} has no item {}", entity_label(world, widget),
              item.is_string() ? format_text("'{}'", item.as_string()) : item.describe())
      .hint(known.empty() ? "It has none." : suggest(item.as_string(), known));
}

Result<> check_typed(const UiTextField& field, std::string_view text) {
  std::size_t length = 0;
  for (; !text.empty(); ++length) {
    const std::optional<char32_t> character = pop_code_point(text);
    if (!character || *character < U' ') {
      return fail("invalid_text", "character {} of the text is {}", length + 1,
                  character ? "a control character" : "not UTF-8")
          .hint("A text field holds one line of UTF-8.");
    }
  }
  if (length > field.max_length) {
    return fail("too_large", "the text has {} characters", length)
        .hint(format_text("This field takes {}.", field.max_length));
  }
  return {};
}

/// What the control would hold, if it were given `value`.
Result<Value> accepted(const World& world, Entity widget, const Value& value) {
  switch (role_of(world, widget)) {
    case UiRole::toggle: {
      ORRERY_TRY(from_value<bool>(value));
      return value;
    }
    case UiRole::slider: {
      ORRERY_TRY_ASSIGN(const float number, from_value<float>(value));
      return world.get<UiSlider>(widget)->snapped(number);
    }
    case UiRole::text_field: {
      ORRERY_TRY(check_typed(*world.get<UiTextField>(widget), value.as_string()));
      ORRERY_TRY(from_value<SharedString>(value));
      return value;
    }
    case UiRole::drop_down:
    case UiRole::list:
      return item_among(world, widget, items_of(world, widget).view(), value);
    default:
      return wrong_role(world, widget, "given a value");
  }
}

Result<Value> change_value(World& world, Entity widget, const Value& wanted) {
  ORRERY_TRY_ASSIGN(const Value value, accepted(world, widget, wanted));
  if (value == widget_value(world, widget)) {
    return Value::object({{"widget", widget}, {"value", value}});
  }
  if (const Result<> written = write_bound_field(world, widget, value); !written) {
    return fail(written.error())
        .within(format_text("the UiBinding of {}", entity_label(world, widget)));
  }
  ORRERY_TRY(store_widget_value(world, widget, value));
  return send_ui_event(world, widget, UiAction::change, value);
}

struct UiClick {
  Value widget;
  Value item;
  Value menu;
};

void describe(Describer<UiClick>& type) {
  type.name("ui.click", "");
  type.field("widget", &UiClick::widget, widget_doc).required();
  type.field("item", &UiClick::item, "Of a drop-down or a list: its text, or its number from 0.");
  type.field("menu", &UiClick::menu, "Likewise an item of the widget's context menu.");
}

Result<Value> click_widget(World& world, const UiClick& asked) {
  ORRERY_TRY_ASSIGN(const Entity widget, usable_widget(world, asked.widget));
  if (!asked.menu.is_null()) {
    const auto* found = world.get<UiMenu>(widget);
    const UiMenu menu = found != nullptr ? *found : UiMenu();
    ORRERY_TRY_ASSIGN(const auto item, item_among(world, widget, menu.items.view(), asked.menu));
    return send_ui_event(world, widget, UiAction::menu, menu.items[item]);
  }
  const UiRole role = role_of(world, widget);
  if (role == UiRole::drop_down || role == UiRole::list) {
    if (asked.item.is_null()) {
      return fail("missing_field", "which item of {}?", entity_label(world, widget))
          .hint("Give 'item': its text, or its number from 0.");
    }
    ORRERY_TRY_ASSIGN(Value reply, change_value(world, widget, asked.item));
    return role == UiRole::list ? send_ui_event(world, widget, UiAction::click, reply["value"])
                                : reply;
  }
  if (!asked.item.is_null()) {
    return wrong_role(world, widget, "given an item");
  }
  if (role == UiRole::toggle) {
    return change_value(world, widget, !world.get<UiToggle>(widget)->value);
  }
  if (role != UiRole::button) {
    return wrong_role(world, widget, "clicked");
  }
  return send_ui_event(world, widget, UiAction::click, {});
}

struct UiType {
  Value widget;
  Value text;
  bool submit = false;
};

void describe(Describer<UiType>& type) {
  type.name("ui.type", "");
  type.field("widget", &UiType::widget, widget_doc).required();
  type.field("text", &UiType::text, "In place of what the field has.").required();
  type.field("submit", &UiType::submit, "Whether Enter follows.");
}

Result<Value> type_text(World& world, const UiType& asked) {
  ORRERY_TRY_ASSIGN(const Entity widget, usable_widget(world, asked.widget));
  if (role_of(world, widget) != UiRole::text_field) {
    return wrong_role(world, widget, "typed in");
  }
  ORRERY_TRY_ASSIGN(Value reply, change_value(world, widget, asked.text));
  return asked.submit ? send_ui_event(world, widget, UiAction::submit, asked.text) : reply;
}

struct UiSet {
  Value widget;
  Value value;
};

void describe(Describer<UiSet>& type) {
  type.name("ui.set", "");
  type.field("widget", &UiSet::widget, widget_doc).required();
  type.field("value", &UiSet::value, "A slider takes the nearest that it can.").required();
}

Result<Value> set_widget(World& world, const UiSet& asked) {
  ORRERY_TRY_ASSIGN(const Entity widget, usable_widget(world, asked.widget));
  return change_value(world, widget, asked.value);
}

struct UiCancel {};

void describe(Describer<UiCancel>& type) {
  type.name("ui.cancel", "");
}

Result<Value> cancel_modal(World& world, const UiCancel& /*asked*/) {
  const Entity modal = top_modal(world);
  if (!modal) {
    return fail("nothing_to_do", "no modal is shown").hint("ui.tree lists what is.");
  }
  return send_ui_event(world, modal, UiAction::cancel, {});
}

}  // namespace

Value send_ui_event(World& world, Entity widget, UiAction action, const Value& value) {
  const auto* identity = world.get<Identity>(widget);
  UiEvent event{action, widget, {}, identity != nullptr ? identity->name : "", value};
  Value reply = to_value(event);
  reply.erase("above");
  for (Entity above = parent_widget(world, widget); above; above = parent_widget(world, above)) {
    event.above.edit().push_back(above);
  }
  world.send(std::move(event));
  return reply;
}

void register_ui_use_commands(Registry& registry) {
  registry.add_command({"ui.click", Effect::inputs,
                        "Presses a button, flips a toggle, or picks an item, as a player would.",
                        R"({"widget": "Play"})"},
                       click_widget);
  registry.add_command({"ui.type", Effect::inputs, "Fills in a text field, as a player would.",
                        R"({"widget": "Name", "text": "Ada", "submit": true})"},
                       type_text);
  registry.add_command({"ui.set", Effect::inputs, "Gives a control a value, as a player would.",
                        R"({"widget": "Volume", "value": 0.5})"},
                       set_widget);
  registry.add_command(
      {"ui.cancel", Effect::inputs, "Asks the modal in front to close, as Escape does.", "{}"},
      cancel_modal);
}

}  // namespace orrery::detail
