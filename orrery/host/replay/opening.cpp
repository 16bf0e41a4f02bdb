// A replay as a world's timeline.

#include <orrery/base/json/json.hpp>
#include <orrery/host/replay/detail/replay_file.hpp>
#include <orrery/host/replay/recording.hpp>
#include <orrery/host/session/session_call.hpp>

namespace orrery {
namespace {

struct RecordedTick {
  std::vector<std::string_view> commands;
  std::uint64_t hash = 0;
};

Result<> play_recorded(Timeline& timeline, const RecordedTick& tick) {
  for (const std::string_view text : tick.commands) {
    ORRERY_TRY_ASSIGN(const Value request, parse_json(text));
    const auto parts = request.items();
    ORRERY_TRY_ASSIGN(
        const Command* command,
        registry_of(timeline.world()).command(parts.size() == 2 ? parts[0].as_string() : ""));
    if (needs_session(command->info.effect)) {
      return fail("corrupt_file", "a replay cannot hold {}", command->info.name);
    }
    ORRERY_TRY(timeline.edit(*command, parts[1]));
  }
  return timeline.step();
}

}  // namespace

Result<Value> open_replay(SessionCall& call, std::string_view bytes) {
  ORRERY_TRY_ASSIGN(const std::string contents, unseal(detail::replay_format, bytes));
  ByteReader reader(contents);
  const detail::ReplayHeader header = detail::read_header(reader);
  std::vector<RecordedTick> ticks;
  while (!reader.failed() && !reader.rest().empty()) {
    RecordedTick& tick = ticks.emplace_back();
    for (std::size_t left = reader.read_length(); left > 0; --left) {
      tick.commands.push_back(reader.read_string());
    }
    tick.hash = reader.read<std::uint64_t>();
    std::ignore = reader.read_string();
  }
  if (reader.failed()) {
    return fail("corrupt_file", "this replay is corrupt: it ends too soon")
        .hint("Use another copy of it.");
  }
  ORRERY_TRY_ASSIGN(const Snapshot start, call.session.read_game(header.start));
  call.restart(start);
  Timeline& timeline = call.timeline();
  std::string note;
  call.unlocked([&] {
    timeline.world().set_replaying(true);
    for (const RecordedTick& tick : ticks) {
      if (const Result<> played =
              call.check_cancelled().and_then([&] { return play_recorded(timeline, tick); });
          !played) {
        note += format_text("It ends early: {}.", played.error().located_message());
        break;
      }
      if (note.empty() && tick.hash != detail::failed_tick &&
          timeline.world().hash() != tick.hash) {
        note = format_text("From tick {} it differs from the recording; 'orrery replay' says how. ",
                           timeline.world().tick());
      }
    }
    timeline.world().set_replaying(false);
  });
  ORRERY_TRY(timeline.rewind(start.tick()));
  Value reply = Value::object({{"tick", start.tick()}, {"last_tick", timeline.last_tick()}});
  if (!note.empty()) {
    reply.set("note", note.substr(0, note.rfind('.') + 1));
  }
  return reply;
}

}  // namespace orrery
