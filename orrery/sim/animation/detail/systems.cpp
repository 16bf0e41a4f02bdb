// Before physics, clips advance and move what they drive, so that colliders follow in the same
// tick. After it come the things that depend on where bodies ended up: feet, limbs and attachments.

#include <orrery/base/log/log.hpp>
#include <orrery/sim/animation/detail/machine.hpp>
#include <orrery/sim/animation/detail/parts.hpp>
#include <orrery/sim/animation/module.hpp>
#include <orrery/sim/physics/components.hpp>
#include <orrery/world/ecs/game_time.hpp>
#include <orrery/world/ecs/system.hpp>
#include <orrery/world/model/model.hpp>
#include <orrery/world/scene/editing.hpp>
#include <orrery/world/scene/hierarchy.hpp>

namespace orrery::animation {
namespace {

using pose::Repertoire;
using Channel = NodeTrack::Channel;

/// The game goes on, with that entity at rest or that field left alone.
void warn_once(const World& world, const Error& error) {
  if (const Log* log = world.services().find<Log>()) {
    // A value that is out of range is another in each tick.
    const std::string gist = error.message.substr(0, error.message.find(", not "));
    std::ignore = world.services().get<Assets>().check_once("warned " + gist, [&] {
      log->write(Severity::warning, "animation", error);
      return Result<>();
    });
  }
}

bool has_channel(std::uint8_t channels, Channel channel) {
  return (channels >> std::to_underlying(channel) & 1) != 0;
}

/// Whether its clips move any node that is an entity.
bool moves_entities(const Repertoire& repertoire) {
  for (std::size_t node = 0; node < repertoire.parts.size(); ++node) {
    if (repertoire.parts[node] != pose::none && repertoire.channels[node] != 0) {
      return true;
    }
  }
  return false;
}

template <class T>
void set_if_changed(World& world, Entity entity, const T& value) {
  if (!(*world.get<T>(entity) == value)) {
    *world.edit<T>(entity) = value;
  }
}

/// With `bent`, inverse kinematics may have moved nodes that have no keys.
void write_nodes(World& world, Entity owner, const Repertoire& repertoire, const pose::Pose& pose,
                 bool bent) {
  const auto* expansion = world.get<Expansion>(owner);
  const auto parts = expansion != nullptr ? expansion->parts : SharedArray<Expansion::Part>();
  for (std::size_t node = 0; node < repertoire.parts.size(); ++node) {
    const Entity entity =
        repertoire.parts[node] < parts.size() ? parts[repertoire.parts[node]].entity : Entity();
    const std::uint8_t channels = repertoire.channels[node];
    if (const auto* old = world.get<Transform>(entity); old != nullptr && (channels != 0 || bent)) {
      const Transform& now = pose.locals[node];
      set_if_changed<Transform>(
          world, entity,
          {bent || has_channel(channels, Channel::position) ? now.position : old->position,
           bent || has_channel(channels, Channel::rotation) ? now.rotation : old->rotation,
           has_channel(channels, Channel::scale) ? now.scale : old->scale});
    }
    const auto* morphs = world.get<MorphWeights>(entity);
    const auto weights =
        std::span(pose.morph_weights)
            .subspan(repertoire.first_morph[node],
                     repertoire.first_morph[node + 1] - repertoire.first_morph[node]);
    if (morphs != nullptr && has_channel(channels, Channel::morph)) {
      // Targets that no clip has keys for stay the game's to set.
      std::vector<float> merged(std::from_range, morphs->weights);
      merged.resize(weights.size());
      for (std::size_t target = 0; target < weights.size(); ++target) {
        merged[target] = repertoire.keyed_morphs[repertoire.first_morph[node] + target]
                             ? weights[target]
                             : merged[target];
      }
      if (!std::ranges::equal(merged, morphs->weights)) {
        world.edit<MorphWeights>(entity)->weights = std::move(merged);
      }
    }
  }
}

/// Only the nodes that are entities are sampled.
void drive(World& world, Entity entity, const Repertoire& repertoire, pose::Pose& pose) {
  if (moves_entities(repertoire) && !pose::has_inverse_kinematics(world, entity)) {
    std::vector<bool> wanted(repertoire.parts.size());
    for (std::size_t node = 0; node < wanted.size(); ++node) {
      wanted[node] = repertoire.parts[node] != pose::none;
    }
    pose.sample({repertoire, *world.get<Animator>(entity), *world.get<AnimatorProgress>(entity)},
                &wanted);
    write_nodes(world, entity, repertoire, pose, false);
  }
  if (!repertoire.fields.empty()) {
    for (const Error& problem : drive_fields(world, entity, repertoire)) {
      warn_once(world, problem);
    }
  }
}

/// A Character, on the entity or its parent, is asked to walk there, so that walls stop it. In the
/// air it keeps the speed that it had.
void take_stride(World& world, Entity entity, const Stride& stride) {
  const Entity parent = parent_of(world, entity);
  const Entity mover =
      !world.has<Character>(entity) && world.has<Character>(parent) ? parent : entity;
  const auto* place = world.get<Transform>(mover);
  if (place == nullptr) {
    return;
  }
  Transform moved = *place;
  if (const auto* character = world.get<Character>(mover); character == nullptr) {
    moved.position = moved.matrix().point(stride.offset);
  } else if (const float step = game_step(world);
             step > 0 && (character->grounded || character->gravity_scale == 0)) {
    const Vec3 velocity = world_matrix(world, entity).direction(stride.offset) / step;
    if (const Vec3 move{velocity.x, 0, velocity.z}; is_finite(move) && move != character->move) {
      world.edit<Character>(mover)->move = move;
    }
  }
  if (stride.turn != 0) {
    moved.rotation = normalize(moved.rotation * Quat::from_axis_angle({0, 1, 0}, stride.turn));
  }
  if (is_finite(moved.position)) {
    set_if_changed(world, mover, moved);
  }
}

void clear_triggers(const Chunk& chunk, std::uint32_t row, const Repertoire& repertoire) {
  for (const AnimatorParameter& parameter : repertoire.parameters) {
    if (parameter.trigger &&
        chunk.read<Animator>()[row].parameters.find(parameter.name.view()) != nullptr) {
      chunk.write<Animator>()[row].parameters.erase(parameter.name.view());
    }
  }
}

/// What is left to do for an entity once no query is iterating.
struct Errand {
  Entity entity;
  std::shared_ptr<const Repertoire> repertoire;
  std::optional<Stride> stride;
};

void advance_animators(World& world,
                       Query<Animator, AnimatorProgress, Optional<const Model>>& animated) {
  if (animated.count() == 0) {
    return;
  }
  pose::RepertoireFinder finder(world.services().get<Assets>());
  std::vector<Errand> errands;
  const double rate = world.resource<Clock>().rate;
  animated.each_chunk([&](const Chunk& chunk) {
    const double step = speed_of(world, chunk.entities().front()) / rate;
    const std::span<const Model> models = chunk.read<Model>();
    for (std::uint32_t row = 0; row < chunk.size() && step > 0; ++row) {
      const Entity entity = chunk.entities()[row];
      const Animator& animator = chunk.read<Animator>()[row];
      const auto& found =
          finder.find(models.empty() ? SharedString() : models[row].source.path, animator);
      if (!found) {
        warn_once(world, found.error());
        continue;
      }
      const Repertoire& repertoire = **found;
      AnimatorProgress& progress = chunk.write<AnimatorProgress>()[row];
      if (progress.motions.empty() && models.empty()) {
        // Nothing has checked it, since a Model might yet have come.
        if (const Result<> checked = pose::check_animation(world, entity, ""); !checked) {
          warn_once(world, checked.error());
        }
      }
      Machine machine(repertoire, animator, progress);
      machine.advance(step);
      for (AnimationEvent& event : machine.events) {
        event.entity = entity;
        world.send(std::move(event));
      }
      for (const SharedString& name : machine.ended) {
        world.send(AnimationEnded{entity, name});
      }
      if (!animator.root_joint.empty()) {
        errands.push_back({entity, *found, machine.stride});
      } else if (!repertoire.fields.empty() || moves_entities(repertoire)) {
        errands.push_back({entity, *found});
      }
      clear_triggers(chunk, row, repertoire);
    }
  });
  pose::Pose pose;
  for (const auto& [entity, repertoire, stride] : errands) {
    // A field's hook may have removed anything.
    if (stride && world.has<Animator>(entity)) {
      take_stride(world, entity, *stride);
    }
    if (world.has<Animator>(entity)) {
      drive(world, entity, *repertoire, pose);
    }
  }
}

Result<> attach(World& world, Entity entity, const Repertoire& repertoire, const pose::Pose& pose) {
  const Attachment& attachment = *world.get<Attachment>(entity);
  if (attachment.joint.empty()) {
    return {};
  }
  const Result<std::uint32_t> joint = repertoire.joint(attachment.joint.view());
  if (!joint) {
    return fail(joint.error()).within("Attachment.joint");
  }
  const Affine& place = pose.places[*joint];
  const Quat turn = place.rotation();
  // The joint's own scale, such as that of a rig in centimetres, is left out.
  const Transform moved{place.origin + turn * attachment.position,
                        normalize(turn * attachment.rotation), world.get<Transform>(entity)->scale};
  if (is_finite(moved.position) && math::is_finite(dot(moved.rotation, moved.rotation))) {
    set_if_changed(world, entity, moved);
  }
  return {};
}

/// For one model: the entities that limbs have moved, and those that are attached.
void settle(World& world, Entity owner, const Repertoire& repertoire, pose::Pose& pose) {
  const bool bends_entities = pose::has_inverse_kinematics(world, owner) &&
                              (moves_entities(repertoire) || repertoire.model->skins.empty());
  std::vector<Entity> attached = children_of(world, owner);
  std::erase_if(attached, [&](Entity child) { return !world.has<Attachment>(child); });
  if (!bends_entities && attached.empty()) {
    return;
  }
  pose_entity(world, owner, repertoire, world_matrix, pose);
  if (bends_entities) {
    write_nodes(world, owner, repertoire, pose, true);
  }
  for (const Entity entity : attached) {
    if (const Result<> placed = attach(world, entity, repertoire, pose); !placed) {
      warn_once(world, placed.error());
    }
  }
}

Result<> settle_all(World& world, Query<With<Attachment>>& attached,
                    Query<With<FootPlacement>>& standing, Query<With<LookAt>>& looking,
                    Query<With<InverseKinematics>>& reaching) {
  std::vector<Entity> owners = standing.entities();
  owners.append_range(looking.entities());
  owners.append_range(reaching.entities());
  for (const Entity entity : attached.entities()) {
    if (const Entity parent = parent_of(world, entity); world.has<Model>(parent)) {
      owners.push_back(parent);
    }
  }
  if (owners.empty()) {
    return {};
  }
  std::ranges::sort(owners);
  owners.erase(std::ranges::unique(owners).begin(), owners.end());
  pose::RepertoireFinder finder(world.services().get<Assets>());
  pose::Pose pose;
  for (const Entity owner : owners) {
    const auto* animator = world.get<Animator>(owner);
    const auto& found =
        finder.find(model_path(world, owner), animator != nullptr ? *animator : Animator());
    if (!found) {
      continue;
    }
    if (world.has<FootPlacement>(owner) && game_step(world) > 0) {
      ORRERY_TRY(feel_ground(world, owner, **found, game_step(world), pose));
    }
    settle(world, owner, **found, pose);
  }
  return {};
}

}  // namespace

Result<> set_attachment(World& world, Entity entity, const void* /*old*/) {
  const Entity parent = parent_of(world, entity);
  if (model_path(world, parent).empty()) {
    return {};
  }
  ORRERY_TRY_ASSIGN(const auto repertoire, repertoire_of(world, parent));
  pose::Pose pose;
  pose_entity(world, parent, *repertoire, world_matrix, pose);
  ORRERY_TRY(attach(world, entity, *repertoire, pose));
  refresh_world_transform(world, entity);
  return {};
}

void register_systems(Registry& registry) {
  registry.add_system("animation.advance", Stage::animation, advance_animators)
      .before("tween.play")
      .only_for<Animator>();
  registry.add_system("animation.settle", Stage::physics, settle_all)
      .after("physics.step")
      .only_for<Attachment, FootPlacement, LookAt, InverseKinematics>();
}

}  // namespace orrery::animation

orrery::Result<> orrery::show_pose(World& world, Entity entity) {
  ORRERY_TRY_ASSIGN(const auto repertoire, repertoire_of(world, entity));
  pose::Pose pose;
  if (world.has<Animator>(entity)) {
    animation::drive(world, entity, *repertoire, pose);
  }
  animation::settle(world, entity, *repertoire, pose);
  for (const Entity below : subtree_of(world, entity)) {
    refresh_world_transform(world, below);
  }
  return {};
}
