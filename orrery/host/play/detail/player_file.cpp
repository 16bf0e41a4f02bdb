#include <orrery/base/json/resource.hpp>
#include <orrery/base/time/fixed_step.hpp>
#include <orrery/host/play/detail/player_file.hpp>
#include <orrery/world/reflect/convert.hpp>
#include <orrery/world/sound/volumes.hpp>

namespace orrery::detail {
namespace {

constexpr std::string_view player_kind = "player";
constexpr int player_version = 1;
/// A slider changes a setting on every tick of a drag.
constexpr double seconds_between_writes = 0.5;

PlayerRecord record_of(const World& world) {
  Value volumes = Value::object();
  for (const auto& [bus, volume] : world.resource<BusVolumes>().entries) {
    volumes.set(bus.view(), volume);
  }
  return {world.resource<Settings>(), volumes, world.resource<PlayerStorage>().values};
}

}  // namespace

void describe(Describer<PlayerRecord>& type) {
  type.name("Player", "");
  type.field("settings", &PlayerRecord::settings, "As settings.set takes them.");
  type.field("volumes", &PlayerRecord::volumes, "By bus.");
  type.field("storage", &PlayerRecord::storage, "By key.");
}

PlayerFile::PlayerFile(Session& session)
    : session_(session), path_(players_file(session.project().folder, "player.json")) {
  const Result<PlayerRecord> read =
      session.project()
          .folder.read(path_)
          .and_then([](const std::string& text) {
            return parse_resource(text, player_kind, player_version);
          })
          .and_then([](const Resource& file) { return from_value<PlayerRecord>(file.body); });
  record_ = read.value_or(PlayerRecord());
  damaged_ = !read && read.error().code != "missing_file";
  if (damaged_) {
    warn(read.error(), "nothing is remembered until this file is mended or deleted");
  }
}

PlayerFile::~PlayerFile() {
  write();
}

void PlayerFile::before_tick(SessionCall& call) {
  if (std::exchange(given_, true)) {
    return;
  }
  // The project may have lost a language or a bus since.
  const auto give = [&](std::string_view method, const Value& params) {
    if (const Result<Value> done = call.call(method, params); !done) {
      warn(done.error(), "this is forgotten");
    }
  };
  const PlayerRecord had = record_of(call.timeline().world());
  const Value settings_had = to_value(had.settings);
  const Value settings = to_value(record_.settings);
  for (const auto& [name, value] : settings.members()) {
    if (value != settings_had[name.view()]) {
      give("settings.set", Value::object({{name, value}}));
    }
  }
  for (const auto& [bus, volume] : record_.volumes.members()) {
    if (volume != had.volumes[bus.view()]) {
      give("audio.set_volume", Value::object({{"bus", bus}, {"volume", volume}}));
    }
  }
  for (const auto& [key, value] : record_.storage.members()) {
    if (value != had.storage[key.view()]) {
      give("storage.set", Value::object({{"key", key}, {"value", value}}));
    }
  }
}

void PlayerFile::after_tick(const World& world) {
  PlayerRecord now = record_of(world);
  const bool has_stored = now.storage != record_.storage;
  unwritten_ |= now != record_;
  record_ = std::move(now);
  if (has_stored || wall_seconds() >= next_write_) {
    write();
  }
}

void PlayerFile::write() {
  if (!std::exchange(unwritten_, false) || damaged_) {
    return;
  }
  next_write_ = wall_seconds() + seconds_between_writes;
  const std::string text = write_resource({"", to_value(record_)}, player_kind, player_version);
  if (const Result<> written = session_.project().folder.write(path_, text, Content::output);
      !written) {
    warn(written.error(), "the change lasts only for this run");
  }
}

void PlayerFile::warn(const Error& error, std::string_view consequence) const {
  session_.options().log.write(Severity::warning, "play",
                               fail(error).within(consequence).in_file(path_).error());
}

}  // namespace orrery::detail
