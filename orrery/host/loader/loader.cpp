#include <orrery/host/diagnostics/project_log.hpp>
#include <orrery/host/loader/detail/game_context.hpp>
#include <orrery/host/loader/loader.hpp>
#include <orrery/host/session/feed.hpp>
#include <orrery/host/session/session_call.hpp>
#include <orrery/world/ecs/system.hpp>

namespace orrery {

std::vector<Module> with_game(std::vector<Module> modules, const Game* game) {
  if (game == nullptr) {
    return modules;
  }
  // As systems, the two callbacks are part of a world's history, and need no care of their own.
  modules.emplace_back([game](Registry& registry) {
    if (game->declare) {
      game->declare(registry);
    }
    if (game->create_world) {
      registry.add_system("game.create_world", Stage::startup,
                          [game](World& world) { return game->create_world(world); });
    }
    if (game->destroy_world) {
      registry.add_system("game.destroy_world", Stage::shutdown,
                          [game](World& world) { return game->destroy_world(world); });
    }
  });
  return modules;
}

Loader::Loader(Project project, LoaderOptions options)
    : project_(std::move(project)),
      log_files_(start_project_log(project_)),
      options_(std::move(options)),
      configuration_(std::make_unique<Configuration>(project_.name)) {
  SessionOptions& session = options_.session;
  if (session.feed == nullptr) {
    session.feed = std::make_shared<Feed>();
  }
  session.log = log_to(session.feed, both_logs(options_.log, log_files_));
  session.scheduler = std::make_shared<Scheduler>(options_.threads);
  options_.plays &= options_.game != nullptr;
  if (options_.plays && options_.game->configure) {
    options_.game->configure(*configuration_);
  }
  if (!options_.screen.quality) {
    options_.screen.quality = configuration_->quality;
  }
  screen_ = std::make_shared<Screen>(session.log, options_.screen);
  session.modules = with_game(options_.modules(screen_), options_.game);
}

Loader::~Loader() {
  if (context_ != nullptr) {
    context_->leave(session_->main().world());
  }
  session_.reset();
  if (context_ != nullptr) {
    context_->shut_down();
  }
  // The game's render passes go with the screen, and may hold its context until then.
  options_.session.modules.clear();
  screen_.reset();
}

Result<> Loader::open() {
  return adopt(Session::open(project_, options_.session));
}

Result<> Loader::open_cooked(std::shared_ptr<const AssetStore> store) {
  return adopt(Session::open_cooked(project_, std::move(store), options_.session));
}

Result<> Loader::adopt(Result<std::unique_ptr<Session>> session) {
  if (!session) {
    log_files_.write(Severity::error, "session", session.error());
    return fail(session.error());
  }
  session_ = *std::move(session);
  // A saved game may be large, and the session has read it.
  options_.session.start = {};
  return {};
}

Result<> Loader::open_window(std::optional<rhi::Size> size, std::shared_ptr<Embedding> embedding,
                             std::string_view subtitle) {
  constexpr std::uint32_t longest_side = 8192;
  const auto [width, height] = configuration_->size;
  if (std::min(width, height) == 0 || std::max(width, height) > longest_side ||
      !(configuration_->frames_per_second.value_or(1) >= 1)) {
    return fail("out_of_range", "the game's configure asks for a window that cannot be")
        .hint(format_text("Give each side from 1 to {}, and at least 1 frame a second.",
                          longest_side));
  }
  const std::string title = subtitle.empty()
                                ? configuration_->title
                                : format_text("{} - {}", configuration_->title, subtitle);
  return screen_->open_window({title, size.value_or(configuration_->size),
                               configuration_->resizable, std::move(embedding)});
}

Result<> Loader::start() {
  if (!options_.plays) {
    return {};
  }
  return session_->with_world(main_world, std::chrono::seconds(10), [&](SessionCall& call) {
    context_ = std::make_unique<detail::GameContext>(*options_.game, *session_, *screen_);
    return context_->start(call.timeline().world());
  });
}

Result<PlayOutcome> Loader::play(PlayOptions options) {
  options.guest = context_.get();
  if (!options.frames_per_second && screen_->window() != nullptr) {
    options.frames_per_second = configuration_->frames_per_second;
  }
  return orrery::play(*session_, *screen_, options);
}

}  // namespace orrery
