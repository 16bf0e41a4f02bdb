#include <orrery/tools/editor/detail/animation/clip_edits.hpp>
#include <orrery/tools/widgets/text.hpp>

namespace orrery::editor::detail {
namespace {

void insert_key(std::vector<ClipKey>& keys, ClipKey key) {
  std::erase_if(keys, [&](const ClipKey& it) { return math::abs(it.time - key.time) < 1e-3F; });
  const auto place = std::ranges::upper_bound(keys, key.time, {}, &ClipKey::time);
  keys.insert(place, std::move(key));
}

}  // namespace

std::vector<DopeSheet::Row> clip_rows(const pose::Repertoire& repertoire,
                                      const pose::BoundClip& clip, const ClipFile* file) {
  std::vector<DopeSheet::Row> rows{{.title = "Events", .editable = file != nullptr}};
  for (const ClipEvent& event : file != nullptr ? file->events.view() : std::span(clip.events)) {
    rows[0].times.push_back(event.time);
    rows[0].labels.push_back(qt(event.name.view()));
  }
  for (const ClipTrack& track : file != nullptr ? file->tracks : SharedArray<ClipTrack>()) {
    const std::string_view owner = track.joint.empty() ? track.entity.view() : track.joint.view();
    rows.push_back(
        {qt(format_text("{}{}{}", owner, owner.empty() ? "" : ": ", track.field.view()))});
    rows.back().editable = true;
    std::ranges::for_each(track.keys,
                          [&](const ClipKey& it) { rows.back().times.push_back(it.time); });
  }
  for (const NodeTrack& track : clip.tracks) {
    constexpr std::array channels{"position", "rotation", "scale"};
    const ModelNode& node = repertoire.model->nodes[track.node];
    const QString title =
        qt(format_text("{}: {}", node.name,
                       track.channel == NodeTrack::Channel::morph
                           ? repertoire.model->meshes[node.mesh].targets[track.target].name
                           : channels[std::to_underlying(track.channel)]));
    if (file == nullptr || !std::ranges::contains(rows, title, &DopeSheet::Row::title)) {
      rows.push_back({title, track.times});
    }
  }
  return rows;
}

void put_key(ClipFile& file, const pose::DrivenField& field, float time, Value value) {
  std::vector<ClipTrack>& tracks = file.tracks.edit();
  auto track = std::ranges::find_if(tracks, [&](const ClipTrack& it) {
    return it.joint.empty() && it.entity == field.entity && it.field == field.path;
  });
  if (track == tracks.end()) {
    track = tracks.insert(track, {.entity = field.entity, .field = field.path});
  }
  insert_key(track->keys.edit(), {time, std::move(value)});
}

void move_key(ClipFile& file, DopeSheet::Key key, std::optional<float> time) {
  const auto at = static_cast<std::ptrdiff_t>(key.index);
  if (key.row == 0 && key.index < file.events.size()) {
    std::vector<ClipEvent>& events = file.events.edit();
    events[key.index].time = time.value_or(0);
    if (!time) {
      events.erase(events.begin() + at);
    }
  } else if (key.row - 1 < file.tracks.size() && key.index < file.tracks[key.row - 1].keys.size()) {
    std::vector<ClipKey>& keys = file.tracks.edit()[key.row - 1].keys.edit();
    ClipKey taken = keys[key.index];
    keys.erase(keys.begin() + at);
    if (time) {
      taken.time = *time;
      insert_key(keys, std::move(taken));
    }
    std::erase_if(file.tracks.edit(), [](const ClipTrack& it) { return it.keys.empty(); });
  }
}

}  // namespace orrery::editor::detail
