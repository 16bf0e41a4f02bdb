// The ECS on entities with two 12-byte components. docs/benchmarks.md says what each row does.

#include <bench/ecs_fixture.hpp>
#include <orrery/base/core/hash.hpp>
#include <orrery/world/ecs/detail/page_pool.hpp>

#include <malloc.h>

namespace orrery::bench {
namespace {

constexpr std::size_t million = 1'000'000;
constexpr float step = 1.0F / 60;
/// For the rows that take microseconds.
constexpr int many_rounds = 101;

Pair iterate(std::size_t count) {
  Crowd crowd(count);
  const Query<Position, const Velocity> query(crowd.world);
  std::vector<Position> positions(count);
  const std::vector<Velocity> velocities(count);
  const auto ours = [&] {
    query.each([](Position& position, const Velocity& velocity) {
      position.value += velocity.value * step;
    });
  };
  const auto plain = [&] {
    Position* __restrict written = positions.data();
    const Velocity* __restrict read = velocities.data();
    for (std::size_t i = 0; i < count; ++i) {
      written[i].value += read[i].value * step;
    }
    keep(written);
  };
  return medians(
      many_rounds, [&] { return time_seconds(ours); }, [&] { return time_seconds(plain); });
}

/// The components' bytes, and somewhere warm to copy them to.
struct PlainData {
  explicit PlainData(std::size_t count)
      : from(count * (sizeof(Position) + sizeof(Velocity)), std::byte{1}), to(from) {}

  void copy() {
    std::memcpy(to.data(), from.data(), from.size());
    keep(to.data());
  }

  std::vector<std::byte> from;
  std::vector<std::byte> to;
};

Pair fork(std::size_t count) {
  Crowd crowd(count);
  PlainData data(count);
  const auto ours = [&] {
    const World copy(crowd.world.snapshot());
    keep(&copy);
  };
  return medians(
      many_rounds, [&] { return time_seconds(ours); },
      [&] { return time_seconds([&] { data.copy(); }); });
}

/// The time includes the writes, since they are what copies the pages, and dropping the last
/// snapshot.
Pair snapshot_and_hash(std::size_t count) {
  Crowd crowd(count);
  PlainData data(count);
  Snapshot kept = crowd.world.snapshot();
  keep(kept.hash());
  const std::size_t pages = (count + detail::page_rows - 1) / detail::page_rows;
  const std::vector<std::uint32_t> order = shuffled(pages);
  std::size_t next = 0;
  const auto ours = [&] {
    for (std::size_t i = 0; i < (pages + 99) / 100; ++i) {
      const Entity entity = crowd.entities[order[next++ % pages] * detail::page_rows];
      crowd.world.edit<Position>(entity)->value.x += 1;
      crowd.world.edit<Velocity>(entity)->value.x += 1;
    }
    kept = crowd.world.snapshot();
    keep(kept.hash());
  };
  const auto full = [&] {
    data.copy();
    keep(hash_bytes(data.to));
  };
  return medians(
      many_rounds, [&] { return time_seconds(ours); }, [&] { return time_seconds(full); });
}

Pair two_threads(std::size_t count) {
  const auto swirl = [](Crowd& crowd) {
    return time_seconds([&] {
      Query<Position, const Velocity>(crowd.world)
          .parallel_each(1024, [](Position& position, const Velocity& velocity) {
            for (int i = 0; i < 4; ++i) {
              position.value.x = math::sin(position.value.x + velocity.value.x);
            }
          });
    });
  };
  Crowd two(count, 2);
  Crowd one(count, 1);
  return medians(rounds, [&] { return swirl(two); }, [&] { return swirl(one); });
}

/// What the process grows by, so that the allocator's waste counts.
Pair memory(std::size_t count) {
  Crowd crowd(0);
  crowd.entities.resize(count);
  malloc_trim(0);
  detail::trim_page_pool();
  const double before = resident_bytes();
  crowd.world.spawn_many(crowd.entities, Position(), Velocity());
  return {resident_bytes() - before, 0};
}

struct Work {
  std::string_view name;
  Measure measure;
  double target;
};

constexpr Work works[] = {
    {"memory", memory, 48},
    {"iterate", iterate, 1.1},
    {"spawn_singly", spawn_singly, 0.8},
    {"spawn_in_bulk", spawn_in_bulk, 0.25},
    {"random_get", random_get, 1.25},
    {"add_remove_sparse", add_and_remove_sparse, 1.0},
    {"add_remove_archetype", add_and_remove_archetype, 2.5},
    {"destroy", destroy, 0.4},
    {"fork", fork, 0.05},
    {"snapshot_and_hash", snapshot_and_hash, 0.1},
    {"two_threads", two_threads, 1 / 1.8},
};

Row cost_row(const Work& work, Pair cost, std::size_t count) {
  const bool timed = work.measure != memory;
  const double scale = (timed ? 1e9 : 1) / static_cast<double>(count);
  return {.name = format_text("ecs/{}", work.name),
          .ours = cost.ours * scale,
          .baseline = timed ? std::optional(cost.baseline * scale) : std::nullopt,
          .unit = timed ? "ns/entity" : "bytes/entity",
          .target = work.target};
}

/// Ten times the work may cost ten times as much, or, where the data falls out of a cache, as much
/// more as it costs the baseline. A quarter is allowed on top for noise, since this is a ratio of
/// four timings.
Row growth_row(const Work& work, Pair tenth, Pair whole) {
  const double allowed =
      tenth.baseline > 0 ? std::max(10.0, whole.baseline / tenth.baseline) : 10.0;
  const Row small = cost_row(work, tenth, million / 10);
  Value details = Value::object({{"tenth", static_cast<float>(small.ours)}});
  if (small.baseline) {
    details.set("tenth_baseline", static_cast<float>(*small.baseline));
  }
  return {.name = small.name + "/growth",
          .ours = whole.ours / tenth.ours,
          .baseline = allowed,
          .unit = "times",
          .target = 1.25,
          .details = details};
}

}  // namespace

Result<> ecs(Report report) {
  for (const Work& work : works) {
    const Pair tenth = work.measure(million / 10);
    const Pair whole = work.measure(million);
    report(cost_row(work, whole, million));
    report(growth_row(work, tenth, whole));
  }
  return {};
}

}  // namespace orrery::bench
