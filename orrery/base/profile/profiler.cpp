#include <orrery/base/profile/profiler.hpp>

#ifdef ORRERY_TRACY
#include <tracy/TracyC.h>
#endif

#include <algorithm>
#include <atomic>
#include <bit>
#include <chrono>
#include <mutex>

namespace orrery {
namespace {

std::int64_t nanoseconds() {
  return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
}

}  // namespace

struct Profiler::State {
  std::atomic<bool> started = false;
  std::mutex mutex;
  std::vector<ZoneTotal> totals;
};

Profiler::Profiler() : state_(std::make_unique<State>()) {}

Profiler::~Profiler() = default;

void Profiler::start() {
  const std::scoped_lock lock(state_->mutex);
  state_->totals.clear();
  state_->started = true;
}

void Profiler::stop() {
  state_->started = false;
}

bool Profiler::started() const {
  return state_->started.load(std::memory_order_relaxed);
}

std::vector<ZoneTotal> Profiler::totals() const {
  const std::scoped_lock lock(state_->mutex);
  std::vector<ZoneTotal> totals = state_->totals;
  std::ranges::sort(totals, {},
                    [](const ZoneTotal& total) { return std::pair(total.kind, -total.seconds); });
  return totals;
}

Zone::Zone(Profiler* profiler, ZoneKind kind, std::string_view name)
    : profiler_(profiler != nullptr && profiler->started() ? profiler : nullptr),
      kind_(kind),
      name_(name) {
#ifdef ORRERY_TRACY
  const std::uint64_t place =
      ___tracy_alloc_srcloc_name(0, "", 0, "", 0, name.data(), name.size(), 0);
  tracy_zone_ = std::bit_cast<std::uint64_t>(___tracy_emit_zone_begin_alloc(place, 1));
#endif
  if (profiler_ != nullptr) {
    start_ = nanoseconds();
  }
}

Zone::~Zone() {
#ifdef ORRERY_TRACY
  ___tracy_emit_zone_end(std::bit_cast<TracyCZoneCtx>(tracy_zone_));
#endif
  if (profiler_ == nullptr) {
    return;
  }
  const double seconds = static_cast<double>(nanoseconds() - start_) * 1e-9;
  Profiler::State& state = *profiler_->state_;
  const std::scoped_lock lock(state.mutex);
  auto total = std::ranges::find_if(state.totals, [&](const ZoneTotal& other) {
    return other.kind == kind_ && other.name == name_;
  });
  if (total == state.totals.end()) {
    total = state.totals.insert(total, {.kind = kind_, .name = std::string(name_)});
  }
  ++total->count;
  total->seconds += seconds;
  total->longest = std::max(total->longest, seconds);
}

}  // namespace orrery
