#include <orrery/world/sound/buses.hpp>
#include <tests/support/results.hpp>

namespace orrery::test {
namespace {

Result<AudioSettings> with_buses(std::string_view buses) {
  return parse_audio_settings(
      format_text("{{\"kind\": \"audio\", \"version\": 1, \"buses\": [\n{}]}}", buses));
}

TEST(Buses, AFileAddsToTheFourAndChangesThem) {
  const AudioSettings settings = must(with_buses(R"(
    {"name": "bass", "parent": "band"}, {"name": "band", "parent": "music", "voices": 2},
    {"name": "music", "volume": 0.5}, {"name": "steps"}, {"name": "master", "volume": 2})"));
  const auto bus = [&](std::string_view name) { return settings.buses.at(*settings.find(name)); };
  EXPECT_EQ(settings.buses.size(), 7U);
  EXPECT_EQ(settings.find("master"), 0U);
  EXPECT_EQ(bus("master").voices, 64U);
  EXPECT_EQ(bus("music").volume, 0.5F);
  EXPECT_EQ(bus("bass").parent, settings.find("band"));
  EXPECT_LT(settings.find("band"), settings.find("bass"));
  EXPECT_FALSE(bus("bass").pauses);
  EXPECT_FALSE(bus("ui").pauses);
  EXPECT_TRUE(bus("steps").pauses);
}

TEST(Buses, EachFaultHasItsLineAndAFix) {
  const std::string place = "config/audio.json:2";
  EXPECT_TRUE(
      fails(with_buses(R"({"name": "a", "parent": "musik"})"), "unknown_bus", {place, "'music'"}));
  EXPECT_TRUE(fails(with_buses(R"({"name": "a", "parent": "b"}, {"name": "b", "parent": "a"})"),
                    "hierarchy_cycle", {place}));
  EXPECT_TRUE(fails(with_buses(R"({"name": "master", "parent": "ui"})"), "hierarchy_cycle"));
  EXPECT_TRUE(fails(with_buses(R"({"name": "ui"}, {"name": "ui"})"), "duplicate_name", {place}));
  EXPECT_TRUE(fails(with_buses(R"({"name": ""})"), "invalid_name", {place}));
  EXPECT_TRUE(fails(with_buses(R"({"name": "a", "volume": -6})"), "out_of_range", {place}));
  EXPECT_TRUE(fails(with_buses(R"({"name": "a", "effects": [{"type": "lowpass"}]})"),
                    "unknown_value", {place, "low_pass"}));
  EXPECT_TRUE(fails(with_buses(R"({"name": "a", "effects": [{"type": "echo", "decay": 1}]})"),
                    "unknown_field", {place, "reverb"}));
  std::string many = R"({"name": "ui"})";
  for (int i = 0; i < 29; ++i) {
    many += format_text(R"(, {{"name": "{}"}})", i);
  }
  EXPECT_TRUE(fails(with_buses(many), "too_large", {"32"}));
}

}  // namespace
}  // namespace orrery::test
