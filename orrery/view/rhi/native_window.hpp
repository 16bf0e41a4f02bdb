#pragma once

#include <cstdint>

namespace orrery::rhi {

/// In pixels.
struct Size {
  std::uint32_t width = 0;
  std::uint32_t height = 0;

  constexpr bool operator==(const Size&) const = default;
};

/// A window as its window system knows it.
struct NativeWindow {
  enum class System { x11, wayland };

  System system = System::x11;
  void* display = nullptr;
  std::uint64_t x11_window = 0;
  void* wayland_surface = nullptr;
};

}  // namespace orrery::rhi
