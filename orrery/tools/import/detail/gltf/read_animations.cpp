#include <orrery/tools/import/detail/gltf/document.hpp>
#include <orrery/world/assets/cooked.hpp>

#include <algorithm>

namespace orrery::gltf {
namespace {

using Channel = NodeTrack::Channel;

Interpolation read_interpolation(const Field& field) {
  const std::string_view name = field.text("LINEAR");
  if (name != "STEP" && name != "LINEAR" && name != "CUBICSPLINE") {
    field.reject("it must be STEP, LINEAR or CUBICSPLINE");
  }
  return name == "STEP"     ? Interpolation::step
         : name == "LINEAR" ? Interpolation::linear
                            : Interpolation::cubic;
}

/// Nothing for the path of an extension.
std::optional<Channel> channel_of(std::string_view path) {
  constexpr std::array<std::string_view, 4> paths{"translation", "rotation", "scale", "weights"};
  const auto* found = std::ranges::find(paths, path);
  return found != paths.end() ? std::optional(static_cast<Channel>(found - paths.begin()))
                              : std::nullopt;
}

class ClipReader {
 public:
  explicit ClipReader(const Document& document) : document_(document) {}

  Result<ModelClip> read(const Field& animation) {
    ModelClip clip{std::string(animation["name"].text(""))};
    if (!is_valid_utf8(clip.name)) {
      animation["name"].reject("it is not valid Unicode");
    }
    const std::vector<Field> samplers = animation["samplers"].required().items();
    for (const Field& sampler : samplers) {
      std::ignore = sampler["input"].required().index(document_.accessors.size());
      std::ignore = sampler["output"].required().index(document_.accessors.size());
    }
    for (const Field& channel : animation["channels"].required().items()) {
      const auto sampler = channel["sampler"].required().index(samplers.size());
      const Field target = channel["target"].required();
      const auto node = target["node"].index(document_.nodes.size());
      const std::optional<Channel> kind = channel_of(target["path"].text());
      ORRERY_TRY(animation.status());
      if (node && kind) {
        ORRERY_TRY(add_tracks(clip, samplers[*sampler], {*node, *kind}));
      }
    }
    return clip;
  }

 private:
  /// glTF keeps the weights of all of a mesh's targets together; here each has a track.
  Result<> add_tracks(ModelClip& clip, const Field& sampler, NodeTrack track) {
    const auto input = sampler["input"].required().index(document_.accessors.size());
    const auto output = sampler["output"].required().index(document_.accessors.size());
    track.interpolation = read_interpolation(sampler["interpolation"]);
    ORRERY_TRY(sampler.status());
    const std::int32_t mesh = document_.nodes[track.node].node.mesh;
    const std::size_t count = track.channel != Channel::morph ? 1
                              : mesh >= 0 ? document_.meshes[mesh].target_names.size()
                                          : 0;
    if (!document_.readable || count == 0) {
      return {};
    }
    const Accessor& times = document_.accessors[*input];
    const Accessor& values = document_.accessors[*output];
    const std::size_t rows = times.count * (track.interpolation == Interpolation::cubic ? 3UL : 1);
    if (times.width != 1 || values.width != track.width() || values.count != rows * count) {
      return sampler.place().invalid(
          format_text("its {} keys need {} values of {} components, and it has {} of {}",
                      times.count, rows * count, track.width(), values.count, values.width));
    }
    // A small file can use one large accessor many times.
    bytes_ += (times.count + rows * track.width()) * count * sizeof(float);
    if (bytes_ > max_cooked_size / 2) {
      return sampler.place().blame(fail("too_large", "the model's clips pass 1 GiB")
                                       .hint("Export fewer clips, or fewer keys.")
                                       .error());
    }
    track.times = times.floats();
    if (!std::ranges::is_sorted(track.times) || track.times.front() < 0) {
      return sampler.place().invalid("its times must start at 0 or later, and rise");
    }
    clip.seconds = std::max(clip.seconds, track.times.back());
    const std::vector<float> all = values.floats();
    for (; track.target < count; ++track.target) {
      NodeTrack& added = clip.tracks.emplace_back(track);
      for (std::size_t at = track.target; at < all.size(); at += count) {
        added.values.push_back(all[at]);
      }
    }
    return {};
  }

  const Document& document_;
  std::uint64_t bytes_ = 0;
};

}  // namespace

Result<> read_animations(const Field& root, Document& document) {
  ClipReader reader(document);
  for (const Field& animation : root["animations"].items()) {
    ORRERY_TRY_ASSIGN(ModelClip clip, reader.read(animation));
    document.clips.push_back(std::move(clip));
  }
  return root.status();
}

}  // namespace orrery::gltf
