#include <orrery/world/reflect/compare.hpp>
#include <orrery/world/reflect/convert.hpp>
#include <tests/support/results.hpp>

#include <cstring>

namespace orrery::test {
namespace {

enum class Mood : std::uint8_t { calm, angry };

void describe(Describer<Mood>& type) {
  type.name("Mood", "");
  type.values({"calm", "angry"});
}

struct Padded {
  bool flag = false;
  double weight = 1;
};

void describe(Describer<Padded>& type) {
  type.name("Padded", "");
  type.field("flag", &Padded::flag, "");
  type.field("weight", &Padded::weight, "").above(0);
}

struct Monster {
  Mood mood = Mood::calm;
  float speed = 0.1F;
  std::uint64_t seed = 0;
  Quat turn;
  Color color;
  Entity target;
  SharedString name;
  SharedArray<Padded> bags;
  Blob bytes;
  Value state;
};

void describe(Describer<Monster>& type) {
  type.name("Monster", "");
  type.field("mood", &Monster::mood, "");
  type.field("speed", &Monster::speed, "").range(0, 0.1);
  type.field("seed", &Monster::seed, "");
  type.field("turn", &Monster::turn, "");
  type.field("color", &Monster::color, "");
  type.field("target", &Monster::target, "");
  type.field("name", &Monster::name, "");
  type.field("bags", &Monster::bags, "");
  type.field("bytes", &Monster::bytes, "");
  type.field("state", &Monster::state, "");
}

constexpr std::string_view full = R"({"mood": "angry", "speed": 0.1, "seed": "18446744073709551615",
  "turn": [0.0, 1.0, 0.0, 0.0], "color": [0.8, 0.3, 0.1, 1.0], "target": "7v1", "name": "é",
  "bags": [{"flag": true, "weight": 2.5}], "bytes": "00ff", "state": {"friend": {"$entity": "3v2"}}})";

Result<Monster> read(std::string_view text) {
  return from_value<Monster>(json(text));
}

TEST(Reflect, WritesWhatItRead) {
  const Monster monster = must(read(full));
  EXPECT_EQ(monster.seed, UINT64_MAX);
  EXPECT_EQ(monster.state["friend"]["$entity"], Value(Entity{3, 2}));
  EXPECT_EQ(json(::testing::PrintToString(to_value(monster))), json(full));
}

TEST(Reflect, MergesFieldByField) {
  Monster monster = must(read(R"({"mood": "angry", "state": {"a": 1, "b": 2}})"));
  must(from_value(type_of<Monster>(), &monster,
                  json(R"({"color": [1, 0, 0], "state": {"a": null, "c": 3}})")));
  EXPECT_EQ(monster.mood, Mood::angry);
  EXPECT_EQ(monster.color, (Color{1, 0, 0, 1}));
  EXPECT_EQ(monster.state, json(R"({"b": 2, "c": 3})"));
}

TEST(Reflect, ErrorsNameTheFieldAndTheFix) {
  EXPECT_TRUE(fails(read(R"({"sped": 1})"), "unknown_field",
                    {"Monster has no field 'sped'", "Did you mean 'speed'?"}));
  EXPECT_TRUE(fails(read(R"({"speed": "fast"})"), "wrong_type", {"Monster.speed", "\"fast\""}));
  EXPECT_TRUE(fails(read(R"({"speed": 0.2})"), "out_of_range", {"at most 0.1"}));
  EXPECT_TRUE(fails(read(R"({"color": [1e39, 0, 0]})"), "out_of_range", {"Monster.color[0]"}));
  EXPECT_TRUE(fails(read(R"({"color": [1, 0]})"), "wrong_type", {"[r, g, b, a]"}));
  EXPECT_TRUE(fails(read(R"({"turn": [0, 0, 0, 0]})"), "out_of_range", {"[0, 0, 0, 1]"}));
  EXPECT_TRUE(fails(read(R"({"mood": "angy"})"), "unknown_value", {"'angry'"}));
  EXPECT_TRUE(fails(read(R"({"seed": -1})"), "wrong_type", {"whole number"}));
  EXPECT_TRUE(fails(read(R"({"seed": 1.5})"), "wrong_type"));
  EXPECT_TRUE(fails(read(R"({"bytes": "0g"})"), "wrong_type"));
  const auto nested = read("{\"bags\": [{},\n{\"weight\": 0}]}");
  ASSERT_TRUE(fails(nested, "out_of_range", {"Monster.bags[1].weight must be above 0"}));
  EXPECT_EQ(nested.error().line, 2);
}

TEST(Reflect, NormalisesARotationOnce) {
  const Monster once = must(read(R"({"turn": [0, 0.7, 0, 0.7]})"));
  EXPECT_NEAR(dot(once.turn, once.turn), 1, 1e-6);
  EXPECT_EQ(must(from_value<Monster>(to_value(once))).turn, once.turn);
}

TEST(Reflect, HashesFieldsAndNotPadding) {
  alignas(Padded) std::byte a[sizeof(Padded)];
  alignas(Padded) std::byte b[sizeof(Padded)];
  const Padded padded;
  std::memcpy(a, &padded, sizeof a);
  std::memcpy(b, a, sizeof b);
  b[1] = ~a[1];
  EXPECT_EQ(hash_objects(type_of<Padded>(), a), hash_objects(type_of<Padded>(), b));
  b[0] = std::byte{1};
  EXPECT_NE(hash_objects(type_of<Padded>(), a), hash_objects(type_of<Padded>(), b));
}

TEST(Reflect, EveryFieldCountsInTheHashAndTheDiff) {
  const Type& type = type_of<Monster>();
  const Monster plain;
  const Value changes = json(full);
  for (const Member& change : changes.members()) {
    const Value value = change.key == "speed" ? Value(0.05) : change.value;
    const Monster changed = must(from_value<Monster>(Value::object({{change.key, value}})));
    EXPECT_NE(hash_objects(type, &plain), hash_objects(type, &changed)) << change.key.view();
    std::vector<std::string> fields;
    visit_differences(
        type, &plain, &changed,
        [&](std::string_view field, const Value&, const Value&) { fields.emplace_back(field); });
    EXPECT_EQ(fields, std::vector{std::string(change.key.view())});
  }
}

TEST(Reflect, ADifferenceIsNamedByItsInnermostPath) {
  const Monster a = must(read(R"({"bags": [{}, {}], "state": {"deep": {"n": 1, "same": 0}}})"));
  const Monster b =
      must(read(R"({"bags": [{}, {"weight": 2}], "state": {"deep": {"n": 2, "same": 0}}})"));
  Value found = Value::object();
  visit_differences(type_of<Monster>(), &a, &b,
                    [&](std::string_view field, const Value& from, const Value& to) {
                      found.set(field, Value::array({from, to}));
                    });
  EXPECT_EQ(found, json(R"({"bags[1].weight": [1.0, 2.0], "state.deep.n": [1, 2]})"));
}

}  // namespace
}  // namespace orrery::test
