#pragma once

#include <orrery/sim/physics/detail/jolt.hpp>

#include <Jolt/Physics/StateRecorder.h>

#include <cstring>
#include <span>
#include <vector>

namespace orrery::physics {

/// Reads `unread`, and writes to `written`. Reading past the end gives zeros.
class Recorder final : public JPH::StateRecorder {
 public:
  std::vector<std::byte> written;
  std::span<const std::byte> unread;

  void WriteBytes(const void* data, std::size_t size) override {
    const auto* bytes = static_cast<const std::byte*>(data);
    written.insert(written.end(), bytes, bytes + size);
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

  template <class T>
  T read() {
    T value;
    Read(value);
    return value;
  }

 private:
  bool failed_ = false;
};

/// Gives a constraint that takes another's place what that one had learnt and reached.
template <class Constraint>
void carry_state(const Constraint& from, Constraint& to) {
  Recorder recorder;
  from.SaveState(recorder);
  recorder.unread = recorder.written;
  to.RestoreState(recorder);
}

}  // namespace orrery::physics
