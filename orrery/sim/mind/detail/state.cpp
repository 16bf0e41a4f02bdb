#include <orrery/sim/mind/detail/state.hpp>

#include <bit>

namespace orrery::mind {
namespace {

constexpr std::size_t full_trace = 192;
constexpr std::size_t trimmed_trace = 128;
constexpr std::size_t latest_kept = 24;

}  // namespace

float faded(float time, float half_life) {
  if (!(half_life > 0 && time > 0)) {
    return 1;
  }
  // Each belief of each mind asks in each thought, and four digits are enough.
  const float halvings = std::min(time / half_life, 100.0F);
  const auto whole = static_cast<std::uint32_t>(halvings);
  const float part = halvings - static_cast<float>(whole);
  return std::bit_cast<float>((127 - whole) << 23) *
         (1 + part * (-0.69152F + part * (0.23114F - part * 0.03962F)));
}

float Belief::certainty_at(float now) const {
  return in_sight ? certainty : certainty * faded(now - time, half_life);
}

void TraceStep::add_cause(StepId cause) {
  for (StepId* slot : {&first_cause, &second_cause, &third_cause}) {
    if (*slot == 0 || *slot == cause) {
      *slot = cause;
      return;
    }
  }
}

std::span<const Belief> MindState::beliefs_about(Entity subject) const {
  const Belief* first = std::ranges::lower_bound(beliefs, subject, {}, &Belief::subject);
  const Belief* last = first;
  while (last != beliefs.end() && last->subject == subject) {
    ++last;
  }
  return {first, last};
}

const Belief* MindState::belief(Word fact, Entity subject, Entity object) const {
  for (const Belief& one : beliefs_about(subject)) {
    if (one.fact == fact && one.object == object) {
      return &one;
    }
  }
  return nullptr;
}

const Bond* MindState::bond(Entity entity) const {
  const Bond* found = std::ranges::lower_bound(bonds, entity, {}, &Bond::entity);
  return found != bonds.end() && found->entity == entity ? found : nullptr;
}

const TraceStep* MindState::step(StepId id) const {
  const TraceStep* found = std::ranges::lower_bound(trace, id, {}, &TraceStep::id);
  return found != trace.end() && found->id == id ? found : nullptr;
}

StepId MindState::add_step(TraceStep entry, std::uint64_t tick) {
  entry.id = ++steps;
  entry.tick = static_cast<std::uint32_t>(tick);
  trace.edit().push_back(entry);
  return entry.id;
}

void MindState::trim_trace() {
  if (trace.size() < full_trace) {
    return;
  }
  std::vector<bool> kept(trace.size());
  std::size_t count = 0;
  std::vector<StepId> waiting;
  // Breadth first, so that the nearest causes are the last to go.
  const auto keep_with_causes = [&](std::size_t room) {
    for (std::size_t next = 0; next < waiting.size() && count < room; ++next) {
      const TraceStep* found = step(waiting[next]);
      if (found != nullptr && !kept[found - trace.begin()]) {
        kept[found - trace.begin()] = true;
        ++count;
        waiting.append_range(found->causes());
      }
    }
    waiting.clear();
  };
  waiting = {intention.step, intention.planned};
  for (std::size_t back = 1; back <= latest_kept; ++back) {
    waiting.push_back(trace[trace.size() - back].id);
  }
  keep_with_causes(trimmed_trace / 2);
  for (const Bond& one : bonds) {
    waiting.push_back(one.step);
  }
  // What it only saw explains itself.
  for (const bool seen : {false, true}) {
    for (const Belief& one : beliefs) {
      if ((one.source == StepKind::saw || one.source == StepKind::knew) == seen) {
        waiting.push_back(one.step);
      }
    }
    keep_with_causes(trimmed_trace);
  }
  std::vector<TraceStep>& all = trace.edit();
  std::erase_if(all,
                [&, first = all.data()](const TraceStep& entry) { return !kept[&entry - first]; });
}

}  // namespace orrery::mind
