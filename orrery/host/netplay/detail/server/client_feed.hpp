#pragma once

// What one client has, what it lacks, and what it is sent next. Nothing is ever sent again as it
// was: a subject that may not have arrived is sent as it is now, against the last state that the
// client has acknowledged.

#include <orrery/host/netplay/detail/server/delta.hpp>
#include <orrery/host/netplay/detail/server/notices.hpp>
#include <orrery/host/netplay/detail/server/update.hpp>
#include <orrery/host/transport/terms.hpp>

#include <deque>

namespace orrery::netplay {

class ClientFeed {
 public:
  struct Source {
    const Layout& layout;
    const Census& census;
    const Interest& interest;
    std::span<const Notice> notices;
  };
  struct Outgoing {
    transport::Channel channel;
    std::string bytes;
  };

  /// `has_scene` if the client starts from the same scene, and else it starts from nothing.
  ClientFeed(std::uint32_t player, bool has_scene) : player_(player), has_scene_(has_scene) {}

  /// `bytes` more may be sent from now on. `patience` is how many updates an acknowledgement takes.
  /// Feeds may do this on different threads at once.
  std::vector<Outgoing> compose(const Source& source, UpdateHeader header, double bytes,
                                std::uint64_t patience);
  /// The latest message that was applied, and a bit for each of the 64 before it.
  void acknowledge(std::uint64_t latest, std::uint64_t before);

  /// Whether the last update found the client with all that it is to have.
  [[nodiscard]] bool settled() const { return settled_; }
  /// Whether the last update left anything out for want of bytes.
  [[nodiscard]] bool is_short() const { return waiting_ > 0; }
  /// Of what it has been sent.
  [[nodiscard]] std::uint64_t hash(const Source& source) const;
  [[nodiscard]] bool has(const Interest& interest, Entity entity) const;
  void add_status(Value& status) const;

 private:
  struct Known {
    Entity entity;
    Cleared acknowledged;
    Cleared sent;
    // Numbers of updates.
    std::uint64_t acknowledged_in = 0;  ///< With 0, it has no baseline but the scene.
    std::uint64_t sent_in = 0;
    std::uint64_t sent_since = 0;  ///< The first that had what `sent` has.
    std::uint64_t reset_in = 0;    ///< What came before was of another entity, or was removed.
    std::uint64_t frozen_until = 0;
    // Counts of entries.
    std::uint32_t sends = 0;
    std::uint32_t acknowledged_send = 0;
    float urgency = 0;
  };

  struct Entry {
    std::uint32_t place = 0;  ///< Among the gates.
    Clearance clearance = 0;  ///< With 0, it is removed.
    bool forced = false;
    float urgency = 0;
    std::size_t from = 0;  ///< In `bodies_`.
    std::size_t to = 0;
  };

  struct Flight {
    struct Item {
      std::uint32_t place = 0;
      std::uint32_t send = 0;
      Cleared state;
    };
    std::uint64_t serial = 0;
    std::uint64_t update = 0;
    std::uint64_t forget_in = 0;
    std::vector<Item> items;
  };

  /// How near it is, from 1 down to 0. Nothing if the client may not have it.
  [[nodiscard]] std::optional<float> nearness(const Gate& gate, std::span<const Vec3> viewpoints,
                                              bool has_it) const;
  void meet_new_subjects(const Source& source);
  void find_entries(const Source& source, std::uint64_t update, std::uint64_t patience);
  void encode(const Source& source, Entry& entry, std::uint64_t update);
  void write_notices(const Source& source, BitWriter& writer, std::uint64_t update) const;
  Outgoing pack(const Source& source, UpdateHeader header, std::span<Entry> entries,
                BitWriter bits);

  std::uint32_t player_;
  bool has_scene_;
  std::vector<Known> known_;  ///< By the place of its gate.
  /// Likewise: whether it has, or may have, anything of it. This is all that is read of most.
  std::vector<std::uint8_t> holds_;
  std::deque<Flight> flights_;
  std::uint64_t last_serial_ = 0;
  double credit_ = 0;
  bool settled_ = false;

  std::vector<Entry> entries_;
  BitWriter bodies_;

  std::uint64_t visible_ = 0;
  std::uint64_t entries_sent_ = 0;
  std::uint64_t waiting_ = 0;
};

}  // namespace orrery::netplay
