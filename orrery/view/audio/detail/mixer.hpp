#pragma once

#include <orrery/view/audio/detail/effects.hpp>
#include <orrery/view/audio/detail/hearing.hpp>

#include <atomic>
#include <deque>

namespace orrery::detail {

class BusStage;

/// The tree of buses. One thread steers it, and one, the mixing thread, may render meanwhile.
///
/// render() allocates nothing, takes no lock and reads no file. So the tree never changes: new
/// settings need a new Mixer. All that crosses between the threads is a bus's gain, the address of
/// its stage, which is set once, and what OpenAL passes through its own lock-free lists.
class Mixer {
 public:
  explicit Mixer(const AudioSettings& settings);
  Mixer(const Mixer&) = delete;
  Mixer& operator=(const Mixer&) = delete;
  ~Mixer();

  /// A bus gets one with its first voice.
  Result<BusStage*> stage(std::size_t bus);
  void set_gain(std::size_t bus, float gain) { strips_[bus].goal = gain; }

  /// The next frames, each of two samples from -1 to 1.
  void render(std::span<float> samples);

 private:
  static constexpr std::size_t run_samples = 1024;

  struct Strip {
    std::size_t parent = 0;
    Reverb reverb;
    std::unique_ptr<BusStage> owned_stage;
    std::atomic<const BusStage*> stage = nullptr;
    std::atomic<float> goal = 1;

    // The mixing thread's own.
    std::vector<EffectState> effects;
    std::optional<float> gain;
    std::array<float, run_samples> samples{};
  };

  void render_run(std::span<float> samples);

  std::deque<Strip> strips_;
  Compressor limiter_;
};

}  // namespace orrery::detail
