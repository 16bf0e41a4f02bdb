#pragma once

#include <orrery/host/play/play.hpp>

namespace orrery {

struct Configuration;
struct Game;

namespace detail {
class GameContext;
}

/// `modules`, and after them the simulation of `game`, which may be null and must outlive its use.
std::vector<Module> with_game(std::vector<Module> modules, const Game* game);

struct LoaderOptions {
  const Game* game = nullptr;  ///< It must outlive the loader.
  bool plays = false;          ///< Otherwise only the game's simulation runs.
  unsigned threads = 0;        ///< As for a Scheduler.
  Log log;                     ///< Beside the project's logs/ and the session's feed.
  ScreenOptions screen;
  /// The loader gives it a scheduler and a log, a feed unless it has one, and its modules.
  SessionOptions session;
  /// The commands that the program offers.
  std::function<std::vector<Module>(const std::shared_ptr<Screen>&)> modules;
};

/// Starts a project up and tears it down, for every program that opens one without an editor. All
/// of it happens on one thread, in this order:
///
///     crash folder and logs, scheduler, Game::configure, screen     the constructor
///     assets, session and scene                                     open
///     window                                                        open_window
///     Game::start                                                   start
///     frames, with Game::update; the device, when first needed      play
///     the game's tasks, its worlds, Game::shut_down, its tasks,
///     its render passes, device, window, scheduler and logs         the destructor
class Loader {
 public:
  Loader(Project project, LoaderOptions options);
  Loader(const Loader&) = delete;
  Loader& operator=(const Loader&) = delete;
  ~Loader();

  /// As Session's. An error also goes to the project's logs.
  Result<> open();
  Result<> open_cooked(std::shared_ptr<const AssetStore> store);
  /// Without a size, it has the one that the game asks for. `subtitle` follows its title.
  Result<> open_window(std::optional<rhi::Size> size, std::shared_ptr<Embedding> embedding = {},
                       std::string_view subtitle = {});
  /// Before any other thread uses the session.
  Result<> start();
  Result<PlayOutcome> play(PlayOptions options);

  [[nodiscard]] const Project& project() const { return project_; }
  /// What `open` uses. It also serves for other sessions of the project.
  [[nodiscard]] const SessionOptions& session_options() const { return options_.session; }
  [[nodiscard]] Session& session() const { return *session_; }
  [[nodiscard]] Screen& screen() const { return *screen_; }
  /// The project's logs/ alone, for an error that is reported anyway.
  [[nodiscard]] const Log& log_files() const { return log_files_; }

 private:
  Result<> adopt(Result<std::unique_ptr<Session>> session);

  Project project_;
  Log log_files_;
  LoaderOptions options_;
  std::unique_ptr<Configuration> configuration_;
  std::shared_ptr<Screen> screen_;
  std::unique_ptr<Session> session_;
  std::unique_ptr<detail::GameContext> context_;
};

}  // namespace orrery
