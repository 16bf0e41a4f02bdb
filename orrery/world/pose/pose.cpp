#include <orrery/world/assets/deform.hpp>
#include <orrery/world/ecs/world_view.hpp>
#include <orrery/world/pose/keys.hpp>
#include <orrery/world/pose/pose.hpp>

namespace orrery::pose {
namespace {

using Channel = NodeTrack::Channel;

float sample_number(const NodeTrack& track, float time) {
  float number = 0;
  sample_keys(track.times, track.values, track.interpolation, time, {&number, 1});
  return number;
}

Vec4 sample_any(const NodeTrack& track, float time) {
  if (track.channel == Channel::rotation) {
    const Quat turn = sample_rotation(track, time);
    return {turn.x, turn.y, turn.z, turn.w};
  }
  const Vec3 value = track.channel == Channel::morph ? Vec3{sample_number(track, time)}
                                                     : sample_vector(track, time);
  return {value.x, value.y, value.z, 0};
}

/// Of a rotation's two quaternions, it adds the one that is nearer to the sum.
void add_weighted(Vec4& sum, Vec4 value, float weight, bool is_rotation) {
  const float along = sum.x * value.x + sum.y * value.y + sum.z * value.z + sum.w * value.w;
  weight = is_rotation && along < 0 ? -weight : weight;
  sum = {sum.x + value.x * weight, sum.y + value.y * weight, sum.z + value.z * weight,
         sum.w + value.w * weight};
}

bool is_moved(const BoundLayer& layer, const std::vector<bool>* wanted, std::uint32_t node) {
  return (layer.mask.empty() || layer.mask[node]) && (wanted == nullptr || (*wanted)[node]);
}

}  // namespace

void Pose::sample(const Performer& performer, const std::vector<bool>* wanted) {
  const Repertoire& repertoire = performer.repertoire;
  locals = repertoire.rest;
  morph_weights.clear();
  for (std::size_t node = 0; morph_weights.size() < repertoire.first_morph.back(); ++node) {
    morph_weights.append_range(repertoire.model->nodes[node].morph_weights);
  }
  list_samples(performer, samples_);
  for (std::span rest(samples_); !rest.empty();) {
    const std::uint32_t layer = rest.front().layer;
    const bool replaces = repertoire.layers[layer].mode == LayerMode::replace;
    const std::size_t count = replaces ? std::ranges::count(rest, layer, &ClipSample::layer) : 1;
    if (replaces) {
      replace(repertoire, rest.first(count), wanted);
    } else {
      add(repertoire, rest.front(), wanted);
    }
    rest = rest.subspan(count);
  }
  // Only keys near the largest float can do this.
  for (std::size_t node = 0; node < locals.size(); ++node) {
    const auto& [position, turn, scale] = locals[node];
    if (!is_finite(position + scale + Vec3{turn.x, turn.y + turn.w, turn.z})) {
      locals[node] = repertoire.rest[node];
    }
  }
  for (float& weight : morph_weights) {
    weight = math::is_finite(weight) ? std::clamp(weight, -100.0F, 100.0F) : 0;
  }
}

void Pose::replace(const Repertoire& repertoire, std::span<const ClipSample> layer,
                   const std::vector<bool>* wanted) {
  const std::size_t first_morph = 3 * locals.size();
  sums_.assign(first_morph + morph_weights.size(), {{0, 0, 0, 0}});
  for (const ClipSample& sample : layer) {
    for (const NodeTrack& track : sample.clip->tracks) {
      if (is_moved(repertoire.layers[sample.layer], wanted, track.node)) {
        Sum& sum = sums_[track.channel == Channel::morph
                             ? first_morph + repertoire.first_morph[track.node] + track.target
                             : 3 * track.node + std::to_underlying(track.channel)];
        add_weighted(sum.value, sample_any(track, sample.time), sample.weight,
                     track.channel == Channel::rotation);
        sum.weight += sample.weight;
      }
    }
  }
  // What the clips leave of each channel comes from the layers below.
  const auto settle = [](Vec3& below, const Sum& sum) {
    if (sum.weight > 0) {
      below = Vec3{sum.value.x, sum.value.y, sum.value.z} + below * (1 - sum.weight);
    }
  };
  for (std::size_t node = 0; node < locals.size(); ++node) {
    Transform& local = locals[node];
    settle(local.position, sums_[3 * node]);
    settle(local.scale, sums_[3 * node + 2]);
    if (auto [turn, weight] = sums_[3 * node + 1]; weight > 0) {
      const Quat below = local.rotation;
      add_weighted(turn, {below.x, below.y, below.z, below.w}, 1 - weight, true);
      local.rotation = normalize(Quat{turn.x, turn.y, turn.z, turn.w});
    }
  }
  for (std::size_t target = 0; target < morph_weights.size(); ++target) {
    const Sum& sum = sums_[first_morph + target];
    morph_weights[target] = sum.value.x + morph_weights[target] * (1 - sum.weight);
  }
}

void Pose::add(const Repertoire& repertoire, const ClipSample& sample,
               const std::vector<bool>* wanted) {
  const BoundLayer& layer = repertoire.layers[sample.layer];
  const bool from_rest = layer.mode == LayerMode::add_to_rest;
  for (const NodeTrack& track : sample.clip->tracks) {
    if (!is_moved(layer, wanted, track.node)) {
      continue;
    }
    const Transform& rest = repertoire.rest[track.node];
    Transform& local = locals[track.node];
    if (track.channel == Channel::rotation) {
      const Quat base = from_rest ? rest.rotation : sample_rotation(track, 0);
      const Quat change = inverse(base) * sample_rotation(track, sample.time);
      local.rotation = normalize(local.rotation * lerp(Quat(), change, sample.weight));
    } else if (track.channel == Channel::morph) {
      const float base = from_rest ? repertoire.model->nodes[track.node].morph_weights[track.target]
                                   : sample_number(track, 0);
      morph_weights[repertoire.first_morph[track.node] + track.target] +=
          (sample_number(track, sample.time) - base) * sample.weight;
    } else {
      const auto member =
          track.channel == Channel::position ? &Transform::position : &Transform::scale;
      const Vec3 base = from_rest ? rest.*member : sample_vector(track, 0);
      local.*member += (sample_vector(track, sample.time) - base) * sample.weight;
    }
  }
}

void Pose::place(const ModelAsset& model, std::uint32_t first) {
  places.resize(locals.size());
  for (std::size_t node = first; node < locals.size(); ++node) {
    const std::int32_t parent = model.nodes[node].parent;
    places[node] = parent < 0 ? locals[node].matrix() : places[parent] * locals[node].matrix();
  }
}

void pose_entity(const WorldView& world, Entity entity, const Repertoire& repertoire,
                 Locator locate, Pose& pose) {
  const auto* animator = world.get<Animator>(entity);
  const auto* progress = world.get<AnimatorProgress>(entity);
  if (animator != nullptr && progress != nullptr) {
    pose.sample({repertoire, *animator, *progress});
  } else {
    pose.locals = repertoire.rest;
  }
  pose.place(*repertoire.model);
  solve_limbs(world, entity, repertoire, locate, pose);
}

Affine drawn_place(const WorldView& world, Entity entity) {
  const auto* placed = world.get<WorldTransform>(entity);
  return placed != nullptr ? placed->matrix : Affine();
}

std::optional<Mesh> posed_mesh(const WorldView& world, Entity entity, std::string_view reference) {
  const auto* deformed = world.get<DeformedMesh>(entity);
  const Assets& assets = world.services().get<Assets>();
  const Result<MeshAsset> asset = deformed != nullptr ? assets.mesh(reference) : MeshAsset();
  if (deformed == nullptr || !asset || deformed->node >= asset->model->nodes.size() ||
      std::cmp_not_equal(asset->model->nodes[deformed->node].mesh, asset->index)) {
    return {};
  }
  Pose pose;
  const auto* animator = world.get<Animator>(deformed->model);
  if (const auto repertoire = load_repertoire(assets, model_of_mesh(reference),
                                              animator != nullptr ? *animator : Animator())) {
    pose_entity(world, deformed->model, **repertoire, drawn_place, pose);
  } else {
    pose.places = rest_places(*asset->model);
  }
  const auto* morphs = world.get<MorphWeights>(entity);
  return deformed_mesh(*asset->model, deformed->node, pose.places,
                       morphs != nullptr ? morphs->weights.view() : std::span<const float>());
}

}  // namespace orrery::pose
