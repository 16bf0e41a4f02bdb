#pragma once

#include <orrery/world/pose/clip_file.hpp>

// An .animator file. animator_file.cpp documents each field.

namespace orrery {

struct AnimatorParameter {
  SharedString name;
  float value = 0;
  bool trigger = false;
  float smoothing = 0;
};

struct AnimatorClip {
  SharedString name;
  AssetRef source;
  SharedString clip;
  SharedArray<ClipEvent> events;
};

struct BlendPoint {
  SharedString clip;
  float x = 0;
  float y = 0;
};

struct AnimatorState {
  SharedString name;
  SharedString clip;
  SharedArray<BlendPoint> blend;
  SharedString x;
  SharedString y;
  bool loop = true;
  float speed = 1;
  SharedString speed_parameter;
};

struct TransitionCondition {
  SharedString parameter;
  std::optional<float> above;
  std::optional<float> below;
};

struct AnimatorTransition {
  SharedString from;
  SharedString to;
  SharedArray<TransitionCondition> when;
  std::optional<float> after;
  float fade = 0.2F;
};

enum class LayerMode : std::uint8_t { replace, add, add_to_rest };

struct AnimatorLayer {
  SharedString name;
  LayerMode mode = LayerMode::replace;
  SharedArray<SharedString> mask;
  float weight = 1;
  SharedString weight_parameter;
  SharedArray<AnimatorState> states;
  SharedArray<AnimatorTransition> transitions;
};

struct MontageSection {
  SharedString name;
  SharedString clip;
  float from = 0;
  std::optional<float> to;
  SharedString next;
};

struct Montage {
  SharedString name;
  SharedString layer;
  SharedArray<MontageSection> sections;
  float fade_in = 0.2F;
  float fade_out = 0.2F;
  float speed = 1;
};

struct AnimatorFile {
  SharedArray<AnimatorParameter> parameters;
  SharedArray<AnimatorClip> clips;
  SharedArray<AnimatorLayer> layers;
  SharedArray<Montage> montages;
};

inline constexpr std::size_t max_blend_points = 16;
inline constexpr float fastest_animation = 100;

void describe(Describer<AnimatorParameter>& type);
void describe(Describer<AnimatorClip>& type);
void describe(Describer<BlendPoint>& type);
void describe(Describer<AnimatorState>& type);
void describe(Describer<TransitionCondition>& type);
void describe(Describer<AnimatorTransition>& type);
void describe(Describer<LayerMode>& type);
void describe(Describer<AnimatorLayer>& type);
void describe(Describer<MontageSection>& type);
void describe(Describer<Montage>& type);
void describe(Describer<AnimatorFile>& type);

const FileKind& animator_file_kind();

}  // namespace orrery
