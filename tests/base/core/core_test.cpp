#include <orrery/base/core/bytes.hpp>
#include <orrery/base/core/random.hpp>
#include <tests/support/results.hpp>

#include <array>

namespace orrery::test {
namespace {

TEST(Suggest, NamesTheClosestOrListsAll) {
  constexpr std::array<std::string_view, 3> known = {"position", "rotation", "scale"};
  EXPECT_EQ(suggest("positon", known), "Did you mean 'position'?");
  EXPECT_EQ(suggest("SCALE", known), "Did you mean 'scale'?");
  EXPECT_EQ(suggest("sacle", known), "Did you mean 'scale'?");
  EXPECT_EQ(suggest("colour", known), "Use one of 'position', 'rotation', 'scale'.");
  std::vector<std::string_view> many(20, "Camera");
  many.emplace_back("ScreenReflections");
  EXPECT_EQ(suggest("Reflections", many), "Did you mean 'ScreenReflections'?");
}

TEST(Text, RefusesMalformedUtf8) {
  EXPECT_TRUE(is_valid_utf8("é❤𝄞"));
  for (const std::string_view bad :
       {"\x80", "\xc0\xaf", "\xe2\x82", "\xed\xa0\x80", "\xf4\x90\x80\x80", "\xff"}) {
    EXPECT_FALSE(is_valid_utf8(bad));
  }
}

TEST(Text, DecodesUtf16OfEitherByteOrder) {
  using namespace std::string_view_literals;
  std::string buffer;
  EXPECT_EQ(decode_text("\xff\xfe\xe9\x00\x34\xd8\x1e\xdd"sv, buffer), "é𝄞");
  EXPECT_EQ(decode_text("\xfe\xff\x00\xe9\xd8\x34\xdd\x1e"sv, buffer), "é𝄞");
  EXPECT_EQ(decode_text("\xef\xbb\xbfx", buffer), "x");
}

TEST(Entity, ReadsWhatItWrites) {
  EXPECT_EQ(to_string(Entity{7, 1}), "7v1");
  EXPECT_EQ(parse_entity("7v1"), (Entity{7, 1}));
  for (const char* bad : {"", "7", "v1", "7v", "-7v1", "7v1 ", "4294967296v1"}) {
    EXPECT_FALSE(parse_entity(bad)) << bad;
  }
}

TEST(Random, MatchesTheReferenceSequence) {
  Random random{1234567};
  EXPECT_EQ(random.next(), 6457827717110365317U);
  EXPECT_EQ(random.next(), 3203168211198807973U);
}

TEST(Random, StreamsDifferByNameAndBySeed) {
  EXPECT_EQ(Random::stream(1, "loot").next(), Random::stream(1, "loot").next());
  EXPECT_NE(Random::stream(1, "loot").next(), Random::stream(1, "wind").next());
  EXPECT_NE(Random::stream(1, "loot").next(), Random::stream(2, "loot").next());
}

TEST(Random, IsUniform) {
  Random random{5};
  std::array<int, 6> counts{};
  for (int i = 0; i < 60'000; ++i) {
    ++counts.at(random.below(6));
  }
  for (const int count : counts) {
    EXPECT_NEAR(count, 10'000, 400);
  }
}

TEST(Value, ACopyDoesNotSeeLaterChanges) {
  Value original = json(R"({"list": [1], "name": "a"})");
  const Value copy = original;
  original.set("name", "b");
  original.erase("list");
  EXPECT_EQ(copy, json(R"({"list": [1], "name": "a"})"));
  EXPECT_EQ(original, json(R"({"name": "b"})"));
}

TEST(Value, CanBeAssignedAPartOfItself) {
  Value value = json(R"({"inner": {"list": ["text"]}})");
  value = value["inner"]["list"];
  EXPECT_EQ(value, json(R"(["text"])"));
}

TEST(Value, HashesByContent) {
  EXPECT_EQ(json("[1, {\"a\": \"b\"}]").hash(), json("[1,\n{\"a\":\"b\"}]").hash());
  EXPECT_NE(json("1").hash(), json("1.0").hash());
  EXPECT_NE(json("[[1], 2]").hash(), json("[1, [2]]").hash());
}

TEST(Value, GivesOnlyExactIntegers) {
  EXPECT_EQ(json("3.0").to_integer(), 3);
  EXPECT_FALSE(json("3.5").to_integer());
  EXPECT_FALSE(json("1e18").to_integer());
  EXPECT_FALSE(json("-1").to_unsigned());
  EXPECT_EQ(json("18446744073709551615").to_unsigned(), UINT64_MAX);
}

TEST(Bytes, ACountThatCannotBeTrueFailsTheReader) {
  ByteWriter writer;
  writer.write_string("abc");
  writer.write_count(1'000'000);
  ByteReader reader(writer.bytes());
  EXPECT_EQ(reader.read_string(), "abc");
  EXPECT_FALSE(reader.failed());
  EXPECT_EQ(reader.read_length(), 0U);
  EXPECT_TRUE(reader.failed());
}

}  // namespace
}  // namespace orrery::test
