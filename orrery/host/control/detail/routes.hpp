#pragma once

#include <orrery/host/control/detail/gate.hpp>
#include <orrery/host/control/detail/http.hpp>

namespace orrery::detail {

/// A short path for a command that an agent's loop uses.
struct Shortcut {
  std::string_view path;
  std::string_view method;
};

inline constexpr Shortcut shortcuts[] = {{"/observe", "observe"}, {"/act", "act"},
                                         {"/step", "sim.step"},   {"/save", "world.save"},
                                         {"/load", "world.load"}, {"/reset", "sim.stop"}};

bool is_loopback(std::string_view host);

/// From an HTTP request to its response, on any thread.
class Routes {
 public:
  Routes(Session& session, const ServerOptions& options)
      : session_(session), options_(options), gate_(session.project(), options) {}

  HttpResponse answer(const HttpRequest& request);

  [[nodiscard]] const std::string& token() const { return gate_.token(); }
  /// Ends what takes long, now and from now on.
  void stop() { stopping_ = true; }

 private:
  [[nodiscard]] Result<> check_origin(const HttpRequest& request) const;
  Result<HttpResponse> route(const HttpRequest& request);
  Result<HttpResponse> run_command(const HttpRequest& request, std::string_view method,
                                   Caller caller);
  Result<HttpResponse> stream_events(const HttpRequest& request, std::string token);

  Session& session_;
  const ServerOptions options_;
  Gate gate_;
  std::atomic<bool> stopping_ = false;
};

/// OpenAPI 3.1, of every route and command.
Value openapi_document(const Registry& registry);

}  // namespace orrery::detail
