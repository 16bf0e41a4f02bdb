#include <bench/ecs_fixture.hpp>
#include <orrery/base/jobs/scheduler.hpp>

#include <numeric>

namespace orrery::bench {
namespace {

template <class T>
void describe_vector(Describer<T>& type, std::string_view name) {
  type.name(name, "");
  type.field("value", &T::value, "");
}

std::shared_ptr<const Schema> make_schema() {
  const auto schema = std::make_shared<Schema>();
  schema->add_component<Position>();
  schema->add_component<Velocity>();
  schema->add_component<Boost>();
  schema->add_component<SparseBoost>();
  ORRERY_ASSERT(schema->finish(), "a schema with no systems is sound");
  return schema;
}

std::shared_ptr<const Services> make_services(unsigned threads) {
  const auto services = std::make_shared<Services>();
  services->provide(std::make_shared<Scheduler>(threads));
  return services;
}

}  // namespace

void describe(Describer<Position>& type) {
  describe_vector(type, "Position");
}
void describe(Describer<Velocity>& type) {
  describe_vector(type, "Velocity");
}
void describe(Describer<Boost>& type) {
  describe_vector(type, "Boost");
}
void describe(Describer<SparseBoost>& type) {
  describe_vector(type, "SparseBoost");
}

Crowd::Crowd(std::size_t count, unsigned threads)
    : world(make_schema(), make_services(threads)), entities(count) {
  world.spawn_many(entities, Position(), Velocity());
}

std::vector<std::uint32_t> shuffled(std::size_t count) {
  std::vector<std::uint32_t> numbers(count);
  std::iota(numbers.begin(), numbers.end(), 0);
  Random random{1};
  for (std::size_t i = count; i > 1; --i) {
    std::swap(numbers[i - 1], numbers[random.below(i)]);
  }
  return numbers;
}

}  // namespace orrery::bench
