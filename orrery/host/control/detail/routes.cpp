#include <orrery/base/json/json.hpp>
#include <orrery/host/control/detail/routes.hpp>

namespace orrery::detail {
namespace {

constexpr std::size_t sign_in_body_bytes = 4096;

int status_of(std::string_view code) {
  static constexpr std::pair<std::string_view, int> statuses[] = {
      {"unauthorized", 401}, {"forbidden", 403},       {"foreign_origin", 403},
      {"not_owner", 403},    {"unknown_command", 404}, {"unknown_route", 404},
      {"wrong_method", 405}, {"world_busy", 409},      {"cancelled", 409},
      {"too_large", 413},    {"rate_limited", 429},    {"too_many_worlds", 429}};
  const auto* found = std::ranges::find(statuses, code, &std::pair<std::string_view, int>::first);
  return found != std::end(statuses) ? found->second : 400;
}

HttpResponse respond(const Value& reply) {
  HttpResponse response{.body = write_json(reply) + '\n'};
  if (!reply["ok"].as_boolean()) {
    response.status = status_of(reply["error"]["code"].as_string());
  }
  if (response.status == 401) {
    response.headers.emplace_back("WWW-Authenticate", "Bearer");
  } else if (response.status == 429) {
    response.headers.emplace_back("Retry-After", "1");
  }
  return response;
}

HttpResponse succeed(const Value& result) {
  return respond(Value::object({{"ok", true}, {"result", result}}));
}

/// "localhost" of "localhost:80", and "::1" of "[::1]:80".
std::string_view host_of(std::string_view authority) {
  return authority.starts_with('[') ? authority.substr(1, authority.find(']') - 1)
                                    : authority.substr(0, authority.find(':'));
}

bool is_numeric(std::string_view host) {
  return !host.empty() &&
         (host.contains(':') || host.find_first_not_of("0123456789.") == std::string_view::npos);
}

std::string_view token_of(const HttpRequest& request) {
  const std::string_view given = request.header("Authorization").value_or("");
  return given.starts_with("Bearer ") || given.starts_with("bearer ") ? given.substr(7) : "";
}

Result<> expect_method(const HttpRequest& request, std::string_view method) {
  if (request.method() != method) {
    return fail("wrong_method", "{} takes {}, not {}", request.path(), method, request.method())
        .hint(method == "POST" ? "Send the parameters as JSON in the body." : "Send no body.");
  }
  return {};
}

Result<Value> read_params(const HttpRequest& request, std::size_t limit) {
  ORRERY_TRY(expect_method(request, "POST"));
  if (!request.query().empty()) {
    return fail("invalid_request", "parameters in the URL are not read")
        .hint("Send them as JSON in the body.");
  }
  ORRERY_TRY_ASSIGN(const std::string body, request.read_body(limit));
  return body.find_first_not_of(" \t\r\n") == std::string::npos ? Value::object()
                                                                : parse_json(body);
}

}  // namespace

bool is_loopback(std::string_view host) {
  return host == "localhost" || host == "::1" || (host.starts_with("127.") && is_numeric(host));
}

HttpResponse Routes::answer(const HttpRequest& request) {
  Result<HttpResponse> response = check_origin(request).and_then([&] { return route(request); });
  if (!response) {
    return respond(Value::object({{"ok", false}, {"error", error_to_value(response.error())}}));
  }
  return *std::move(response);
}

// A web page can make a browser send requests here, under its own name if it points that name at
// this machine. It cannot forge these two headers.
Result<> Routes::check_origin(const HttpRequest& request) const {
  const std::string_view authority = request.header("Host").value_or("");
  const std::string_view host = host_of(authority);
  if (!is_loopback(host) && host != options_.address &&
      (is_loopback(options_.address) || !is_numeric(host))) {
    return fail("foreign_origin", "this session does not answer to the name '{}'", host)
        .hint("Use the url in .orrery/local/session.json.");
  }
  if (const auto origin = request.header("Origin");
      origin && *origin != format_text("http://{}", authority)) {
    return fail("foreign_origin", "a page at '{}' may not use this session", *origin)
        .hint("Send the request from a program, and not from a browser.");
  }
  return {};
}

Result<HttpResponse> Routes::route(const HttpRequest& request) {
  const bool versioned = request.path().starts_with("/v1/");
  const std::string_view path = request.path().substr(versioned ? 3 : 0);
  if (path == "/auth/challenge" || path == "/auth/sign-in") {
    ORRERY_TRY_ASSIGN(const Value params, read_params(request, sign_in_body_bytes));
    return (path == "/auth/challenge" ? gate_.challenge(params) : gate_.sign_in(params))
        .transform(succeed);
  }
  ORRERY_TRY_ASSIGN(Caller caller, gate_.identify(token_of(request)));
  ORRERY_TRY(gate_.charge(caller));
  if (path == "/openapi.json") {
    ORRERY_TRY(expect_method(request, "GET"));
    return HttpResponse{.body = write_json(openapi_document(session_.registry()))};
  }
  if (path == "/events") {
    ORRERY_TRY(expect_method(request, "GET"));
    return stream_events(request, std::string(token_of(request)));
  }
  if (const auto* shortcut = std::ranges::find(shortcuts, path, &Shortcut::path);
      shortcut != std::end(shortcuts)) {
    return run_command(request, shortcut->method, std::move(caller));
  }
  if (!versioned) {
    return fail("unknown_route", "there is nothing at {}", request.path())
        .hint("Commands are at POST /v1/METHOD. GET /v1/openapi.json lists them.");
  }
  return run_command(request, path.substr(1), std::move(caller));
}

Result<HttpResponse> Routes::run_command(const HttpRequest& request, std::string_view method,
                                         Caller caller) {
  ORRERY_TRY_ASSIGN(const Value params, read_params(request, options_.body_bytes));
  // This is asked on every tick, and a look at the socket costs more than a small tick does.
  using Clock = std::chrono::steady_clock;
  static constexpr std::chrono::milliseconds between_looks(100);
  struct Watch {
    const HttpRequest& request;
    std::atomic<Clock::time_point> next_look;
    std::atomic<bool> gone = false;
  } watch{request, Clock::now() + between_looks};
  caller.cancelled = [this, &watch] {
    if (const Clock::time_point now = Clock::now(); now >= watch.next_look.load()) {
      watch.next_look = now + between_looks;
      watch.gone = watch.gone || watch.request.hung_up();
    }
    return watch.gone || stopping_;
  };
  return respond(
      session_.reply_to(Value::object({{"method", method}, {"params", params}}), caller));
}

}  // namespace orrery::detail
