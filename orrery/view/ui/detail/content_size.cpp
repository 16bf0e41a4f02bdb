#include <orrery/view/ui/detail/content_size.hpp>
#include <orrery/view/ui/detail/parts.hpp>

namespace orrery::ui {
namespace {

constexpr float usual_width = 11;  // In ems, of a control that has no text to go by.
constexpr float narrowest = 3;
constexpr std::size_t most_items_measured = 200;

Vec2 natural_size(const UiImage& image, Media& media) {
  if (image.region.z > 0 && image.region.w > 0) {
    return {image.region.z, image.region.w};
  }
  constexpr Vec2 stand_in{48, 48};
  return image.image.path.empty() ? Vec2()
                                  : media.image_size(image.image.path.view()).value_or(stand_in);
}

bool wraps(const Node& node) {
  const auto* label = node.as<UiLabel>();
  return label == nullptr || label->wrap;
}

/// What a toggle's switch takes, in ems.
float beside_caption(const Node& node) {
  if (node.facts.role != UiRole::toggle) {
    return 0;
  }
  return switch_size.x + (node.measures.caption->glyphs().empty() ? 0 : switch_gap);
}

}  // namespace

Widths content_widths(Node& node, Media& media) {
  const float em = node.look.font_size;
  switch (node.facts.role) {
    case UiRole::label:
    case UiRole::button:
    case UiRole::toggle: {
      std::shared_ptr<const ShapedText>& caption = node.measures.caption;
      if (caption == nullptr) {
        caption = media.shape(node.look, caption_of(media.world(), node.entity));
      }
      const float best = caption->natural_width();
      return {((wraps(node) ? caption->longest_word() : best) + beside_caption(node)) * em,
              (best + beside_caption(node)) * em};
    }
    case UiRole::image: {
      const Vec2 size = natural_size(*node.as<UiImage>(), media);
      const float height = node.facts.box.size.y;
      const float width = height > 0 && size.y > 0 ? size.x * height / size.y : size.x;
      return {width, width};
    }
    case UiRole::drop_down: {
      float widest = narrowest;
      const auto items = node.as<UiDropDown>()->items.view();
      for (const SharedString& item : items.first(std::min(items.size(), most_items_measured))) {
        widest = std::max(widest, media.words(node, node.look, item.view())->natural_width());
      }
      return {(narrowest + arrow_room) * em, (widest + arrow_room) * em};
    }
    case UiRole::slider:
    case UiRole::progress:
    case UiRole::text_field:
    case UiRole::list:
      return {narrowest * em, usual_width * em};
    default:
      return {};
  }
}

std::vector<ShapedText::Line> caption_lines(const Node& node, float width) {
  const ShapedText& caption = *node.measures.caption;
  return wraps(node) ? caption.lines(width / node.look.font_size - beside_caption(node))
                     : caption.lines();
}

float content_height(const Node& node, Media& media, float width) {
  const float em = node.look.font_size;
  switch (node.facts.role) {
    case UiRole::label:
    case UiRole::button:
    case UiRole::toggle:
      return node.measures.caption->glyphs().empty() && !node.children.empty()
                 ? 0
                 : static_cast<float>(caption_lines(node, width).size()) * ShapedText::line_height *
                       em;
    case UiRole::image: {
      const UiImage& image = *node.as<UiImage>();
      const Vec2 size = natural_size(image, media);
      return image.slice == Vec4() && size.x > 0 ? size.y * width / size.x : size.y;
    }
    case UiRole::progress:
      return 0.6F * em;
    case UiRole::slider:
    case UiRole::text_field:
    case UiRole::drop_down:
      return ShapedText::line_height * em;
    case UiRole::list:
      return static_cast<float>(
                 std::clamp<std::size_t>(node.as<UiList>()->items.size(), 1, usual_rows)) *
             row_height * em;
    default:
      return 0;
  }
}

}  // namespace orrery::ui
