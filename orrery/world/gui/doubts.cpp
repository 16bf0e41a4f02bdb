#include <orrery/world/assets/source_kind.hpp>
#include <orrery/world/ecs/identity.hpp>
#include <orrery/world/ecs/query.hpp>
#include <orrery/world/gui/controls.hpp>
#include <orrery/world/gui/doubts.hpp>
#include <orrery/world/gui/semantics.hpp>
#include <orrery/world/gui/theme.hpp>
#include <orrery/world/scene/field_path.hpp>

namespace orrery {
namespace {

std::string_view selected_name(const UiStyle& style) {
  return style.select.view().substr(0, style.select.view().find(':'));
}

Result<> doubt_binding(const WorldView& world, Entity widget) {
  const auto* binding = world.get<UiBinding>(widget);
  if (binding == nullptr) {
    return {};
  }
  if (!binding->entity || binding->field.empty()) {
    return fail("missing_field", "its UiBinding lacks an 'entity' or a 'field'")
        .hint("Give it both, unless a script does.");
  }
  ORRERY_TRY_ASSIGN(const FieldPath path, FieldPath::parse(world.schema(), binding->field.view()));
  const Result<Value> read =
      world.alive(binding->entity) ? path.read(world, binding->entity) : Value();
  return read ? Result<>() : fail(read.error()).within("its UiBinding finds nothing");
}

Result<> doubt_style(const WorldView& world, Entity widget) {
  const std::string_view style = world.get<UiWidget>(widget)->style.view();
  std::vector<std::string_view> known;
  for (Entity above = widget; above && !style.empty(); above = parent_widget(world, above)) {
    if (const auto* theme = world.get<UiTheme>(above)) {
      std::ranges::transform(theme->styles, std::back_inserter(known), selected_name);
    }
  }
  if (style.empty() || std::ranges::contains(known, style)) {
    return {};
  }
  return fail("unknown_value", "no theme above it selects its style '{}'", style)
      .hint(known.empty() ? "Add a UiTheme to it or to an ancestor." : suggest(style, known));
}

/// A theme may be shared with other scenes, so only what is nearly a role is doubted.
Result<> doubt_theme(const WorldView& world, Entity widget) {
  const auto* theme = world.get<UiTheme>(widget);
  if (theme == nullptr) {
    return {};
  }
  std::vector<std::string_view> known{"", "*", "menu", "tooltip", "backdrop"};
  for (std::uint8_t role = 0; role <= std::to_underlying(UiRole::list); ++role) {
    known.push_back(role_name(static_cast<UiRole>(role)));
  }
  const std::size_t roles = known.size();
  Query<const UiWidget>(world).each(
      [&](const UiWidget& box) { known.push_back(box.style.view()); });
  for (const UiStyle& style : theme->styles) {
    const std::string hint =
        suggest(selected_name(style), std::span(known).first(roles).subspan(2));
    if (!std::ranges::contains(known, selected_name(style)) && hint.starts_with("Did you mean")) {
      return fail("unknown_value", "its theme's '{}' selects nothing", style.select.view())
          .hint(hint);
    }
  }
  return {};
}

Result<> doubt_content(const WorldView& world, Entity widget) {
  if (const auto* image = world.get<UiImage>(widget);
      image != nullptr && !image->image.path.empty() &&
      source_kind(image->image.path.view()) != SourceKind::texture) {
    return fail("wrong_kind", "'{}' is not an image", image->image.path.view())
        .hint("Name the image itself, and a part of it by 'region'.");
  }
  const std::size_t count = items_of(world, widget).size();
  if (const double chosen = widget_value(world, widget).as_number();
      count > 0 && chosen >= static_cast<double>(count)) {
    return fail("out_of_range", "its value is {}, and it has {} items", chosen, count)
        .hint("Items count from 0.");
  }
  return {};
}

}  // namespace

std::vector<Error> widget_doubts(const WorldView& world) {
  std::vector<Error> doubts;
  for (const Entity widget : Query<With<UiWidget>>(world).entities()) {
    for (const auto doubt : {doubt_binding, doubt_style, doubt_theme, doubt_content}) {
      if (const Result<> found = doubt(world, widget); !found) {
        doubts.push_back(fail(found.error()).within(entity_label(world, widget)).error());
      }
    }
  }
  return doubts;
}

}  // namespace orrery
