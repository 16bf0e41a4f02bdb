#pragma once

#include <orrery/base/math/vector.hpp>

#include <memory>
#include <span>
#include <vector>

namespace orrery::bench {

/// 10,240, in 1,024 stacks of 10.
std::vector<Vec3> box_places();

/// Boxes of 1 m on a ground, in Jolt alone, with the engine's settings. None falls asleep.
class BareJolt {
 public:
  BareJolt(std::span<const Vec3> boxes, unsigned threads);
  ~BareJolt();

  void step();
  /// The height of the highest box.
  [[nodiscard]] float top() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace orrery::bench
