#include <orrery/world/pose/clip_file.hpp>

namespace orrery {
namespace {

constexpr double longest_clip = 3600;

Result<> check_keys(const ClipTrack& track) {
  const std::size_t width = key_numbers(track.keys[0].value).size();
  for (const ClipKey& key : track.keys) {
    const auto fits = [&](const Value& it) { return key_numbers(it).size() == width; };
    if (key.value.is_null() || !fits(key.value) ||
        !(key.slope_in.is_null() || fits(key.slope_in)) ||
        !(key.slope_out.is_null() || fits(key.slope_out))) {
      return fail("wrong_type", "the key of {} at {} s is not like the first, {}",
                  track.field.view(), key.time, track.keys[0].value.describe())
          .hint("Give every key a value of the field's kind, and its slopes likewise.");
    }
  }
  if (!std::ranges::is_sorted(track.keys, {}, &ClipKey::time)) {
    return fail("invalid_clip", "the keys of {} are out of order", track.field.view())
        .hint("List them by rising time.");
  }
  return {};
}

Result<> check_track(const ClipTrack& track) {
  const std::string_view field = track.field.view();
  if (track.keys.empty()) {
    return fail("invalid_clip", "the track of {} has no keys", field)
        .hint("Give it one, or remove it.");
  }
  const std::size_t width = key_numbers(track.keys[0].value).size();
  const bool fits_joint =
      track.entity.empty() &&
      (field == "rotation" ? width == 4 : (field == "position" || field == "scale") && width == 3);
  if (!track.joint.empty() && !fits_joint) {
    return fail("invalid_clip", "the track of the joint '{}' does not fit a joint",
                track.joint.view())
        .hint(
            "It names no entity. Its field is position or scale, with three numbers in each "
            "key, or rotation, with four.");
  }
  if (track.joint.empty() && !field.contains('.')) {
    return fail("unknown_field", "'{}' does not name a field", field)
        .hint("Start with a component, as in 'PointLight.intensity', or name a joint.");
  }
  return check_keys(track);
}

}  // namespace

std::vector<float> key_numbers(const Value& value) {
  std::vector<float> numbers;
  for (const Value& item : value.is_array() ? value.items() : std::span(&value, 1)) {
    const auto number = static_cast<float>(item.as_number());
    if (!item.is_number() || !math::is_finite(number)) {
      return {};
    }
    numbers.push_back(number);
  }
  return numbers;
}

void describe(Describer<Interpolation>& type) {
  type.name("Interpolation", "How a value goes from one key to the next.");
  type.values({"step", "linear", "cubic"});
}

void describe(Describer<ClipEvent>& type) {
  type.name("ClipEvent", "A moment of a clip, at which an AnimationEvent is sent.");
  type.field("time", &ClipEvent::time, "From the clip's start.").unit("s").range(0, longest_clip);
  type.field("name", &ClipEvent::name, "Such as 'step'.").required();
  type.field("data", &ClipEvent::data, "Anything, for the script that gets it.");
}

void describe(Describer<ClipKey>& type) {
  type.name("ClipKey", "What a field holds at one time.");
  type.field("time", &ClipKey::time, "From the clip's start.").unit("s").range(0, longest_clip);
  type.field("value", &ClipKey::value, "Numbers, vectors and colours blend. The rest step.")
      .required();
  type.field("slope_in", &ClipKey::slope_in,
             "For cubic keys: the change in a second, before it. By default it is smooth.");
  type.field("slope_out", &ClipKey::slope_out, "Likewise, after it.");
}

void describe(Describer<ClipTrack>& type) {
  type.name("ClipTrack", "The keys of one field.");
  type.field("entity", &ClipTrack::entity,
             "The name of one below the Animator's. By default, the Animator's own.");
  type.field("joint", &ClipTrack::joint, "In place of an entity: a node of the model.");
  type.field("field", &ClipTrack::field,
             "Such as 'PointLight.intensity'. For a joint: position, rotation or scale.")
      .required();
  type.field("interpolation", &ClipTrack::interpolation, "How it goes from key to key.");
  type.field("keys", &ClipTrack::keys, "By rising time.");
  type.check<check_track>();
}

void describe(Describer<ClipFile>& type) {
  type.name("Clip", "Keys for fields and joints, and events. It may add them to a model's clip.");
  type.field("source", &ClipFile::source, "A model whose clip this one adds to.")
      .asset(AssetKind::model);
  type.field("clip", &ClipFile::clip, "Which of that model's clips. By default, its first.");
  type.field("seconds", &ClipFile::seconds, "Its length. By default, up to its last key or event.")
      .unit("s")
      .range(0, longest_clip);
  type.field("tracks", &ClipFile::tracks, "One for each field that it drives.");
  type.field("events", &ClipFile::events, "Each is sent once whenever the clip passes it.");
}

const FileKind& clip_file_kind() {
  static const FileKind kind{"clip", 1, &type_of<ClipFile>()};
  return kind;
}

}  // namespace orrery
