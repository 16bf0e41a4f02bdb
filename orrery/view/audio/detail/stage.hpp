#pragma once

#include <orrery/view/audio/detail/context.hpp>
#include <orrery/view/audio/detail/hearing.hpp>

namespace orrery::detail {

/// Where OpenAL resamples, pans, filters and reverberates the voices of one bus.
class BusStage {
 public:
  /// `own` is the bus's reverb, which every voice feeds.
  BusStage(AudioContext context, const Reverb& own);
  BusStage(const BusStage&) = delete;
  BusStage& operator=(const BusStage&) = delete;
  ~BusStage();

  [[nodiscard]] const AudioContext& context() const { return context_; }

  // These need the context to be current. A slot is 0 until there has been any such reverb.
  void set_zone(const Reverb& reverb) { tune(zone_, reverb); }
  [[nodiscard]] ALuint zone_slot() const { return zone_.slot; }
  [[nodiscard]] ALuint own_slot() const { return own_.slot; }
  /// Each source takes a copy of it, so one serves all.
  [[nodiscard]] ALuint low_pass(float highs) const;

  /// For the mixing thread.
  void render(std::span<float> samples) const;

 private:
  struct Room {
    Reverb reverb;
    ALuint slot = 0;
  };

  static void tune(Room& room, const Reverb& reverb);

  AudioContext context_;
  Room own_;
  Room zone_;
  ALuint filter_ = 0;
};

}  // namespace orrery::detail
