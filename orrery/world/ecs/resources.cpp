#include <orrery/world/ecs/resources.hpp>

#include <algorithm>

namespace orrery {

Random& RandomStreams::stream(std::string_view name) {
  std::vector<Stream>& all = streams.edit();
  auto found = std::ranges::lower_bound(all, name, {},
                                        [](const Stream& other) { return other.name.view(); });
  if (found == all.end() || found->name.view() != name) {
    found = all.insert(found, {name, Random::stream(seed, name)});
  }
  return found->random;
}

void describe(Describer<Clock>& type) {
  type.name("Clock", "Simulated time.");
  type.field("tick", &Clock::tick, "How many ticks have ended.");
  type.field("rate", &Clock::rate, "Ticks in a second.").range(1, 1000);
}

void describe(Describer<Random>& type) {
  type.name("Random", "A stream of random numbers.");
  type.field("state", &Random::state, "Where the stream has come to.");
}

void describe(Describer<RandomStreams::Stream>& type) {
  type.name("RandomStream", "A named stream of random numbers.");
  type.field("name", &RandomStreams::Stream::name, "What it is asked for by.");
  type.field("random", &RandomStreams::Stream::random, "Its state.");
}

void describe(Describer<RandomStreams>& type) {
  type.name("RandomStreams", "Every source of chance in a world.");
  type.field("seed", &RandomStreams::seed, "What each stream starts from, with its name.");
  type.field("streams", &RandomStreams::streams, "Those drawn from so far.");
}

}  // namespace orrery
