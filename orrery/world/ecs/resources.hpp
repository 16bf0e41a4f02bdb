#pragma once

#include <orrery/base/core/random.hpp>
#include <orrery/world/reflect/describe.hpp>

// The resources that every world has.

namespace orrery {

struct Clock {
  std::uint64_t tick = 0;  ///< How many ticks have ended.
  std::uint32_t rate = 60;

  /// The length of a tick, in seconds.
  [[nodiscard]] float step() const { return 1.0F / static_cast<float>(rate); }
  [[nodiscard]] double seconds() const { return static_cast<double>(tick) / rate; }
};

struct RandomStreams {
  struct Stream {
    SharedString name;
    Random random;
  };

  std::uint64_t seed = 0;
  SharedArray<Stream> streams;  ///< Those drawn from so far, sorted by name.

  /// Starts the stream from the seed on its first use. Do not keep the reference.
  Random& stream(std::string_view name);
};

void describe(Describer<Clock>& type);
void describe(Describer<Random>& type);
void describe(Describer<RandomStreams::Stream>& type);
void describe(Describer<RandomStreams>& type);

}  // namespace orrery
