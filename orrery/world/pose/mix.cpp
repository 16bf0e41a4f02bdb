#include <orrery/world/pose/mix.hpp>
#include <orrery/world/pose/names.hpp>

#include <cmath>

namespace orrery::pose {
namespace {

/// Each point's influence falls to nothing on the way to every other one. On a line that is plain
/// interpolation between neighbours, and in a plane it needs no triangles.
float influence(std::span<const Vec2> places, std::size_t point, Vec2 at) {
  float least = 1;
  const Vec2 offset = at - places[point];
  for (const Vec2 other : places) {
    const Vec2 way = other - places[point];
    if (const float square = way.x * way.x + way.y * way.y; square > 0) {
      least = std::min(least, 1 - (offset.x * way.x + offset.y * way.y) / square);
    }
  }
  return std::max(least, 0.0F);
}

void add_state_samples(const Performer& performer, const BoundState& state, double phase,
                       float share, std::vector<ClipSample>& samples) {
  const StateBlend blend(performer, state);
  const double part = performer.loops(state) ? phase - std::floor(phase) : std::min(phase, 1.0);
  for (std::size_t point = 0; point < state.clips.size(); ++point) {
    if (blend.weights[point] > 0) {
      const BoundClip& clip = performer.repertoire.clips[state.clips[point]];
      samples.push_back({&clip, state.layer, static_cast<float>(part * clip.seconds),
                         share * blend.weights[point]});
    }
  }
}

}  // namespace

float Performer::given(std::uint32_t parameter) const {
  const AnimatorParameter& declared = repertoire.parameters[parameter];
  const Value& value = animator.parameters[declared.name.view()];
  return value.is_null()      ? declared.value
         : value.as_boolean() ? 1
                              : static_cast<float>(value.as_number());
}

float Performer::smoothed(std::uint32_t parameter, float otherwise) const {
  if (parameter == none) {
    return otherwise;
  }
  const auto* found = std::ranges::find(progress.smoothed, repertoire.parameters[parameter].name,
                                        &SmoothedParameter::name);
  return found != progress.smoothed.end() ? found->value : given(parameter);
}

float Performer::weight_of(const BoundLayer& layer) const {
  return std::clamp(layer.weight * smoothed(layer.weight_parameter, 1), 0.0F, 1.0F);
}

std::uint32_t Performer::first_state(std::uint32_t layer) const {
  return repertoire.has_controller || animator.clip.empty()
             ? repertoire.layers[layer].first_state
             : number_named(repertoire.states, animator.clip.view()).value_or(none);
}

std::vector<PlayingMotion> Performer::opening() const {
  std::vector<PlayingMotion> motions;
  for (std::uint32_t layer = 0; layer < repertoire.layers.size(); ++layer) {
    if (const std::uint32_t number = first_state(layer); number != none) {
      const BoundState& state = repertoire.states[number];
      const double seconds = StateBlend(*this, state).seconds;
      motions.push_back({.name = state.name, .phase = seconds > 0 ? animator.start / seconds : 0});
    }
  }
  return motions;
}

StateBlend::StateBlend(const Performer& performer, const BoundState& state) {
  const Vec2 at{performer.smoothed(state.x, 0), performer.smoothed(state.y, 0)};
  float total = 0;
  for (std::size_t point = 0; point < state.clips.size(); ++point) {
    total += weights[point] = state.places.empty() ? 1 : influence(state.places, point, at);
  }
  for (std::size_t point = 0; point < state.clips.size(); ++point) {
    weights[point] = total > 0 ? weights[point] / total : point == 0 ? 1 : 0;
    seconds += weights[point] * performer.repertoire.clips[state.clips[point]].seconds;
  }
}

FoundMotion::FoundMotion(const Repertoire& repertoire, const PlayingMotion& motion) {
  if (!motion.montage) {
    const auto number = number_named(repertoire.states, motion.name.view());
    state = number ? &repertoire.states[*number] : nullptr;
  } else if (const auto number = number_named(repertoire.montages, motion.name.view());
             number && motion.section < repertoire.montages[*number].sections.size()) {
    montage = &repertoire.montages[*number];
  }
}

void share_out(const Repertoire& repertoire, std::span<const PlayingMotion> motions,
               std::vector<float>& shares) {
  shares.assign(motions.size(), 0);
  for (std::uint32_t layer = 0; layer < repertoire.layers.size(); ++layer) {
    float uncovered = 1;
    for (const bool montages : {true, false}) {
      for (std::size_t index = motions.size(); index-- > 0;) {
        const PlayingMotion& motion = motions[index];
        if (motion.montage == montages && FoundMotion(repertoire, motion).layer() == layer) {
          shares[index] = uncovered * motion.weight;
          uncovered -= shares[index];
        }
      }
    }
  }
}

void list_samples(const Performer& performer, std::vector<ClipSample>& samples) {
  const Repertoire& repertoire = performer.repertoire;
  const bool has_begun = !performer.progress.motions.empty();
  const std::vector<PlayingMotion> opening =
      has_begun ? std::vector<PlayingMotion>() : performer.opening();
  const std::span<const PlayingMotion> motions =
      has_begun ? performer.progress.motions.view() : std::span(opening);
  std::vector<float> shares;
  share_out(repertoire, motions, shares);
  samples.clear();
  for (std::uint32_t layer = 0; layer < repertoire.layers.size(); ++layer) {
    const float weight = performer.weight_of(repertoire.layers[layer]);
    for (std::size_t index = 0; index < motions.size(); ++index) {
      const FoundMotion found(repertoire, motions[index]);
      const float share = shares[index] * weight;
      if (found.layer() != layer || !(share > 0)) {
        continue;
      }
      if (found.state != nullptr) {
        add_state_samples(performer, *found.state, motions[index].phase, share, samples);
      } else {
        const BoundMontage::Section& section = found.montage->sections[motions[index].section];
        const auto part = static_cast<float>(std::min(motions[index].phase, 1.0));
        samples.push_back(
            {&repertoire.clips[section.clip], layer, lerp(section.from, section.to, part), share});
      }
    }
  }
}

}  // namespace orrery::pose
