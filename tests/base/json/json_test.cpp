#include <orrery/base/core/random.hpp>
#include <orrery/base/json/resource.hpp>
#include <tests/support/results.hpp>

#include <bit>
#include <cmath>

namespace orrery::test {
namespace {

TEST(Json, ReadsFilesAsPeopleSaveThem) {
  EXPECT_EQ(json("\xef\xbb\xbf// note\r\n{\"a\": [1, 2,], /* x */}\r\n"), json(R"({"a": [1, 2]})"));
}

TEST(Json, ValuesKnowTheirLines) {
  const Value value = json("{\n\"a\": 1,\n\"b\": [\n\"x\",\n2\n]}");
  EXPECT_EQ(value["a"].line(), 2);
  EXPECT_EQ(value["b"].line(), 3);
  EXPECT_EQ(value["b"].items()[0].line(), 4);
  EXPECT_EQ(value["b"].items()[1].line(), 5);
}

TEST(Json, AnErrorHasItsLine) {
  const auto parsed = parse_json("{\n\"a\": 1\n\"b\": 2}");
  ASSERT_TRUE(fails(parsed, "invalid_json", {"comma"}));
  EXPECT_EQ(parsed.error().line, 3);
}

TEST(Json, RefusesWhatWouldBeMisread) {
  EXPECT_TRUE(fails(parse_json(R"({"a": 1, "a": 2})"), "duplicate_key", {"'a'"}));
  EXPECT_TRUE(fails(parse_json(std::string("{}\0{}", 5)), "invalid_json"));
  EXPECT_TRUE(fails(parse_json("\"caf\xe9\""), "invalid_json", {"UTF-8"}));
  EXPECT_TRUE(fails(parse_json("1e999"), "invalid_json"));
  EXPECT_TRUE(fails(parse_json("{} {}"), "invalid_json"));
  EXPECT_TRUE(fails(parse_json(""), "invalid_json"));
  EXPECT_TRUE(fails(parse_json(std::string(2'000'000, '[')), "too_deep"));
}

TEST(Json, FindsADuplicateAmongManyKeys) {
  std::string text = "{";
  for (int i = 0; i < 100; ++i) {
    text += format_text("\"k{}\": 0,", i);
  }
  EXPECT_TRUE(parse_json(text + "}"));
  EXPECT_TRUE(fails(parse_json(text + "\"k42\": 0}"), "duplicate_key", {"k42"}));
}

TEST(Json, NumbersComeBackBitForBit) {
  Random random{1};
  for (int i = 0; i < 20'000; ++i) {
    const auto wide = std::bit_cast<double>(random.next());
    const auto narrow = std::bit_cast<float>(static_cast<std::uint32_t>(random.next()));
    if (std::isfinite(wide) && std::isfinite(narrow)) {
      ASSERT_EQ(json(write_json(wide)), Value(wide));
      ASSERT_EQ(static_cast<float>(json(write_json(narrow)).as_number()), narrow);
    }
  }
  EXPECT_EQ(write_json(json("[0.1,1.0,-0.0,9007199254740993,18446744073709551615]")),
            "[0.1,1.0,-0.0,9007199254740993,18446744073709551615]");
  EXPECT_EQ(write_json(0.1F), "0.1");
}

TEST(Json, WritesStrictJsonWhateverItIsGiven) {
  EXPECT_EQ(write_json(Value::array({std::nan(""), "a\"\\\n\x01\xff", Entity{7, 1}})),
            "[null,\"a\\\"\\\\\\n\\u0001\xef\xbf\xbd\",\"7v1\"]");
}

TEST(Json, PrettyOutputBreaksOnlyWhatIsLong) {
  const std::string text(90, 'x');
  EXPECT_EQ(write_json(Value::object({{"a", json("[1, 2]")}, {"b", text}}), JsonStyle::pretty),
            "{\n  \"a\": [1, 2],\n  \"b\": \"" + text + "\"\n}\n");
}

TEST(Json, AnErrorSurvivesTheTrip) {
  const Error back = error_from_value(error_to_value({"code", "message", "Hint.", "a.scene", 3}));
  EXPECT_EQ(back.located_message(), "a.scene:3: message");
  EXPECT_EQ(back.hint, "Hint.");
}

TEST(Resource, ChecksItsEnvelope) {
  EXPECT_EQ(must(parse_resource(R"({"kind": "scene", "version": 1, "a": 2})", "scene", 1)).body,
            json(R"({"a": 2})"));
  EXPECT_TRUE(
      fails(parse_resource(R"({"kind": "input", "version": 1})", "scene", 1), "wrong_kind"));
  EXPECT_TRUE(fails(parse_resource("[]", "scene", 1), "wrong_kind"));
  EXPECT_TRUE(fails(parse_resource(R"({"kind": "scene"})", "scene", 1), "wrong_type", {"version"}));
  EXPECT_TRUE(
      fails(parse_resource(R"({"kind": "scene", "version": 2})", "scene", 1), "newer_version"));
}

}  // namespace
}  // namespace orrery::test
