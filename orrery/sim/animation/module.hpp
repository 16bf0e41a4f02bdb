#pragma once

#include <orrery/world/pose/repertoire.hpp>

namespace orrery {

/// What the entity's Animator can play on its Model. Without an Animator, that is the model's
/// clips.
Result<std::shared_ptr<const pose::Repertoire>> repertoire_of(const WorldView& world,
                                                              Entity entity);

/// Sets all that an Animator drives as it now stands, without a tick: for a preview.
Result<> show_pose(World& world, Entity entity);

/// Why an entity's Animator, limbs or Attachment do less than they seem to ask for.
std::vector<Error> animation_problems(const WorldView& world, Entity entity);

/// Fails if an Animator that could play with the files of `old` cannot with the world's.
Result<> check_reloaded_animators(const WorldView& world, const Assets& old);

/// It needs register_model, register_tweens and register_physics.
void register_animation(Registry& registry);

}  // namespace orrery
