#pragma once

#include <orrery/world/reflect/describe.hpp>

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

struct Camera {
  float fov = 1;
  float near = 0.1F;
  float far = 2000;
};

struct ActiveCamera {};

struct Sun {
  Color color{1, 0.93F, 0.8F};
  float intensity = 3;
  bool shadows = true;
  float shadow_distance = 80;
};

struct PointLight {
  Color color;
  float intensity = 20;
  float range = 10;
};

enum class Background : std::uint8_t { sky, flat };

struct Environment {
  Background background = Background::sky;
  Color sky_color{0.13F, 0.33F, 0.8F};
  Color horizon_color{0.62F, 0.74F, 0.88F};
  Color ground_color{0.27F, 0.26F, 0.25F};
  Color flat_color{0.02F, 0.02F, 0.025F};
  float ambient = 1;
  float exposure = 1;
  float fog = 0;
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
void describe(Describer<Camera>& type);
void describe(Describer<ActiveCamera>& type);
void describe(Describer<Sun>& type);
void describe(Describer<PointLight>& type);
void describe(Describer<Background>& type);
void describe(Describer<Environment>& type);
void describe(Describer<Align>& type);
void describe(Describer<VerticalAlign>& type);
void describe(Describer<Text>& type);
void describe(Describer<Line>& type);

void register_visual(Registry& registry);

}  // namespace orrery
