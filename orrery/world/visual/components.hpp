#pragma once

#include <orrery/world/visual/cameras.hpp>
#include <orrery/world/visual/lights.hpp>
#include <orrery/world/visual/post_process.hpp>

#include <optional>

// What a world looks like. The simulation writes these, and the view reads them from an Extract.
// components.cpp documents each field. Colours are linear.

namespace orrery {

class Registry;

struct MeshRenderer {
  AssetRef mesh{"builtin:cube"};
  AssetRef material;
  Color color;
  std::optional<float> metallic;
  std::optional<float> roughness;
  Vec3 emissive;
  bool visible = true;
  bool casts_shadow = true;
};

enum class Align : std::uint8_t { left, center, right };
enum class VerticalAlign : std::uint8_t { top, middle, bottom };

/// Text is laid out as on a picture this many pixels high, and scaled to the real one.
inline constexpr float text_reference_height = 720;

struct Text {
  SharedString text;
  Vec2 anchor;
  Vec2 offset;
  float size = 24;
  Color color;
  Align align = Align::left;
  VerticalAlign vertical_align = VerticalAlign::top;
  bool shadow = true;
};

struct Line {
  Vec3 from;
  Vec3 to{0, 1, 0};
  Color color;
};

void describe(Describer<MeshRenderer>& type);
void describe(Describer<Align>& type);
void describe(Describer<VerticalAlign>& type);
void describe(Describer<Text>& type);
void describe(Describer<Line>& type);

void register_visual(Registry& registry);

}  // namespace orrery
