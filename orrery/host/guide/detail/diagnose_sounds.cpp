#include <orrery/host/cook/library.hpp>
#include <orrery/host/guide/detail/diagnosis.hpp>
#include <orrery/world/assets/sound_blocks.hpp>
#include <orrery/world/ecs/query.hpp>
#include <orrery/world/sound/buses.hpp>
#include <orrery/world/sound/components.hpp>
#include <orrery/world/sound/cues.hpp>

#include <map>

namespace orrery::detail {

void diagnose_sounds(const AssetLibrary& library, const WorldView& now, const WorldView& ahead,
                     Findings& findings) {
  if (const Result<AudioSettings> settings = read_audio_settings(library.root()); !settings) {
    findings.warn(fail(settings.error()).within("this file is passed over"));
  }
  std::map<std::string_view, Entity> first_users;
  for (const WorldView* world : {&now, &ahead}) {
    const auto note = [&](Entity entity, const auto& user) {
      first_users.try_emplace(user.sound.path.view(), now.alive(entity) ? entity : Entity());
    };
    Query<const AudioSource>(*world).each(
        [&](Entity entity, const AudioSource& source) { note(entity, source); });
    for (const RecentCues::Entry& entry : world->resource<RecentCues>().entries) {
      note(entry.cue.entity, entry.cue);
    }
  }
  first_users.erase("");
  for (const auto& [path, entity] : first_users) {
    const Result<SoundBlocks> opened =
        asset_path(library.root(), path).and_then([&](const std::string& file) {
          return library.open_sound(file);
        });
    if (!opened) {
      findings.warn(fail(opened.error()).within("a beep stands in for this sound"), entity);
    }
  }
}

}  // namespace orrery::detail
