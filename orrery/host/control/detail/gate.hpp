#pragma once

#include <orrery/host/control/detail/agent_file.hpp>
#include <orrery/host/control/server.hpp>

#include <map>
#include <mutex>

namespace orrery::detail {

/// Who a token stands for, and how often each may ask. It is safe on any thread.
class Gate {
 public:
  Gate(const Project& project, const ServerOptions& options);

  /// That of the session's own user.
  [[nodiscard]] const std::string& token() const { return token_; }

  /// It fails with `unauthorized`.
  Result<Caller> identify(std::string_view token);
  /// Counts a request, and fails with `rate_limited`.
  Result<> charge(const Caller& caller);

  /// {"agent"} gives {"challenge", "expires_in"}.
  Result<Value> challenge(const Value& params);
  /// {"challenge", "signature"} gives {"token", "agent", "role", "expires_in"}.
  Result<Value> sign_in(const Value& params);

 private:
  using Clock = std::chrono::steady_clock;

  /// Holds a second's worth of requests, and fills at the rate that is allowed.
  struct Bucket {
    double used = 0;
    Clock::time_point filled;

    Result<> take(double rate);
  };

  /// A challenge, or a token.
  struct Pass {
    std::string secret;
    Agent agent;
    Clock::time_point expires;
  };

  static std::optional<Pass> find(std::vector<Pass>& passes, std::string_view secret);

  const Project& project_;
  const ServerOptions options_;
  const std::string token_;

  std::mutex mutex_;
  std::vector<Pass> challenges_;
  std::vector<Pass> tokens_;
  std::map<std::string, Bucket, std::less<>> buckets_;  ///< By agent.
  Bucket strangers_;
};

}  // namespace orrery::detail
