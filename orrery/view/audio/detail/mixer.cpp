#include <orrery/view/audio/detail/mixer.hpp>
#include <orrery/view/audio/detail/stage.hpp>

#include <limits>

namespace orrery::detail {

Mixer::Mixer(const AudioSettings& settings) : limiter_(1, std::numeric_limits<float>::infinity()) {
  for (const Bus& bus : settings.buses) {
    Strip& strip = strips_.emplace_back();
    strip.parent = bus.parent;
    strip.goal = bus.volume;
    strip.effects = make_effects(bus);
    const auto own = std::ranges::find(bus.effects, BusEffect::Type::reverb, &BusEffect::type);
    strip.reverb = own != bus.effects.end() ? Reverb{own->wet, own->decay, own->damping}
                                            : strips_[bus.parent].reverb;
  }
}

Mixer::~Mixer() = default;

Result<BusStage*> Mixer::stage(std::size_t bus) {
  Strip& strip = strips_[bus];
  if (strip.owned_stage == nullptr) {
    ORRERY_TRY_ASSIGN(AudioContext context, AudioContext::open_loopback());
    strip.owned_stage = std::make_unique<BusStage>(std::move(context), strip.reverb);
    strip.stage = strip.owned_stage.get();
  }
  return strip.owned_stage.get();
}

void Mixer::render(std::span<float> samples) {
  for (std::size_t at = 0; at < samples.size(); at += run_samples) {
    render_run(samples.subspan(at, std::min(run_samples, samples.size() - at)));
  }
}

void Mixer::render_run(std::span<float> samples) {
  for (Strip& strip : strips_) {
    const std::span own = std::span(strip.samples).first(samples.size());
    if (const BusStage* stage = strip.stage) {
      stage->render(own);
    } else {
      std::ranges::fill(own, 0.0F);
    }
  }
  std::ranges::fill(samples, 0.0F);
  // Backwards, so that a bus has had all of its children.
  for (std::size_t bus = strips_.size(); bus-- > 0;) {
    Strip& strip = strips_[bus];
    const std::span own = std::span(strip.samples).first(samples.size());
    for (EffectState& effect : strip.effects) {
      std::visit([&](auto& state) { state.process(own); }, effect);
    }
    const std::span<float> target = bus == 0 ? samples : strips_[strip.parent].samples;
    const float goal = strip.goal;
    const float start = std::exchange(strip.gain, goal).value_or(goal);
    const float step = (goal - start) / static_cast<float>(own.size());
    for (std::size_t i = 0; i < own.size(); ++i) {
      target[i] += own[i] * (start + step * static_cast<float>(i));
    }
  }
  limiter_.process(samples);
}

}  // namespace orrery::detail
