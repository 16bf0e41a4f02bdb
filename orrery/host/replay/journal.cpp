// A journal is a row of records: a kind, a tick and a string. A record for a tick replaces all that
// were written for that tick and for later ones.

#include <orrery/base/core/version.hpp>
#include <orrery/host/replay/detail/replay_file.hpp>
#include <orrery/host/replay/journal.hpp>
#include <orrery/host/timeline/save_game.hpp>

namespace orrery {
namespace {

constexpr char start_record = 'S';
constexpr char commands_record = 'C';
constexpr char hash_record = 'H';

}  // namespace

Result<std::shared_ptr<Journal>> Journal::start(const std::string& path) {
  ORRERY_TRY_ASSIGN(File file, File::open(path, File::Mode::append));
  return std::shared_ptr<Journal>(new Journal(std::move(file)));
}

void Journal::before_step(Timeline& timeline) {
  const Snapshot& start = timeline.start();
  const std::uint64_t tick = timeline.world().tick();
  // The start may have been edited since the first tick was last played.
  if (tick == start.tick()) {
    const std::string game = encode_save_game(start).value_or("");
    ByteWriter header;
    detail::write_header(header, {engine_version(), "", start.resource<RandomStreams>().seed,
                                  start.services().get<Assets>().versions(), game});
    append(start_record, tick, header.bytes());
  }
  ByteWriter commands;
  detail::write_commands(commands, timeline.commands_at(tick).value_or(std::vector<std::string>()));
  append(commands_record, tick, commands.bytes());
}

void Journal::after_step(Timeline& timeline) {
  ByteWriter hash;
  hash.write(timeline.world().hash());
  append(hash_record, timeline.world().tick() - 1, hash.bytes());
}

void Journal::append(char kind, std::uint64_t tick, std::string_view bytes) {
  ByteWriter record;
  record.write(kind);
  record.write_count(tick);
  record.write_string(bytes);
  broken_ = broken_ || !file_.append(record.bytes());
}

Result<JournalReplay> replay_of_journal(std::string_view journal) {
  struct Tick {
    std::string_view commands;
    std::uint64_t hash = detail::failed_tick;
  };
  std::string_view header;
  std::uint64_t first = 0;
  std::vector<Tick> ticks;
  for (ByteReader reader(journal); !reader.rest().empty();) {
    const auto kind = reader.read<char>();
    const std::uint64_t tick = reader.read_count();
    const std::string_view bytes = reader.read_string();
    if (reader.failed()) {
      break;
    }
    if (kind == start_record) {
      header = bytes;
      first = tick;
      ticks.clear();
    } else if (kind == commands_record && tick - first <= ticks.size()) {
      ticks.resize(tick - first);
      ticks.push_back({bytes});
    } else if (kind == hash_record && tick - first + 1 == ticks.size()) {
      ticks.back().hash = ByteReader(bytes).read<std::uint64_t>();
    }
  }
  if (header.empty() || ticks.empty()) {
    return fail("nothing_to_do", "the game had not begun its first tick")
        .hint("Play the scene with 'orrery run' to see why.");
  }
  ByteWriter writer;
  writer.write_raw(header);
  for (const Tick& tick : ticks) {
    writer.write_raw(tick.commands);
    writer.write(tick.hash);
    writer.write_string("");
  }
  const bool ends_in_tick = ticks.back().hash == detail::failed_tick;
  ORRERY_TRY_ASSIGN(std::string bytes, seal(detail::replay_format, writer.bytes()));
  return JournalReplay{std::move(bytes), first + ticks.size() - (ends_in_tick ? 1 : 0),
                       ends_in_tick};
}

}  // namespace orrery
