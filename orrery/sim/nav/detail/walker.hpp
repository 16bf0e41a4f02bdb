#pragma once

#include <orrery/sim/nav/agent.hpp>
#include <orrery/sim/nav/detail/crowd.hpp>

namespace orrery::nav {

/// Where an agent's target is, in the world.
struct Quarry {
  Vec3 position;
  float radius = -1;  ///< Below 0 if it is gone.
};

/// One tick of one agent. It reads nothing of the world, and writes only `progress` and itself.
/// Its vectors are in the surface's space, and those of the components in the world's.
class Walker {
 public:
  struct Setting {
    const Crowd& crowd;
    float step = 0;
    std::uint64_t tick = 0;
    std::uint64_t seed = 0;
  };

  /// With no surface, all the ground is open.
  Walker(const Setting& setting, const Surface* surface, const NavAgent& agent, const Presence& own,
         const Quarry& quarry, NavProgress& progress);

  /// True if there is nothing to do, so that the agent's pages need not be written.
  static bool rests(const Setting& setting, const Surface* surface, const NavAgent& agent,
                    const Presence& own, const Quarry& quarry, const NavProgress& progress);

  void run();

  [[nodiscard]] Vec3 position() const { return outward(position_); }
  /// Where it should face, or nothing.
  [[nodiscard]] Vec3 heading() const { return heading_; }
  [[nodiscard]] bool has_news() const { return news_; }
  [[nodiscard]] Entity link_taken() const { return link_taken_; }
  [[nodiscard]] bool on_link() const { return on_link_; }

 private:
  [[nodiscard]] Vec3 inward(Vec3 v) const { return surface_ != nullptr ? surface_->inward(v) : v; }
  [[nodiscard]] Vec3 outward(Vec3 v) const {
    return surface_ != nullptr ? surface_->outward(v) : v;
  }
  [[nodiscard]] bool is_due(std::uint32_t period) const {
    return (setting_.tick + own_.index) % period == 0;
  }
  [[nodiscard]] bool is_shoving() const { return progress_.stuck > 0.4F; }
  [[nodiscard]] bool has_path() const { return progress_.next < progress_.path.size(); }
  [[nodiscard]] Vec3 corner(std::size_t number) const {
    return inward(progress_.path[number].point);
  }

  // orders.cpp: what it is to do.
  void think();
  void pursue(Vec3 goal, bool fresh);
  void flee(bool fresh);
  void wander(bool fresh);
  void plan(Vec3 goal);
  void finish(NavStatus status);
  void set_status(NavStatus status);
  [[nodiscard]] bool is_there(Vec3 goal) const;
  [[nodiscard]] bool meets_those_there() const;
  [[nodiscard]] bool path_holds(std::size_t legs) const;

  // walker.cpp: how it moves.
  Vec3 follow_path();
  void pass_corner();
  void measure_tail();
  void mind_headway();
  void cross_link();
  Vec3 go_round(Vec3 wanted);
  Vec3 avoid(Vec3 wanted);
  void move(Vec3 wanted);

  const Setting& setting_;
  const Surface* surface_;
  const NavAgent& agent_;
  const Presence& own_;
  const Quarry& quarry_;
  NavProgress& progress_;
  Vec3 position_;
  Spot spot_;  ///< Under it, or else the nearest.
  bool astray_ = false;
  bool news_ = false;
  bool on_link_ = false;
  float way_left_ = endless;  ///< To the next corner.
  Vec3 heading_;
  Entity link_taken_;
  Neighbours near_;
};

}  // namespace orrery::nav
