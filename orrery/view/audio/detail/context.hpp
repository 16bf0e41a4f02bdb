#pragma once

#include <orrery/base/core/result.hpp>

#include <AL/al.h>
#include <AL/alc.h>
#include <AL/alext.h>

#include <memory>
#include <span>

namespace orrery::detail {

/// An OpenAL device, and its one context. Closing it frees all that was made in it.
class AudioContext {
 public:
  /// Makes a context this thread's, for a scope. The process has no current one, since it may hold
  /// many.
  class Current {
   public:
    explicit Current(const AudioContext& context) { alcSetThreadContext(context.context_.get()); }
    Current(const Current&) = delete;
    Current& operator=(const Current&) = delete;
    ~Current() { alcSetThreadContext(nullptr); }
  };

  /// One that mixes when it is asked to, into memory.
  static Result<AudioContext> open_loopback();
  /// The system's default output, with a thread that mixes for it.
  static Result<AudioContext> open_output();

  [[nodiscard]] ALCdevice* device() const { return device_.get(); }

 private:
  static Result<AudioContext> open(ALCdevice* device, std::span<const ALCint> attributes);

  std::unique_ptr<ALCdevice, decltype(&alcCloseDevice)> device_{nullptr, alcCloseDevice};
  std::unique_ptr<ALCcontext, decltype(&alcDestroyContext)> context_{nullptr, alcDestroyContext};
};

}  // namespace orrery::detail
