// Random operations on worlds, beside the same operations on a model too plain to be wrong.

#include <tests/world/ecs/fixture.hpp>

#include <map>
#include <thread>

namespace orrery::test {
namespace {

struct Facts {
  std::optional<int> position;
  std::optional<std::string> label;
  std::optional<std::string> burning;
  bool frozen = false;

  bool operator==(const Facts&) const = default;
};

using Model = std::map<Entity, Facts>;

Model observe(const WorldView& world) {
  Model seen;
  for (const Entity entity : Query<>(world).entities()) {
    seen[entity].frozen = world.has<Frozen>(entity);
  }
  Query<const Position>(world).each(
      [&](Entity entity, const Position& position) { seen.at(entity).position = position.value; });
  Query<const Burning>(world).each(
      [&](Entity entity, const Burning& fire) { seen.at(entity).burning = fire.cause.view(); });
  for (auto& [entity, facts] : seen) {
    if (const auto* label = world.get<Label>(entity)) {
      facts.label = label->text.view();
    }
  }
  return seen;
}

/// Moves whatever is not frozen, and despawns what reaches a multiple of 97.
std::shared_ptr<Schema> drifting_schema() {
  auto schema = test_schema();
  schema->add_system(
      "drift", Stage::rules, [](Query<Position, Without<Frozen>>& movers, Deferred& deferred) {
        movers.parallel_each(500, deferred, [](Deferred& own, Entity entity, Position& position) {
          if (++position.value % 97 == 0) {
            own.despawn(entity);
          }
        });
      });
  must(schema->finish());
  return schema;
}

class Branch {
 public:
  Branch(const Snapshot& start, Model model) : world_(start), model_(std::move(model)) {}

  void act(Random& random) {
    const Entity entity = pick(random);
    const int number = static_cast<int>(random.below(1000));
    const std::string text = format_text("a string too long to be stored inline, {}", number);
    const std::uint64_t choice = random.below(100);
    if (choice < 20 || !entity) {
      spawn(choice == 0 ? 3 * number : 1, number, text);
    } else if (choice < 50) {
      set(entity, choice % 4, number, text);
    } else if (choice < 70) {
      remove(entity, choice % 4);
    } else if (choice < 88) {
      despawn(random, choice == 70 ? 3 * number : 1);
    } else if (choice < 91) {
      step();
    } else if (choice < 97 || past_.empty()) {
      past_.push_back({world_.snapshot(), model_, world_.hash()});
    } else {
      const Moment& moment = past_[random.below(past_.size())];
      world_.restore(moment.snapshot);
      model_ = moment.model;
      ASSERT_EQ(world_.hash(), moment.hash);
    }
  }

  void check() {
    ASSERT_TRUE(observe(world_) == model_);
    ASSERT_EQ(world_.entity_count(), model_.size());
    for (const Moment& moment : past_) {
      ASSERT_TRUE(observe(moment.snapshot) == moment.model);
      ASSERT_EQ(moment.snapshot.hash(), moment.hash);
    }
    past_.erase(past_.begin(), past_.begin() + static_cast<std::ptrdiff_t>(past_.size() * 3 / 4));
  }

  std::unique_ptr<Branch> fork() { return std::make_unique<Branch>(world_.snapshot(), model_); }
  std::uint64_t hash() { return world_.hash(); }

 private:
  struct Moment {
    Snapshot snapshot;
    Model model;
    std::uint64_t hash;
  };

  Entity pick(Random& random) const {
    if (model_.empty()) {
      return {};
    }
    const auto index = static_cast<std::uint32_t>(random.below(model_.rbegin()->first.index + 1));
    return model_.lower_bound({index, 0})->first;
  }

  void spawn(int count, int number, const std::string& text) {
    std::vector<Entity> entities(count);
    if (count == 1) {
      entities[0] = world_.spawn(Position{number}, Label{text});
    } else {
      world_.spawn_many(entities, Position{number}, Label{text}, Burning{text});
    }
    for (const Entity entity : entities) {
      ASSERT_TRUE(
          model_
              .emplace(entity, Facts{number, text, count == 1 ? std::nullopt : std::optional(text)})
              .second);
    }
  }

  void set(Entity entity, std::uint64_t which, int number, const std::string& text) {
    Facts& facts = model_.at(entity);
    if (which == 0) {
      world_.add(entity, Position{number});
      facts.position = number;
    } else if (which == 1) {
      world_.add(entity, Label{text});
      facts.position = facts.label ? facts.position : facts.position.value_or(0);
      facts.label = text;
    } else if (which == 2) {
      world_.add(entity, Burning{text});
      facts.burning = text;
    } else {
      world_.add<Frozen>(entity);
      facts.frozen = true;
    }
  }

  void remove(Entity entity, std::uint64_t which) {
    Facts& facts = model_.at(entity);
    if (which == 0) {
      world_.remove<Position>(entity);
      facts.position.reset();
    } else if (which == 1) {
      world_.remove<Label>(entity);
      facts.label.reset();
    } else if (which == 2) {
      world_.remove<Burning>(entity);
      facts.burning.reset();
    } else {
      world_.remove(entity, type_of<Frozen>());
      facts.frozen = false;
    }
  }

  void despawn(Random& random, int count) {
    for (int i = 0; i < count; ++i) {
      const Entity entity = pick(random);
      world_.despawn(entity);
      model_.erase(entity);
      ASSERT_FALSE(world_.alive(entity));
    }
  }

  void step() {
    must(world_.step());
    for (auto entry = model_.begin(); entry != model_.end();) {
      Facts& facts = entry->second;
      const bool ends = facts.position && !facts.frozen && ++*facts.position % 97 == 0;
      entry = ends ? model_.erase(entry) : std::next(entry);
    }
  }

  World world_;
  Model model_;
  std::vector<Moment> past_;
};

void wander(Branch& branch, std::uint64_t seed, bool hash_often) {
  Random random{seed};
  for (int i = 1; i <= 240 && !::testing::Test::HasFailure(); ++i) {
    branch.act(random);
    if (hash_often) {
      branch.hash();
    }
    if (i % 80 == 0) {
      branch.check();
    }
  }
}

class Property : public ::testing::TestWithParam<int> {};

// Three forks share pages and run at once. Two do the same things, though only one keeps hashing,
// so a cached hash that outlived a write would part them.
TEST_P(Property, WorldsAndForksAgreeWithAPlainModel) {
  const std::uint64_t seed = mix_bits(GetParam());
  auto trunk = std::make_unique<Branch>(make_world(drifting_schema(), 2)->snapshot(), Model());
  for (std::uint64_t round = 0; round < 3 && !HasFailure(); ++round) {
    const auto twin = trunk->fork();
    const auto stranger = trunk->fork();
    {
      const std::jthread first([&] { wander(*twin, seed + round, true); });
      const std::jthread second([&] { wander(*stranger, ~seed + round, false); });
      trunk = trunk->fork();
      wander(*trunk, seed + round, false);
    }
    EXPECT_EQ(twin->hash(), trunk->hash());
    EXPECT_NE(stranger->hash(), trunk->hash());
  }
}

INSTANTIATE_TEST_SUITE_P(Seeds, Property, ::testing::Range(1, 9));

}  // namespace
}  // namespace orrery::test
