#pragma once

#include <orrery/base/math/bounds.hpp>

#include <array>
#include <cstdint>
#include <string>
#include <vector>

// What moves a cooked model: skins, morph targets and clips.

namespace orrery {

inline constexpr std::uint32_t full_weight = 0xffff;
inline constexpr std::size_t max_skin_joints = 1024;
inline constexpr std::size_t max_morph_targets = 256;

/// Four of the joints that move a vertex, as numbers in a Skin. All of a vertex's weights add up to
/// full_weight.
struct JointWeights {
  std::array<std::uint16_t, 4> joints{};
  std::array<std::uint16_t, 4> weights{};

  bool operator==(const JointWeights&) const = default;
};

static_assert(sizeof(JointWeights) == 16);

struct MorphOffset {
  std::uint32_t vertex = 0;
  Vec3 position;
  Vec3 normal;
};

struct MorphTarget {
  std::string name;
  std::vector<MorphOffset> offsets;  ///< Of the vertices that it moves, by rising number.
};

struct Skin {
  std::vector<std::uint32_t> joints;  ///< Nodes of the model.
  std::vector<Affine> inverse_binds;  ///< For each joint: from the mesh's space to its own.
};

enum class Interpolation : std::uint8_t { step, linear, cubic };

/// The keys of one property of one node.
struct NodeTrack {
  enum class Channel : std::uint8_t { position, rotation, scale, morph };

  std::uint32_t node = 0;
  Channel channel = Channel::position;
  std::uint32_t target = 0;  ///< For `morph`, which of the node's targets.
  Interpolation interpolation = Interpolation::linear;
  std::vector<float> times;  ///< At least one. They never fall.
  /// width() numbers for each key. A cubic key has three times that: the slope before it, its
  /// value, and the slope after it.
  std::vector<float> values;

  [[nodiscard]] std::uint32_t width() const {
    return channel == Channel::morph ? 1 : channel == Channel::rotation ? 4 : 3;
  }
};

struct ModelClip {
  std::string name;  ///< No other clip of the model has it.
  float seconds = 0;
  std::vector<NodeTrack> tracks;
};

}  // namespace orrery
