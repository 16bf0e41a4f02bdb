#include <orrery/base/files/files.hpp>
#include <orrery/world/ecs/world_view.hpp>
#include <orrery/world/pose/detail/binding.hpp>
#include <orrery/world/pose/names.hpp>
#include <orrery/world/scene/data_file.hpp>

#include <map>

namespace orrery::pose {
namespace {

constexpr std::size_t most_blended_events = 64;

class RepertoireBuilder {
 public:
  RepertoireBuilder(const Assets& assets, const Animator& animator)
      : assets_(assets), animator_(animator) {}

  Result<Repertoire> build(std::string_view model) && {
    ORRERY_TRY_ASSIGN(it_.model,
                      model.empty() ? std::make_shared<const ModelAsset>() : assets_.model(model));
    it_.model_name = model.empty() ? "an entity with no Model" : model;
    describe_nodes();
    const std::string_view controller = animator_.controller.path.view();
    auto file = std::make_shared<const AnimatorFile>();
    if (!controller.empty()) {
      ORRERY_TRY_ASSIGN(file,
                        load_data_file<AnimatorFile>(assets_, animator_file_kind(), controller));
      it_.has_controller = true;
    }
    if (const Result<> bound = bind(*file); !bound) {
      return fail(bound.error()).in_file(controller);
    }
    if (!animator_.root_joint.empty()) {
      ORRERY_TRY_ASSIGN(const std::uint32_t joint, it_.joint(animator_.root_joint.view()));
      for (BoundClip& clip : it_.clips) {
        extract_travel(it_, joint, animator_.root_turns, clip);
      }
    }
    return std::move(it_);
  }

 private:
  void describe_nodes() {
    const std::vector<bool> has_entity = nodes_with_entities(*it_.model);
    std::uint32_t parts = 0;
    it_.first_morph = {0};
    for (const ModelNode& node : it_.model->nodes) {
      it_.parts.push_back(has_entity[it_.rest.size()] ? parts++ : none);
      it_.rest.push_back({node.position, node.rotation, node.scale});
      it_.first_morph.push_back(it_.first_morph.back() +
                                static_cast<std::uint32_t>(node.morph_weights.size()));
    }
    it_.channels.resize(it_.rest.size());
    it_.keyed_morphs.resize(it_.first_morph.back());
  }

  Result<> bind(const AnimatorFile& file) {
    it_.parameters.assign_range(file.parameters);
    ORRERY_TRY(add_clips(file));
    for (const AnimatorLayer& layer : file.layers) {
      ORRERY_TRY(add_layer(layer));
    }
    it_.layers.resize(std::max<std::size_t>(it_.layers.size(), 1));
    for (const Montage& montage : file.montages) {
      ORRERY_TRY(add_montage(montage));
    }
    for (std::uint32_t index = 0; index < it_.clips.size(); ++index) {
      const BoundClip& clip = it_.clips[index];
      it_.montages.push_back({clip.name, 0, {{.clip = index, .to = clip.seconds}}});
      if (!it_.has_controller) {
        it_.layers[0].first_state = 0;
        ORRERY_TRY(list_events(it_.states.emplace_back(clip.name, 0, std::vector{index})));
      }
      for (const NodeTrack& track : clip.tracks) {
        if (track.channel == NodeTrack::Channel::morph) {
          it_.keyed_morphs[it_.first_morph[track.node] + track.target] = true;
        }
        it_.channels[track.node] |=
            static_cast<std::uint8_t>(1 << std::to_underlying(track.channel));
      }
    }
    return {};
  }

  Result<> add_clips(const AnimatorFile& file) {
    const std::string_view usual = animator_.source.path.view();
    if (file_extension(usual) == ".animator") {
      return fail("wrong_kind", "Animator.source takes a .clip file or a model, and not '{}'",
                  usual)
          .hint("Put it in Animator.controller.");
    }
    for (const AnimatorClip& entry : file.clips) {
      const std::string_view source = entry.source.path.empty() ? usual : entry.source.path.view();
      std::string_view name = entry.clip.empty() ? entry.name.view() : entry.clip.view();
      if (entry.clip.empty() && !entry.source.path.empty() && file_extension(source) != ".clip") {
        ORRERY_TRY_ASSIGN(const auto model, assets_.model(source));
        name = model->clips.size() == 1 ? "" : name;
      }
      ORRERY_TRY_ASSIGN(BoundClip clip, bind_clip(assets_, it_, source, name));
      clip.name = entry.name.view();
      clip.events.append_range(entry.events);
      add_clip(std::move(clip));
    }
    if (file_extension(usual) == ".clip") {
      ORRERY_TRY_ASSIGN(BoundClip clip, bind_clip(assets_, it_, usual, ""));
      add_clip(std::move(clip));
      return {};
    }
    ORRERY_TRY_ASSIGN(const auto model, usual.empty() ? it_.model : assets_.model(usual));
    for (const ModelClip& source : model->clips) {
      Result<BoundClip> clip = bind_clip(assets_, it_, usual, source.name);
      add_clip(clip ? *std::move(clip) : BoundClip{.name = source.name, .fault = clip.error()});
    }
    return {};
  }

  float within(const BoundClip& clip, float time, std::string_view what) {
    if (time > clip.seconds + 1e-3F) {
      it_.oddities.push_back(fail("out_of_range", "{} is at {} s, but the clip '{}' ends at {} s",
                                  what, time, clip.name, clip.seconds)
                                 .hint("It is taken to be at the end. Times are in seconds.")
                                 .error());
    }
    return std::min(time, clip.seconds);
  }

  void add_clip(BoundClip clip) {
    for (ClipEvent& event : clip.events) {
      event.time = within(clip, event.time, format_text("the event '{}'", event.name.view()));
    }
    std::ranges::stable_sort(clip.events, {}, &ClipEvent::time);
    if (!number_named(it_.clips, clip.name)) {
      it_.clips.push_back(std::move(clip));
    }
  }

  [[nodiscard]] Result<std::uint32_t> clip_for(const SharedString& name, std::string_view kind,
                                               const SharedString& user) const {
    const Result<std::uint32_t> found =
        find_named(it_.clips, name.view(), "unknown_clip", it_.model_name);
    if (found && !it_.clips[*found].fault) {
      return found;
    }
    return fail(found ? *it_.clips[*found].fault : found.error())
        .within(format_text("the {} '{}'", kind, user.view()));
  }

  [[nodiscard]] std::uint32_t parameter(const SharedString& name) const {
    return name.empty() ? none : number_named(it_.parameters, name.view()).value_or(none);
  }

  Result<> list_events(BoundState& state) const {
    std::map<std::pair<std::string_view, int>, std::size_t> numbers;
    for (std::size_t point = 0; point < state.clips.size(); ++point) {
      const BoundClip& clip = it_.clips[state.clips[point]];
      std::map<std::string_view, int> seen;
      for (const ClipEvent& event : clip.events) {
        const auto [number, is_new] = numbers.try_emplace(
            {event.name.view(), seen[event.name.view()]++}, state.events.size());
        if (is_new) {
          state.events.push_back({event, std::vector(state.clips.size(), -1.0F)});
        }
        state.events[number->second].phases[point] =
            clip.seconds > 0 ? event.time / clip.seconds : 0;
      }
    }
    if (state.clips.size() > 1 && state.events.size() > most_blended_events) {
      return fail("too_large", "the clips of '{}' have {} events, and a blend space takes {}",
                  state.name.view(), state.events.size(), most_blended_events)
          .hint("Give events that belong together the same name in each clip.");
    }
    return {};
  }

  Result<> add_state(const AnimatorState& source) {
    BoundState state{.name = source.name,
                     .layer = static_cast<std::uint32_t>(it_.layers.size()),
                     .x = parameter(source.x),
                     .y = parameter(source.y),
                     .loop = source.loop,
                     .speed = source.speed,
                     .speed_parameter = parameter(source.speed_parameter)};
    if (!source.clip.empty()) {
      ORRERY_TRY_ASSIGN(state.clips.emplace_back(), clip_for(source.clip, "state", source.name));
    }
    for (const BlendPoint& point : source.blend) {
      ORRERY_TRY_ASSIGN(state.clips.emplace_back(), clip_for(point.clip, "state", source.name));
      state.places.push_back({point.x, source.y.empty() ? 0 : point.y});
    }
    ORRERY_TRY(list_events(state));
    it_.states.push_back(std::move(state));
    return {};
  }

  [[nodiscard]] Result<std::vector<bool>> mask_of(const AnimatorLayer& layer) const {
    const std::vector<ModelNode>& nodes = it_.model->nodes;
    if (layer.mask.empty()) {
      return {};
    }
    std::vector<std::optional<bool>> named(nodes.size());
    for (const SharedString& entry : layer.mask) {
      const bool leaves_out = entry.view().starts_with('-');
      ORRERY_TRY_ASSIGN(const std::uint32_t node,
                        it_.joint(entry.view().substr(leaves_out ? 1 : 0)));
      named[node] = !leaves_out;
    }
    const bool outside = layer.mask[0].view().starts_with('-');
    std::vector<bool> mask(nodes.size());
    for (std::size_t node = 0; node < nodes.size(); ++node) {
      mask[node] =
          named[node].value_or(nodes[node].parent >= 0 ? mask[nodes[node].parent] : outside);
    }
    return mask;
  }

  Result<> add_layer(const AnimatorLayer& source) {
    BoundLayer layer{.name = source.name,
                     .mode = source.mode,
                     .weight = source.weight,
                     .weight_parameter = parameter(source.weight_parameter)};
    ORRERY_TRY_ASSIGN(layer.mask, mask_of(source));
    layer.first_state =
        source.states.empty() ? none : static_cast<std::uint32_t>(it_.states.size());
    for (const AnimatorState& state : source.states) {
      ORRERY_TRY(add_state(state));
    }
    for (const auto& [from, to, when, after, fade] : source.transitions) {
      BoundTransition& added = layer.transitions.emplace_back();
      added = {.from = from.empty() ? none : *number_named(it_.states, from.view()),
               .to = *number_named(it_.states, to.view()),
               .after = after.value_or(when.empty() ? 1 : 0),
               .fade = fade};
      for (const TransitionCondition& condition : when) {
        added.tests.push_back({*number_named(it_.parameters, condition.parameter.view()),
                               condition.above, condition.below});
      }
    }
    it_.layers.push_back(std::move(layer));
    return {};
  }

  Result<> add_montage(const Montage& source) {
    BoundMontage montage{source.name, 0, {}, source.fade_in, source.fade_out, source.speed};
    montage.layer = source.layer.empty() ? 0 : *number_named(it_.layers, source.layer.view());
    for (const MontageSection& section : source.sections) {
      ORRERY_TRY_ASSIGN(const std::uint32_t clip, clip_for(section.clip, "montage", source.name));
      const float end = std::min(it_.clips[clip].seconds, section.to.value_or(Bounds::far));
      const float start = within(it_.clips[clip], section.from,
                                 format_text("a section of the montage '{}'", source.name.view()));
      const auto following = static_cast<std::uint32_t>(montage.sections.size() + 1);
      const std::uint32_t next = !section.next.empty()
                                     ? *number_named(source.sections, section.next.view())
                                 : following < source.sections.size() ? following
                                                                      : none;
      montage.sections.push_back({section.name, clip, std::min(start, end), end, next});
    }
    it_.montages.push_back(std::move(montage));
    return {};
  }

  const Assets& assets_;
  const Animator& animator_;
  Repertoire it_;
};

/// Whether a joint of that name has `bones` more above it.
Result<> check_limb(const Repertoire& repertoire, const SharedString& name, std::uint32_t bones,
                    std::string_view field) {
  const Result<std::uint32_t> joint = repertoire.joint(name.view());
  if (!joint) {
    return name.empty() ? Result<>() : fail(joint.error()).within(field);
  }
  std::uint32_t above = 0;
  for (std::int32_t node = repertoire.model->nodes[*joint].parent; node >= 0; ++above) {
    node = repertoire.model->nodes[node].parent;
  }
  if (above < bones) {
    return fail("short_chain", "{}: '{}' has {} joints above it, and needs {}", field, name.view(),
                above, bones)
        .hint("Name the joint at the end of the limb, such as a hand or a foot.");
  }
  return {};
}

Result<> check_limbs(const WorldView& world, Entity entity, const Repertoire& repertoire) {
  if (const auto* limbs = world.get<InverseKinematics>(entity)) {
    for (const IkChain& chain : limbs->chains) {
      ORRERY_TRY(check_limb(repertoire, chain.joint,
                            chain.solver == IkSolver::two_bone ? 2 : chain.bones,
                            "InverseKinematics.chains"));
    }
  }
  if (const auto* look = world.get<LookAt>(entity)) {
    ORRERY_TRY(check_limb(repertoire, look->joint, look->joints - 1, "LookAt.joint"));
  }
  if (const auto* placement = world.get<FootPlacement>(entity)) {
    ORRERY_TRY(check_limb(repertoire, placement->pelvis, 0, "FootPlacement.pelvis"));
    for (const SharedString& foot : placement->feet) {
      ORRERY_TRY(check_limb(repertoire, foot, 2, "FootPlacement.feet"));
    }
  }
  return {};
}

}  // namespace

Result<std::uint32_t> Repertoire::joint(std::string_view name) const {
  return find_named(model->nodes, name, "unknown_joint", model_name);
}

std::vector<bool> nodes_with_entities(const ModelAsset& model) {
  const std::vector<ModelNode>& nodes = model.nodes;
  std::vector<bool> in_skeleton(nodes.size());
  for (const Skin& skin : model.skins) {
    std::ranges::for_each(skin.joints, [&](std::uint32_t node) { in_skeleton[node] = true; });
  }
  std::vector<bool> wanted(nodes.size());
  for (std::size_t node = 0; node < nodes.size(); ++node) {
    const std::int32_t parent = nodes[node].parent;
    in_skeleton[node] =
        nodes[node].mesh < 0 && (in_skeleton[node] || (parent >= 0 && in_skeleton[parent]));
    wanted[node] = !in_skeleton[node] || nodes[node].light.kind != NodeLight::Kind::none;
  }
  for (std::size_t node = nodes.size(); node-- > 0;) {
    if (wanted[node] && nodes[node].parent >= 0) {
      wanted[nodes[node].parent] = true;
    }
  }
  return wanted;
}

Result<std::shared_ptr<const Repertoire>> load_repertoire(const Assets& assets,
                                                          std::string_view model,
                                                          const Animator& animator) {
  const std::string key =
      format_text("repertoire\n{}\n{}\n{}\n{}\n{}", model, animator.controller.path.view(),
                  animator.source.path.view(), animator.root_joint.view(), animator.root_turns);
  const auto made = assets.derived<Result<Repertoire>>(
      key, [&] { return RepertoireBuilder(assets, animator).build(model); });
  if (!*made) {
    return fail(made->error());
  }
  return std::shared_ptr<const Repertoire>(made, &**made);
}

const Result<std::shared_ptr<const Repertoire>>& RepertoireFinder::find(const SharedString& model,
                                                                        const Animator& animator) {
  const auto files = [](const Animator& it) {
    return std::tie(it.controller, it.source, it.root_joint, it.root_turns);
  };
  if (!animator_ || model != model_ || files(animator) != files(*animator_)) {
    model_ = model;
    animator_ = animator;
    found_ = load_repertoire(assets_, model.view(), animator);
  }
  return found_;
}

Result<> check_animation(const WorldView& world, Entity entity, std::string_view model) {
  const auto* animator = world.get<Animator>(entity);
  if (animator == nullptr) {
    return {};
  }
  ORRERY_TRY_ASSIGN(const auto repertoire,
                    load_repertoire(world.services().get<Assets>(), model, *animator));
  if (!repertoire->has_controller && !(animator->clip.empty() && repertoire->clips.empty())) {
    const std::string_view source = animator->source.path.view();
    const std::string_view name =
        animator->clip.empty() ? repertoire->clips.front().name : animator->clip.view();
    const Result<std::uint32_t> clip = find_named(repertoire->clips, name, "unknown_clip",
                                                  source.empty() ? repertoire->model_name : source);
    if (!clip || repertoire->clips[*clip].fault) {
      return fail(clip ? *repertoire->clips[*clip].fault : clip.error()).within("Animator.clip");
    }
  }
  for (const auto& [name, value] : animator->parameters.members()) {
    ORRERY_TRY(
        find_named(repertoire->parameters, name.view(), "unknown_parameter", "the Animator"));
  }
  return check_limbs(world, entity, *repertoire);
}

}  // namespace orrery::pose
