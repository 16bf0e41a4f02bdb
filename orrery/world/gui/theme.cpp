#include <orrery/world/gui/theme.hpp>

namespace orrery {
namespace {

Result<> check_selector(const UiStyle& style) {
  static constexpr std::string_view states[] = {"hover", "focus", "pressed", "disabled"};
  const std::string_view select = style.select.view();
  const std::size_t colon = select.find(':');
  if (colon != std::string_view::npos && !std::ranges::contains(states, select.substr(colon + 1))) {
    return fail("unknown_value", "'{}' selects a state that no widget has", select)
        .hint(suggest(select.substr(colon + 1), states));
  }
  return {};
}

}  // namespace

void describe(Describer<UiStyle>& type) {
  using S = UiStyle;
  type.name("UiStyle", "A part of some widgets' look. What is null stays as it was.");
  type.field("select", &S::select,
             "'*', a role or a widget's 'style'; perhaps with ':hover', ':focus', ':pressed' or "
             "':disabled'.");
  type.field("background", &S::background, "Of the box, or a tint for 'image'.").range(0, 1);
  type.field("color", &S::color, "Of text.").range(0, 1);
  type.field("accent", &S::accent, "Of what is filled, chosen or focused.").range(0, 1);
  type.field("border_color", &S::border_color, "Of the border.").range(0, 1);
  type.field("border", &S::border, "Its width.").unit("px").range(0, 1000);
  type.field("radius", &S::radius, "Of the corners.").unit("px").range(0, 10000);
  type.field("shadow", &S::shadow, "How far one spreads.").unit("px").range(0, 1000);
  type.field("text_shadow", &S::text_shadow, "A halo around text.").range(0, 1);
  type.field("padding", &S::padding, "[left, top, right, bottom].").unit("px").range(0, 10000);
  type.field("font_size", &S::font_size, "Controls grow with it.").unit("px").range(1, 400);
  type.field("fonts", &S::fonts, "TrueType or OpenType files, tried in order before the engine's.");
  type.field("image", &S::image, "In place of the plain background.");
  type.field("slice", &S::slice, "The image's borders, which do not stretch.").at_least(0);
  type.field("pixel_size", &S::pixel_size, "For pixel art: how large the image's pixels are.")
      .unit("px")
      .range(0, 100);
  type.field("seconds", &S::seconds, "How long a transition takes.").unit("s").range(0, 10);
  type.check<check_selector>();
}

void describe(Describer<UiTheme>& type) {
  type.name("UiTheme", "Styles for this widget and all below it.");
  type.field("styles", &UiTheme::styles, "Later ones win, and so do those of nearer themes.");
}

}  // namespace orrery
