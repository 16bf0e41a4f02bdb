#include <tests/world/ecs/fixture.hpp>

namespace orrery::test {
namespace {

template <class T>
void describe_number(Describer<T>& type, std::string_view name) {
  type.name(name, "");
  type.field("value", &T::value, "");
}

}  // namespace

void describe(Describer<Position>& type) {
  describe_number(type, "Position");
}
void describe(Describer<Velocity>& type) {
  describe_number(type, "Velocity");
}
void describe(Describer<Score>& type) {
  describe_number(type, "Score");
}
void describe(Describer<Ping>& type) {
  describe_number(type, "Ping");
}
void describe(Describer<Frozen>& type) {
  type.name("Frozen", "");
}
void describe(Describer<Selected>& type) {
  type.name("Selected", "");
}

void describe(Describer<Label>& type) {
  type.name("Label", "");
  type.field("text", &Label::text, "");
}

void describe(Describer<Burning>& type) {
  type.name("Burning", "");
  type.field("cause", &Burning::cause, "");
}

std::shared_ptr<Schema> test_schema() {
  auto schema = std::make_shared<Schema>();
  schema->add_component<Position>();
  schema->add_component<Velocity>();
  schema->add_component<Label>().needs<Position>();
  schema->add_component<Frozen>();
  schema->add_component<Burning>();
  schema->add_component<Selected>();
  schema->add_resource<Score>();
  schema->add_event<Ping>();
  return schema;
}

std::unique_ptr<World> make_world(const std::shared_ptr<Schema>& schema, unsigned threads) {
  if (!schema->finished()) {
    must(schema->finish());
  }
  auto services = std::make_shared<Services>();
  services->provide(std::make_shared<Scheduler>(threads));
  return std::make_unique<World>(schema, services);
}

std::vector<Entity> spawn_numbered(World& world, int count) {
  std::vector<Entity> entities(count);
  for (int i = 0; i < count; ++i) {
    entities[i] = world.spawn(Position{i}, Velocity{});
  }
  return entities;
}

}  // namespace orrery::test
