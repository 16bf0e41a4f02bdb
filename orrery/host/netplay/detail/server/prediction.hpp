#pragma once

#include <orrery/host/netplay/detail/inputs.hpp>
#include <orrery/host/netplay/detail/server/layout.hpp>
#include <orrery/host/netplay/detail/side.hpp>
#include <orrery/world/scene/transform.hpp>

#include <map>

namespace orrery::netplay {

/// Runs a client's own entities ahead of the server, so that they answer its input at once. It
/// steps a whole copy of the client's world, in which all else stands still, and takes only those
/// entities from it. After each update it starts again from what the server says, and plays the
/// input that the server had yet to apply.
class Prediction {
 public:
  Prediction(Table& table, const Layout& layout, World& mirror);

  /// `pending` are the batches that the server had not applied.
  void reconcile(const Snapshot& mirror, const std::deque<Batch>& pending);
  void play_to(std::uint64_t tick, const std::deque<Batch>& pending);
  /// Writes the predicted entities into the view. A correction is spread over the next ticks.
  void show(World& view);

  void add_status(Value& status) const;

 private:
  /// From where an entity is predicted to be, to where it is shown.
  struct Offset {
    Vec3 position;
    Quat rotation;
  };

  [[nodiscard]] std::vector<Entity> find_predicted(const WorldView& mirror) const;
  void still_the_rest();
  void note_corrections(const Snapshot& before);

  Table& table_;
  const Layout& layout_;
  World world_;
  bool usable_ = false;
  bool has_failed_ = false;
  std::uint64_t from_ = 0;         ///< The tick of the last update.
  std::vector<Entity> predicted_;  ///< Sorted.
  std::map<Entity, Offset> offsets_;
  std::uint64_t corrections_ = 0;
  float last_error_ = 0;
};

}  // namespace orrery::netplay
