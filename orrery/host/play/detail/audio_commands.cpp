#include <orrery/base/json/json.hpp>
#include <orrery/host/play/detail/acoustics.hpp>
#include <orrery/host/play/detail/commands.hpp>
#include <orrery/host/session/session_call.hpp>
#include <orrery/view/audio/status.hpp>
#include <orrery/world/commands/paging.hpp>

namespace orrery::detail {
namespace {

struct AudioStatus {
  std::optional<std::uint32_t> limit;
  SharedString cursor;
};

void describe(Describer<AudioStatus>& type) {
  type.name("audio.status", "");
  type.field("limit", &AudioStatus::limit, limit_doc).at_least(1);
  type.field("cursor", &AudioStatus::cursor, cursor_doc);
}

Result<Value> audio_status(SessionCall& call, const AudioStatus& parameters) {
  World& world = call.timeline().world();
  const Result<AudioSettings> settings = read_audio_settings(call.session.project().folder);
  const std::vector<Value> rows = call.unlocked([&] {
    return list_sounds(world, settings.value_or(AudioSettings()), sound_files(call.session),
                       [&](const SoundPath& path) { return count_obstacles(world, path); });
  });
  ORRERY_TRY_ASSIGN(Value reply,
                    paged_reply("sounds", rows.size(), parameters.limit, parameters.cursor.view(),
                                [&](std::size_t index) { return rows[index]; }));
  if (!settings) {
    reply.set("settings_error", error_to_value(settings.error()));
  }
  return reply;
}

}  // namespace

void register_audio_commands(Registry& registry) {
  add_session_command<AudioStatus>(
      registry,
      {"audio.status", Effect::hosts,
       "Lists each AudioSource and the last 64 cues: whether it plays, how far it has got, how "
       "loud it is and from where. It needs no audio device.",
       "{}", Role::observer},
      audio_status);
}

}  // namespace orrery::detail
