#pragma once

#include <orrery/base/log/log.hpp>
#include <orrery/view/audio/surroundings.hpp>
#include <orrery/world/sound/buses.hpp>

namespace orrery {

class WorldView;

/// Makes the sound of one run of a world. One thread uses it, apart from render(). Nothing fails:
/// a fault goes to the log, and the rest plays on.
class AudioPlayer {
 public:
  enum class Output : std::uint8_t {
    /// The system's, which is opened for the first sound. Files load in the background.
    device,
    /// Whoever calls render(). It waits for each file, so the same run gives the same samples.
    caller,
  };

  AudioPlayer(Output output, SoundFiles files, const Log& log);
  AudioPlayer(const AudioPlayer&) = delete;
  AudioPlayer& operator=(const AudioPlayer&) = delete;
  ~AudioPlayer();

  /// What is playing goes on through the new buses. Not during render().
  void configure(AudioSettings settings);

  /// Takes in a tick that has just ended. After a rewind, what has been heard is not heard again.
  void follow(const WorldView& world, Obstacles obstacles);
  /// For another run: ends every sound, and forgets what has been heard.
  void restart();
  /// Sets the voices for the next `seconds`. While it is `held`, every bus stands still.
  void advance(double seconds, bool held = false);

  /// For Output::caller, on any one thread: the next frames, of two samples each. It allocates
  /// nothing, takes no lock and reads no file.
  void render(std::span<float> samples);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// The name of the system's default output.
Result<std::string> find_audio_device();

}  // namespace orrery
