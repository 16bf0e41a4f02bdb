#pragma once

#include <orrery/base/log/log.hpp>
#include <orrery/view/audio/surroundings.hpp>

#include <future>
#include <map>
#include <optional>

namespace orrery::detail {

/// A sound that is ready to play. A short one is in memory, and a long one is streamed.
class Clip {
 public:
  static constexpr std::size_t most_bytes_in_memory = 1 << 20;

  static Result<std::shared_ptr<const Clip>> of(SoundBlocks blocks);
  /// Two falling beeps and a pause, for a sound that cannot be had.
  static std::shared_ptr<const Clip> stand_in();

  [[nodiscard]] std::uint32_t rate() const { return whole_.rate; }
  [[nodiscard]] std::uint32_t channels() const { return whole_.channels; }
  [[nodiscard]] std::uint64_t frames() const {
    return blocks_ ? blocks_->frames() : whole_.frames();
  }
  [[nodiscard]] double seconds() const { return static_cast<double>(frames()) / rate(); }
  [[nodiscard]] bool streamed() const { return blocks_.has_value(); }

  /// Adds at least one frame from `first` on, and at most a block of them.
  Result<> append(std::uint64_t first, std::vector<std::int16_t>& samples) const;

 private:
  SoundAsset whole_;  ///< With no samples if it is streamed.
  std::optional<SoundBlocks> blocks_;
};

/// The sounds that have been asked for. Each fault is logged once.
class SoundBank {
 public:
  /// If it `waits`, a sound is there when it is first asked for. Otherwise other threads load it.
  SoundBank(SoundFiles files, Log log, bool waits)
      : files_(std::move(files)), log_(std::move(log)), waits_(waits) {}

  /// Null until it has loaded. After its file has changed, it is another.
  std::shared_ptr<const Clip> find(std::string_view path);
  /// For a clip that has failed as it played. The stand-in takes its place.
  void reject(std::string_view path, const Error& error);
  /// Looks for files that have changed, and forgets unused sounds if there are too many.
  void tend();

 private:
  using Loaded = Result<std::shared_ptr<const Clip>>;

  struct Entry {
    std::shared_ptr<const Clip> clip;
    std::future<Loaded> loading;
    std::uint64_t stamp = 0;
    std::uint64_t last_use = 0;
    bool wanted = true;  ///< Whether a load is still to start.
  };

  void load(const std::string& path, Entry& entry);
  void settle(const std::string& path, Entry& entry);
  void trim();

  SoundFiles files_;
  Log log_;
  bool waits_;
  std::shared_ptr<const Clip> stand_in_;
  std::map<std::string, Entry, std::less<>> entries_;
  std::uint64_t uses_ = 0;
  int loads_ = 0;
};

}  // namespace orrery::detail
