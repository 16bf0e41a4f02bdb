#include <orrery/world/gui/controls.hpp>

#include <cmath>

namespace orrery {
namespace {

template <class Control>
Result<> check_values(const Control& control) {
  if (!control.values.is_object()) {
    return fail("wrong_type", "'values' is {}", control.values.describe())
        .hint(R"(Write it like {"count": 7}.)");
  }
  return {};
}

Result<> check_slider(const UiSlider& slider) {
  if (!(slider.min < slider.max)) {
    return fail("out_of_range", "a slider cannot go from {} to {}", slider.min, slider.max)
        .hint("Make 'max' greater than 'min'.");
  }
  return {};
}

}  // namespace

float UiSlider::snapped(float wanted) const {
  if (step > 0) {
    // By way of their decimals, three steps of 0.1 make 0.3.
    const double from = Value(min).as_number();
    const double each = Value(step).as_number();
    wanted = static_cast<float>(from + std::round((wanted - from) / each) * each);
  }
  return std::max(min, std::min(wanted, max));
}

void describe(Describer<UiTextAlign>& type) {
  type.name("UiTextAlign", "Where lines go. The start of right-to-left text is on the right.");
  type.values({"start", "center", "end"});
}

void describe(Describer<UiLabel>& type) {
  type.name("UiLabel", "A widget that shows text.");
  type.field("text", &UiLabel::text, "Plain text, in which {name} stands for one of 'values'.");
  type.field("values", &UiLabel::values, "By name. A UiBinding sets 'value'.");
  type.field("size", &UiLabel::size, "Of the font; null for the theme's.").unit("px").range(1, 400);
  type.field("color", &UiLabel::color, "Null for the theme's.").range(0, 1);
  type.field("align", &UiLabel::align, "Of each line.");
  type.field("wrap", &UiLabel::wrap, "Whether long lines break.");
  type.check<check_values<UiLabel>>();
}

void describe(Describer<UiImage>& type) {
  type.name("UiImage", "A widget that shows an image.");
  type.field("image", &UiImage::image, "A file in the project.");
  type.field("region", &UiImage::region, "[x, y, width, height] in the image; zeros for all of it.")
      .at_least(0);
  type.field("slice", &UiImage::slice, "Borders that do not stretch: [left, top, right, bottom].")
      .at_least(0);
  type.field("color", &UiImage::color, "Multiplies it.").range(0, 1);
  type.field("nearest", &UiImage::nearest, "Whether pixels stay square, as in pixel art.");
}

void describe(Describer<UiButton>& type) {
  type.name("UiButton", "A widget that sends a UiEvent when it is clicked.");
  type.field("text", &UiButton::text, "As a label's. It may have children instead.");
  type.field("values", &UiButton::values, "As a label's.");
  type.check<check_values<UiButton>>();
}

void describe(Describer<UiToggle>& type) {
  type.name("UiToggle", "A switch.");
  type.field("text", &UiToggle::text, "Beside it.");
  type.field("value", &UiToggle::value, "Whether it is on.");
}

void describe(Describer<UiSlider>& type) {
  type.name("UiSlider", "A number that the player drags.");
  type.field("value", &UiSlider::value, "The number.");
  type.field("min", &UiSlider::min, "At the left.");
  type.field("max", &UiSlider::max, "At the right.");
  type.field("step", &UiSlider::step, "Between the values that it takes; 0 for any.").at_least(0);
  type.check<check_slider>();
}

void describe(Describer<UiProgress>& type) {
  type.name("UiProgress", "A bar that fills.");
  type.field("value", &UiProgress::value, "How much there is.");
  type.field("max", &UiProgress::max, "The value that fills it.").above(0);
}

void describe(Describer<UiTextField>& type) {
  type.name("UiTextField", "A line of text that the player edits.");
  type.field("value", &UiTextField::value, "The text. It is never translated.");
  type.field("placeholder", &UiTextField::placeholder, "Shown while it is empty.");
  type.field("max_length", &UiTextField::max_length, "In code points.").range(1, 65536);
  type.field("secret", &UiTextField::secret, "Shows dots. A replay still has the text.");
}

void describe(Describer<UiDropDown>& type) {
  type.name("UiDropDown", "One choice, from a list that opens.");
  type.field("items", &UiDropDown::items, "What it offers.");
  type.field("value", &UiDropDown::value, "The chosen item, from 0; -1 for none.").at_least(-1);
}

void describe(Describer<UiList>& type) {
  type.name("UiList", "One choice, from a list that scrolls. Only the rows in view cost anything.");
  type.field("items", &UiList::items, "What it offers.");
  type.field("value", &UiList::value, "The chosen item, from 0; -1 for none.").at_least(-1);
}

}  // namespace orrery
