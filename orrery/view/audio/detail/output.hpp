#pragma once

#include <orrery/base/log/log.hpp>

#include <future>

namespace orrery::detail {

class Mixer;

/// Keeps a Mixer playing on the system's default device, for as long as there is one. Opening may
/// wait for a sound server, so another thread does it.
class AudioOutput {
 public:
  enum class State : std::uint8_t { opening, playing, absent };

  /// The mixer must outlive it.
  AudioOutput(Mixer& mixer, Log log);
  AudioOutput(const AudioOutput&) = delete;
  AudioOutput& operator=(const AudioOutput&) = delete;
  ~AudioOutput();

  /// Notices a device that has gone, and tries for one now and then.
  State poll(double seconds);

 private:
  class Connection;

  Mixer& mixer_;
  Log log_;
  State state_ = State::opening;
  std::unique_ptr<Connection> connection_;
  std::future<Result<std::unique_ptr<Connection>>> opening_;
  double wait_ = 0;
};

}  // namespace orrery::detail
