#pragma once

#include <orrery/host/session/session_call.hpp>
#include <orrery/world/player/player_data.hpp>

namespace orrery::detail {

/// What the player's file holds.
struct PlayerRecord {
  Settings settings;
  Value volumes = Value::object();
  Value storage = Value::object();

  bool operator==(const PlayerRecord&) const = default;
};

void describe(Describer<PlayerRecord>& type);

/// Remembers a player's settings and storage from one run to the next. They reach a world only as
/// commands, so a replay needs no such file. A damaged file is left for its owner to mend.
class PlayerFile {
 public:
  explicit PlayerFile(Session& session);
  PlayerFile(const PlayerFile&) = delete;
  PlayerFile& operator=(const PlayerFile&) = delete;
  ~PlayerFile();

  [[nodiscard]] const Settings& settings() const { return record_.settings; }

  /// For a world that has been rewound or replaced, and so has an older record.
  void give_again() { given_ = false; }
  void before_tick(SessionCall& call);
  void after_tick(const World& world);

 private:
  void write();
  void warn(const Error& error, std::string_view consequence) const;

  Session& session_;
  std::string path_;
  PlayerRecord record_;
  bool given_ = false;
  bool damaged_ = false;
  bool unwritten_ = false;
  double next_write_ = 0;
};

}  // namespace orrery::detail
