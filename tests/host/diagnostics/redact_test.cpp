#include <orrery/host/diagnostics/redact.hpp>
#include <tests/support/results.hpp>

namespace orrery::test {
namespace {

Value clean(const Value& value) {
  return redact(value, {"/srv/ada", {"opensesame", ""}});
}

TEST(Redact, HidesSecretsAndHomesInText) {
  const std::pair<const char*, const char*> cases[] = {
      {"said opensesame twice", "said [hidden] twice"},
      {"/srv/ada/game and /home/bob/x and /home/eve",
       "~/game and /home/[hidden]/x and /home/[hidden]"},
      {"Authorization: Basic YTpi", "Authorization: [hidden]"},
      {"sent Bearer abc.def on", "sent Bearer [hidden] on"},
      {"API_KEY=abc&x=1 --token def", "API_KEY=[hidden]&x=1 --token [hidden]"},
      {R"({"password": "two words", "a": 1)", R"({"password": "[hidden]", "a": 1)"},
      {"https://ada:pw@example.org/a@b", "https://[hidden]@example.org/a@b"},
      {"-----BEGIN PRIVATE KEY-----\nMC4C\n-----END", "-----BEGIN[hidden]-----END"},
      {"got 0123456789abcdef0123456789abcdef.", "got [hidden]."}};
  for (const auto& [text, expected] : cases) {
    EXPECT_EQ(clean(text).as_string(), expected);
  }
}

TEST(Redact, HidesMembersAndArgumentsByTheirName) {
  EXPECT_EQ(clean(json(
                R"({"a": {"apiKey": 7, "b": ["--password", "x", "y"]}, "config/tokens.json": 1})")),
            json(R"({"a": {"apiKey": "[hidden]", "b": ["--password", "[hidden]", "y"]},
                     "config/tokens.json": 1})"));
}

TEST(Redact, KeepsWhatAReportIsFor) {
  const Value useful =
      json(R"json(["key:space", "hash 5b0c7e1a94d2f368", "the key 'a' appears twice",
    "orrery::detail::register_project_commands_for_the_session(int)", "package://props/a.glb"])json");
  EXPECT_EQ(clean(useful), useful);
}

}  // namespace
}  // namespace orrery::test
