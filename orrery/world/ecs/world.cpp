// A world's life, and its copies.

#include <orrery/world/ecs/detail/runtime.hpp>
#include <orrery/world/ecs/game_time.hpp>

namespace orrery {

World::World(std::shared_ptr<const Schema> schema, std::shared_ptr<const Services> services) {
  ORRERY_ASSERT(schema->finished(), "Schema::finish has succeeded");
  schema_ = std::move(schema);
  services_ = services != nullptr ? std::move(services) : std::make_shared<Services>();
  renew_stamp();
  find_archetype({});
  for (const ComponentInfo* component : schema_->sparse_components()) {
    storage_.sparse.push_back({.values = detail::Column(*component->type)});
  }
  for (const SingleInfo& single : schema_->singles()) {
    storage_.singles.emplace_back(*single.type).append(1, nullptr, mark_);
  }
  move_to(0);
}

World::World(const Snapshot& snapshot) {
  restore(snapshot);
}

World::~World() = default;

Snapshot World::snapshot() {
  save_subsystems();
  Snapshot copy;
  static_cast<WorldView&>(copy) = *this;
  copy.whole_ = true;
  renew_stamp();
  return copy;
}

Snapshot World::snapshot_of(std::span<const Type* const> types) {
  Snapshot copy;
  static_cast<WorldView&>(copy) = *this;
  const auto keep_if_wanted = [&](detail::Column& column) {
    const Type* type = &column.type();
    if (!std::ranges::contains(types, type) && type != &type_of<Clock>() &&
        type != &type_of<GameTime>()) {
      column.clear();
    }
  };
  for (detail::Archetype& archetype : copy.storage_.archetypes) {
    std::ranges::for_each(std::span(archetype.columns).subspan(1), keep_if_wanted);
  }
  std::ranges::for_each(copy.storage_.sparse, keep_if_wanted, &detail::SparseSet::values);
  std::ranges::for_each(copy.storage_.singles, keep_if_wanted);
  renew_stamp();
  return copy;
}

void World::restore(const Snapshot& snapshot) {
  ORRERY_ASSERT(snapshot.whole_, "a snapshot of some columns cannot be restored");
  ORRERY_ASSERT(schema_ == nullptr || schema_ == snapshot.schema_,
                "the snapshot is of this kind of world");
  schema_ = snapshot.schema_;
  services_ = snapshot.services_;
  if (snapshot.storage_.order_stamp != storage_.order_stamp) {
    edges_.clear();
  }
  // Most resources are the snapshot's still, and all threads' worlds share their counts of
  // references, so those are left alone.
  std::vector<detail::Column>& singles = storage_.singles;
  const detail::Storage& from = snapshot.storage_;
  for (std::size_t number = 0; number < singles.size(); ++number) {
    if (!singles[number].shares_table(from.singles[number])) {
      singles[number] = from.singles[number];
    }
  }
  if (singles.empty()) {
    singles = from.singles;
  }
  storage_.index = from.index;
  storage_.archetypes = from.archetypes;
  storage_.order = from.order;
  storage_.order_stamp = from.order_stamp;
  storage_.sparse = from.sparse;
  storage_.entity_count = from.entity_count;
  has_sent_ = has_readable_ = true;
  move_to(0);
  if (runtime_ != nullptr) {
    runtime_->reported.reset();
    for (const auto& system : runtime_->systems) {
      if (system != nullptr) {
        system->deferred = {};
      }
    }
    for (Runtime::BoundSubsystem& bound : runtime_->subsystems) {
      bound.current = false;
    }
  }
}

std::uint64_t World::hash() {
  save_subsystems();
  return hash_pages();
}

std::uint64_t World::hash_pages() {
  renew_stamp();
  return hash_storage();
}

void World::renew_stamp() {
  // Worlds take stamps in blocks, so that those on different threads do not fight over a counter.
  constexpr std::uint64_t block = 1 << 16;
  static std::atomic<std::uint64_t> reserved = 0;
  if (mark_.stamp == last_reserved_stamp_) {
    mark_.stamp = reserved.fetch_add(block, std::memory_order_relaxed);
    last_reserved_stamp_ = mark_.stamp + block;
  }
  ++mark_.stamp;
}

void World::report(Error error) {
  if (!runtime().reported) {
    runtime_->reported = std::move(error);
  }
}

Result<> World::take_reported() {
  if (runtime_ != nullptr && runtime_->reported) {
    return fail(*std::exchange(runtime_->reported, std::nullopt));
  }
  return {};
}

Subsystem& World::subsystem(const void* key, std::unique_ptr<Subsystem> (*make)()) {
  std::vector<Runtime::BoundSubsystem>& all = runtime().subsystems;
  auto bound = std::ranges::find(all, key, &Runtime::BoundSubsystem::key);
  if (bound == all.end()) {
    bound = all.insert(bound, {key, make()});
  }
  Subsystem& found = *bound->subsystem;
  if (!std::exchange(bound->current, true)) {
    found.restore(*this);
  }
  return found;
}

void World::save_subsystems() {
  for (std::size_t i = 0; runtime_ != nullptr && i < runtime_->subsystems.size(); ++i) {
    if (runtime_->subsystems[i].current) {
      runtime_->subsystems[i].subsystem->save(*this);
    }
  }
}

World::Runtime& World::runtime() {
  if (runtime_ == nullptr) {
    runtime_ = std::make_unique<Runtime>();
  }
  return *runtime_;
}

}  // namespace orrery
