// Saving a simulation, and making it again.

#include <orrery/base/core/hash.hpp>
#include <orrery/sim/physics/detail/check.hpp>
#include <orrery/sim/physics/detail/simulation.hpp>

#include <Jolt/Physics/StateRecorder.h>

#include <bit>

namespace orrery::physics {
namespace {

/// Change it with Jolt's version, and with anything that gives a record a different body.
constexpr std::string_view format = "1, Jolt 5.5.0";
static_assert(JPH_VERSION_MAJOR == 5 && JPH_VERSION_MINOR == 5 && JPH_VERSION_PATCH == 0);

/// Reads `unread`, and writes to `written`. Reading past the end gives zeros.
class Recorder final : public JPH::StateRecorder {
 public:
  std::vector<std::byte> written;
  std::span<const std::byte> unread;

  void WriteBytes(const void* data, std::size_t size) override {
    written.append_range(std::span(static_cast<const std::byte*>(data), size));
  }
  void ReadBytes(void* data, std::size_t size) override {
    failed_ |= size > unread.size();
    if (failed_) {
      std::memset(data, 0, size);
    } else {
      std::memcpy(data, unread.data(), size);
      unread = unread.subspan(size);
    }
  }
  [[nodiscard]] bool IsEOF() const override { return failed_; }
  [[nodiscard]] bool IsFailed() const override { return failed_; }

 private:
  bool failed_ = false;
};

bool is_usable(const SavedState& state) {
  if (state.format.view() != format || state.checksum != hash_bytes(state.jolt.view())) {
    return false;
  }
  std::vector<std::uint32_t> indices;
  for (const BodyRecord& record : state.bodies) {
    if (record.entity) {
      if (!check_record(record)) {
        return false;
      }
      indices.push_back(record.entity.index);
    }
  }
  std::ranges::sort(indices);
  return std::ranges::adjacent_find(indices) == indices.end();
}

Capacity capacity_for(const SavedState& state) {
  const auto at_least = [](std::uint32_t least, std::size_t wanted) {
    return std::max(least, static_cast<std::uint32_t>(std::bit_ceil(wanted)));
  };
  // Each contact of capacity gives the cache room for more than this many saved bytes.
  constexpr std::size_t saved_bytes_per_contact = 128;
  return {at_least(Capacity().bodies, 2 * state.bodies.size()),
          at_least(Capacity().contacts, state.jolt.size() / saved_bytes_per_contact)};
}

}  // namespace

Simulation::Simulation(const SavedState& state)
    : touches_(state.touching.view()), triggers_(state.overlaps.view()) {
  start_jolt();
  if (is_usable(state)) {
    table_ = BodyTable(state.bodies.view());
    if (rebuild(capacity_for(state), state.jolt.view())) {
      return;
    }
  }
  table_ = {};
  walkers_.clear();
  budget_ = {};
  space_ = std::make_unique<Space>(Capacity(), touches_);
}

SavedState Simulation::save() const {
  SavedState state = {.format = format,
                      .bodies = table_.records(),
                      .jolt = save_jolt(),
                      .touching = touches_.pairs(),
                      .overlaps = triggers_.pairs()};
  state.checksum = hash_bytes(state.jolt.view());
  return state;
}

std::vector<std::byte> Simulation::save_jolt() const {
  Recorder recorder;
  space_->system().SaveState(recorder);
  for (const auto& [slot, walker] : walkers_) {
    walker.save(recorder);
  }
  return std::move(recorder.written);
}

bool Simulation::rebuild(Capacity capacity, std::span<const std::byte> jolt) {
  walkers_.clear();
  space_ = std::make_unique<Space>(capacity, touches_);
  add_bodies(table_.slots());
  Recorder recorder;
  recorder.unread = jolt;
  if (!space_->system().RestoreState(recorder)) {
    return false;
  }
  for (auto& [slot, walker] : walkers_) {
    walker.restore(recorder);
  }
  return !recorder.IsFailed() && recorder.unread.empty();
}

void Simulation::grow(Capacity capacity) {
  const bool restored = rebuild(capacity, save_jolt());
  ORRERY_ASSERT(restored, "Jolt reads what it has just written");
}

}  // namespace orrery::physics
