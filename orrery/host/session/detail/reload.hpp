#pragma once

#include <orrery/host/session/detail/state.hpp>
#include <orrery/sim/input/input_map.hpp>

// A world never sees a file change. It is given new Services, whose Assets share with the old ones
// all that stayed the same. At tick 0 the scene simply starts again with them. Later, the swap is a
// command in the world's log, so a rewind across it plays each tick with the files that it had.

namespace orrery::detail {

inline constexpr std::string_view input_map_path = "config/input.json";

Result<InputMap> read_input_map(const Project& project, const Assets& assets);

struct Reload {
  std::shared_ptr<const Services> services;  ///< Null if nothing is new.
  std::vector<std::string> paths;
  std::vector<Error> failures;  ///< Each of these files stays as it was.
};

enum class Moment : std::uint8_t {
  editing,  ///< A broken script is taken up, so that the next step says what is wrong with it.
  playing,
};

/// Reads again those of the `suspects` that are in use and have changed. An empty path stands for
/// all. It needs no lock, and may take long.
Result<Reload> read_changes(const Session& session, const Services& old,
                            std::span<const std::string> suspects, Moment moment);

/// The document with the files of `reload`. Its handles stay good unless a model or prefab changed.
Result<Document> with_changes(const std::shared_ptr<const Registry>& registry,
                              const Document& document, const Reload& reload);

/// Brings a held main world up to date with the project's files, as far as the session follows
/// them.
Result<> follow_files(SessionCall& call, WorldSlot& slot);

/// Every Services that the log of some world may name. The worlds' slots keep them alive.
class Generations {
 public:
  std::uint64_t add(const std::shared_ptr<const Services>& services);
  /// Null for one of another session's.
  std::shared_ptr<const Services> find(std::uint64_t number);

 private:
  std::mutex mutex_;
  std::map<std::uint64_t, std::weak_ptr<const Services>> known_;
};

}  // namespace orrery::detail
