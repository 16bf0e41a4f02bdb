// GET /v1/events: the session's feed, as server-sent events.

#include <orrery/base/json/json.hpp>
#include <orrery/host/control/detail/routes.hpp>
#include <orrery/host/session/feed.hpp>

namespace orrery::detail {
namespace {

constexpr std::string_view channel_names[] = {"log", "game"};

/// One listener's place in the feed.
class Subscription {
 public:
  Subscription(Feed& feed, std::vector<Feed::Channel> channels, std::string world,
               std::uint64_t after)
      : feed_(feed), channels_(std::move(channels)), world_(std::move(world)), after_(after) {
    feed_.game_listeners += hears_game();
  }
  Subscription(const Subscription&) = delete;
  Subscription& operator=(const Subscription&) = delete;
  ~Subscription() { feed_.game_listeners -= hears_game(); }

  /// It returns soon even with nothing to say, so that a listener that has gone is noticed.
  std::string next(bool is_player) {
    using namespace std::chrono_literals;
    const bool greets = quiet_turns_++ % 40 == 0;
    const Feed::Batch batch = feed_.read(channels_, after_, greets ? 0ms : 250ms);
    std::string text = greets ? ": listening\n\n" : "";
    text += batch.missed ? "event: missed\ndata: {}\n\n" : "";
    for (const Feed::Entry& entry : batch.entries) {
      after_ = entry.number;
      if (is_player && entry.data["fog"].as_boolean()) {
        continue;
      }
      if (entry.channel == Feed::Channel::log || world_.empty() ||
          entry.data["world"].as_string() == world_) {
        text +=
            format_text("id: {}\nevent: {}\ndata: {}\n\n", entry.number,
                        channel_names[std::to_underlying(entry.channel)], write_json(entry.data));
        quiet_turns_ = 1;
      }
    }
    return text;
  }

 private:
  [[nodiscard]] int hears_game() const {
    return std::ranges::contains(channels_, Feed::Channel::game) ? 1 : 0;
  }

  Feed& feed_;
  std::vector<Feed::Channel> channels_;
  std::string world_;
  std::uint64_t after_;
  std::uint64_t quiet_turns_ = 0;
};

}  // namespace

Result<HttpResponse> Routes::stream_events(const HttpRequest& request, std::string token) {
  std::vector<Feed::Channel> channels = {Feed::Channel::log, Feed::Channel::game};
  std::string world;
  for (const auto& [key, value] : request.query()) {
    if (key == "only" && std::ranges::contains(channel_names, value)) {
      channels = {value == "log" ? Feed::Channel::log : Feed::Channel::game};
    } else if (key == "world") {
      world = value;
    } else {
      return fail("unknown_field", "the stream of events has no filter {}={}", key, value)
          .hint("It takes only=log, only=game and world=NAME.");
    }
  }
  Feed& feed = session_.feed();
  const std::uint64_t after =
      std::min(parse_unsigned(request.header("Last-Event-ID").value_or("")).value_or(UINT64_MAX),
               feed.last_number());
  auto subscription = std::make_shared<Subscription>(feed, channels, world, after);
  return HttpResponse{
      .headers = {{"Cache-Control", "no-cache"}},
      .stream = [this, subscription, token = std::move(token)] -> std::optional<std::string> {
        const auto caller = gate_.identify(token);
        std::string text = subscription->next(!caller || caller->role == Role::player);
        return stopping_ || !gate_.identify(token) ? std::nullopt : std::optional(std::move(text));
      }};
}

}  // namespace orrery::detail
