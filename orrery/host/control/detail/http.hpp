#pragma once

#include <orrery/base/core/function_ref.hpp>
#include <orrery/base/core/result.hpp>

#include <functional>
#include <memory>
#include <optional>

// The little of HTTP that the control server needs. cpp-httplib takes long to compile, so only
// http.cpp sees it.

namespace orrery::detail {

class HttpRequest {
 public:
  [[nodiscard]] virtual std::string_view method() const = 0;
  [[nodiscard]] virtual std::string_view path() const = 0;
  [[nodiscard]] virtual std::optional<std::string_view> header(const char* name) const = 0;
  [[nodiscard]] virtual std::vector<std::pair<std::string, std::string>> query() const = 0;
  /// Nothing is read until this is called, so a refusal costs no memory. It fails with `too_large`
  /// as soon as that is known.
  [[nodiscard]] virtual Result<std::string> read_body(std::size_t limit) const = 0;
  [[nodiscard]] virtual bool hung_up() const = 0;

 protected:
  ~HttpRequest() = default;
};

struct HttpResponse {
  int status = 200;
  std::string body;  ///< JSON.
  std::vector<std::pair<const char*, std::string>> headers;
  /// In place of a body, server-sent events: it is called for more until it returns nothing.
  std::function<std::optional<std::string>()> stream;
};

/// Each connection has a thread, so one that waits delays no other. Past `most_connections`, a new
/// one is closed at once.
class HttpServer {
 public:
  using Handler = std::function<HttpResponse(const HttpRequest&)>;

  static constexpr std::size_t most_connections = 256;

  /// Port 0 is any free one.
  static Result<std::unique_ptr<HttpServer>> listen(const std::string& address, int port,
                                                    Handler handler);
  /// Waits for the handlers that are running.
  virtual ~HttpServer() = default;

  [[nodiscard]] virtual int port() const = 0;
};

/// One connection, kept open between requests, for one thread at a time.
class HttpClient {
 public:
  static std::unique_ptr<HttpClient> to(const std::string& address, int port,
                                        const std::string& token);
  virtual ~HttpClient() = default;

  /// The body of the response, whatever its status. It fails with `no_session` if nothing listens,
  /// and with `disconnected` if the request may have arrived.
  virtual Result<std::string> post(const std::string& path, const std::string& body) = 0;
  /// From another thread: ends a post() that is waiting.
  virtual void hang_up() = 0;
};

}  // namespace orrery::detail
