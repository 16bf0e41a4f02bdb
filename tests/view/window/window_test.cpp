#include <orrery/view/rhi/device.hpp>
#include <orrery/view/window/detail/controls.hpp>
#include <orrery/view/window/window.hpp>
#include <tests/support/folders.hpp>
#include <tests/support/results.hpp>
#include <tests/view/window/virtual_display.hpp>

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
  std::multiset<std::string_view> reported{"mouse:x", "mouse:y", "mouse:wheel"};
  for (int code = 0; code < 512; ++code) {
    reported.insert({detail::key_control(code), detail::button_control(code)});
  }
  reported.erase("");
  EXPECT_EQ(reported, std::multiset(device_controls().begin(), device_controls().end()));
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
      for (const auto [control, value] : polled.devices) {
        seen += format_text("{}={} ", control, value);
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
