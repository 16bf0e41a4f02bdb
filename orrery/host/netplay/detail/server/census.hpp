#pragma once

#include <orrery/host/netplay/detail/server/layout.hpp>
#include <orrery/sim/input/input_map.hpp>
#include <orrery/world/ecs/world.hpp>

#include <unordered_map>

namespace orrery::netplay {

// Each thing that is sent has an id: 0 for the resources, a player's number for its input, and for
// an entity its index plus this.
inline constexpr std::uint32_t first_entity_id = max_players + 1;

struct Subject {
  Entity entity;     ///< Null for the first ids.
  RecordRef record;  ///< Null if nothing has the id.
};

/// A world as records. Each count reads only the pages that have been written since the last.
class Census {
 public:
  /// Counts the scene as it starts, which both ends have without its being sent.
  Census(const Layout& layout, World& start);

  /// Gives the ids whose records have changed, perhaps more than once.
  std::vector<std::uint32_t> count(World& world);

  /// By id.
  [[nodiscard]] std::span<const Subject> subjects() const { return subjects_; }
  /// Null unless that very entity was in the scene.
  [[nodiscard]] const RecordRef& at_start(std::uint32_t id, Entity entity) const;
  [[nodiscard]] std::span<const Subject> start() const { return start_; }
  /// Equal at both ends if they start from the same. It is never 0.
  [[nodiscard]] std::uint64_t start_hash() const;

 private:
  void count_chunks(const World& world, std::vector<std::uint32_t>& changed);
  /// True if it has changed. `forms` rise, and with `all` it has no others.
  bool recount(const World& world, Entity entity, std::span<const std::uint32_t> forms, bool all);
  bool recount_single(std::uint32_t id,
                      std::initializer_list<std::pair<const Form*, const void*>> objects);

  const Layout& layout_;
  std::vector<Subject> subjects_;
  std::vector<Subject> start_;
  std::vector<std::uint32_t> component_forms_;
  std::vector<std::uint32_t> sparse_forms_;
  /// By Chunk::key: the stamp of its entities, and then of each form.
  std::unordered_map<std::uint64_t, std::vector<std::uint64_t>> stamps_;
  std::size_t population_ = 0;
  Part scratch_;
};

}  // namespace orrery::netplay
