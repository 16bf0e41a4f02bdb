#include <orrery/base/files/sealed.hpp>
#include <orrery/host/timeline/save_game.hpp>
#include <tests/host/timeline/fixture.hpp>

namespace orrery::test {
namespace {

class SaveGame : public TimelineTest {
 public:
  void SetUp() override {
    for (int i = 0; i < 12; ++i) {
      spawn(*played,
            format_text(R"({{"Transform": {{}}, "Fuse": {{"ticks": {}}}}})", 1 + i * 7 % 12));
    }
    must(played->step(6));
    bytes = must(encode_save_game(played->world().snapshot()));
  }

  std::unique_ptr<Timeline> played = make();
  std::string bytes;
};

TEST_F(SaveGame, ALoadGoesOnWithTheSameHashesAndHandles) {
  World loaded(registry);
  must(decode_save_game(bytes, loaded));
  for (int tick = 0; tick < 10; ++tick) {
    ASSERT_EQ(loaded.hash(), played->world().hash());
    ASSERT_EQ(loaded.spawn(Transform()), played->world().spawn(Transform()));
    must(loaded.step());
    must(played->world().step());
  }
}

TEST_F(SaveGame, ATruncatedCorruptOrNewerFileLeavesTheWorldAlone) {
  World& world = played->world();
  must(world.step());
  const std::uint64_t before = world.hash();
  for (std::size_t size = 0; size < bytes.size(); ++size) {
    ASSERT_TRUE(fails(decode_save_game(bytes.substr(0, size), world), "truncated_file")) << size;
    std::string flipped = bytes;
    flipped[size] ^= 0x10;
    ASSERT_FALSE(decode_save_game(flipped, world)) << size;
  }
  std::string newer = bytes;
  ++newer[8];
  EXPECT_TRUE(fails(decode_save_game(newer, world), "newer_version", {"version 2"}));
  EXPECT_TRUE(fails(decode_save_game(bytes + "x", world), "corrupt_file"));
  EXPECT_TRUE(fails(decode_save_game("{\"kind\": \"scene\"}", world), "wrong_kind"));
  EXPECT_EQ(world.hash(), before);
}

TEST_F(SaveGame, DamageBehindAGoodChecksumNeverCrashes) {
  const SealedFormat format{"ORRYSAVE", "saved game"};
  const std::string contents = must(unseal(format, bytes));
  Random random{1};
  int refused = 0;
  for (int i = 0; i < 2000; ++i) {
    std::string damaged = contents;
    damaged[random.below(damaged.size())] = static_cast<char>(random.next());
    World world(registry);
    refused += decode_save_game(must(seal(format, damaged)), world) ? 0 : 1;
  }
  EXPECT_GT(refused, 1400);
}

struct OldHero {
  std::int32_t gold = 0;
  SharedArray<SharedString> titles;
  float health = 1;
};

void describe(Describer<OldHero>& type) {
  type.name("Hero", "");
  type.field("gold", &OldHero::gold, "");
  type.field("titles", &OldHero::titles, "");
  type.field("health", &OldHero::health, "");
}

struct NewHero {
  float health = 1;
  float mana = 9;
  std::int32_t gold = 0;
};

void describe(Describer<NewHero>& type) {
  type.name("Hero", "", 2);
  type.field("health", &NewHero::health, "");
  type.field("mana", &NewHero::mana, "");
  type.field("gold", &NewHero::gold, "");
}

template <class... Components>
std::shared_ptr<const Schema> schema_of() {
  const auto schema = std::make_shared<Schema>();
  (schema->add_component<Components>(), ...);
  must(schema->finish());
  return schema;
}

TEST(SaveGameFormat, FieldsAreMatchedByName) {
  World old(schema_of<OldHero>());
  const Entity hero = old.spawn(OldHero{7, {"the Bold"}, 0.5F});
  World now(schema_of<NewHero>());
  must(decode_save_game(must(encode_save_game(old.snapshot())), now));
  EXPECT_EQ(now.get<NewHero>(hero)->gold, 7);
  EXPECT_EQ(now.get<NewHero>(hero)->health, 0.5F);
  EXPECT_EQ(now.get<NewHero>(hero)->mana, 9);

  const std::string newer = must(encode_save_game(now.snapshot()));
  World without(schema_of<>());
  EXPECT_TRUE(fails(decode_save_game(newer, old), "newer_version", {"Hero"}));
  EXPECT_TRUE(fails(decode_save_game(newer, without), "incompatible_file", {"Hero"}));
}

}  // namespace
}  // namespace orrery::test
