#include <orrery/base/files/files.hpp>
#include <orrery/base/files/sealed.hpp>
#include <orrery/base/json/json.hpp>
#include <orrery/host/netplay/detail/rollback/desync.hpp>
#include <orrery/host/timeline/save_game.hpp>
#include <orrery/host/transport/endpoint.hpp>

namespace orrery::netplay {
namespace {

constexpr std::size_t most_desyncs = 16;

std::optional<Difference> first_difference(const Session& session, const Evidence& a,
                                           const Evidence& b) {
  // The other side may mean harm, and a few bytes can unpack to a great many.
  constexpr std::uint64_t slack = 1 << 20;
  const auto [smaller, larger] =
      std::minmax({sealed_contents_size(a.world), sealed_contents_size(b.world)});
  if (larger > 4 * smaller + slack) {
    return std::nullopt;
  }
  World first(session.document().world);
  World second(session.document().world);
  if (!decode_save_game(a.world, first) || !decode_save_game(b.world, second)) {
    return std::nullopt;
  }
  const std::vector<Difference> found = find_differences(first.snapshot(), second.snapshot());
  return found.empty() ? std::nullopt : std::optional(found.front());
}

/// Gives its path, or null.
Value keep_replay(const Project& project, const Evidence& evidence, std::uint64_t tick,
                  std::string side) {
  std::erase(side, ' ');
  const std::string folder =
      project.logs_folder().empty() ? project.temp_folder() : project.logs_folder();
  const std::string path = format_text("{}/desync-{}-{}.replay", folder, tick, side);
  return !evidence.replay.empty() && looks_like_replay(evidence.replay) &&
                 write_file(path, evidence.replay)
             ? Value(path)
             : Value();
}

std::string shortly(const Value& value) {
  constexpr std::size_t longest = 120;
  const std::string text = value.is_null() ? "absent" : write_json(value);
  return text.size() <= longest ? text : value.describe();
}

}  // namespace

Evidence Evidence::gather(const Table& table, const TwoWorlds& worlds, std::uint64_t tick) {
  const Snapshot then = worlds.snapshot_at(tick);
  Evidence evidence{tick, then ? encode_save_game(then).value_or("") : "",
                    table.recorder ? table.recorder->finish().value_or("") : ""};
  for (std::string* part : {&evidence.world, &evidence.replay}) {
    if (part->size() > transport::largest_reliable / 2 - 64) {
      part->clear();
    }
  }
  return evidence;
}

Evidence Evidence::read(ByteReader& reader) {
  return {reader.read_count(), std::string(reader.read_string()),
          std::string(reader.read_string())};
}

std::string Evidence::encode() const {
  ByteWriter writer = begin_message(Topic::desync);
  writer.write_count(tick);
  writer.write_string(world);
  writer.write_string(replay);
  return std::move(writer).take();
}

void report_desync(Table& table, const Evidence& of_host, const Evidence& of_guest,
                   std::string_view guest) {
  const std::uint64_t tick = of_host.tick;
  const std::optional<Difference> difference = first_difference(table.session, of_host, of_guest);
  Error error{"desync", format_text("the host and {} differ after tick {}", guest, tick)};
  if (difference) {
    error.message += format_text(": {} is {} for the host, and {} for {}", difference->place(),
                                 shortly(difference->a), shortly(difference->b), guest);
  }
  // A guest must not be able to fill the host's disk.
  const bool keeps = table.desyncs.size() < most_desyncs;
  const Project& project = table.session.project();
  const Value hosts = keeps ? keep_replay(project, of_host, tick, "host") : Value();
  const Value guests = keeps ? keep_replay(project, of_guest, tick, std::string(guest)) : Value();
  error.hint = format_text(
      "Something there does not follow from the input. 'orrery run --sync-test' finds hidden "
      "state. "
      "The two sides' replays are {} and {}.",
      hosts.as_string(), guests.as_string());
  table.session.options().log.write(Severity::error, "net", error);
  Value report = difference ? difference->to_value() : Value::object();
  report.set("tick", tick);
  report.set("guest", guest);
  report.set("message", error.message);
  report.set("hint", error.hint);
  report.set("replays", Value::object({{"host", hosts}, {"guest", guests}}));
  if (keeps) {
    table.desyncs.push_back(std::move(report));
  }
}

}  // namespace orrery::netplay
