#include <orrery/base/json/json.hpp>
#include <orrery/base/platform/console.hpp>
#include <orrery/base/platform/system.hpp>
#include <orrery/base/time/fixed_step.hpp>
#include <orrery/host/control/client.hpp>
#include <orrery/host/mcp/mcp.hpp>
#include <orrery/host/play/play.hpp>
#include <orrery/tools/cli/detail/grammar.hpp>
#include <orrery/tools/cli/detail/opening.hpp>
#include <orrery/tools/cli/detail/report.hpp>

#include <cstdio>
#include <mutex>
#include <thread>

namespace orrery::detail {
namespace {

int serve(const Arguments& arguments) {
  const std::atomic<bool>& stop = catch_stop_requests();
  const Result<Opened> opened = open_session(arguments, Door::served);
  const auto server =
      opened.and_then([&](const Opened& it) { return start_server(arguments, it->session()); });
  if (!server) {
    return report_failure(arguments, server.error());
  }
  Value address = Value::object({{"url", (*server)->url()}});
  // With no session.json, this is the only way to learn the token.
  if (!(*server)->announced()) {
    address.set("token", (*server)->token());
  }
  report(arguments, address);
  const Result<PlayOutcome> played = (*opened)->play({.stop = &stop});
  return played ? 0 : report_failure({}, played.error());
}

/// A session of this process's own, which others can join while it lasts.
class OwnSession {
 public:
  OwnSession(const Arguments& arguments, Opened opened) : opened_(std::move(opened)) {
    if (auto server = start_server(arguments, session())) {
      server_ = *std::move(server);
    } else {
      session().options().log.write(Severity::warning, "control", server.error());
    }
    clock_ = std::jthread([this] { std::ignore = opened_->play({.stop = &stop_}); });
  }
  OwnSession(const OwnSession&) = delete;
  OwnSession& operator=(const OwnSession&) = delete;
  ~OwnSession() { stop_ = true; }

  [[nodiscard]] Session& session() const { return opened_->session(); }

 private:
  Opened opened_;
  std::unique_ptr<ControlServer> server_;
  std::atomic<bool> stop_ = false;
  std::jthread clock_;
};

/// The project's running session, or else one of its own.
class SessionLink {
 public:
  explicit SessionLink(const Arguments& arguments) : arguments_(arguments) {}

  Result<> connect() {
    const std::scoped_lock lock(mutex_);
    // Somebody else's session would not keep these two promises.
    const bool may_join = own_ == nullptr && !arguments_.safe_mode && !arguments_.read_only;
    joined_ = joined_ || (may_join && ControlClient::join(Folder(arguments_.folder)));
    if (!joined_ && own_ == nullptr) {
      ORRERY_TRY_ASSIGN(Opened opened, open_session(arguments_, Door::served));
      own_ = std::make_unique<OwnSession>(arguments_, std::move(opened));
    }
    return {};
  }

  Result<Value> call(std::string_view method, const Value& params, const std::stop_token& cancel) {
    ORRERY_TRY(connect());
    if (Session* session = own_session()) {
      const Value reply = session->reply_to(Value::object({{"method", method}, {"params", params}}),
                                            {.cancelled = [&] { return cancel.stop_requested(); }});
      if (!reply["ok"].as_boolean()) {
        return fail(error_from_value(reply["error"]));
      }
      return reply["result"];
    }
    Result<ControlClient> client = ControlClient::join(Folder(arguments_.folder));
    if (!client) {
      // The agent must learn that what it had not saved is gone, before it goes on.
      const std::scoped_lock lock(mutex_);
      joined_ = false;
      return fail(client.error()).hint("The next call starts another, from the files on disk.");
    }
    return client->call(method, params, cancel);
  }

 private:
  Session* own_session() {
    const std::scoped_lock lock(mutex_);
    return own_ != nullptr ? &own_->session() : nullptr;
  }

  const Arguments& arguments_;
  std::mutex mutex_;
  bool joined_ = false;
  std::unique_ptr<OwnSession> own_;
};

void read_messages(McpServer& server, const std::atomic<bool>& stop) {
  constexpr std::size_t longest_line = std::size_t{32} << 20;
  std::string line;
  while (!stop) {
    const std::optional<std::string> bytes = read_standard_input(std::chrono::milliseconds(100));
    for (const char letter : bytes.value_or("\n")) {
      if (letter == '\n') {
        server.receive(std::exchange(line, {}));
      } else if (line.size() < longest_line) {
        line += letter;
      }
    }
    if (!bytes) {
      return;
    }
  }
}

int serve_mcp(const Arguments& arguments) {
  const std::atomic<bool>& stop = catch_stop_requests();
  survive_broken_pipe();
  SessionLink link(arguments);
  const auto registry =
      link.connect().and_then([&] { return make_registry(known_modules(arguments)); });
  if (!registry) {
    return report_failure({}, registry.error());
  }
  McpServer server(**registry, std::bind_front(&SessionLink::call, &link),
                   [](const std::string& line) {
                     std::puts(line.c_str());
                     std::fflush(stdout);
                   });
  read_messages(server, stop);
  // Requests that were piped in are still answered, while anyone is listening.
  while (!server.idle() && !stop && !standard_output_closed()) {
    sleep_seconds(0.005);
  }
  return 0;
}

}  // namespace

std::vector<Option> server_options(std::vector<Option> options) {
  options.append_range(std::array{
      text("--listen", "ADDRESS", &Arguments::address,
           "By default 127.0.0.1. Any other lets other machines in, with no encryption"),
      whole("--port", &Arguments::port, 0, UINT16_MAX, "By default any free one"),
      whole("--worlds", &Arguments::most_worlds, 1, 1'000'000, "The most worlds; by default 256"),
      whole("--rate", &Arguments::rate, 1, 1'000'000'000,
            "The most requests a second from each agent; by default 10000")});
  return options;
}

std::vector<Verb> serve_verbs() {
  return {{"serve", "Answer requests over HTTP, in a paused session", serve,
           server_options(session_options())},
          {"mcp", "Answer an agent by the Model Context Protocol, on standard input and output",
           serve_mcp, server_options(session_options())}};
}

}  // namespace orrery::detail
