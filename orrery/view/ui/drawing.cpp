#include <orrery/view/ui/drawing.hpp>
#include <orrery/world/visual/extract.hpp>

namespace orrery::ui {

Affine sheet_pose(const Extract& extract, Entity entity) {
  const auto* now = extract.ticks.current().get<WorldTransform>(entity);
  Affine pose = now != nullptr ? extract.blended(entity, *now) : Affine();
  pose.x = pose.determinant() < 0 ? -pose.x : pose.x;
  return pose;
}

void Drawing::add_line(const ShapedText& text, const ShapedText::Line& line, Vec2 pen,
                       const Mark& like) {
  const float size = like.radius;
  const Area seen = like.clip.grown(2 * size);
  if (pen.y < seen.low.y || pen.y > seen.high.y) {
    return;
  }
  const Typeface* kept = nullptr;
  text.each_glyph(line, [&](const ShapedText::Glyph& glyph, float x) {
    const Vec2 place = pen + (Vec2{x, 0} + glyph.offset) * size;
    if (glyph.face == nullptr || glyph.is_space || !seen.contains(place)) {
      return;
    }
    if (std::exchange(kept, glyph.face) != glyph.face &&
        std::ranges::none_of(faces, [&](const auto& face) { return face.get() == kept; })) {
      faces.push_back(kept->shared_from_this());
    }
    Mark& mark = sheets.back().marks.emplace_back(like);
    mark.area = {place, place};
    mark.face = glyph.face;
    mark.id = glyph.id;
  });
}

}  // namespace orrery::ui
