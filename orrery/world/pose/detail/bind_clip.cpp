#include <orrery/base/files/files.hpp>
#include <orrery/world/pose/detail/binding.hpp>
#include <orrery/world/pose/names.hpp>
#include <orrery/world/scene/data_file.hpp>

#include <numeric>

namespace orrery::pose {
namespace {

/// Tracks are matched by the names of their nodes.
Result<> add_model_tracks(const Repertoire& repertoire, const ModelAsset& from,
                          const ModelClip& source, std::string_view path, BoundClip& clip) {
  const ModelAsset& model = *repertoire.model;
  std::vector<bool> is_joint(from.nodes.size());
  for (const Skin& skin : from.skins) {
    std::ranges::for_each(skin.joints, [&](std::uint32_t node) { is_joint[node] = true; });
  }
  // A file may also move its camera, or a prop. Only a joint that is missing shows a wrong
  // skeleton.
  std::optional<std::string_view> lost;
  bool lost_joint = false;
  for (NodeTrack track : source.tracks) {
    const std::string& name = from.nodes[track.node].name;
    const auto node = &from == &model ? track.node : number_named(model.nodes, name);
    if (!node && !lost_joint) {
      lost = name;
      lost_joint = is_joint[track.node] && from.nodes[track.node].mesh < 0;
    } else if (node && (track.channel != NodeTrack::Channel::morph ||
                        track.target < model.nodes[*node].morph_weights.size())) {
      track.node = *node;
      clip.tracks.push_back(std::move(track));
    }
  }
  if (lost_joint || (lost && clip.tracks.empty())) {
    return fail("wrong_skeleton", "the clip '{}' of {} moves the joint '{}', which {} lacks",
                source.name, path, *lost, repertoire.model_name)
        .hint("Export the clip and the model from the same skeleton, with the same names.");
  }
  return {};
}

Result<BoundClip> bind_model_clip(const Assets& assets, const Repertoire& repertoire,
                                  std::string_view source, std::string_view name) {
  ORRERY_TRY_ASSIGN(const auto from, source.empty() ? repertoire.model : assets.model(source));
  const std::string_view owner = source.empty() ? repertoire.model_name : source;
  name = name.empty() && !from->clips.empty() ? from->clips.front().name : name;
  ORRERY_TRY_ASSIGN(const std::uint32_t index,
                    find_named(from->clips, name, "unknown_clip", owner));
  BoundClip clip{from->clips[index].name, from->clips[index].seconds};
  ORRERY_TRY(add_model_tracks(repertoire, *from, from->clips[index], owner, clip));
  return clip;
}

/// The slope of a line through the neighbours; flat at the ends and at a peak, so that it does not
/// overshoot there.
std::vector<float> smooth_slope(const FieldKeys& keys, std::span<const float> plain,
                                std::size_t key) {
  std::vector<float> slope(keys.width);
  if (key == 0 || key + 1 == keys.times.size() || keys.times[key + 1] == keys.times[key - 1]) {
    return slope;
  }
  for (std::size_t at = 0; at < keys.width; ++at) {
    const float before = plain[key * keys.width + at] - plain[(key - 1) * keys.width + at];
    const float after = plain[(key + 1) * keys.width + at] - plain[key * keys.width + at];
    const float mean = (before + after) / (keys.times[key + 1] - keys.times[key - 1]);
    slope[at] = before * after > 0 && math::is_finite(mean) ? mean : 0;
  }
  return slope;
}

FieldKeys keys_of(const ClipTrack& track) {
  FieldKeys keys{.interpolation = track.interpolation,
                 .width = key_numbers(track.keys[0].value).size()};
  const bool turns = keys.width == 4 && track.field.view().ends_with("rotation");
  std::vector<float> plain;
  for (const ClipKey& key : track.keys) {
    std::vector<float> numbers = key_numbers(key.value);
    // A rotation and its negative are the same, and the one nearer to the last is the short way.
    if (turns && !plain.empty() &&
        std::inner_product(numbers.begin(), numbers.end(), plain.end() - 4, 0.0F) < 0) {
      std::ranges::transform(numbers, numbers.begin(), std::negate());
    }
    keys.times.push_back(key.time);
    keys.whole.push_back(key.value);
    plain.append_range(numbers);
  }
  if (track.interpolation != Interpolation::cubic) {
    keys.values = std::move(plain);
    return keys;
  }
  for (std::size_t index = 0; index < track.keys.size(); ++index) {
    const auto slope = [&](const Value& given) {
      return given.is_null() ? smooth_slope(keys, plain, index) : key_numbers(given);
    };
    keys.values.append_range(slope(track.keys[index].slope_in));
    keys.values.append_range(std::span(plain).subspan(index * keys.width, keys.width));
    keys.values.append_range(slope(track.keys[index].slope_out));
  }
  return keys;
}

Result<> add_file_track(Repertoire& repertoire, const ClipTrack& track, BoundClip& clip) {
  FieldKeys keys = keys_of(track);
  clip.seconds = std::max(clip.seconds, keys.times.back());
  if (track.joint.empty()) {
    const DrivenField field{track.entity, track.field};
    keys.field = static_cast<std::uint32_t>(std::ranges::find(repertoire.fields, field) -
                                            repertoire.fields.begin());
    repertoire.fields.resize(std::max<std::size_t>(repertoire.fields.size(), keys.field + 1),
                             field);
    clip.fields.push_back(std::move(keys));
    return {};
  }
  using Channel = NodeTrack::Channel;
  ORRERY_TRY_ASSIGN(const std::uint32_t node, repertoire.joint(track.joint.view()));
  const Channel channel = track.field == "position"   ? Channel::position
                          : track.field == "rotation" ? Channel::rotation
                                                      : Channel::scale;
  std::erase_if(clip.tracks,
                [&](const NodeTrack& it) { return it.node == node && it.channel == channel; });
  clip.tracks.push_back(
      {node, channel, 0, keys.interpolation, std::move(keys.times), std::move(keys.values)});
  return {};
}

}  // namespace

Result<BoundClip> bind_clip(const Assets& assets, Repertoire& repertoire, std::string_view source,
                            std::string_view name) {
  if (file_extension(source) != ".clip") {
    return bind_model_clip(assets, repertoire, source, name);
  }
  ORRERY_TRY_ASSIGN(const auto file, load_data_file<ClipFile>(assets, clip_file_kind(), source));
  Result<BoundClip> clip = BoundClip();
  if (!file->source.path.empty() || !file->clip.empty()) {
    clip = bind_model_clip(assets, repertoire, file->source.path.view(), file->clip.view());
  }
  for (std::size_t index = 0; clip && index < file->tracks.size(); ++index) {
    if (const Result<> added = add_file_track(repertoire, file->tracks[index], *clip); !added) {
      clip = fail(added.error());
    }
  }
  if (!clip) {
    return fail(clip.error()).in_file(source);
  }
  const std::string_view base = source.substr(source.rfind('/') + 1);
  clip->file = source;
  clip->name = base.substr(0, base.rfind('.'));
  for (const ClipEvent& event : file->events) {
    clip->seconds = std::max(clip->seconds, event.time);
    clip->events.push_back(event);
  }
  clip->seconds = file->seconds > 0 ? file->seconds : clip->seconds;
  return clip;
}

}  // namespace orrery::pose
