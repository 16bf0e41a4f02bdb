#include <orrery/view/ui/detail/node.hpp>

namespace orrery::ui {
namespace {

/// The engine's own theme.
Look plain_look(std::string_view role) {
  constexpr Color surface{0.012F, 0.016F, 0.028F, 0.97F};
  constexpr Color raised{0.04F, 0.055F, 0.095F};
  constexpr Color sunken{0.005F, 0.007F, 0.012F};
  const auto boxed = [](Color background, float radius, Vec4 padding, float shadow = 0) {
    return Look{.background = background,
                .border = 1,
                .radius = radius,
                .shadow = shadow,
                .padding = padding};
  };
  if (role == "panel" || role == "dialog") {
    return role == "panel" ? boxed(surface, 12, {16, 14, 16, 14})
                           : boxed(surface, 16, {28, 24, 28, 28}, 28);
  }
  if (role == "button" || role == "drop_down") {
    return boxed(raised, 8, {18, 8, 18, 8});
  }
  if (role == "text_field" || role == "list") {
    return boxed(sunken, 8, role == "list" ? Vec4{4, 4, 4, 4} : Vec4{12, 8, 12, 8});
  }
  if (role == "toggle" || role == "slider" || role == "progress") {
    return {.background = {0.07F, 0.09F, 0.14F}, .radius = 100};
  }
  if (role == "scroll") {
    // The ring of the focus must not be clipped.
    return {.padding = {5, 5, 0, 5}};
  }
  if (role == "menu" || role == "tooltip") {
    Look look = boxed({0.02F, 0.027F, 0.047F}, 8,
                      role == "menu" ? Vec4{4, 4, 4, 4} : Vec4{10, 5, 10, 5}, 12);
    look.font_size = role == "menu" ? look.font_size : 17;
    return look;
  }
  return {.background = role == "backdrop" ? Color{0, 0, 0.004F, 0.75F} : clear};
}

void apply(const UiStyle& style, Look& look) {
  const auto take = [](auto& field, const auto& given) { field = given.value_or(field); };
  if (!style.image.path.empty()) {
    if (look.image.path.empty()) {
      look.background = Color();
      look.border = 0;
    }
    look.image = style.image;
    look.slice = style.slice != Vec4() ? style.slice : look.slice;
    look.pixel_size = style.pixel_size > 0 ? style.pixel_size : look.pixel_size;
  }
  take(look.background, style.background);
  take(look.color, style.color);
  take(look.accent, style.accent);
  take(look.border_color, style.border_color);
  take(look.text_shadow, style.text_shadow);
  take(look.border, style.border);
  take(look.radius, style.radius);
  take(look.shadow, style.shadow);
  take(look.font_size, style.font_size);
  take(look.seconds, style.seconds);
  take(look.padding, style.padding);
  look.fonts = style.fonts.empty() ? look.fonts : style.fonts;
}

struct Subject {
  std::string_view role;
  std::string_view style;
  std::string_view state;

  [[nodiscard]] bool is_selected_by(std::string_view select) const {
    const std::size_t colon = std::min(select.find(':'), select.size());
    const std::string_view name = select.substr(0, colon);
    return select.substr(std::min(colon + 1, select.size())) == state &&
           (name.empty() || name == "*" || name == role || name == style);
  }
};

void apply_themes(const Node& node, const Subject& subject, Look& look) {
  if (node.parent != nullptr) {
    apply_themes(*node.parent, subject, look);
  }
  for (const UiStyle& style : node.facts.theme.styles) {
    if (subject.is_selected_by(style.select.view())) {
      apply(style, look);
    }
  }
}

/// What a state does unless a theme says more. It suits any theme's colours.
void apply_plain_state(std::string_view state, Look& look) {
  const Color& color = look.background;
  const float gain = state == "hover" ? 1.45F : state == "pressed" ? 0.5F : 1;
  look.background = {color.r * gain, color.g * gain, color.b * gain, color.a};
  if (state == "disabled") {
    look.background = faded(look.background, 0.5F);
    look.color = faded(look.color, 0.2F);
    look.accent = faded(look.accent, 0.2F);
  }
}

}  // namespace

Color mix(Color from, Color to, float part) {
  // What cannot be seen has no colour to lend.
  from = from.a == 0 ? faded(to, 0) : from;
  to = to.a == 0 ? faded(from, 0) : to;
  return {lerp(from.r, to.r, part), lerp(from.g, to.g, part), lerp(from.b, to.b, part),
          lerp(from.a, to.a, part)};
}

Look look_of(const Node& node, std::string_view part) {
  Look look = plain_look(part);
  apply_themes(node, {part, {}, {}}, look);
  return look;
}

Look look_of(const Node& node) {
  const Facts& facts = node.facts;
  const std::string_view role = role_name(facts.role);
  const bool is_on_panel =
      facts.panel && (facts.role == UiRole::label || facts.role == UiRole::image);
  Look look = is_on_panel ? look_of(node, "panel") : plain_look(role);
  apply_themes(node, {role, facts.box.style.view(), {}}, look);
  look.padding = facts.box.padding.value_or(look.padding);
  if (facts.panel && facts.panel->color) {
    look.background = *facts.panel->color;
  }
  if (const auto* label = node.as<UiLabel>()) {
    look.font_size = label->size.value_or(look.font_size);
    look.color = label->color.value_or(look.color);
  }
  return look;
}

Look present_look(const Node& node) {
  Look look = node.look;
  const std::pair<std::string_view, float> states[] = {{"focus", node.focus},
                                                       {"hover", node.hover},
                                                       {"pressed", node.press},
                                                       {"disabled", node.enabled ? 0.0F : 1.0F}};
  for (const auto& [state, part] : states) {
    if (part == 0) {
      continue;
    }
    Look target = look;
    apply_plain_state(state, target);
    apply_themes(node, {role_name(node.facts.role), node.facts.box.style.view(), state}, target);
    for (const auto color : {&Look::background, &Look::color, &Look::accent, &Look::border_color,
                             &Look::text_shadow}) {
      look.*color = mix(look.*color, target.*color, part);
    }
    for (const auto length : {&Look::border, &Look::radius, &Look::shadow}) {
      look.*length = lerp(look.*length, target.*length, part);
    }
    if (part >= 0.5F) {
      look.image = target.image;
      look.slice = target.slice;
      look.pixel_size = target.pixel_size;
    }
  }
  return look;
}

}  // namespace orrery::ui
