// An event is sent once in each round of its state, because the stretches of successive ticks are
// half open and share their ends. In a blend space its time moves with the weights, so a bit says
// whether it has been passed.

#include <orrery/sim/animation/detail/machine.hpp>
#include <orrery/world/pose/keys.hpp>
#include <orrery/world/pose/names.hpp>

#include <cmath>

namespace orrery::animation {
namespace {

using pose::FoundMotion;
using pose::none;

/// In one tick, however short the clip.
constexpr int most_rounds = 64;
/// Of one layer. Another pushes out the oldest.
constexpr std::ptrdiff_t most_fading = 6;

/// Sixty sixtieths are to make one.
double snapped(double phase) {
  const double whole = std::floor(phase + 0.5);
  return std::abs(phase - whole) < 1e-6 && whole > 0 ? whole : phase;
}

void fade_in(PlayingMotion& motion, float seconds) {
  motion.weight = seconds > 0 ? motion.weight : 1;
  motion.fade_rate = seconds > 0 ? 1 / std::max(seconds, 1e-3F) : 0;
}

void fade_out(PlayingMotion& motion, float seconds) {
  motion.weight = seconds > 0 ? motion.weight : 0;
  motion.fade_rate = -1 / std::max(seconds, 1e-3F);
}

}  // namespace

Machine::Machine(const pose::Repertoire& repertoire, const Animator& animator,
                 AnimatorProgress& progress)
    : performer_{repertoire, animator, progress},
      progress_(progress),
      motions_(progress.motions.edit()) {
  std::erase_if(motions_,
                [&](const auto& it) { return FoundMotion(repertoire, it).layer() == none; });
  for (std::uint32_t layer = 0; layer < repertoire.layers.size(); ++layer) {
    if (current(layer) != nullptr) {
      continue;
    }
    for (PlayingMotion motion : performer_.opening()) {
      if (const pose::BoundState& state = *FoundMotion(repertoire, motion).state;
          state.layer == layer) {
        pass_events(motion, state, {performer_, state},
                    {0, motion.phase - std::floor(motion.phase)}, false);
        motions_.push_back(std::move(motion));
      }
    }
  }
}

PlayingMotion* Machine::current(std::uint32_t layer) {
  for (std::size_t index = motions_.size(); index-- > 0;) {
    if (!motions_[index].montage &&
        FoundMotion(performer_.repertoire, motions_[index]).layer() == layer) {
      return &motions_[index];
    }
  }
  return nullptr;
}

void Machine::enter(const pose::BoundState& state, float fade) {
  fade_in(motions_.emplace_back(PlayingMotion{.name = state.name, .weight = 0}), fade);
  drop_hidden();
}

void Machine::start(const pose::BoundMontage& montage, std::uint32_t section,
                    std::optional<float> fade) {
  const float seconds = fade.value_or(montage.fade_in);
  fade_in(motions_.emplace_back(montage.name, true, section, 0.0, 0.0F), seconds);
  // Any other on its layer holds until it is covered, so that the state does not show between them.
  for (PlayingMotion& other : std::span(motions_).first(motions_.size() - 1)) {
    if (other.montage && other.fade_rate >= 0 &&
        FoundMotion(performer_.repertoire, other).layer() == montage.layer) {
      other.fade_rate = -0.25F / std::max(seconds, 1e-3F);
    }
  }
  drop_hidden();
}

void Machine::stop_montages(std::string_view name, std::optional<float> fade) {
  for (PlayingMotion& motion : motions_) {
    if (motion.montage && (name.empty() || motion.name.view() == name)) {
      fade_out(motion, fade.value_or(FoundMotion(performer_.repertoire, motion).montage->fade_out));
    }
  }
  drop_hidden();
}

void Machine::advance(double step) {
  const pose::Repertoire& repertoire = performer_.repertoire;
  smooth_parameters(step);
  for (std::uint32_t layer = 0; layer < repertoire.layers.size(); ++layer) {
    take_transition(layer);
  }
  step *= performer_.animator.speed;
  for (PlayingMotion& motion : motions_) {
    const double weight = motion.weight + motion.fade_rate * step;
    motion.weight = weight > 1 - 1e-5 ? 1 : weight < 1e-5 ? 0 : static_cast<float>(weight);
    motion.fade_rate = motion.weight == 1 ? std::min(motion.fade_rate, 0.0F) : motion.fade_rate;
  }
  std::vector<float> shares(motions_.size());
  if (!performer_.animator.root_joint.empty()) {
    share_out(repertoire, motions_, shares);
  }
  for (std::size_t index = 0; index < motions_.size() && step > 0; ++index) {
    const FoundMotion found(repertoire, motions_[index]);
    const float share =
        found.layer() == 0 ? shares[index] * performer_.weight_of(repertoire.layers[0]) : 0;
    if (found.state != nullptr) {
      advance_state(motions_[index], *found.state, step, share);
    } else {
      advance_montage(motions_[index], *found.montage, step, share);
    }
  }
  drop_hidden();
}

void Machine::smooth_parameters(double step) {
  std::vector<SmoothedParameter> next;
  for (std::uint32_t index = 0; index < performer_.repertoire.parameters.size(); ++index) {
    if (const AnimatorParameter& declared = performer_.repertoire.parameters[index];
        declared.smoothing > 0) {
      const float goal = performer_.given(index);
      const auto part = static_cast<float>(step / (step + declared.smoothing));
      const float value = lerp(performer_.smoothed(index, 0), goal, part);
      next.push_back({declared.name, math::abs(value - goal) < 1e-4F ? goal : value});
    }
  }
  if (!std::ranges::equal(next, progress_.smoothed)) {
    progress_.smoothed = std::move(next);
  }
}

void Machine::take_transition(std::uint32_t layer) {
  const pose::Repertoire& repertoire = performer_.repertoire;
  const PlayingMotion* motion = current(layer);
  if (motion == nullptr) {
    return;
  }
  if (!repertoire.has_controller) {
    if (const std::uint32_t wanted = performer_.first_state(layer);
        wanted != none && repertoire.states[wanted].name != motion->name) {
      enter(repertoire.states[wanted], performer_.animator.fade);
    }
    return;
  }
  const auto holds = [&](const pose::BoundTransition::Test& test) {
    const float value = performer_.given(test.parameter);
    return test.above || test.below ? value > test.above.value_or(-Bounds::far) &&
                                          value < test.below.value_or(Bounds::far)
                                    : value != 0;
  };
  const std::uint32_t state = *pose::number_named(repertoire.states, motion->name.view());
  for (const pose::BoundTransition& way : repertoire.layers[layer].transitions) {
    if ((way.from == none ? way.to != state : way.from == state) &&
        motion->phase + 1e-6 >= way.after && std::ranges::all_of(way.tests, holds)) {
      enter(repertoire.states[way.to], way.fade);
      return;
    }
  }
}

void Machine::advance_state(PlayingMotion& motion, const pose::BoundState& state, double step,
                            float share) {
  const pose::StateBlend blend(performer_, state);
  const bool loops = performer_.loops(state) && blend.seconds > 0;
  if (!loops && motion.phase >= 1) {
    return;
  }
  const double speed = state.speed * std::max(performer_.smoothed(state.speed_parameter, 1), 0.0F);
  const double rounds = blend.seconds > 0 ? step * speed / blend.seconds : 1;
  const double end = snapped(motion.phase + std::min<double>(rounds, most_rounds));
  // A loop that is fading out is silent, or a walk that becomes a run would have each step twice.
  const bool heard = performer_.weight_of(performer_.repertoire.layers[state.layer]) > 0 &&
                     (!loops || current(state.layer) == &motion);
  while (motion.phase < (loops ? end : std::min(end, 1.0))) {
    const double round = std::floor(motion.phase);
    const double next = std::min(end, round + 1);
    const std::pair stretch(motion.phase - round, next - round);
    pass_events(motion, state, blend, stretch, heard);
    for (std::size_t point = 0; point < state.clips.size() && share > 0; ++point) {
      const pose::BoundClip& clip = performer_.repertoire.clips[state.clips[point]];
      travel(clip, static_cast<float>(stretch.first * clip.seconds),
             static_cast<float>(stretch.second * clip.seconds), share * blend.weights[point]);
    }
    motion.phase = next > motion.phase ? next : end;
  }
  if (!performer_.loops(state) && motion.phase >= 1 && !state.clips.empty()) {
    ended.push_back(motion.name);
  }
}

void Machine::pass_events(PlayingMotion& motion, const pose::BoundState& state,
                          const pose::StateBlend& blend, std::pair<double, double> stretch,
                          bool heard) {
  const auto [from, to] = stretch;
  for (std::size_t index = 0; index < state.events.size(); ++index) {
    const auto& [event, phases] = state.events[index];
    double time = 0;
    double weight = 0;
    for (std::size_t point = 0; point < phases.size(); ++point) {
      time += phases[point] >= 0 ? static_cast<double>(phases[point]) * blend.weights[point] : 0;
      weight += phases[point] >= 0 ? blend.weights[point] : 0;
    }
    time = weight > 0 ? time / weight : std::ranges::max(phases);
    const std::uint64_t bit = phases.size() > 1 ? std::uint64_t{1} << index : 0;
    const bool passed = bit != 0 ? (motion.events_passed & bit) != 0 : time < from;
    if (!passed && (time < to || to >= 1)) {
      motion.events_passed |= bit;
      if (heard && weight >= 0.5) {
        events.push_back({{}, event.name, motion.name, event.data});
      }
    }
  }
  motion.events_passed = to >= 1 ? 0 : motion.events_passed;
}

void Machine::advance_montage(PlayingMotion& motion, const pose::BoundMontage& montage, double step,
                              float share) {
  double left = step * montage.speed;
  for (int count = 0; count < most_rounds && motion.phase < 1 && left > 0; ++count) {
    const pose::BoundMontage::Section& section = montage.sections[motion.section];
    const pose::BoundClip& clip = performer_.repertoire.clips[section.clip];
    const double seconds = section.to - section.from;
    const double end = seconds > 0 ? std::min(snapped(motion.phase + left / seconds), 1.0) : 1;
    const double from = section.from + motion.phase * seconds;
    const double to = end < 1 ? section.from + end * seconds : section.to;
    for (const ClipEvent& event : clip.events) {
      if (event.time >= from && (event.time < to || (end >= 1 && to >= clip.seconds))) {
        events.push_back({{}, event.name, motion.name, event.data});
      }
    }
    travel(clip, static_cast<float>(from), static_cast<float>(to), share);
    left = end < 1 || left - (to - from) < 1e-6 ? 0 : left - (to - from);
    motion.phase = end;
    if (end >= 1 && section.next != none) {
      motion.section = section.next;
      motion.phase = 0;
    } else if (end >= 1) {
      ended.push_back(motion.name);
      if (motion.fade_rate >= 0) {
        fade_out(motion, montage.fade_out);
      }
    }
  }
}

void Machine::travel(const pose::BoundClip& clip, float from, float to, float weight) {
  if (!clip.travel || !(weight > 0)) {
    return;
  }
  const Vec3 start = pose::sample_vector(*clip.travel, from);
  const Vec3 way = (pose::sample_vector(*clip.travel, to) - start) * weight;
  if (is_finite(way)) {
    stride.offset +=
        Quat::from_axis_angle({0, 1, 0}, stride.turn - start.y) * Vec3{way.x, 0, way.z};
    stride.turn += way.y;
  }
}

void Machine::drop_hidden() {
  const auto kind = [&](const PlayingMotion& it) {
    return std::pair(it.montage, FoundMotion(performer_.repertoire, it).layer());
  };
  for (std::size_t index = 0; index < motions_.size();) {
    PlayingMotion& motion = motions_[index];
    std::ptrdiff_t later = 0;
    bool covered = false;
    PlayingMotion* next = nullptr;
    for (PlayingMotion& other : std::span(motions_).subspan(index + 1)) {
      if (kind(other) == kind(motion)) {
        next = later++ == 0 ? &other : next;
        covered |= other.weight >= 1;
      }
    }
    if (!covered && later < most_fading && !(motion.weight <= 0 && motion.fade_rate < 0)) {
      ++index;
      continue;
    }
    // A layer's oldest state shows in full.
    if (!motion.montage && next != nullptr) {
      fade_in(*next, 0);
    }
    motions_.erase(motions_.begin() + static_cast<std::ptrdiff_t>(index));
  }
}

}  // namespace orrery::animation
