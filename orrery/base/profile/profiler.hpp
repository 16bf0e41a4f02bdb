#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace orrery {

enum class ZoneKind : std::uint8_t { tick, system, job };

/// The wall time of every zone with one kind and name.
struct ZoneTotal {
  ZoneKind kind;
  std::string name;
  std::uint64_t count = 0;
  double seconds = 0;
  double longest = 0;
};

/// Adds up zones from any thread while it is started. Its memory does not grow with time.
class Profiler {
 public:
  Profiler();
  Profiler(const Profiler&) = delete;
  Profiler& operator=(const Profiler&) = delete;
  ~Profiler();

  /// Forgets earlier totals.
  void start();
  void stop();
  [[nodiscard]] bool started() const;
  /// By kind, and then from the most time to the least.
  [[nodiscard]] std::vector<ZoneTotal> totals() const;

 private:
  friend class Zone;
  struct State;
  std::unique_ptr<State> state_;
};

/// Times its own life, for the profiler if that is started, and for Tracy in a build with it.
class Zone {
 public:
  /// `profiler` may be null. `name` must outlive the zone.
  Zone(Profiler* profiler, ZoneKind kind, std::string_view name);
  Zone(const Zone&) = delete;
  Zone& operator=(const Zone&) = delete;
  ~Zone();

 private:
  Profiler* profiler_;
  ZoneKind kind_;
  std::string_view name_;
  std::int64_t start_ = 0;
  [[maybe_unused]] std::uint64_t tracy_zone_ = 0;
};

}  // namespace orrery
