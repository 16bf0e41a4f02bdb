#pragma once

#include <orrery/world/reflect/describe.hpp>

// What lets surfaces see each other. probes.cpp documents each field.

namespace orrery {

struct ScreenReflections {
  float distance = 20;
  float roughness = 0.6F;
  float thickness = 0.2F;
};

struct ReflectionProbe {
  Vec3 size{10, 5, 10};
  float fade = 0.25F;
  bool live = true;
};

struct IrradianceVolume {
  Vec3 size{10, 5, 10};
  float spacing = 1;
  float intensity = 1;
};

void describe(Describer<ScreenReflections>& type);
void describe(Describer<ReflectionProbe>& type);
void describe(Describer<IrradianceVolume>& type);

}  // namespace orrery
