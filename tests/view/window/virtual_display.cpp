#include <tests/view/window/virtual_display.hpp>

#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdlib>

namespace orrery::test {

VirtualDisplay::VirtualDisplay() {
  std::array<int, 2> ends{};
  if (pipe(ends.data()) != 0) {
    return;
  }
  const std::string descriptor = std::to_string(ends[1]);
  process_ = fork();
  if (process_ == 0) {
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    execlp("Xvfb", "Xvfb", "-displayfd", descriptor.c_str(), "-screen", "0", "640x480x24",
           "-nolisten", "tcp", "-noreset", nullptr);
    _exit(1);
  }
  close(ends[1]);
  // Xvfb writes its display's number, and a line feed, once it is ready.
  std::string name = ":";
  for (char digit = 0; read(ends[0], &digit, 1) == 1 && digit != '\n';) {
    name += digit;
  }
  close(ends[0]);
  if (name.size() > 1) {
    setenv("DISPLAY", name.c_str(), 1);
    unsetenv("WAYLAND_DISPLAY");
    running_ = xdotool("mousemove 0 0");
  }
}

VirtualDisplay::~VirtualDisplay() {
  unsetenv("DISPLAY");
  if (process_ > 0) {
    kill(process_, SIGTERM);
    waitpid(process_, nullptr, 0);
  }
}

bool xdotool(const std::string& arguments) {
  // NOLINTNEXTLINE(bugprone-command-processor): the arguments are the tests' own.
  return std::system(("xdotool " + arguments).c_str()) == 0;
}

}  // namespace orrery::test
