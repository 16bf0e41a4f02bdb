#pragma once

#include <orrery/world/reflect/describe.hpp>

// What lights a world. lights.cpp documents each field. Colours are linear.

namespace orrery {

struct Sun {
  Color color{1, 0.93F, 0.8F};
  float intensity = 3;
  bool shadows = true;
  float shadow_distance = 80;
  float angular_radius = 0;
  bool caustics = false;
};

struct PointLight {
  Color color;
  float intensity = 20;
  float range = 10;
  bool shadows = false;
  float radius = 0;
};

struct SpotLight {
  Color color;
  float intensity = 40;
  float range = 15;
  float angle = 0.7F;
  float softness = 0.3F;
  bool shadows = false;
  float radius = 0;
  bool caustics = false;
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
  AssetRef sky_texture;
  float sky_rotation = 0;
};

void describe(Describer<Sun>& type);
void describe(Describer<PointLight>& type);
void describe(Describer<SpotLight>& type);
void describe(Describer<Background>& type);
void describe(Describer<Environment>& type);

}  // namespace orrery
