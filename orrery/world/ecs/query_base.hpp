#pragma once

#include <orrery/base/core/function_ref.hpp>
#include <orrery/world/ecs/chunk.hpp>
#include <orrery/world/ecs/world.hpp>

namespace orrery {

class Deferred;

/// A query whose terms are known only at run time; query.hpp has the typed kind. It remembers which
/// archetypes match, so keep it if you run it often. It must not outlive its world.
///
/// Entities come in an order that depends only on the world's state.
class QueryBase {
 public:
  /// Fails if a component that is written appears in a second term that gives access to it.
  static Result<QueryBase> make(World& world, std::vector<Term> terms);
  /// No term may write.
  static Result<QueryBase> make(const WorldView& world, std::vector<Term> terms);

  [[nodiscard]] std::size_t count() const;
  [[nodiscard]] bool contains(Entity entity) const;
  /// A copy, so the world may be changed while walking it.
  [[nodiscard]] std::vector<Entity> entities() const;

  /// For a query with no sparse component.
  void each_chunk(FunctionRef<void(const Chunk&)> visit) const;
  /// Likewise on the scheduler's threads, each taking chunks of about `grain` entities in all.
  void parallel_each_chunk(std::size_t grain, FunctionRef<void(const Chunk&)> visit) const;

 protected:
  QueryBase(const WorldView& view, World* world, std::vector<Term> terms);

  using ChunkVisitor = FunctionRef<void(const Chunk&, Deferred&)>;
  using EntityVisitor = FunctionRef<void(Entity, Deferred&)>;

  /// The changes that the tasks defer are added to `deferred` in the order of the entities.
  void parallel_chunks(std::size_t grain, Deferred* deferred, ChunkVisitor visit) const;
  void parallel_entities(std::size_t grain, Deferred* deferred, EntityVisitor visit) const;
  /// For a query of any kind, one entity at a time.
  void each_entity(FunctionRef<void(Entity)> visit) const;

  [[nodiscard]] const WorldView& view() const { return *view_; }
  [[nodiscard]] World& world() const { return *world_; }

 private:
  class Iteration;

  void refresh() const;
  [[nodiscard]] Chunk::Context context() const;
  void visit_chunks(const Chunk::Context& context, FunctionRef<void(const Chunk&)> visit) const;
  [[nodiscard]] bool passes_sparse_terms(Entity entity, std::uint64_t since) const;
  [[nodiscard]] bool passes_changed(const detail::Archetype& archetype, std::uint32_t page,
                                    std::uint64_t since) const;
  void run_tasks(std::size_t count, std::size_t grain, Deferred* deferred,
                 FunctionRef<void(std::size_t, Deferred&)> visit) const;

  const WorldView* view_;
  World* world_;  ///< Null for a query that only reads.
  std::vector<Term> terms_;
  std::vector<const Type*> written_;
  bool has_sparse_terms_ = false;

  mutable std::vector<detail::ArchetypeId> matches_;
  mutable std::vector<bool> is_match_;
  mutable std::uint64_t order_stamp_ = 0;
};

}  // namespace orrery
