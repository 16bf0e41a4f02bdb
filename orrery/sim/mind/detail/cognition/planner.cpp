// Dijkstra's search over what the mind would believe after each action.

#include <orrery/sim/mind/detail/thinker.hpp>

namespace orrery::mind {
namespace {

constexpr std::size_t most_states = 512;

struct Reached {
  std::uint64_t state = 0;
  float cost = 0;
  std::size_t before = 0;
  const Deed* deed = nullptr;
  std::size_t length = 0;
  bool settled = false;
};

}  // namespace

std::uint64_t believed_state(const Thinker& mind, Entity target) {
  std::uint64_t state = 0;
  for (std::size_t bit = 0; bit < mind.nature->plan_facts.size(); ++bit) {
    const Word fact = mind.nature->plan_facts[bit];
    for (const Belief& belief :
         mind.state->beliefs_about(mind.facts()[fact].own ? mind.self : target)) {
      state |= belief.fact == fact && belief.value != 0 ? std::uint64_t{1} << bit : 0;
    }
  }
  return state;
}

std::vector<const Deed*> find_plan(std::uint64_t start, Literals wants,
                                   std::span<const Option> options, std::size_t longest) {
  std::vector<Reached> reached{{start}};
  while (true) {
    const auto cheapest = std::ranges::min_element(
        reached, {}, [](const Reached& one) { return std::pair(one.settled, one.cost); });
    if (cheapest->settled) {
      return {};
    }
    cheapest->settled = true;
    const Reached from = *cheapest;
    const auto number = static_cast<std::size_t>(cheapest - reached.begin());
    if (wants.hold_in(from.state)) {
      std::vector<const Deed*> plan(from.length);
      for (std::size_t at = number; at != 0; at = reached[at].before) {
        plan[reached[at].length - 1] = reached[at].deed;
      }
      return plan;
    }
    for (const auto [deed, cost] : from.length < longest ? options : std::span<const Option>()) {
      if (!deed->needs.hold_in(from.state)) {
        continue;
      }
      const Reached next{deed->gives.applied_to(from.state), from.cost + cost, number, deed,
                         from.length + 1};
      const auto known = std::ranges::find(reached, next.state, &Reached::state);
      if (known == reached.end()) {
        if (reached.size() < most_states || wants.hold_in(next.state)) {
          reached.push_back(next);
        }
      } else if (!known->settled && next.cost < known->cost) {
        *known = next;
      }
    }
  }
}

}  // namespace orrery::mind
