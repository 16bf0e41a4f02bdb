#include <orrery/world/sprites/sheet.hpp>
#include <orrery/world/sprites/sprite.hpp>

namespace orrery {

void describe(Describer<SpriteFill>& type) {
  type.name("SpriteFill", "How a picture fills a size that is not its own.");
  type.values({"stretch", "tile"});
}

void describe(Describer<Sprite>& type) {
  type.name("Sprite", "An unlit picture in the entity's XY plane.");
  type.field("source", &Sprite::source,
             "An image, such as a .png, .jpg, .jpeg or .webp; a .sheet; or Tiled's .tsx or .tsj. "
             "With none, it is a plain rectangle.");
  type.field("frame", &Sprite::frame, "Which of a sheet's frames it shows.").at_most(last_frame);
  type.field("region", &Sprite::region,
             "Left, top, width and height of a part of the frame; with no width, all of it.")
      .unit("px")
      .range(0, largest_frame);
  type.field("color", &Sprite::color, "Multiplies the picture. Alpha fades it.")
      .range(0, brightest_tint);
  type.field("size", &Sprite::size, "Width and height. A 0 keeps the picture's size or shape.")
      .unit("m")
      .range(0, 1e6);
  type.field("pixels_per_meter", &Sprite::pixels_per_meter, "Gives the picture its own size.")
      .range(1e-3, 1e6);
  type.field("pivot", &Sprite::pivot,
             "The point that is at the entity, from [0, 0] at the bottom left to [1, 1].");
  type.field("border", &Sprite::border,
             "Left, top, right and bottom of a nine-slice: edges that keep their thickness.")
      .unit("px")
      .range(0, largest_frame);
  type.field("fill", &Sprite::fill, "Whether what is within the border stretches or repeats.");
  type.field("flip_x", &Sprite::flip_x, "Mirrors it left to right, about the pivot.");
  type.field("flip_y", &Sprite::flip_y, "Mirrors it top to bottom, about the pivot.");
  type.field("layer", &Sprite::layer, "A higher one covers a lower one, at any distance.");
  type.field("order", &Sprite::order, "Likewise, within one layer and distance.");
  type.field("y_sort", &Sprite::y_sort, "Within one order, a lower entity covers a higher one.");
  type.field("smooth", &Sprite::smooth, "Blends its pixels when it is enlarged.");
  type.field("billboard", &Sprite::billboard, "Turns it to face the camera.");
  type.field("visible", &Sprite::visible, "Whether it is drawn.");
}

void describe(Describer<SpriteAnimation>& type) {
  type.name("SpriteAnimation", "Sets the Sprite's frame from an animation of its sheet.");
  type.field("clip", &SpriteAnimation::clip, "The animation's name. Another starts from time 0.");
  type.field("speed", &SpriteAnimation::speed, "Multiplies its rate.").range(0, 1000);
  type.field("time", &SpriteAnimation::time, "How far it has come. Set 0 to start it again.")
      .unit("s")
      .range(0, 1e9);
  type.field("playing", &SpriteAnimation::playing, "If false, its time stands still.");
  type.field("finished", &SpriteAnimation::finished,
             "Whether one that does not loop is at its end. Each tick writes it.");
}

void describe(Describer<SpriteAnimationEnded>& type) {
  type.name("SpriteAnimationEnded", "An animation that does not loop has shown its last frame.");
  type.field("entity", &SpriteAnimationEnded::entity, "The one with the SpriteAnimation.");
  type.field("clip", &SpriteAnimationEnded::clip, "The animation's name.");
}

void describe(Describer<Parallax>& type) {
  type.name("Parallax",
            "Shifts how the sprites and tile maps of this entity, and below it, are drawn.");
  type.field("factor", &Parallax::factor,
             "How fast they scroll: 0 stays with the camera, and 1 with the world.")
      .range(-100, 100);
  type.field("origin", &Parallax::origin,
             "Where the camera is when they are not shifted, in the parent's space.")
      .unit("m");
  type.field("repeat", &Parallax::repeat, "They are drawn again at these intervals; 0 for once.")
      .unit("m")
      .range(0, 1e6);
}

}  // namespace orrery
