// Plays the playground in a real window, with SDL's virtual gamepad.

#include <orrery/host/play/play.hpp>
#include <orrery/host/replay/recording.hpp>
#include <orrery/world/reflect/convert.hpp>
#include <tests/support/sessions.hpp>
#include <tests/view/window/virtual_display.hpp>
#include <tests/view/window/virtual_gamepad.hpp>

#include <filesystem>

namespace orrery::test {
namespace {

class Playground : public ::testing::Test {
 protected:
  /// Something to do with the gamepad, and a snippet that says when that has had its effect.
  struct Step {
    std::function<void()> act;
    std::string until;
  };

  void SetUp() override {
    if (!display.running()) {
      GTEST_SKIP() << "Xvfb and xdotool are needed";
    }
    for (const char* part : {"assets", "config", "materials", "prefabs", "scenes", "scripts",
                             "project.engine", "engine.lock"}) {
      std::filesystem::copy(source_folder() + "/samples/playground/" + part,
                            folder.path() + "/" + part, std::filesystem::copy_options::recursive);
    }
    must(screen->open_window({.size = {64, 36}}));
    ASSERT_TRUE(
        xdotool("windowfocus --sync " + std::to_string(screen->window()->native().x11_window)));
  }

  /// In a new session, with a gamepad that is plugged in as it starts. Frames take as long as they
  /// take, so each step waits on the game and not on a clock.
  void play_through(const std::vector<Step>& steps) {
    session.reset();
    session = must(
        Session::open(must(open_project(folder.path())),
                      {.modules = toolkit_modules(screen), .program_folder = program_folder()}));
    gamepad.emplace();
    std::atomic<bool> stop = false;
    std::size_t done = 0;
    bool acted = false;
    gamepad->on_poll = [&] {
      if (stop || !std::exchange(acted, true)) {
        return stop ? void() : steps[done].act();
      }
      const Value code = Value::object({{"code", "return " + steps[done].until}});
      if (must(session->call("script.eval", code))["value"].as_boolean()) {
        stop = ++done == steps.size();
        acted = false;
      }
    };
    must(play(*session, *screen, {.ticks = 3000, .stop = &stop}));
    gamepad->on_poll = [] {};
    EXPECT_EQ(done, steps.size()) << "it never came to: " << steps.at(done).until;
  }

  std::function<void()> press(SDL_GamepadButton button, bool down = true) {
    return [=, this] { gamepad->set(button, down); };
  }
  std::function<void()> push(SDL_GamepadAxis axis, float value) {
    return [=, this] { gamepad->set(axis, value); };
  }

  VirtualDisplay display;
  TemporaryFolder folder;
  std::shared_ptr<Screen> screen = std::make_shared<Screen>(Log());
  std::unique_ptr<Session> session;
  std::optional<VirtualGamepad> gamepad;
};

TEST_F(Playground, AGamepadWalksToTheCarDrivesItIntoTheTowerAndRumbles) {
  play_through({{[] {}, "input.has_gamepad() and world.tick() > 5"},
                {push(SDL_GAMEPAD_AXIS_LEFTX, 1), "world.find('Player').world_position.x > 4"},
                {push(SDL_GAMEPAD_AXIS_LEFTX, 0), "not input.held('move')"},
                {press(SDL_GAMEPAD_BUTTON_WEST), "input.context() == 'driving'"},
                {push(SDL_GAMEPAD_AXIS_RIGHT_TRIGGER, 1),
                 "world.find('Game').Script.state.done['Topple the tower'] == true"},
                {[] {}, "world.find('Clamp').Joint.broken and #world.with('Vehicle') == 1"}});
  EXPECT_FALSE(gamepad->rumbles.empty());
  EXPECT_TRUE(fails(session->call("entity.get", json(R"({"entity": "Ball"})")), "unknown_entity"))
      << "while driving, the trigger does not throw";
}

TEST_F(Playground, ARebindingIsRememberedByTheNextRun) {
  play_through({{[] {}, "input.has_gamepad() and world.tick() > 5"},
                {press(SDL_GAMEPAD_BUTTON_START), "input.context() == 'menu'"},
                {press(SDL_GAMEPAD_BUTTON_WEST), "input.rebinding() == 'jump'"},
                {press(SDL_GAMEPAD_BUTTON_DPAD_UP), "input.bindings('jump')[2] == 'pad:dpad_up'"}});
  play_through(
      {{[] {}, "input.has_gamepad() and world.tick() > 5"},
       {press(SDL_GAMEPAD_BUTTON_DPAD_UP), "world.find('Player').world_position.y > 0.3"},
       {[&] { must(session->call("input.reset")); }, "input.bindings('jump')[2] == 'pad:south'"}});
}

}  // namespace
}  // namespace orrery::test
