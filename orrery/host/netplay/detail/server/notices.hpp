#pragma once

#include <orrery/host/netplay/detail/server/interest.hpp>
#include <orrery/world/particles/emitter.hpp>

namespace orrery::netplay {

/// A sound or an effect, which is of use only at once.
struct Notice {
  std::uint64_t serial = 0;
  std::uint64_t update = 0;  ///< The first that has it.
  PartRef part;
  bool is_sound = false;
  Entity entity;
  std::optional<Vec3> place;
  Gate gate;
};

/// Those of a server's last ticks.
class Notices {
 public:
  Notices(const Layout& layout, float range) : layout_(layout), range_(range) {}

  /// After a tick, for the update that is next.
  void note_tick(const World& world, std::uint64_t update);
  /// One that has an entity goes where that does, and one that has a place where that is seen.
  void judge(const World& world, const Interest& interest, PlayerSet players);
  void forget_before(std::uint64_t update);

  [[nodiscard]] std::span<const Notice> all() const { return notices_; }

 private:
  void add(const Form& form, const void* cue, Notice notice);

  const Layout& layout_;
  float range_;
  std::vector<Notice> notices_;
  std::uint64_t last_serial_ = 0;
  std::uint64_t last_judged_ = 0;
  SharedArray<ParticleCues::Cue> effects_;  ///< As the last tick left them.
};

}  // namespace orrery::netplay
