#include <orrery/host/session/session_call.hpp>
#include <tests/support/folders.hpp>
#include <tests/support/results.hpp>

namespace orrery::test {
namespace {

TEST(GameCommands, AResultThatIsNoObjectIsPutInOne) {
  const Module game = [](Registry& registry) {
    registry.add_command(
        {"game.count", Effect::edits, "Counts.", "{}"},
        +[](World&, const NoParameters&) -> Result<Value> { return 3; });
    registry.add_command(
        {"game.idle", Effect::edits, "Does nothing.", "{}"},
        +[](World&, const NoParameters&) -> Result<Value> { return {}; });
  };
  const TemporaryFolder folder;
  const auto session =
      must(Session::open(must(create_project(folder.path(), "empty-3d")), {.modules = {game}}));
  EXPECT_EQ(must(session->call("game.count"))["value"], Value(3));
  EXPECT_TRUE(must(session->call("game.idle")).is_object());
}

}  // namespace
}  // namespace orrery::test
