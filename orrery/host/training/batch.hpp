#pragma once

#include <orrery/base/core/result.hpp>
#include <orrery/base/core/value.hpp>
#include <orrery/host/training/readings.hpp>

#include <memory>
#include <optional>

namespace orrery {

class Screen;
class Session;
class World;

struct BatchOptions {
  std::string environment;  ///< A path, or a name in environments/. Empty for the only one there.
  std::size_t worlds = 1;
  std::vector<std::string> agents;  ///< Those that are played. Empty for all.
};

/// Many worlds of one .environment file, which docs/training.md describes. They have no timeline:
/// an episode is its seed, its options and its actions, from which it can be played again.
///
/// A world's episodes depend on nothing but those, so not on its place in a batch or on the
/// threads. One thread uses a batch at a time.
class EnvironmentBatch {
 public:
  static constexpr std::size_t most_worlds = 65'536;

  /// It reads the project's files as they are now. The session and the screen must outlive it.
  static Result<std::unique_ptr<EnvironmentBatch>> open(Session& session, Screen& screen,
                                                        const BatchOptions& options);
  EnvironmentBatch(const EnvironmentBatch&) = delete;
  EnvironmentBatch& operator=(const EnvironmentBatch&) = delete;
  ~EnvironmentBatch();

  /// As env.describe gives them.
  [[nodiscard]] Value spaces() const;
  [[nodiscard]] std::size_t size() const;
  [[nodiscard]] const Readings& readings() const;

  struct Reset {
    std::size_t world = 0;
    std::optional<std::uint64_t> seed;  ///< Without one, it follows from that world's last.
    Value options;                      ///< For this episode, over those of set_options.
  };
  /// What is wrong with the call is an error, and then nothing changes. What goes wrong in a world
  /// is among its failures().
  Result<> reset(std::span<const Reset> resets);
  /// Likewise. `actions` has a row for each agent of each world. A world whose episode has ended is
  /// reset instead if it `restarts`, and is otherwise an error.
  Result<> step(std::span<const float> actions, bool restarts);
  /// For that world's episodes from the next on, over the file's defaults.
  Result<> set_options(std::size_t world, const Value& options);

  /// The worlds that failed in the last reset or step. Each is truncated.
  [[nodiscard]] std::span<const std::pair<std::size_t, Error>> failures() const;

  /// To look at. It fails before that world's first reset.
  [[nodiscard]] Result<World*> world(std::size_t index);
  /// Replaces a world of the session by that one's episode so far, or by the one before, with each
  /// tick and input in its timeline.
  Result<> play_episode(std::size_t index, bool previous, std::string_view into);

  /// Another that goes on in the same way.
  [[nodiscard]] std::unique_ptr<EnvironmentBatch> fork();
  /// Its episodes, as data. restore() plays them again, in a batch that was opened alike.
  [[nodiscard]] Result<Value> save();
  Result<> restore(const Value& saved);

 private:
  struct State;
  explicit EnvironmentBatch(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

}  // namespace orrery
