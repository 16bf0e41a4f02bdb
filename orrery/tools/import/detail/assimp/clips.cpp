#include <orrery/tools/import/detail/assimp/convert.hpp>

#include <algorithm>
#include <cmath>

namespace orrery::assimp {
namespace {

using Channel = NodeTrack::Channel;

/// A turn about a pivot moves a node along an arc, which takes more keys than the turn has.
constexpr double arc_keys_a_second = 30;
constexpr double longest_clip = 3600;

template <class Key, class Mix>
auto value_at(const Key* first, unsigned count, double tick, Mix mix) {
  const std::span keys(first, count);
  const auto next = std::ranges::upper_bound(keys, tick, {}, &Key::mTime);
  const Key& from = next == keys.begin() ? *next : next[-1];
  const Key& to = next == keys.end() ? from : *next;
  const double span = to.mTime - from.mTime;
  return mix(from.mValue, to.mValue, static_cast<float>(span > 0 ? (tick - from.mTime) / span : 0));
}

Affine transform_at(const aiNode& node, const aiNodeAnim* keys, double tick) {
  const Affine rest = to_affine(node.mTransformation);
  if (keys == nullptr) {
    return rest;
  }
  const auto vectors = [](const aiVector3D& a, const aiVector3D& b, float part) {
    return lerp(to_vec3(a), to_vec3(b), part);
  };
  const auto turns = [](const aiQuaternion& a, const aiQuaternion& b, float part) {
    return lerp(normalize(Quat{a.x, a.y, a.z, a.w}), normalize(Quat{b.x, b.y, b.z, b.w}), part);
  };
  const aiNodeAnim& it = *keys;
  return Affine::from_parts(
      it.mNumPositionKeys > 0 ? value_at(it.mPositionKeys, it.mNumPositionKeys, tick, vectors)
                              : rest.origin,
      it.mNumRotationKeys > 0 ? value_at(it.mRotationKeys, it.mNumRotationKeys, tick, turns)
                              : rest.rotation(),
      it.mNumScalingKeys > 0 ? value_at(it.mScalingKeys, it.mNumScalingKeys, tick, vectors)
                             : rest.scale());
}

/// Keeps one key of a track that never changes.
void add_track(ModelClip& clip, NodeTrack track) {
  bool still = true;
  for (std::size_t at = 0; at < track.values.size(); ++at) {
    const float first = track.values[at % track.width()];
    still &= math::abs(track.values[at] - first) <= 1e-6F * (1 + math::abs(first));
  }
  if (still) {
    track.times.resize(1);
    track.values.resize(track.width());
  }
  clip.tracks.push_back(std::move(track));
}

class ClipConverter {
 public:
  explicit ClipConverter(const aiAnimation& source)
      : source_(source), rate_(source.mTicksPerSecond > 0 ? source.mTicksPerSecond : 25) {
    for (const aiNodeAnim* keys : std::span(source.mChannels, source.mNumChannels)) {
      channels_[keys->mNodeName.C_Str()] = keys;
    }
  }

  Result<ModelClip> convert(const aiScene& scene, const NodeChains& chains) {
    const double seconds = source_.mDuration / rate_;
    // Blender puts the name of the object before that of its action.
    const std::string_view name = source_.mName.C_Str();
    clip_.name = valid_name(name.substr(name.rfind('|') + 1));
    if (!(seconds <= longest_clip)) {
      return invalid(format_text("its clip '{}' is longer than an hour", clip_.name));
    }
    clip_.seconds = static_cast<float>(std::max(seconds, 0.0));
    for (std::uint32_t node = 0; node < chains.size(); ++node) {
      add_motion(node, chains[node]);
      if (const aiNode& own = *chains[node].back(); own.mNumMeshes > 0) {
        add_morphs(node, own.mName.C_Str(), ordered_shapes(*scene.mMeshes[own.mMeshes[0]]));
      }
    }
    return std::move(clip_);
  }

 private:
  [[nodiscard]] const aiNodeAnim* keys_of(const aiNode* node) const {
    const auto found = channels_.find(node->mName.C_Str());
    return found != channels_.end() ? found->second : nullptr;
  }

  [[nodiscard]] std::vector<double> ticks_of(std::span<const aiNode* const> chain) const {
    std::vector<double> ticks;
    const auto note = [&](const auto* first, unsigned count) {
      for (const auto& key : std::span(first, count)) {
        ticks.push_back(std::isfinite(key.mTime) ? key.mTime : 0);
      }
    };
    for (const aiNode* link : chain) {
      if (const aiNodeAnim* keys = keys_of(link)) {
        note(keys->mPositionKeys, keys->mNumPositionKeys);
        note(keys->mRotationKeys, keys->mNumRotationKeys);
        note(keys->mScalingKeys, keys->mNumScalingKeys);
      }
    }
    const bool has_pivot = !ticks.empty() && std::ranges::any_of(chain, [](const aiNode* link) {
      return std::string_view(link->mName.C_Str()).ends_with("PivotInverse");
    });
    for (int key = 0; has_pivot && key < clip_.seconds * arc_keys_a_second; ++key) {
      ticks.push_back(key * rate_ / arc_keys_a_second);
    }
    std::ranges::sort(ticks);
    ticks.erase(std::ranges::unique(ticks).begin(), ticks.end());
    return ticks;
  }

  void add_motion(std::uint32_t node, std::span<const aiNode* const> chain) {
    std::array tracks{NodeTrack{node, Channel::position}, NodeTrack{node, Channel::rotation},
                      NodeTrack{node, Channel::scale}};
    for (const double tick : ticks_of(chain)) {
      Affine map;
      for (const aiNode* link : chain) {
        map = map * transform_at(*link, keys_of(link), tick);
      }
      const Quat turn = map.rotation();
      const Vec3 scale = map.scale();
      tracks[0].values.insert(tracks[0].values.end(), {map.origin.x, map.origin.y, map.origin.z});
      tracks[1].values.insert(tracks[1].values.end(), {turn.x, turn.y, turn.z, turn.w});
      tracks[2].values.insert(tracks[2].values.end(), {scale.x, scale.y, scale.z});
      for (NodeTrack& track : tracks) {
        track.times.push_back(static_cast<float>(tick / rate_));
      }
    }
    for (NodeTrack& track : tracks) {
      if (!track.times.empty()) {
        add_track(clip_, std::move(track));
      }
    }
  }

  /// A channel is named like its node, with a star and a number, and a key has only some targets.
  void add_morphs(std::uint32_t node, std::string_view name, std::span<const unsigned> shapes) {
    const std::size_t targets = shapes.size();
    std::vector<std::map<double, double>> keys(targets);
    for (const aiMeshMorphAnim* channel :
         std::span(source_.mMorphMeshChannels, targets > 0 ? source_.mNumMorphMeshChannels : 0)) {
      const std::string_view owner = channel->mName.C_Str();
      const unsigned count = owner.substr(0, owner.rfind('*')) == name ? channel->mNumKeys : 0;
      for (const aiMeshMorphKey& key : std::span(channel->mKeys, count)) {
        for (unsigned at = 0; at < key.mNumValuesAndWeights; ++at) {
          if (key.mValues[at] < targets && std::isfinite(key.mTime)) {
            keys[key.mValues[at]][key.mTime] = key.mWeights[at];
          }
        }
      }
    }
    for (std::uint32_t target = 0; target < targets; ++target) {
      NodeTrack track{node, Channel::morph, target};
      for (const auto& [tick, weight] : keys[shapes[target]]) {
        track.times.push_back(static_cast<float>(tick / rate_));
        track.values.push_back(static_cast<float>(weight));
      }
      if (!track.times.empty()) {
        add_track(clip_, std::move(track));
      }
    }
  }

  const aiAnimation& source_;
  double rate_;
  std::map<std::string_view, const aiNodeAnim*> channels_;
  ModelClip clip_;
};

}  // namespace

Result<> convert_clips(const aiScene& scene, const NodeChains& chains, ModelAsset& model) {
  for (const aiAnimation* source : std::span(scene.mAnimations, scene.mNumAnimations)) {
    ORRERY_TRY_ASSIGN(ModelClip clip, ClipConverter(*source).convert(scene, chains));
    model.clips.push_back(std::move(clip));
  }
  return {};
}

}  // namespace orrery::assimp
