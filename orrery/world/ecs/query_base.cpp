#include <orrery/base/jobs/scheduler.hpp>
#include <orrery/world/ecs/deferred.hpp>
#include <orrery/world/ecs/query_base.hpp>

namespace orrery {
namespace {

using detail::page_shift;

Result<> check_terms(const Schema& schema, std::span<Term> terms) {
  for (Term& term : terms) {
    term.sparse = schema.component(*term.type).sparse;
    for (const Term& other : std::span(terms.data(), &term)) {
      if (other.type == term.type && other.is_data() && term.is_data() &&
          (other.writes || term.writes)) {
        return fail("aliased_access", "the query reaches {} twice, and writes it", term.type->name)
            .hint("Name it once.");
      }
    }
  }
  return {};
}

}  // namespace

/// In debug builds, lets the world notice a change to its structure during an iteration.
class QueryBase::Iteration {
 public:
#ifdef NDEBUG
  explicit Iteration(const World* /*world*/) {}
#else
  explicit Iteration(const World* world) : world_(world) { count(1); }
  ~Iteration() { count(-1); }

 private:
  void count(int change) const {
    if (world_ != nullptr) {
      world_->iterations_ += change;
    }
  }

  const World* world_;
#endif
};

Result<QueryBase> QueryBase::make(World& world, std::vector<Term> terms) {
  ORRERY_TRY(check_terms(world.schema(), terms));
  return QueryBase(world, &world, std::move(terms));
}

Result<QueryBase> QueryBase::make(const WorldView& world, std::vector<Term> terms) {
  ORRERY_TRY(check_terms(world.schema(), terms));
  return QueryBase(world, nullptr, std::move(terms));
}

QueryBase::QueryBase(const WorldView& view, World* world, std::vector<Term> terms)
    : view_(&view), world_(world), terms_(std::move(terms)) {
  for (const Term& term : terms_) {
    has_sparse_terms_ |= term.sparse;
    if (term.writes) {
      ORRERY_ASSERT(world != nullptr, "only a World can be written");
      written_.push_back(term.type);
    }
  }
}

std::size_t QueryBase::count() const {
  std::size_t total = 0;
  if (has_sparse_terms_) {
    each_entity([&](Entity) { ++total; });
  } else {
    each_chunk([&](const Chunk& chunk) { total += chunk.size(); });
  }
  return total;
}

bool QueryBase::contains(Entity entity) const {
  refresh();
  // Most queries are made, run once and dropped, so this waits for its first use.
  if (is_match_.empty()) {
    is_match_.resize(view_->storage_.archetypes.size());
    for (const detail::ArchetypeId id : matches_) {
      is_match_[id] = true;
    }
  }
  const detail::Location* location = view_->storage_.index.find(entity);
  const std::uint64_t since = context().since;
  return location != nullptr && is_match_[location->archetype] &&
         passes_sparse_terms(entity, since) &&
         passes_changed(view_->storage_.archetypes[location->archetype],
                        location->row >> page_shift, since);
}

std::vector<Entity> QueryBase::entities() const {
  std::vector<Entity> all;
  each_entity([&](Entity entity) { all.push_back(entity); });
  return all;
}

void QueryBase::each_chunk(FunctionRef<void(const Chunk&)> visit) const {
  ORRERY_ASSERT(!has_sparse_terms_, "sparse components are not in chunks");
  visit_chunks(context(), visit);
}

void QueryBase::parallel_each_chunk(std::size_t grain,
                                    FunctionRef<void(const Chunk&)> visit) const {
  parallel_chunks(grain, nullptr, [&](const Chunk& chunk, Deferred&) { visit(chunk); });
}

void QueryBase::parallel_chunks(std::size_t grain, Deferred* deferred, ChunkVisitor visit) const {
  ORRERY_ASSERT(!has_sparse_terms_, "sparse components are not in chunks");
  const Chunk::Context shared = context();
  std::vector<Chunk> chunks;
  std::size_t rows = 0;
  visit_chunks(shared, [&](const Chunk& chunk) {
    chunks.push_back(chunk);
    rows += chunk.size();
    for (const Type* type : written_) {
      if (const detail::Column* column = chunk.archetype_->find(*type)) {
        const_cast<detail::Column*>(column)->unshare_table();
      }
    }
  });
  const std::size_t chunks_a_task =
      rows > 0 ? (std::min(grain, rows) * chunks.size() + rows - 1) / rows : 1;
  run_tasks(chunks.size(), chunks_a_task, deferred,
            [&](std::size_t i, Deferred& own) { visit(chunks[i], own); });
}

void QueryBase::parallel_entities(std::size_t grain, Deferred* deferred,
                                  EntityVisitor visit) const {
  const std::vector<Entity> all = entities();
  // Tasks will write to any page, so none may be left for them to copy.
  for (const Term& term : terms_) {
    for (std::size_t i = 0; term.writes && i < all.size(); ++i) {
      world_->edit(all[i], *term.type);
    }
  }
  run_tasks(all.size(), grain, deferred, [&](std::size_t i, Deferred& own) { visit(all[i], own); });
}

void QueryBase::each_entity(FunctionRef<void(Entity)> visit) const {
  const auto leader =
      std::ranges::find_if(terms_, [](const Term& term) { return term.sparse && term.demands(); });
  if (leader == terms_.end()) {
    const Chunk::Context shared = context();
    visit_chunks(shared, [&](const Chunk& chunk) {
      for (const Entity entity : chunk.entities()) {
        if (passes_sparse_terms(entity, shared.since)) {
          visit(entity);
        }
      }
    });
    return;
  }
  [[maybe_unused]] const Iteration iteration(world_);
  const detail::Column& members =
      view_->storage_.sparse[view_->schema().sparse_number(*leader->type)].entities;
  // Matching comes first, so that what `visit` writes cannot make a later entity pass Changed.
  std::vector<Entity> matched;
  for (std::uint32_t row = 0; row < members.size(); ++row) {
    if (contains(members.read<Entity>(row))) {
      matched.push_back(members.read<Entity>(row));
    }
  }
  std::ranges::for_each(matched, visit);
}

void QueryBase::refresh() const {
  const detail::Storage& storage = view_->storage_;
  if (order_stamp_ == storage.order_stamp) {
    return;
  }
  order_stamp_ = storage.order_stamp;
  matches_.clear();
  is_match_.clear();
  for (const detail::ArchetypeId id : storage.order) {
    if (std::ranges::all_of(terms_, [&](const Term& term) {
          return term.sparse || term.kind == Term::Kind::optional ||
                 storage.archetypes[id].has(*term.type) == term.demands();
        })) {
      matches_.reserve(storage.order.size());
      matches_.push_back(id);
    }
  }
}

Chunk::Context QueryBase::context() const {
  return {written_, &view_->mark_, view_->mark_.version - detail::versions_per_tick};
}

void QueryBase::visit_chunks(const Chunk::Context& context,
                             FunctionRef<void(const Chunk&)> visit) const {
  refresh();
  [[maybe_unused]] const Iteration iteration(world_);
  for (const detail::ArchetypeId id : matches_) {
    const detail::Archetype& archetype = view_->storage_.archetypes[id];
    if (std::ranges::any_of(terms_, [&](const Term& term) {
          return term.kind == Term::Kind::changed && !term.sparse &&
                 archetype.find(*term.type)->newest_version() <= context.since;
        })) {
      continue;
    }
    for (std::uint32_t page = 0; page < archetype.columns[0].page_count(); ++page) {
      if (passes_changed(archetype, page, context.since)) {
        visit(Chunk(archetype, page, context));
      }
    }
  }
}

bool QueryBase::passes_sparse_terms(Entity entity, std::uint64_t since) const {
  return !has_sparse_terms_ || std::ranges::all_of(terms_, [&](const Term& term) {
    if (!term.sparse || term.kind == Term::Kind::optional) {
      return true;
    }
    const WorldView::Cell cell = view_->locate(entity, *term.type, true);
    if (cell.column != nullptr && term.kind == Term::Kind::changed) {
      return cell.column->page(cell.row >> page_shift).mark.version > since;
    }
    return (cell.column != nullptr) == term.demands();
  });
}

bool QueryBase::passes_changed(const detail::Archetype& archetype, std::uint32_t page,
                               std::uint64_t since) const {
  for (const Term& term : terms_) {
    if (term.kind == Term::Kind::changed && !term.sparse &&
        archetype.find(*term.type)->page(page).mark.version <= since) {
      return false;
    }
  }
  return true;
}

void QueryBase::run_tasks(std::size_t count, std::size_t grain, Deferred* deferred,
                          FunctionRef<void(std::size_t, Deferred&)> visit) const {
  [[maybe_unused]] const Iteration iteration(world_);
  grain = std::clamp<std::size_t>(grain, 1, std::max<std::size_t>(count, 1));
  std::vector<Deferred> changes(count / grain + 1);
  const auto run = [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) {
      visit(i, changes[begin / grain]);
    }
  };
  if (auto* scheduler = view_->services().find<Scheduler>()) {
    scheduler->parallel_for("query", count, grain, run);
  } else {
    run(0, count);
  }
  for (std::size_t i = 0; deferred != nullptr && i < changes.size(); ++i) {
    deferred->take(changes[i]);
  }
}

}  // namespace orrery
