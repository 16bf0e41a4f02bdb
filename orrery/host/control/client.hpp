#pragma once

#include <orrery/base/core/value.hpp>
#include <orrery/base/files/folder.hpp>

#include <memory>
#include <stop_token>

namespace orrery {

namespace detail {
class HttpClient;
}

/// Sends commands to a served session, from one thread at a time.
class ControlClient {
 public:
  /// The project's running session. It fails with `no_session` if none answers.
  static Result<ControlClient> join(const Folder& project);
  /// Nothing is sent yet.
  static Result<ControlClient> to(std::string_view url, const std::string& token);

  ControlClient(ControlClient&& other) noexcept;
  ControlClient& operator=(ControlClient&& other) noexcept;
  ~ControlClient();

  [[nodiscard]] const std::string& url() const { return url_; }

  /// The command's result or its error, or else why there was no reply. A request to `stop` hangs
  /// up, which cancels the command.
  Result<Value> call(std::string_view method, const Value& params = {},
                     const std::stop_token& stop = {});

 private:
  ControlClient(std::string url, std::unique_ptr<detail::HttpClient> http);

  std::string url_;
  std::unique_ptr<detail::HttpClient> http_;
};

}  // namespace orrery
