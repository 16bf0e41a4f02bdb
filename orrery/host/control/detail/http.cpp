#include <orrery/base/json/json.hpp>
#include <orrery/host/control/detail/http.hpp>

// The default, 5, loses connections when a dozen agents start at once.
#define CPPHTTPLIB_LISTEN_BACKLOG 512
#include <httplib.h>

namespace orrery::detail {
namespace {

/// cpp-httplib's own pool can leave a new connection waiting behind an idle one.
class ConnectionThreads final : public httplib::TaskQueue {
 public:
  bool enqueue(std::function<void()> serve) override {
    connections_.remove_if([](const Connection& connection) { return connection.ended.load(); });
    if (connections_.size() >= HttpServer::most_connections) {
      return false;
    }
    Connection& connection = connections_.emplace_back();
    connection.thread = std::jthread([&connection, serve = std::move(serve)] {
      serve();
      connection.ended = true;
    });
    return true;
  }

  void shutdown() override { connections_.clear(); }

 private:
  struct Connection {
    std::atomic<bool> ended = false;
    std::jthread thread;
  };

  std::list<Connection> connections_;  ///< Only the listening thread touches the list.
};

class Incoming final : public HttpRequest {
 public:
  Incoming(const httplib::Request& request, const httplib::ContentReader* reader)
      : request_(request), reader_(reader) {}

  [[nodiscard]] std::string_view method() const override { return request_.method; }
  [[nodiscard]] std::string_view path() const override { return request_.path; }
  [[nodiscard]] bool hung_up() const override { return request_.is_connection_closed(); }

  [[nodiscard]] std::optional<std::string_view> header(const char* name) const override {
    const auto found = request_.headers.find(name);
    return found != request_.headers.end() ? std::optional<std::string_view>(found->second)
                                           : std::nullopt;
  }

  [[nodiscard]] std::vector<std::pair<std::string, std::string>> query() const override {
    return {request_.params.begin(), request_.params.end()};
  }

  [[nodiscard]] Result<std::string> read_body(std::size_t limit) const override {
    if (request_.is_multipart_form_data()) {
      return fail("invalid_request", "the body is a form").hint("Send the parameters as JSON.");
    }
    std::string body;
    bool fits = request_.get_header_value_u64("Content-Length") <= limit;
    const auto receive = [&](const char* bytes, std::size_t count) {
      fits = body.size() + count <= limit;
      body.append(bytes, fits ? count : 0);
      return fits;
    };
    if (fits && (reader_ == nullptr || (*reader_)(receive))) {
      return body;
    }
    if (!fits) {
      return fail("too_large", "the body is over the limit of {} bytes", limit)
          .hint("Send less at a time. A large file can be copied into the project's folder.");
    }
    return fail("invalid_request", "the body did not arrive whole").hint("Send it again.");
  }

 private:
  const httplib::Request& request_;
  const httplib::ContentReader* reader_;
};

void send(HttpResponse from, httplib::Response& response) {
  response.status = from.status;
  for (const auto& [name, value] : from.headers) {
    response.set_header(name, value);
  }
  if (!from.stream) {
    response.set_content(std::move(from.body), "application/json");
    return;
  }
  response.set_chunked_content_provider(
      "text/event-stream", [more = std::move(from.stream)](std::size_t, httplib::DataSink& sink) {
        const std::optional<std::string> text = more();
        if (!text) {
          sink.done();
        }
        return !text || text->empty() || sink.write(text->data(), text->size());
      });
}

/// For what cpp-httplib refuses by itself.
void explain_refusal(const httplib::Request& /*request*/, httplib::Response& response) {
  if (response.body.empty()) {
    const Error error{.code = response.status == 413 ? "too_large" : "invalid_request",
                      .message = httplib::status_message(response.status),
                      .hint = "Send POST /v1/METHOD, with the parameters as JSON."};
    response.set_content(
        write_json(Value::object({{"ok", false}, {"error", error_to_value(error)}})),
        "application/json");
  }
}

class Listener final : public HttpServer {
 public:
  explicit Listener(Handler handler) : handler_(std::move(handler)) {
    server_.new_task_queue = [] { return new ConnectionThreads; };
    server_.set_tcp_nodelay(true)
        .set_keep_alive_max_count(1'000'000'000)
        .set_keep_alive_timeout(60);
    // Its default would let a second server share the port, and take half of the requests.
    server_.set_socket_options(
        [](socket_t socket) { httplib::set_socket_opt(socket, SOL_SOCKET, SO_REUSEADDR, 1); });
    server_.set_error_handler(explain_refusal);
    // Only running out of memory throws, and the session cannot unwind from that.
    server_.set_exception_handler([](const auto&, auto&, const auto&) { std::terminate(); });
    server_.set_pre_routing_handler([this](const auto& request, httplib::Response& response) {
      // One with no length has no body, and cpp-httplib would wait for one.
      if (request.method == "POST" &&
          (request.has_header("Content-Length") || request.has_header("Transfer-Encoding"))) {
        return httplib::Server::HandlerResponse::Unhandled;
      }
      send(handler_(Incoming(request, nullptr)), response);
      return httplib::Server::HandlerResponse::Handled;
    });
    const auto post = [this](const httplib::Request& request, httplib::Response& response,
                             const httplib::ContentReader& reader) {
      send(handler_(Incoming(request, &reader)), response);
    };
    // The first two are matched without a regular expression, and so are quicker.
    server_.Post("/v1/:method", post).Post("/:route", post).Post(".*", post);
  }

  Listener(const Listener&) = delete;
  Listener& operator=(const Listener&) = delete;
  ~Listener() override { server_.stop(); }

  bool start(const std::string& address, int port) {
    port_ = port == 0 ? server_.bind_to_any_port(address) : port;
    if (port_ < 0 || (port != 0 && !server_.bind_to_port(address, port))) {
      return false;
    }
    thread_ = std::jthread([this] { server_.listen_after_bind(); });
    server_.wait_until_ready();
    return true;
  }

  [[nodiscard]] int port() const override { return port_; }

 private:
  Handler handler_;
  httplib::Server server_;
  int port_ = 0;
  std::jthread thread_;
};

class Connection final : public HttpClient {
 public:
  Connection(const std::string& address, int port, const std::string& token)
      : client_(address, port) {
    client_.set_bearer_token_auth(token);
    client_.set_keep_alive(true);
    client_.set_tcp_nodelay(true);
    client_.set_connection_timeout(5);
    client_.set_read_timeout(std::chrono::days(7));
    client_.set_payload_max_length(std::numeric_limits<std::size_t>::max());
  }

  Result<std::string> post(const std::string& path, const std::string& body) override {
    httplib::Result response = client_.Post(path, body, "application/json");
    if (response) {
      return std::move(response->body);
    }
    const bool never_sent = response.error() == httplib::Error::Connection ||
                            response.error() == httplib::Error::ConnectionTimeout;
    return fail(never_sent ? "no_session" : "disconnected", "the session did not answer: {}",
                httplib::to_string(response.error()))
        .hint(never_sent ? "Start one with 'orrery serve DIR'."
                         : "The command may have run. Look before you send it again.");
  }

  void hang_up() override { client_.stop(); }

 private:
  httplib::Client client_;
};

}  // namespace

Result<std::unique_ptr<HttpServer>> HttpServer::listen(const std::string& address, int port,
                                                       Handler handler) {
  auto listener = std::make_unique<Listener>(std::move(handler));
  if (!listener->start(address, port)) {
    return fail("socket_failed", "cannot listen on {}, port {}", address, port)
        .hint("Give an address of this machine, and a port that is free; 0 picks one.");
  }
  return listener;
}

std::unique_ptr<HttpClient> HttpClient::to(const std::string& address, int port,
                                           const std::string& token) {
  return std::make_unique<Connection>(address, port, token);
}

}  // namespace orrery::detail
