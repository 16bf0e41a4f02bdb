#pragma once

#include <orrery/tools/editor/detail/animation/dope_sheet.hpp>
#include <orrery/world/pose/repertoire.hpp>

// A clip as the timeline shows and changes it. The first row is of events, and those of a file's
// tracks follow it.

namespace orrery::editor::detail {

/// `file` is null for a clip that is not from one.
std::vector<DopeSheet::Row> clip_rows(const pose::Repertoire& repertoire,
                                      const pose::BoundClip& clip, const ClipFile* file);

/// In place of any key at that time. The track is made if there is none.
void put_key(ClipFile& file, const pose::DrivenField& field, float time, Value value);
/// With no `time`, it is removed, and so is a track that it was the last of.
void move_key(ClipFile& file, DopeSheet::Key key, std::optional<float> time);

}  // namespace orrery::editor::detail
