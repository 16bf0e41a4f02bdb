#pragma once

#include <orrery/host/session/session.hpp>

namespace orrery {

struct ServerOptions {
  std::string address = "127.0.0.1";  ///< Any other lets other machines in, with no encryption.
  int port = 0;                       ///< 0 is any free one.
  std::size_t body_bytes = std::size_t{16} << 20;
  double requests_per_second = 10'000;  ///< For each agent.
  std::chrono::milliseconds challenge_life = std::chrono::seconds(30);
  std::chrono::milliseconds token_life = std::chrono::hours(1);  ///< For an agent that signed in.
};

/// A session's door for HTTP. While it lives, it answers on threads of its own, and
/// .orrery/local/session.json says where.
class ControlServer {
 public:
  /// It fails if the project already has a running session. The session must outlive it.
  static Result<std::unique_ptr<ControlServer>> start(Session& session,
                                                      const ServerOptions& options = {});

  ControlServer(const ControlServer&) = delete;
  ControlServer& operator=(const ControlServer&) = delete;
  /// Cancels the commands that are running, and waits for them.
  ~ControlServer();

  [[nodiscard]] const std::string& url() const;
  /// An admin's.
  [[nodiscard]] const std::string& token() const;
  /// Whether the project's session.json has both. A server also starts if it cannot be written.
  [[nodiscard]] bool announced() const;

 private:
  struct State;
  explicit ControlServer(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

}  // namespace orrery
