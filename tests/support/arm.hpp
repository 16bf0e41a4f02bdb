#pragma once

#include <orrery/world/assets/model.hpp>

namespace orrery::test {

/// A clip that moves a node in a straight line.
inline ModelClip sliding(std::string name, std::uint32_t node, Vec3 from, Vec3 to,
                         float seconds = 1) {
  return {std::move(name),
          seconds,
          {{.node = node,
            .times = {0, seconds},
            .values = {from.x, from.y, from.z, to.x, to.y, to.z}}}};
}

/// One that turns it, from no turn at all.
inline ModelClip turning(std::string name, std::uint32_t node, Vec3 axis, float angle) {
  const Quat end = Quat::from_axis_angle(axis, angle);
  return {std::move(name),
          1,
          {{.node = node,
            .channel = NodeTrack::Channel::rotation,
            .times = {0, 1},
            .values = {0, 0, 0, 1, end.x, end.y, end.z, end.w}}}};
}

enum ArmNode : std::uint8_t { arm_root, shoulder, elbow, hand, sleeve };

/// A white strip that faces +Z, 0.4 m wide, over two bones of 1 m along +Y. Its morph target moves
/// the top edge 1 m towards -X.
inline ModelAsset arm_model() {
  Mesh mesh{.indices = {0, 1, 2, 2, 1, 3, 2, 3, 4, 4, 3, 5},
            .primitives = {{.index_count = 12}},
            .targets = {{"Lean", {{4, {-1, 0, 0}}, {5, {-1, 0, 0}}}}}};
  for (const float y : {0.0F, 1.0F, 2.0F}) {
    for (const float x : {-0.2F, 0.2F}) {
      mesh.vertices.push_back({.position = {x, y, 0}, .normal = {0, 0, 1}});
      mesh.bounds.include(mesh.vertices.back().position);
      const auto lower = static_cast<std::uint16_t>(y * 0.5F * full_weight);
      mesh.weights.push_back({{1, 2}, {static_cast<std::uint16_t>(full_weight - lower), lower}});
    }
  }
  ModelAsset model{
      .nodes = {{"Root", 0},
                {"Shoulder", 1, arm_root},
                {"Elbow", 2, shoulder, -1, {0, 1, 0}},
                {"Hand", 3, elbow, -1, {0, 1, 0}},
                {.name = "Sleeve", .source_index = 4, .mesh = 0, .skin = 0, .morph_weights = {0}}},
      .meshes = {mesh},
      .materials = {{.metallic = 0}}};
  model.skins = {{{arm_root, shoulder, elbow}, {{}, {}, {.origin = {0, -1, 0}}}}};
  model.clips = {
      sliding("Still", arm_root, {}, {}),
      turning("Bend", elbow, {0, 0, 1}, -math::pi_f / 2),
      sliding("East", arm_root, {}, {6, 0, 0}),
      sliding("North", arm_root, {}, {0, 0, -6}, 2),
      sliding("Up", arm_root, {0, 1, 0}, {0, 1, 0}),
      turning("Swing", shoulder, {0, 0, 1}, math::pi_f / 2),
      turning("Wheel", arm_root, {0, 1, 0}, math::pi_f / 2),
      {"Lean", 1, {{sleeve, NodeTrack::Channel::morph, 0, Interpolation::linear, {0, 1}, {0, 1}}}}};
  return model;
}

}  // namespace orrery::test
