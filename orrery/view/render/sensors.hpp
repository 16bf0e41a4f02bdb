#pragma once

#include <orrery/view/render/viewpoint.hpp>

#include <functional>
#include <memory>

// Small pictures of many worlds at once, for a learning agent's eyes. They are tiles of one target,
// and what the worlds have in common is one instanced draw. docs/training.md says what they show.

namespace orrery {

class Scheduler;

namespace rhi {
class Device;
}

enum class Sensed : std::uint8_t {
  color,         ///< Three bytes a pixel, in sRGB.
  depth,         ///< A float: metres along the view, or Camera::far where there is nothing.
  segmentation,  ///< An int32: a label, or 0 where there is nothing.
};

constexpr std::size_t sensed_bytes(Sensed sensed) {
  return sensed == Sensed::color ? 3 : 4;
}

struct SensorView {
  const WorldView* world = nullptr;
  Viewpoint viewpoint;
  std::function<std::int32_t(Entity)> label;  ///< For segmentation. Any thread may call it.
  std::byte* pixels = nullptr;                ///< Where the picture goes, row by row from the top.
};

struct SensorOrder {
  std::span<const SensorView> views;
  rhi::Size size;
  Sensed sensed = Sensed::color;
  Scheduler* scheduler = nullptr;
};

/// It keeps only caches, and is used from one thread at a time.
class SensorRenderer {
 public:
  /// `device` must outlive it.
  explicit SensorRenderer(rhi::Device& device);
  SensorRenderer(const SensorRenderer&) = delete;
  SensorRenderer& operator=(const SensorRenderer&) = delete;
  ~SensorRenderer();

  /// Waits for the GPU. No world may change meanwhile.
  Result<> draw(const SensorOrder& order);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace orrery
