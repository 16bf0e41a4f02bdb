#pragma once

#include <orrery/world/scene/detail/id_table.hpp>
#include <orrery/world/scene/editing.hpp>
#include <orrery/world/scene/scene_file.hpp>

#include <set>
#include <unordered_map>

namespace orrery::detail {

/// A component whose fields have been read and checked.
struct ReadComponent {
  const ComponentInfo* component;
  const void* value;
};

/// Makes the entities of one file. They are made in the file's order, just as a run of entity.spawn
/// commands would make them, and linked to each other once all exist. What it cannot load becomes a
/// fault, and stays with its entity as Unread.
class SceneLoader {
 public:
  /// With an `owner`, the entities are its parts: their ids start with its own, they go below it,
  /// and they can refer only to each other.
  explicit SceneLoader(World& world, Entity owner = {});

  /// A whole scene. Returns the members of it that a save must write back.
  Result<Value> load(const Value& scene);

  /// For copies, in a world that may have the originals. An entry keeps its id only if that is one
  /// of `free_ids`, and a reference that leads nowhere is null.
  void paste(std::set<std::string, std::less<>> free_ids) { free_ids_ = std::move(free_ids); }
  /// An entity from before. An entry that has its id is taken to be that entity, and is dropped.
  void carry(Entity entity);
  /// `key` is the id to give an entry that has none; without one, it is dealt an id.
  Entity add(const Value& entry, std::string_view key = {});
  /// Likewise for an entry of a scene that has been read already. It sorts `components`.
  void add(Identity identity, const SharedString& parent, std::span<ReadComponent> components);
  /// Loads an entry into an entity that exists.
  void fill(Entity entity, const Value& entry);
  void finish();

  /// One for each entry.
  [[nodiscard]] std::span<const Entity> made() const { return made_; }
  [[nodiscard]] bool faultless() const { return faults_.empty(); }
  std::vector<SceneFault> take_faults() { return std::move(faults_); }
  [[nodiscard]] Result<> first_grave_fault() const;

 private:
  /// The entry that a fault is in.
  struct Place {
    SharedString label;
    std::size_t number = 0;  ///< From 1; 0 for none.
    int line = 0;
  };

  /// What is left to do for an entry, or an override, once every entity exists.
  struct Link {
    Entity entity;
    Value parent;
    Value components;  ///< Those that name an entity.
    Value unread;      ///< The same, with the fields that are unknown.
    Place place;
  };

  Entity spawn(Identity identity, std::span<const Type* const> types);
  void enter(const Value& entry);
  void remember_id(const SharedString& id, Entity entity);
  SharedString claim_id(const Value& entry, std::string_view key);
  void fill_one(Entity entity, const Value& entry, bool is_override);
  void check_keys(Entity entity, const Value& entry, bool is_override);
  /// Each returns the components that name an entity, or null.
  Value fill_components(Entity entity, const Value& components, bool is_override);
  Value fill_one_by_one(Entity entity, const Value& components, bool is_override);
  void override_parts(Entity owner, const Value& overrides);
  void link(const Link& pending);
  Result<Entity> find(const Value& reference);
  Entity find_pasted(const Value& reference);
  void index();

  void note(const Error& error, int line, bool grave = true);
  void note_unknown(const Error& error, int line);

  World& world_;
  Entity owner_;
  std::string prefix_;
  std::vector<SceneFault> faults_;
  Place place_;

  std::vector<Entity> made_;
  std::optional<std::set<std::string, std::less<>>> free_ids_;
  std::vector<Entity> carried_;
  std::vector<Link> links_;
  std::vector<Entity> doomed_;
  /// The ids that the file writes, and those that were dealt.
  IdTable written_;
  std::vector<const Type*> types_;
  // Of parts and names too. Most files need neither, so they are made on first use.
  bool indexed_ = false;
  std::unordered_map<std::string, Entity> by_id_;
  std::unordered_map<std::string, Entity> by_name_;  ///< Null for a name that several have.
};

}  // namespace orrery::detail
