#include <orrery/base/time/fixed_step.hpp>
#include <orrery/view/rhi/device.hpp>
#include <orrery/view/window/detail/controls.hpp>
#include <orrery/view/window/window.hpp>
#include <tests/support/folders.hpp>
#include <tests/support/results.hpp>
#include <tests/view/window/virtual_display.hpp>
#include <tests/view/window/virtual_gamepad.hpp>

#include <SDL3/SDL_events.h>
#include <SDL3/SDL_timer.h>

#include <chrono>
#include <csignal>
#include <cstdlib>
#include <set>
#include <thread>

namespace orrery {
namespace {

using test::must;
using test::xdotool;

TEST(Controls, EachKeyAndButtonHasOneSource) {
  std::multiset<std::string_view> reported{"mouse:wheel_up", "mouse:wheel_down", "touch:press"};
  for (int code = 0; code < 512; ++code) {
    reported.insert({detail::key_control(code), detail::button_control(code),
                     detail::gamepad_button_control(code)});
  }
  reported.erase("");
  std::multiset buttons(device_controls().begin(), device_controls().end());
  std::erase_if(buttons,
                [](std::string_view name) { return control_kind(name) != ControlKind::button; });
  EXPECT_EQ(reported, buttons);
}

TEST(Window, WithoutADisplayPointsToHeadless) {
  unsetenv("DISPLAY");
  unsetenv("WAYLAND_DISPLAY");
  EXPECT_TRUE(test::fails(Window::open({}), "no_display", {"--headless", "--screenshot"}));
}

class RealWindow : public ::testing::Test {
 protected:
  void SetUp() override {
    if (!display.running()) {
      GTEST_SKIP() << "Xvfb and xdotool are needed";
    }
    window = must(Window::open({.size = {320, 200}}));
    id = std::to_string(window->native().x11_window);
    ASSERT_TRUE(xdotool("windowfocus --sync " + id + " mousemove --window " + id + " 100 100"));
    ASSERT_TRUE(xdotool("key z"));
    poll_until([&] { return seen.ends_with("key:z=0 "); });
    seen.clear();
  }

  /// Adds device events to `seen`, and the others to `events`, for up to ten seconds.
  void poll_until(const std::function<bool()>& done) {
    for (int round = 0; round < 1000 && !done(); ++round) {
      const WindowEvents polled = window->poll();
      for (const DeviceEvent& event : polled.devices) {
        events.devices.push_back(event);
        if (event.control != "mouse:position") {
          seen += format_text("{}={} ", event.control, event.value);
        }
      }
      events.resized |= polled.resized;
      events.focus_lost |= polled.focus_lost;
      events.close_requested |= polled.close_requested;
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    EXPECT_TRUE(done()) << seen;
  }

  test::VirtualDisplay display;
  std::optional<Window> window;
  std::string id;
  std::string seen;
  WindowEvents events;
};

TEST_F(RealWindow, ReportsKeysInOrderWithNoRepeats) {
  ASSERT_TRUE(xdotool("keydown w sleep 0.9 key space keyup w key Escape"));
  poll_until([&] { return seen.ends_with("key:escape=0 "); });
  EXPECT_EQ(seen, "key:w=1 key:space=1 key:space=0 key:w=0 key:escape=1 key:escape=0 ");
}

TEST_F(RealWindow, FallsBackFromWaylandToX11) {
  window.reset();
  const test::TemporaryFolder folder;
  setenv("WAYLAND_DISPLAY", (folder.path() + "/no-socket").c_str(), 1);
  window = must(Window::open({}));
  EXPECT_EQ(window->native().system, rhi::NativeWindow::System::x11);
  window.reset();
  unsetenv("DISPLAY");
  EXPECT_TRUE(test::fails(Window::open({}), "no_display", {"no-socket"}));
}

TEST_F(RealWindow, ReportsTheMouse) {
  ASSERT_TRUE(xdotool("mousemove_relative 7 5 sleep 0.1 click 4 click 3"));
  poll_until([&] { return seen.ends_with("mouse:right=0 "); });
  EXPECT_EQ(seen, "mouse:x=7 mouse:y=5 mouse:wheel=1 mouse:right=1 mouse:right=0 ");
  const auto at = std::ranges::find_last(events.devices, "mouse:position", &DeviceEvent::control);
  EXPECT_EQ(at.front().position, (Vec2{107.0F / 320, 105.0F / 200}));
}

TEST_F(RealWindow, StampsEachEventWithItsOwnTime) {
  // On X11 SDL stamps a key as it reads it, so these come with stamps of their own.
  const Uint64 now = SDL_GetTicksNS();
  for (const Uint64 stamp : {now / 2, now}) {
    SDL_Event event = {
        .key = {.type = SDL_EVENT_KEY_UP, .timestamp = stamp, .scancode = SDL_SCANCODE_B}};
    ASSERT_TRUE(SDL_PushEvent(&event));
  }
  const double pushed = wall_seconds();
  poll_until([&] { return seen == "key:b=0 key:b=0 "; });
  const double last = events.devices.back().time;
  EXPECT_NEAR(last - (events.devices.end() - 2)->time, double(now) * 0.5e-9, 1e-6);
  EXPECT_LE(last, pushed + 0.001);
}

TEST_F(RealWindow, ReportsAGamepadFromPluggingInToTakingOut) {
  std::optional<test::VirtualGamepad> gamepad(std::in_place);
  poll_until([&] { return seen.contains("pad:plug=1 "); });
  const std::uint64_t device = events.devices.back().device;
  gamepad->set(SDL_GAMEPAD_BUTTON_NORTH, true);
  gamepad->set(SDL_GAMEPAD_AXIS_LEFTY, -1.0F);
  gamepad->set(SDL_GAMEPAD_AXIS_RIGHT_TRIGGER, 1.0F);
  poll_until([&] {
    return seen.contains("pad:north=1 ") && seen.contains("pad:left_y=1 ") &&
           seen.contains("pad:right_trigger=1 ");
  });
  window->rumble(device, 1, 0.5F, 9);
  EXPECT_EQ(gamepad->rumbles, (std::vector<std::pair<Uint16, Uint16>>{{0xffff, 0x7fff}}));
  gamepad.reset();
  poll_until([&] { return seen.contains("pad:plug=0 "); });
  window->rumble(device, 1, 1, 9);
}

TEST_F(RealWindow, ReportsFingersWithTheirPlaces) {
  for (const SDL_EventType type : {SDL_EVENT_FINGER_DOWN, SDL_EVENT_FINGER_CANCELED}) {
    SDL_Event event = {.tfinger = {.type = type, .fingerID = 4, .x = 0.5F, .y = 0.25F}};
    ASSERT_TRUE(SDL_PushEvent(&event));
  }
  poll_until([&] { return seen == "touch:press=1 touch:press=0 "; });
  EXPECT_EQ(events.devices.back().pixel, (Vec2{160, 50}));
}

TEST_F(RealWindow, ACapturedMouseMovesPastTheEdge) {
  window->capture_mouse(true);
  EXPECT_TRUE(window->mouse_captured());
  window->poll();
  ASSERT_TRUE(xdotool("mousemove_relative 900 0"));
  poll_until([&] { return seen.contains("mouse:x=900 "); });
  window->capture_mouse(false);
  EXPECT_FALSE(window->mouse_captured());
}

TEST_F(RealWindow, LosingTheFocusReleasesKeys) {
  ASSERT_TRUE(xdotool("keydown a"));
  poll_until([&] { return !seen.empty(); });
  ASSERT_TRUE(xdotool("windowunmap " + id));
  poll_until([&] { return events.focus_lost; });
  EXPECT_EQ(seen, "key:a=1 key:a=0 ");
}

TEST_F(RealWindow, PresentsBeforeAndAfterAResize) {
  const auto device = must(rhi::open_device({.window = window->native()}));
  const auto show = [&] {
    const rhi::WindowFrame frame = must(device->acquire(window->size()));
    if (!frame.texture) {
      return false;
    }
    const rhi::Pass pass{.color = {frame.texture, Color{1, 0, 0, 1}}};
    EXPECT_TRUE(device->submit({&pass, 1}));
    EXPECT_TRUE(device->present());
    EXPECT_TRUE(test::fails(device->submit({&pass, 1}), "stale_gpu_handle"));
    return true;
  };
  EXPECT_EQ(window->size(), (rhi::Size{320, 200}));
  EXPECT_TRUE(show());

  events = {};
  ASSERT_TRUE(xdotool("windowsize --sync " + id + " 400 300"));
  show();  // At the old size, as happens before the news arrives.
  poll_until([&] { return events.resized; });
  EXPECT_EQ(window->size(), (rhi::Size{400, 300}));
  EXPECT_TRUE(show());
  EXPECT_FALSE(must(device->acquire({0, 0})).texture);
}

TEST_F(RealWindow, AnInterruptAsksItToClose) {
  ASSERT_EQ(std::raise(SIGTERM), 0);
  poll_until([&] { return events.close_requested; });
}

}  // namespace
}  // namespace orrery
