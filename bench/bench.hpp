#pragma once

#include <orrery/base/core/function_ref.hpp>
#include <orrery/base/core/result.hpp>
#include <orrery/base/core/value.hpp>

#include <optional>
#include <string>
#include <vector>

namespace orrery::bench {

/// One measurement. Lower is better.
struct Row {
  std::string name;  ///< "ecs/iterate"
  double ours = 0;
  /// With one, the target is the most that ours / baseline may be. Without, the most for ours.
  std::optional<double> baseline;
  std::string unit;
  double target = 0;
  /// False where the target needs hardware that is not here. The row's `met` is then null.
  bool judged = true;
  Value details;  ///< An object of other facts, or null.
};

using Report = FunctionRef<void(const Row&)>;

/// `./dev bench NAME` runs one. main.cpp lists them.
using Suite = Result<> (*)(Report report);

/// Prints its rows, or else its error.
bool run_suite(std::string_view name, Suite suite, bool json);

Result<> animated_crowd(Report report);
Result<> asset_reopening(Report report);
Result<> balancing_poles(Report report);
Result<> control(Report report);
Result<> ecs(Report report);
Result<> frame(Report report);
Result<> gallery_tour(Report report);
Result<> moving_agents(Report report);
Result<> moving_sprites(Report report);
Result<> particle_storm(Report report);
Result<> render(Report report);
Result<> rolling_back(Report report);
Result<> scene_loading(Report report);
Result<> script_movers(Report report);
Result<> script_reloading(Report report);
Result<> sensing_worlds(Report report);
Result<> serving_clients(Report report);
Result<> stacked_boxes(Report report);
Result<> startup(Report report);
Result<> stepping_batches(Report report);
Result<> thinking_minds(Report report);
Result<> valley_flight(Report report);
Result<> widget_layout(Report report);

/// Of this process.
double resident_bytes();

double time_seconds(FunctionRef<void()> work);

struct Pair {
  double ours = 0;
  double baseline = 0;
};

/// The medians of what two functions return, calling them in turn so that a busy moment hits both.
Pair medians(int rounds, FunctionRef<double()> ours, FunctionRef<double()> baseline);

/// Keeps the compiler from dropping the work that made `value`.
template <class T>
void keep(const T& value) {
  asm volatile("" : : "r,m"(value) : "memory");
}

}  // namespace orrery::bench
