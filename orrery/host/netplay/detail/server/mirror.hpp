#pragma once

#include <orrery/host/netplay/detail/server/census.hpp>
#include <orrery/host/netplay/detail/server/delta.hpp>
#include <orrery/host/netplay/detail/server/update.hpp>

#include <map>
#include <set>

namespace orrery::netplay {

/// Makes a client's world what its server says. It writes components as they are, and runs no hook:
/// whatever those made on the server comes as entities of its own.
///
/// The server's entities have other handles here. A reference to one that the client lacks is null,
/// until that arrives.
class Mirror {
 public:
  struct Applied {
    std::vector<Entity> moved;  ///< Those whose Transforms were written.
    std::vector<std::pair<std::uint64_t, PartRef>> notices;  ///< With their serial numbers.
  };

  /// `world` is the scene as it starts.
  Mirror(const Layout& layout, World& world);

  [[nodiscard]] std::uint64_t start_hash() const { return census_.start_hash(); }
  /// Keeps the scene, apart from what a server never sends, or else empties the world.
  void begin(World& world, bool has_scene);
  /// Nothing if the message makes no sense, and then the world is as it was.
  std::optional<Applied> apply(World& world, std::uint64_t update, BitReader& reader);

  [[nodiscard]] Entity own_entity(Entity servers) const;
  [[nodiscard]] Entity servers_entity(Entity own) const;
  /// As ClientFeed::hash.
  [[nodiscard]] std::uint64_t hash() const;

 private:
  struct Reflection {
    Entity servers;
    Entity own;  ///< Null while it waits for its parent.
    RecordRef latest;
    RecordRef written;                                         ///< What the world has of it.
    std::vector<std::pair<std::uint64_t, RecordRef>> history;  ///< By update.
    bool mentions_stale = false;  ///< An entity that it names has arrived.
  };
  struct Change {
    std::uint32_t id = 0;
    Entity servers;
    RecordRef record;
    std::uint64_t baseline = 0;
  };

  bool read_change(BitReader& reader, std::uint64_t update, Change& change) const;
  void accept(World& world, const Change& change, std::uint64_t update);
  void remove(World& world, std::uint32_t id);
  [[nodiscard]] std::pair<Entity, Entity> place_in_tree(const Record& record) const;
  bool bring_in(World& world, std::uint32_t id, int depth);
  void write(World& world, std::uint32_t id, Applied& applied);
  void write_single(World& world, std::uint32_t id);
  void order_children(World& world, Entity parent) const;

  const Layout& layout_;
  Census census_;
  bool has_scene_ = true;
  std::map<std::uint32_t, Reflection> reflections_;  ///< By id.
  std::map<Entity, Entity> servers_;                 ///< By the client's.
  /// Each pair is an id, and one whose record names it.
  std::set<std::pair<std::uint32_t, std::uint32_t>> mentions_;
  std::set<std::uint32_t> stale_;  ///< To be written.
  std::set<Entity> disordered_;    ///< Parents.
};

/// If another of the entity's components needs it, it gets its defaults instead.
void strip_component(World& world, Entity entity, const Type& type);

}  // namespace orrery::netplay
