#include <orrery/tools/import/detail/rigging.hpp>

#include <algorithm>
#include <set>

namespace orrery::detail {
namespace {

constexpr std::size_t most_pulls = 8;

bool is_finite_map(const Affine& map) {
  return is_finite(map.x) && is_finite(map.y) && is_finite(map.z) && is_finite(map.origin);
}

template <class T>
void append_bytes(std::string& bytes, std::span<const T> items) {
  bytes.append(reinterpret_cast<const char*>(items.data()), items.size_bytes());
}

}  // namespace

void MotionGatherer::pull(std::size_t vertex, std::uint32_t joint, float share) {
  if (share > 0 && math::is_finite(share)) {
    pulls_[vertex].push_back({joint, share});
  }
}

void MotionGatherer::morph(std::size_t vertex, std::uint32_t target, Vec3 position, Vec3 normal) {
  if (position != Vec3() || normal != Vec3()) {
    offsets_[vertex].push_back({target, position, normal});
  }
}

std::size_t MotionGatherer::attach(Geometry& geometry, std::optional<std::uint32_t> still) && {
  geometry.skinned = still.has_value();
  std::size_t unbalanced = 0;
  std::map<std::string, std::uint32_t> known;
  for (std::size_t vertex = 0; vertex < pulls_.size(); ++vertex) {
    std::vector<Pull>& pulls = pulls_[vertex];
    const auto total = [&] {
      return std::ranges::fold_left(pulls, 0.0, [](double sum, Pull it) { return sum + it.share; });
    };
    unbalanced += still && !(total() > 0.98 && total() < 1.02) ? 1 : 0;
    std::ranges::stable_sort(pulls, std::greater(), &Pull::share);
    pulls.resize(std::clamp<std::size_t>(pulls.size(), 1, most_pulls), {still.value_or(0), 1});

    VertexMotion motion{.offsets = std::move(offsets_[vertex])};
    const double scale = full_weight / total();
    std::uint32_t left = full_weight;
    // The strongest takes what rounding leaves.
    for (std::size_t index = pulls.size(); index-- > 0;) {
      const auto weight =
          index == 0 ? left : static_cast<std::uint32_t>(pulls[index].share * scale);
      left -= weight;
      JointWeights& set = motion.weights[index / 4];
      set.joints[index % 4] = static_cast<std::uint16_t>(weight > 0 ? pulls[index].joint : 0);
      set.weights[index % 4] = static_cast<std::uint16_t>(weight);
    }
    std::string bytes;
    append_bytes<JointWeights>(bytes, motion.weights);
    append_bytes<MorphOffset>(bytes, motion.offsets);
    const auto [entry, is_new] =
        known.try_emplace(std::move(bytes), static_cast<std::uint32_t>(geometry.motions.size()));
    if (is_new) {
      geometry.motions.push_back(std::move(motion));
    }
    geometry.motion_of.push_back(entry->second);
  }
  return unbalanced;
}

void transform(Geometry& geometry, const Affine& map) {
  for (Vertex& vertex : geometry.vertices) {
    transform(vertex, map);
  }
  const Affine turn{unit_or(map.x, {}), unit_or(map.y, {}), unit_or(map.z, {})};
  for (VertexMotion& motion : geometry.motions) {
    for (MorphOffset& offset : motion.offsets) {
      offset.position = map.direction(offset.position);
      offset.normal = turn.direction(offset.normal);
    }
  }
}

Affine settling_map(const Affine& rest) {
  const float volume = math::abs(rest.determinant());
  return is_finite_map(rest) && volume > 1e-18F && volume < 1e18F ? rest : Affine();
}

void warn_of_weights(Sources& sources, std::string_view mesh, std::size_t vertices) {
  if (vertices > 0) {
    sources.warn(fail("unbalanced_weights",
                      "{} vertices of {} have weights that do not add up to 1, so they were scaled",
                      vertices, mesh)
                     .hint("Normalise the weights, and export it again. A vertex with none stays "
                           "with its mesh."));
  }
}

Result<> check_rig_size(std::string_view mesh, std::size_t joints, std::size_t targets) {
  if (joints >= max_skin_joints || targets > max_morph_targets) {
    return fail("too_large", "{} has {} joints and {} morph targets, and the limits are {} and {}",
                mesh, joints, targets, max_skin_joints - 1, max_morph_targets)
        .hint("Split the mesh, or export only the joints and targets that move it.");
  }
  return {};
}

void finish_rig(ModelAsset& model) {
  std::set<std::string> taken;
  for (std::size_t index = 0; index < model.clips.size(); ++index) {
    ModelClip& clip = model.clips[index];
    clip.name = clip.name.empty() ? std::to_string(index) : clip.name;
    while (!taken.insert(clip.name).second) {
      clip.name += format_text(".{}", index);
    }
  }
  for (Mesh& mesh : model.meshes) {
    std::vector<JointWeights> firsts;
    for (std::size_t at = 0; at < mesh.weights.size() && mesh.weights[at + 1] == JointWeights();
         at += 2) {
      firsts.push_back(mesh.weights[at]);
    }
    if (2 * firsts.size() == mesh.weights.size()) {
      mesh.weights = std::move(firsts);
    }
  }
}

bool has_finite_rig(const ModelAsset& model) {
  bool finite = true;
  for (const Mesh& mesh : model.meshes) {
    for (const MorphTarget& target : mesh.targets) {
      for (const MorphOffset& offset : target.offsets) {
        finite &= is_finite(offset.position) && is_finite(offset.normal);
      }
    }
  }
  for (const ModelNode& node : model.nodes) {
    finite &= std::ranges::all_of(node.morph_weights, math::is_finite);
  }
  for (const Skin& skin : model.skins) {
    finite &= std::ranges::all_of(skin.inverse_binds, is_finite_map);
  }
  for (const ModelClip& clip : model.clips) {
    finite &= math::is_finite(clip.seconds);
    for (const NodeTrack& track : clip.tracks) {
      finite &= std::ranges::all_of(track.times, math::is_finite) &&
                std::ranges::all_of(track.values, math::is_finite);
    }
  }
  return finite;
}

}  // namespace orrery::detail
