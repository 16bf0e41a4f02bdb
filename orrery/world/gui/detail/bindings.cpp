// Widgets' values, and the fields that they are bound to.

#include <orrery/world/ecs/identity.hpp>
#include <orrery/world/ecs/system.hpp>
#include <orrery/world/gui/controls.hpp>
#include <orrery/world/gui/detail/parts.hpp>
#include <orrery/world/gui/semantics.hpp>
#include <orrery/world/reflect/convert.hpp>
#include <orrery/world/scene/field_path.hpp>

#include <cmath>

namespace orrery::detail {
namespace {

template <class Control>
Result<> store_value(World& world, Entity widget, const Value& value) {
  Control control = *world.get<Control>(widget);
  if constexpr (requires { control.values; }) {
    control.values.set("value", value);
  } else {
    if (!from_value(type_of<decltype(control.value)>(), &control.value, value)) {
      return fail("wrong_type", "a {} cannot show {}", type_of<Control>().name, value.describe())
          .hint(format_text("Bind it to a field that holds a {}. A label shows anything.",
                            type_of<decltype(control.value)>().name));
    }
  }
  if (control != *world.get<Control>(widget)) {
    *world.edit<Control>(widget) = std::move(control);
  }
  return {};
}

Result<> follow_field(World& world, Entity widget) {
  const UiBinding binding = *world.get<UiBinding>(widget);
  if (binding.field.empty() || !world.alive(binding.entity)) {
    return {};
  }
  ORRERY_TRY_ASSIGN(const FieldPath path, FieldPath::parse(world.schema(), binding.field.view()));
  const Result<Value> value = path.read(world, binding.entity);
  // A component may come and go, and so may a key of a script's state.
  return value ? store_widget_value(world, widget, *value) : Result<>();
}

Result<> follow_fields(World& world, Query<With<UiBinding>, With<UiWidget>>& bound) {
  std::vector<Entity> widgets = bound.entities();
  std::ranges::sort(widgets);
  for (const Entity widget : widgets) {
    if (const Result<> followed = follow_field(world, widget); !followed) {
      return fail(followed.error())
          .within(format_text("the UiBinding of {}", entity_label(world, widget)));
    }
  }
  return {};
}

Result<> check_binding(World& world, Entity widget, const void* /*old*/) {
  const SharedString field = world.get<UiBinding>(widget)->field;
  ORRERY_TRY(field.empty() ? Result<FieldPath>() : FieldPath::parse(world.schema(), field.view()));
  return {};
}

}  // namespace

Result<> store_widget_value(World& world, Entity widget, const Value& value) {
  switch (const UiRole role = role_of(world, widget)) {
    case UiRole::label:
      return store_value<UiLabel>(world, widget, value);
    case UiRole::button:
      return store_value<UiButton>(world, widget, value);
    case UiRole::progress:
      return store_value<UiProgress>(world, widget, value);
    case UiRole::toggle:
      return store_value<UiToggle>(world, widget, value);
    case UiRole::slider:
      return store_value<UiSlider>(world, widget, value);
    case UiRole::text_field:
      return store_value<UiTextField>(world, widget, value);
    case UiRole::drop_down:
      return store_value<UiDropDown>(world, widget, value);
    case UiRole::list:
      return store_value<UiList>(world, widget, value);
    default:
      return fail("wrong_kind", "a widget with the role '{}' has no value", role_name(role))
          .hint("Bind a label, a progress bar or a control.");
  }
}

Result<> write_bound_field(World& world, Entity widget, const Value& value) {
  const auto* found = world.get<UiBinding>(widget);
  if (found == nullptr || found->field.empty() || !world.alive(found->entity)) {
    return {};
  }
  const UiBinding binding = *found;
  ORRERY_TRY_ASSIGN(const FieldPath path, FieldPath::parse(world.schema(), binding.field.view()));
  const bool rounds = path.is_integer() && value.is_number();
  return path.write(world, binding.entity, rounds ? Value(std::llround(value.as_number())) : value);
}

void register_ui_bindings(Registry& registry) {
  registry.add_component<UiBinding>().needs<UiWidget>().on_set(check_binding);
  registry.add_system("ui.bind", Stage::transforms, follow_fields)
      .after("input.forget_edges")
      .only_for<UiBinding>();
}

}  // namespace orrery::detail
