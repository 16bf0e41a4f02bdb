#pragma once

#include <orrery/world/reflect/describe.hpp>

// Flat pictures in the world. sprite.cpp documents each field, and docs/sprites.md has the rules.

namespace orrery {

inline constexpr float default_pixels_per_meter = 16;
/// A colour may brighten a sprite by this much.
inline constexpr float brightest_tint = 15;

enum class SpriteFill : std::uint8_t { stretch, tile };

struct Sprite {
  AssetRef source;
  std::uint32_t frame = 0;
  Vec4 region;
  Color color;
  Vec2 size;
  float pixels_per_meter = default_pixels_per_meter;
  Vec2 pivot{0.5F, 0.5F};
  Vec4 border;
  std::int32_t layer = 0;
  std::int32_t order = 0;
  SpriteFill fill = SpriteFill::stretch;
  bool flip_x = false;
  bool flip_y = false;
  bool y_sort = false;
  bool smooth = false;
  bool billboard = false;
  bool visible = true;
};

struct SpriteAnimation {
  SharedString clip;
  float speed = 1;
  float time = 0;
  bool playing = true;
  bool finished = false;

  bool operator==(const SpriteAnimation&) const = default;
};

struct SpriteAnimationEnded {
  Entity entity;
  SharedString clip;
};

struct Parallax {
  Vec2 factor{0.5F, 0.5F};
  Vec2 origin;
  Vec2 repeat;
};

void describe(Describer<SpriteFill>& type);
void describe(Describer<Sprite>& type);
void describe(Describer<SpriteAnimation>& type);
void describe(Describer<SpriteAnimationEnded>& type);
void describe(Describer<Parallax>& type);

}  // namespace orrery
