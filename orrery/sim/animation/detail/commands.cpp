#include <orrery/sim/animation/detail/machine.hpp>
#include <orrery/sim/animation/detail/parts.hpp>
#include <orrery/sim/animation/module.hpp>
#include <orrery/world/ecs/identity.hpp>
#include <orrery/world/pose/names.hpp>
#include <orrery/world/reflect/convert.hpp>
#include <orrery/world/scene/editing.hpp>

namespace orrery::animation {
namespace {

using pose::find_named;
using Found = std::shared_ptr<const pose::Repertoire>;

Result<Found> animated(const WorldView& world, Entity entity) {
  if (!world.has<Animator>(entity)) {
    return fail("unknown_component", "{} has no Animator", entity_label(world, entity))
        .hint("Add the component first.");
  }
  return repertoire_of(world, entity);
}

Machine machine_of(World& world, Entity entity, const pose::Repertoire& repertoire) {
  return {repertoire, *world.get<Animator>(entity), *world.edit<AnimatorProgress>(entity)};
}

Value reply_for(Entity entity) {
  return Value::object({{"entity", entity}});
}

struct PlayState {
  Entity entity;
  SharedString name;
  std::optional<float> fade;
  bool restart = false;
};

void describe(Describer<PlayState>& type) {
  type.name("animation.play", "");
  type.field("entity", &PlayState::entity, "It has the Animator.").required();
  type.field("name", &PlayState::name, "A state; or with no controller, a clip.").required();
  type.field("fade", &PlayState::fade, "By default, the Animator's.").unit("s").range(0, 60);
  type.field("restart", &PlayState::restart, "Whether to start again if it is playing already.");
}

Result<Value> play_state(World& world, const PlayState& asked) {
  ORRERY_TRY_ASSIGN(const Found repertoire, animated(world, asked.entity));
  const bool is_clip = !repertoire->has_controller;
  ORRERY_TRY_ASSIGN(const std::uint32_t number,
                    find_named(repertoire->states, asked.name.view(),
                               is_clip ? "unknown_clip" : "unknown_state", "the Animator"));
  if (is_clip && repertoire->clips[number].fault) {
    return fail(*repertoire->clips[number].fault);
  }
  const pose::BoundState& state = repertoire->states[number];
  Machine machine = machine_of(world, asked.entity, *repertoire);
  if (const PlayingMotion* now = machine.current(state.layer);
      asked.restart || now == nullptr || now->name != asked.name) {
    machine.enter(state, asked.fade.value_or(world.get<Animator>(asked.entity)->fade));
  }
  if (is_clip && world.get<Animator>(asked.entity)->clip != asked.name) {
    world.edit<Animator>(asked.entity)->clip = asked.name;
  }
  return reply_for(asked.entity);
}

struct PlayMontage {
  Entity entity;
  SharedString name;
  SharedString section;
  std::optional<float> fade;
};

void describe(Describer<PlayMontage>& type) {
  type.name("animation.montage", "");
  type.field("entity", &PlayMontage::entity, "It has the Animator.").required();
  type.field("name", &PlayMontage::name, "A montage, or any clip.").required();
  type.field("section", &PlayMontage::section, "By default, its first.");
  type.field("fade", &PlayMontage::fade, "By default, its fade_in.").unit("s").range(0, 60);
}

Result<Value> play_montage(World& world, const PlayMontage& asked) {
  ORRERY_TRY_ASSIGN(const Found repertoire, animated(world, asked.entity));
  ORRERY_TRY_ASSIGN(const std::uint32_t number, find_named(repertoire->montages, asked.name.view(),
                                                           "unknown_montage", "the Animator"));
  const pose::BoundMontage& montage = repertoire->montages[number];
  ORRERY_TRY_ASSIGN(const std::uint32_t section,
                    asked.section.empty()
                        ? 0
                        : find_named(montage.sections, asked.section.view(), "unknown_section",
                                     format_text("the montage '{}'", asked.name.view())));
  if (const auto& fault = repertoire->clips[montage.sections[section].clip].fault) {
    return fail(*fault);
  }
  machine_of(world, asked.entity, *repertoire).start(montage, section, asked.fade);
  return reply_for(asked.entity);
}

struct StopMontage {
  Entity entity;
  SharedString name;
  std::optional<float> fade;
};

void describe(Describer<StopMontage>& type) {
  type.name("animation.stop", "");
  type.field("entity", &StopMontage::entity, "It has the Animator.").required();
  type.field("name", &StopMontage::name, "A montage. By default, all.");
  type.field("fade", &StopMontage::fade, "By default, its fade_out.").unit("s").range(0, 60);
}

Result<Value> stop_montage(World& world, const StopMontage& asked) {
  ORRERY_TRY_ASSIGN(const Found repertoire, animated(world, asked.entity));
  if (!asked.name.empty()) {
    ORRERY_TRY(
        find_named(repertoire->montages, asked.name.view(), "unknown_montage", "the Animator"));
  }
  machine_of(world, asked.entity, *repertoire).stop_montages(asked.name.view(), asked.fade);
  return reply_for(asked.entity);
}

struct SetAnimatorParameter {
  Entity entity;
  SharedString parameter;
  Value value;
};

void describe(Describer<SetAnimatorParameter>& type) {
  using T = SetAnimatorParameter;
  type.name("animation.set", "");
  type.field("entity", &T::entity, "It has the Animator.").required();
  type.field("parameter", &T::parameter, "One of its controller's.").required();
  type.field("value", &T::value, "A number, true or false. By default true, as for a trigger.");
}

Result<Value> set_parameter(World& world, const SetAnimatorParameter& asked) {
  ORRERY_TRY_ASSIGN(const Found repertoire, animated(world, asked.entity));
  const std::string_view name = asked.parameter.view();
  ORRERY_TRY(find_named(repertoire->parameters, name, "unknown_parameter", "the Animator"));
  Animator animator = *world.get<Animator>(asked.entity);
  const Value value = asked.value.is_null() ? Value(true) : asked.value;
  if (animator.parameters[name] != value) {
    animator.parameters = animator.parameters.is_null() ? Value::object() : animator.parameters;
    animator.parameters.set(name, value);
    if (const Result<> checked = type_of<Animator>().check(&animator); !checked) {
      return fail(checked.error()).within(entity_label(world, asked.entity));
    }
    *world.edit<Animator>(asked.entity) = std::move(animator);
  }
  return reply_for(asked.entity);
}

struct FindJoint {
  Entity entity;
  SharedString joint;
};

void describe(Describer<FindJoint>& type) {
  type.name("animation.joint", "");
  type.field("entity", &FindJoint::entity, "It has the Model.").required();
  type.field("joint", &FindJoint::joint, "Its name there.").required();
}

Result<Value> find_joint(World& world, const FindJoint& asked) {
  ORRERY_TRY_ASSIGN(const Found repertoire, repertoire_of(world, asked.entity));
  ORRERY_TRY_ASSIGN(const std::uint32_t joint, repertoire->joint(asked.joint.view()));
  pose::Pose pose;
  pose_entity(world, asked.entity, *repertoire, world_matrix, pose);
  const Affine place = world_matrix(world, asked.entity) * pose.places[joint];
  return Value::object(
      {{"position", to_value(place.origin)}, {"rotation", to_value(place.rotation())}});
}

struct InspectAnimator {
  Entity entity;
};

void describe(Describer<InspectAnimator>& type) {
  type.name("animation.inspect", "");
  type.field("entity", &InspectAnimator::entity, "It has an Animator, or a Model.").required();
}

Value layers_value(const pose::Performer& performer) {
  const pose::Repertoire& repertoire = performer.repertoire;
  AnimatorProgress progress = performer.progress;
  Machine machine(repertoire, performer.animator, progress);
  std::vector<pose::ClipSample> samples;
  list_samples(performer, samples);
  Value layers = Value::array();
  for (std::uint32_t layer = 0; layer < repertoire.layers.size(); ++layer) {
    const PlayingMotion* state = machine.current(layer);
    Value entry = Value::object({{"name", repertoire.layers[layer].name},
                                 {"state", state != nullptr ? Value(state->name) : Value()},
                                 {"phase", state != nullptr ? state->phase : 0},
                                 {"montage", Value()}});
    for (const PlayingMotion& motion : progress.motions) {
      if (motion.montage && motion.fade_rate >= 0 &&
          pose::FoundMotion(repertoire, motion).layer() == layer) {
        entry.set("montage", motion.name);
      }
    }
    Value clips = Value::array();
    for (const auto& [clip, its_layer, time, weight] : samples) {
      if (its_layer == layer) {
        clips.push(Value::object({{"name", clip->name}, {"time", time}, {"weight", weight}}));
      }
    }
    entry.set("playing", std::move(clips));
    layers.push(std::move(entry));
  }
  return layers;
}

Result<Value> inspect_animator(World& world, const InspectAnimator& asked) {
  ORRERY_TRY_ASSIGN(const Found repertoire, repertoire_of(world, asked.entity));
  Value clips = Value::object();
  for (const pose::BoundClip& clip : repertoire->clips) {
    clips.set(clip.name, clip.seconds);
  }
  Value joints = Value::array();
  Value targets = Value::object();
  for (const ModelNode& node : repertoire->model->nodes) {
    joints.push(node.name);
    Value names = Value::array();
    for (std::size_t target = 0; target < node.morph_weights.size(); ++target) {
      names.push(repertoire->model->meshes[node.mesh].targets[target].name);
    }
    if (!node.morph_weights.empty()) {
      targets.set(node.name, std::move(names));
    }
  }
  Value reply = Value::object({{"clips", clips}, {"joints", joints}, {"morph_targets", targets}});
  if (const auto* animator = world.get<Animator>(asked.entity)) {
    const pose::Performer performer{*repertoire, *animator,
                                    *world.get<AnimatorProgress>(asked.entity)};
    Value parameters = Value::object();
    for (std::uint32_t index = 0; index < repertoire->parameters.size(); ++index) {
      parameters.set(repertoire->parameters[index].name.view(), performer.given(index));
    }
    reply.set("parameters", std::move(parameters));
    reply.set("layers", layers_value(performer));
  }
  Value problems = Value::array();
  std::ranges::for_each(animation_problems(world, asked.entity),
                        [&](const Error& it) { problems.push(it.located_message()); });
  reply.set("problems", std::move(problems));
  return reply;
}

struct AskState {
  Entity entity;
  SharedString layer;
};

void describe(Describer<AskState>& type) {
  type.name("animation.state", "");
  type.field("entity", &AskState::entity, "It has the Animator.").required();
  type.field("layer", &AskState::layer, "By default, the first.");
}

Result<Value> ask_state(World& world, const AskState& asked) {
  ORRERY_TRY_ASSIGN(const Found repertoire, animated(world, asked.entity));
  ORRERY_TRY_ASSIGN(const std::uint32_t layer,
                    asked.layer.empty() ? 0
                                        : find_named(repertoire->layers, asked.layer.view(),
                                                     "unknown_layer", "the Animator"));
  const Value layers = layers_value({*repertoire, *world.get<Animator>(asked.entity),
                                     *world.get<AnimatorProgress>(asked.entity)});
  return layers.items()[layer];
}

}  // namespace

void register_commands(Registry& registry) {
  registry.add_command({"animation.play", Effect::edits,
                        "Cross-fades to a state, whatever the transitions say, or to a clip.",
                        R"({"entity": "Beacon", "name": "lit", "fade": 0.5})"},
                       play_state);
  registry.add_command({"animation.montage", Effect::inputs,
                        "Plays a montage, or a clip once, over its layer's state.",
                        R"({"entity": "Beacon", "name": "blink"})"},
                       play_montage);
  registry.add_command(
      {"animation.stop", Effect::inputs, "Fades out montages.", R"({"entity": "Beacon"})"},
      stop_montage);
  registry.add_command({"animation.set", Effect::edits, "Sets a parameter of an Animator.",
                        R"({"entity": "Beacon", "parameter": "on", "value": true})"},
                       set_parameter);
  registry.add_command({"animation.state", Effect::reads,
                        "Returns a layer's state and montage, and the clips that it is playing.",
                        R"({"entity": "Beacon"})"},
                       ask_state);
  registry.add_command(
      {"animation.joint", Effect::reads, "Returns where a joint of a posed model is in the world.",
       R"({"entity": "Beacon", "joint": "Post"})"},
      find_joint);
  registry.add_command({"animation.inspect", Effect::reads,
                        "Lists clips, joints, morph targets, parameters, layers and any problems.",
                        R"({"entity": "Beacon"})"},
                       inspect_animator);
}

}  // namespace orrery::animation
