#pragma once

#include <string>

namespace orrery::test {

/// An Xvfb of the test's own, which DISPLAY names for as long as the object lives. Nobody else's
/// window can take its focus or its keys.
class VirtualDisplay {
 public:
  VirtualDisplay();
  VirtualDisplay(const VirtualDisplay&) = delete;
  VirtualDisplay& operator=(const VirtualDisplay&) = delete;
  ~VirtualDisplay();

  /// False where Xvfb or xdotool is not installed.
  [[nodiscard]] bool running() const { return running_; }

 private:
  int process_ = 0;
  bool running_ = false;
};

/// Whether `xdotool ARGUMENTS` succeeded.
bool xdotool(const std::string& arguments);

}  // namespace orrery::test
