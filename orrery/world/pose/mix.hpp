#pragma once

#include <orrery/world/pose/repertoire.hpp>

// From what an Animator is playing to how much of which clip shows. Nothing here keeps state, so
// the simulation and the view get the same answer from the same components.

namespace orrery::pose {

/// An Animator as it stands.
struct Performer {
  const Repertoire& repertoire;
  const Animator& animator;
  const AnimatorProgress& progress;

  /// As it was set.
  [[nodiscard]] float given(std::uint32_t parameter) const;
  /// As blends, speeds and weights see it. It is `otherwise` for `none`.
  [[nodiscard]] float smoothed(std::uint32_t parameter, float otherwise) const;
  [[nodiscard]] float weight_of(const BoundLayer& layer) const;
  [[nodiscard]] bool loops(const BoundState& state) const {
    return repertoire.has_controller ? state.loop : animator.loop;
  }
  /// The state that a layer is in until it is told otherwise, or `none`.
  [[nodiscard]] std::uint32_t first_state(std::uint32_t layer) const;
  /// What it plays before its first tick.
  [[nodiscard]] std::vector<PlayingMotion> opening() const;
};

/// How much of each of its clips a state plays. They add up to 1.
struct StateBlend {
  StateBlend(const Performer& performer, const BoundState& state);

  std::array<float, max_blend_points> weights{};
  float seconds = 0;  ///< That one round takes, at a speed of 1.
};

/// A PlayingMotion with its name looked up. Both are null if the files no longer have it.
struct FoundMotion {
  FoundMotion(const Repertoire& repertoire, const PlayingMotion& motion);

  [[nodiscard]] std::uint32_t layer() const {
    return state != nullptr ? state->layer : montage != nullptr ? montage->layer : none;
  }

  const BoundState* state = nullptr;
  const BoundMontage* montage = nullptr;
};

/// For each motion: how much of its layer it makes up. Each covers those before it by its weight,
/// and montages cover states.
void share_out(const Repertoire& repertoire, std::span<const PlayingMotion> motions,
               std::vector<float>& shares);

struct ClipSample {
  const BoundClip* clip = nullptr;
  std::uint32_t layer = 0;
  float time = 0;
  float weight = 0;  ///< With its layer's. Those of a layer add up to 1 at most.
};

/// By rising layer.
void list_samples(const Performer& performer, std::vector<ClipSample>& samples);

}  // namespace orrery::pose
