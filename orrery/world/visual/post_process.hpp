#pragma once

#include <orrery/world/reflect/describe.hpp>

// What is done to a picture once its meshes are drawn. post_process.cpp documents each field.

namespace orrery {

enum class ToneMapping : std::uint8_t { neutral, aces, none };

inline constexpr std::size_t max_shader_parameters = 16;

struct PostPass {
  AssetRef shader;
  SharedArray<float> parameters;
};

struct PostProcess {
  ToneMapping tone_mapping = ToneMapping::neutral;
  float bloom = 0.15F;
  float bloom_threshold = 1;
  float occlusion = 1;
  float occlusion_radius = 1;
  Color tint;
  float contrast = 1;
  float saturation = 1;
  Vec3 lift;
  float vignette = 0;
  SharedArray<PostPass> passes;
};

struct StatsOverlay {};

/// For the `parameters` of a project's shader.
Result<> check_shader_parameters(const SharedArray<float>& parameters);

void describe(Describer<ToneMapping>& type);
void describe(Describer<PostPass>& type);
void describe(Describer<PostProcess>& type);
void describe(Describer<StatsOverlay>& type);

}  // namespace orrery
