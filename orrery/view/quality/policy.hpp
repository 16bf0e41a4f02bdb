#pragma once

#include <orrery/base/core/value.hpp>
#include <orrery/base/platform/hardware.hpp>
#include <orrery/view/quality/quality.hpp>

// Which GPU to draw with, and at which tier. It is pure: the same facts give the same answer.

namespace orrery {

/// All that is known of one adapter on one back end.
struct GpuFacts {
  rhi::AdapterInfo adapter;
  std::string failure;  ///< Why its probe failed, if it did.
  /// What the probe's frame would take at 1920 by 1080, in seconds; 0 if that was not measured.
  double frame_seconds = 0;
  std::uint64_t memory = 0;  ///< In bytes; 0 if it is not known.
  bool crashed = false;      ///< Recently, a process ended while it was drawing with this one.
  bool lost = false;         ///< Recently, its device was lost.
};

struct MachineFacts {
  std::uint32_t threads = 1;
  std::uint64_t memory = 0;
  Conditions conditions;
};

/// Points for one reason. A penalty's are negative.
struct Points {
  std::string name;
  int points = 0;
  int most = 0;
  std::string reason;
};

struct RatedGpu {
  GpuFacts facts;
  std::string rejection;  ///< Empty if it may be used.
  std::vector<Points> score;
  std::vector<Points> capability;
  Quality quality = Quality::compatibility;

  [[nodiscard]] Value to_value() const;
};

inline constexpr double target_frame_seconds = 1.0 / 60;

int total_of(std::span<const Points> points);
Quality quality_for_capability(int capability);

/// From the one to try first. Those that are rejected come last.
std::vector<RatedGpu> rank_gpus(std::span<const GpuFacts> gpus, const MachineFacts& machine);

}  // namespace orrery
