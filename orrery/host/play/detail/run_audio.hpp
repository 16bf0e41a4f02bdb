#pragma once

#include <orrery/host/session/session.hpp>
#include <orrery/view/audio/audio_player.hpp>
#include <orrery/view/audio/wav_file.hpp>

namespace orrery::detail {

/// The sound of a run. The device keeps to real time, and the file to ticks. With neither, this
/// does nothing.
class RunAudio {
 public:
  explicit RunAudio(const Session& session) : session_(session) {}

  /// `wav_path` may be empty.
  Result<> open(bool uses_device, const std::string& wav_path);
  Result<> finish();

  /// Before each frame's ticks: notices that the world has begun anew.
  void follow(Timeline& timeline);
  Result<> after_tick(World& world);
  void after_frame(double seconds, bool paused);

 private:
  void read_settings();

  const Session& session_;
  std::vector<std::unique_ptr<AudioPlayer>> players_;
  AudioPlayer* live_ = nullptr;
  AudioPlayer* recorded_ = nullptr;
  std::unique_ptr<WavFile> file_;
  std::uint64_t ticks_ = 0;

  Snapshot start_;  ///< Of the run that is being heard. It keeps its services' address taken.
  std::optional<std::uint64_t> settings_stamp_;
  double until_next_look_ = 0;
};

}  // namespace orrery::detail
