#include <orrery/world/gui/widget.hpp>

namespace orrery {
namespace {

constexpr double farthest = 1e6;

Result<> check_anchor(const UiWidget& widget) {
  if (const Vec4 anchor = widget.anchor.value_or(Vec4());
      anchor.x > anchor.z || anchor.y > anchor.w) {
    return fail("out_of_range", "the anchor ends before it starts")
        .hint("It is [left, top, right, bottom]: [1, 1, 1, 1] is the bottom right corner.");
  }
  return {};
}

}  // namespace

void describe(Describer<UiAlign>& type) {
  type.name("UiAlign", "Where a child goes, across its parent's direction.");
  type.values({"stretch", "start", "center", "end"});
}

void describe(Describer<UiTransition>& type) {
  type.name("UiTransition", "How a widget comes and goes.");
  type.values({"none", "fade", "grow", "slide_up", "slide_down", "slide_left", "slide_right"});
}

void describe(Describer<UiWidget>& type) {
  using W = UiWidget;
  type.name("UiWidget", "A box of the game's interface. Every other Ui component brings it.");
  type.field("visible", &W::visible, "If false, it and its children take no room.");
  type.field("enabled", &W::enabled, "If false, it and its children cannot be used.");
  type.field("anchor", &W::anchor,
             "[left, top, right, bottom], as fractions of the parent. It stretches between two "
             "that differ. With one, it is no part of a UiFlex.")
      .range(0, 1);
  type.field("size", &W::size, "A side of 0 fits the content.").unit("px").range(0, farthest);
  type.field("min_size", &W::min_size, "The least.").unit("px").range(0, farthest);
  type.field("max_size", &W::max_size, "The most; 0 for no limit.").unit("px").range(0, farthest);
  type.field("margin", &W::margin, "Outside it: [left, top, right, bottom].")
      .unit("px")
      .range(-farthest, farthest);
  type.field("padding", &W::padding, "Inside it; null for the theme's.")
      .unit("px")
      .range(0, farthest);
  type.field("grow", &W::grow, "Its share of a UiFlex's spare room.").range(0, farthest);
  type.field("align", &W::align, "In place of its UiFlex's.");
  type.field("offset", &W::offset, "Moves it, and nothing beside it.")
      .unit("px")
      .range(-farthest, farthest);
  type.field("scale", &W::scale, "Likewise scales it, about its centre.").range(0, 100);
  type.field("opacity", &W::opacity, "Fades it and its children.").range(0, 1);
  type.field("clip", &W::clip, "Whether its text and children are cut off at its edge.");
  type.field("transition", &W::transition, "What happens when 'visible' changes.");
  type.field("style", &W::style, "A name that a UiTheme selects.");
  type.field("name", &W::name, "Its accessible name. By default its text, or the entity's name.");
  type.field("tooltip", &W::tooltip, "Shown when the pointer or the focus rests on it.");
  type.field("autofocus", &W::autofocus, "Whether it takes the focus when it appears.");
  type.field("translate", &W::translate, "Whether its texts are keys of the translation tables.");
  type.check<check_anchor>();
}

void describe(Describer<UiScaling>& type) {
  type.name("UiScaling", "What a canvas matches to the picture.");
  type.values({"fit", "height", "width", "none"});
}

void describe(Describer<UiSpace>& type) {
  type.name("UiSpace", "Whether a canvas is over the picture, or in the scene.");
  type.values({"screen", "world"});
}

void describe(Describer<UiCanvas>& type) {
  type.name("UiCanvas",
            "The root of a tree of widgets: it fills the screen, or stands in the world.");
  type.field("space", &UiCanvas::space, "In the world, it is centred on its Transform, facing +Z.");
  type.field("size", &UiCanvas::size, "The picture that it was designed for.")
      .unit("px")
      .range(1, 16384);
  type.field("scaling", &UiCanvas::scaling, "With 'fit', there is at least 'size' of room.")
      .only_for({"screen"});
  type.field("order", &UiCanvas::order, "Higher ones are in front.").only_for({"screen"});
  type.field("pixels_per_meter", &UiCanvas::pixels_per_meter, "How large it is.")
      .only_for({"world"})
      .range(0.01, farthest);
  type.field("billboard", &UiCanvas::billboard, "Whether it turns to face the camera.")
      .only_for({"world"});
}

void describe(Describer<UiDirection>& type) {
  type.name("UiDirection", "Which way children follow each other.");
  type.values({"column", "row"});
}

void describe(Describer<UiJustify>& type) {
  type.name("UiJustify", "Where spare room goes, along the direction.");
  type.values({"start", "center", "end", "between", "around"});
}

void describe(Describer<UiFlex>& type) {
  type.name("UiFlex", "Lines up a widget's children.");
  type.field("direction", &UiFlex::direction, "Downwards, or in the language's direction.");
  type.field("gap", &UiFlex::gap, "Between children.").unit("px").range(0, farthest);
  type.field("justify", &UiFlex::justify, "Along the direction.");
  type.field("align", &UiFlex::align, "Across it.");
  type.field("wrap", &UiFlex::wrap, "Whether a full row goes on below.").only_for({"row"});
}

void describe(Describer<UiPanel>& type) {
  type.name("UiPanel", "A widget with a background, which stops the pointer.");
  type.field("color", &UiPanel::color, "Null for the theme's.").range(0, 1);
}

void describe(Describer<UiScroll>& type) {
  type.name("UiScroll", "A widget whose children scroll when they do not fit.");
}

void describe(Describer<UiModal>& type) {
  type.name("UiModal", "A dialog. While it is visible it has the focus, and takes all input.");
}

void describe(Describer<UiMenu>& type) {
  type.name("UiMenu", "A widget's context menu.");
  type.field("items", &UiMenu::items, "What it offers.");
}

void describe(Describer<UiBinding>& type) {
  type.name("UiBinding", "Keeps a widget's value the same as a field. A control also writes it.");
  type.field("entity", &UiBinding::entity, "Whose field it is.");
  type.field("field", &UiBinding::field, "Such as 'Script.state.coins'.");
}

}  // namespace orrery
