#pragma once

#include <orrery/world/sound/buses.hpp>

#include <array>
#include <span>
#include <variant>

// What a bus does to the sum of its sounds. OpenAL's own effects take only a copy of each voice,
// which cannot replace it or pass up a tree. Each of these works in place on frames of two samples,
// and has all its memory from the start.

namespace orrery::detail {

/// Butterworth's, of the second order.
class PassFilter {
 public:
  explicit PassFilter(const BusEffect& effect);
  void process(std::span<float> samples);

 private:
  std::array<double, 3> forward_{};
  std::array<double, 2> back_{};
  std::array<std::array<double, 2>, 2> memory_{};  ///< By channel.
};

class Echo {
 public:
  explicit Echo(const BusEffect& effect);
  void process(std::span<float> samples);

 private:
  std::vector<float> line_;
  std::size_t at_ = 0;
  float feedback_;
  float wet_;
};

/// It acts at once, so with an endless ratio nothing passes the threshold.
class Compressor {
 public:
  Compressor(float threshold, float ratio) : threshold_(threshold), slope_(1 - 1 / ratio) {}
  void process(std::span<float> samples);

 private:
  float threshold_;
  float slope_;
  float level_ = 0;
};

using EffectState = std::variant<PassFilter, Echo, Compressor>;

/// Reverberation is left out: OpenAL makes that.
std::vector<EffectState> make_effects(const Bus& bus);

}  // namespace orrery::detail
