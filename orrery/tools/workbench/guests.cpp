#include <orrery/tools/workbench/guests.hpp>
#include <orrery/world/reflect/convert.hpp>

namespace orrery::editor {
namespace {

/// No two guests lose the same datagrams.
transport::LinkConditions link_for(transport::LinkConditions link, std::uint32_t player) {
  link.seed += player;
  return link;
}

Error failure_of(const Run& guest, const GameEnding& ending) {
  Error error = ending.error;
  if (ending.cause != GameEnding::Cause::failed) {
    error.hint = ending.record.empty() ? "The scene is unharmed."
                                       : format_text("Its record is '{}'.", ending.record);
  }
  return fail(std::move(error)).within(format_text("player {}", guest.player())).error();
}

}  // namespace

NetOptions host_options(const SeveralPlayers& settings) {
  if (settings.players < 2) {
    return {};
  }
  NetOptions options{.role = NetRole::host, .address = "127.0.0.1:0", .players = settings.players};
  if (settings.mode != SharingMode::project) {
    options.mode = settings.mode == SharingMode::server ? net::Mode::server : net::Mode::rollback;
  }
  return options;
}

Guests::Guests(Project project, GameOptions options, SeveralPlayers settings)
    : project_(std::move(project)), options_(std::move(options)), settings_(settings) {}

Result<Run*> Guests::find(std::uint32_t player) const {
  for (const std::unique_ptr<Run>& run : runs_) {
    if (run->player() == player && run->game() != nullptr) {
      return run.get();
    }
  }
  return fail("unknown_player", "the editor is playing no game for player {}", player)
      .hint("editor.state lists the guests.");
}

void Guests::start(const Run& host) {
  GameOptions options = options_;
  options.mode = options.mode == PlayMode::standalone ? options.mode : PlayMode::window;
  options.shows_link = settings_.figures;
  for (std::uint32_t player = 2; player <= options_.net.players; ++player) {
    options.net = {.role = NetRole::guest,
                   .address = host.status().address,
                   .seat = player,
                   .link = link_for(settings_.link, player)};
    runs_.push_back(std::make_unique<Run>(project_, host.start(), options));
  }
}

Guests::News Guests::follow(const Run& host, Worker& reaper) {
  if (runs_.empty() && !host.status().address.empty()) {
    start(host);
  }
  News news;
  for (const std::unique_ptr<Run>& run : runs_) {
    if (run->game() == nullptr) {
      continue;
    }
    Run::News heard = run->follow();
    news.status |= heard.status;
    news.replies.append_range(heard.replies);
    for (Value& line : heard.log) {
      line.set("process", format_text("player {}", run->player()));
      news.log.push_back(std::move(line));
    }
    if (const std::optional<GameEnding>& ending = run->ending()) {
      if (ending->cause != GameEnding::Cause::closed) {
        news.failures.push_back(failure_of(*run, *ending));
      }
      news.in_vain |= !host.status().waiting.empty();
      run->stop(reaper);
    }
  }
  return news;
}

void Guests::obey(const SeveralPlayers& settings, Run& host) {
  const SeveralPlayers before = std::exchange(settings_, settings);
  const Value figures = Value::object({{"visible", settings.figures}});
  if (settings.figures != before.figures) {
    host.send("net.overlay", figures, {});
  }
  for (const std::unique_ptr<Run>& run : runs_) {
    if (run->game() != nullptr && settings.figures != before.figures) {
      run->send("net.overlay", figures, {});
    }
    if (run->game() != nullptr && settings.link != before.link) {
      run->send("net.link", to_value(link_for(settings.link, run->player())), {});
    }
  }
}

std::vector<std::function<void()>> Guests::stop(Worker& reaper) {
  std::vector<std::function<void()>> replies;
  for (const std::unique_ptr<Run>& run : runs_) {
    if (run->game() != nullptr) {
      run->stop(reaper);
      replies.append_range(run->follow().replies);
    }
  }
  return replies;
}

}  // namespace orrery::editor
