#pragma once

#include <orrery/sim/animation/events.hpp>
#include <orrery/world/pose/mix.hpp>

namespace orrery::animation {

/// How root motion moves a model, in its own space as it stood before.
struct Stride {
  Vec3 offset;
  float turn = 0;
};

/// Runs the state machines and montages of one Animator. It changes only the AnimatorProgress.
class Machine {
 public:
  /// Starts the layers that are in no state, and forgets what the files no longer have.
  Machine(const pose::Repertoire& repertoire, const Animator& animator, AnimatorProgress& progress);

  /// Takes transitions, and then moves on by `step` seconds of game time.
  void advance(double step);

  void enter(const pose::BoundState& state, float fade);
  /// If the montage is playing, this is a jump to that section.
  void start(const pose::BoundMontage& montage, std::uint32_t section, std::optional<float> fade);
  /// Those of that name, or all.
  void stop_montages(std::string_view name, std::optional<float> fade);
  /// The state that a layer is in, or is fading to. Null for none.
  [[nodiscard]] PlayingMotion* current(std::uint32_t layer);

  // What advance() led to. The events name no entity.
  std::vector<AnimationEvent> events;
  std::vector<SharedString> ended;
  Stride stride;

 private:
  void smooth_parameters(double step);
  void take_transition(std::uint32_t layer);
  void advance_state(PlayingMotion& motion, const pose::BoundState& state, double step,
                     float share);
  void advance_montage(PlayingMotion& motion, const pose::BoundMontage& montage, double step,
                       float share);
  /// Over a stretch of one round, which with `to` at 1 is the rest of it.
  void pass_events(PlayingMotion& motion, const pose::BoundState& state,
                   const pose::StateBlend& blend, std::pair<double, double> stretch, bool heard);
  void travel(const pose::BoundClip& clip, float from, float to, float weight);
  void drop_hidden();

  pose::Performer performer_;
  AnimatorProgress& progress_;
  std::vector<PlayingMotion>& motions_;
};

}  // namespace orrery::animation
