#include <orrery/tools/workbench/run.hpp>

namespace orrery::editor {

Run::Run(const Project& project, Document start, const GameOptions& options)
    : mode_(options.mode),
      net_(options.net),
      start_(std::move(start)),
      world_(start_.world),
      game_(std::make_unique<GameProcess>(project, start_, options)) {}

void Run::send(std::string_view method, Value params, Reply done) {
  ++sent_;
  waiting_.emplace(game_->send(method, std::move(params)), std::move(done));
}

void Run::scrub_to(std::uint64_t tick) {
  if (!std::exchange(wanted_tick_,
                     std::min(std::max(tick, status_.first_tick), status_.last_tick))) {
    send("sim.pause", {}, {});
    send_rewind();
  }
}

void Run::send_rewind() {
  send("sim.rewind", Value::object({{"tick", *wanted_tick_}}),
       [this, sent = wanted_tick_](const Result<Value>&) {
         if (wanted_tick_ == sent || game_ == nullptr) {
           wanted_tick_.reset();
         } else {
           send_rewind();
         }
       });
}

Run::News Run::follow() {
  News news;
  if (game_ != nullptr) {
    GameNews heard = game_->take_news();
    news = {static_cast<bool>(heard.world), heard.status != status_ || heard.ending.has_value(),
            std::move(heard.log)};
    status_ = heard.status;
    if (news.world) {
      world_ = std::move(heard.world);
    }
    ending_ = std::move(heard.ending);
    for (GameNews::Reply& reply : heard.replies) {
      if (auto waiter = waiting_.extract(reply.ticket); waiter && waiter.mapped()) {
        news.replies.emplace_back(std::bind_front(waiter.mapped(), std::move(reply.result)));
      }
    }
  }
  if (game_ == nullptr || ending_) {
    const Result<Value> silence =
        fail("game_ended", "the game ended before it answered").hint("Play it again.");
    for (auto& [ticket, done] : std::exchange(waiting_, {})) {
      if (done) {
        news.replies.emplace_back(std::bind_front(done, silence));
      }
    }
  }
  return news;
}

void Run::stop(Worker& reaper) {
  reaper.add([game = std::move(game_)](const std::stop_token&) { return nullptr; });
  status_.playing = false;
}

}  // namespace orrery::editor
