#include <orrery/view/audio/detail/effects.hpp>
#include <orrery/view/audio/surroundings.hpp>

#include <cmath>
#include <numbers>

namespace orrery::detail {
namespace {

/// What dies away must reach zero: arithmetic on the smallest numbers is very slow.
template <class Number>
Number flushed(Number value) {
  return std::abs(value) < Number{1e-15F} ? 0 : value;
}

}  // namespace

PassFilter::PassFilter(const BusEffect& effect) {
  const double angle = 2 * math::pi * effect.frequency / mixing_rate;
  const double cosine = std::cos(angle);
  const double alpha = std::sin(angle) / std::numbers::sqrt2;
  const double sign = effect.type == BusEffect::Type::low_pass ? 1 : -1;
  const double edge = (1 - sign * cosine) / 2 / (1 + alpha);
  forward_ = {edge, 2 * sign * edge, edge};
  back_ = {-2 * cosine / (1 + alpha), (1 - alpha) / (1 + alpha)};
}

void PassFilter::process(std::span<float> samples) {
  for (std::size_t i = 0; i < samples.size(); ++i) {
    auto& [first, second] = memory_[i % 2];
    const double in = samples[i];
    const double out = flushed(forward_[0] * in + first);
    first = forward_[1] * in - back_[0] * out + second;
    second = forward_[2] * in - back_[1] * out;
    samples[i] = static_cast<float>(out);
  }
}

Echo::Echo(const BusEffect& effect)
    : line_(2 * std::lround(effect.delay * mixing_rate)),
      feedback_(effect.feedback),
      wet_(effect.wet) {}

void Echo::process(std::span<float> samples) {
  for (float& sample : samples) {
    const float late = line_[at_];
    line_[at_] = flushed(sample + late * feedback_);
    sample += late * wet_;
    at_ = (at_ + 1) % line_.size();
  }
}

void Compressor::process(std::span<float> samples) {
  constexpr float seconds_to_let_go = 0.1F;
  constexpr float release = 1 - 1 / (seconds_to_let_go * mixing_rate);
  for (std::size_t i = 0; i < samples.size(); i += 2) {
    level_ = std::max({std::abs(samples[i]), std::abs(samples[i + 1]), flushed(level_ * release)});
    if (level_ > threshold_) {
      const float gain = std::pow(threshold_ / level_, slope_);
      samples[i] *= gain;
      samples[i + 1] *= gain;
    }
  }
}

std::vector<EffectState> make_effects(const Bus& bus) {
  std::vector<EffectState> effects;
  for (const BusEffect& effect : bus.effects) {
    switch (effect.type) {
      case BusEffect::Type::low_pass:
      case BusEffect::Type::high_pass:
        effects.emplace_back(PassFilter(effect));
        break;
      case BusEffect::Type::echo:
        effects.emplace_back(Echo(effect));
        break;
      case BusEffect::Type::compressor:
        effects.emplace_back(Compressor(effect.threshold, effect.ratio));
        break;
      case BusEffect::Type::reverb:
        break;
    }
  }
  return effects;
}

}  // namespace orrery::detail
