#pragma once

#include <orrery/view/audio/detail/hearing.hpp>
#include <orrery/view/audio/detail/sound_bank.hpp>

#include <deque>

namespace orrery::detail {

class BusStage;

/// What a voice is from its start to its end.
struct VoiceKind {
  std::shared_ptr<const Clip> clip;
  std::size_t bus = 0;
  bool loop = false;
  bool spatial = false;

  bool operator==(const VoiceKind&) const = default;
};

/// What may change as it plays.
struct VoiceState {
  float gain = 1;
  float pitch = 1;
  float highs = 1;
  Vec3 place;
  Reverb zone;
  bool paused = false;

  bool operator==(const VoiceState&) const = default;
};

/// A sound that is being mixed. It keeps a few seconds queued for the mixing thread, which so has
/// nothing to read, and plays through a long frame.
class Voice {
 public:
  /// It starts with the first update, `seconds` into the sound. The stage must outlive it.
  Voice(BusStage& stage, VoiceKind kind, double seconds);
  Voice(const Voice&) = delete;
  Voice& operator=(const Voice&) = delete;
  ~Voice();

  [[nodiscard]] const VoiceKind& kind() const { return kind_; }
  /// False once all of it has been heard. It fails if the sound cannot be read.
  Result<bool> update(const VoiceState& state);

 private:
  struct Queued {
    unsigned buffer = 0;
    std::size_t frames = 0;
  };

  void apply(const VoiceState& state);
  void drop_played();
  Result<> queue_more();

  BusStage& stage_;
  VoiceKind kind_;
  unsigned source_ = 0;
  std::optional<VoiceState> state_;
  std::deque<Queued> queue_;
  std::size_t queued_frames_ = 0;
  std::uint64_t next_frame_ = 0;
};

}  // namespace orrery::detail
