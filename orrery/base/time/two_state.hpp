#pragma once

#include <orrery/base/math/scalar.hpp>

#include <utility>

namespace orrery {

/// A value at the last two ticks, for a view that draws between them. It allocates nothing.
template <class T>
class TwoState {
 public:
  /// Starts again from one value, with nothing to blend from.
  void prime(T value) {
    current_ = std::move(value);
    snap();
    primed_ = true;
  }

  /// Records the next tick's value. The first one primes.
  void commit(T value) {
    if (primed_) {
      previous_ = std::exchange(current_, std::move(value));
    } else {
      prime(std::move(value));
    }
  }

  /// Forgets the older value, so that a jump is not drawn as a movement.
  void snap() { previous_ = current_; }

  [[nodiscard]] const T& previous() const { return previous_; }
  [[nodiscard]] const T& current() const { return current_; }

  /// For a T that has a lerp. Exactly previous() at 0 or less, and current() at 1 or more.
  [[nodiscard]] T blend(float fraction) const {
    if (fraction >= 1) {
      return current_;
    }
    return fraction > 0 ? lerp(previous_, current_, fraction) : previous_;
  }

 private:
  T previous_{};
  T current_{};
  bool primed_ = false;
};

}  // namespace orrery
