#include <orrery/host/control/client.hpp>
#include <orrery/host/control/detail/routes.hpp>
#include <orrery/host/control/detail/session_file.hpp>
#include <orrery/host/control/server.hpp>

namespace orrery {
namespace {

std::string url_of(const std::string& address, int port) {
  if (address == "0.0.0.0") {
    return format_text("http://127.0.0.1:{}", port);
  }
  return address.contains(':')
             ? format_text("http://[{}]:{}", address == "::" ? "::1" : address, port)
             : format_text("http://{}:{}", address, port);
}

}  // namespace

struct ControlServer::State {
  State(Session& session, const ServerOptions& options)
      : folder(session.project().folder), routes(session, options) {}

  Folder folder;
  detail::Routes routes;
  std::unique_ptr<detail::HttpServer> http;
  std::string url;
};

Result<std::unique_ptr<ControlServer>> ControlServer::start(Session& session,
                                                            const ServerOptions& options) {
  if (const auto running = ControlClient::join(session.project().folder)) {
    return fail("already_serving", "this project has a session, at {}", running->url())
        .hint("Send commands to that one, or end it first.");
  }
  auto state = std::make_unique<State>(session, options);
  ORRERY_TRY_ASSIGN(state->http, detail::HttpServer::listen(
                                     options.address, options.port,
                                     [&routes = state->routes](const detail::HttpRequest& request) {
                                       return routes.answer(request);
                                     }));
  state->url = url_of(options.address, state->http->port());
  if (const Result<> written =
          detail::write_session_file(state->folder, {state->url, state->routes.token()});
      !written) {
    session.options().log.write(
        Severity::warning, "control",
        fail(written.error()).within("others cannot find this session by its project").error());
  }
  if (!detail::is_loopback(options.address)) {
    session.options().log.write(Severity::warning, "control",
                                "other machines can reach this session, and nothing is encrypted");
  }
  return std::unique_ptr<ControlServer>(new ControlServer(std::move(state)));
}

ControlServer::ControlServer(std::unique_ptr<State> state) : state_(std::move(state)) {}

ControlServer::~ControlServer() {
  detail::remove_session_file(state_->folder, token());
  state_->routes.stop();
}

const std::string& ControlServer::url() const {
  return state_->url;
}

bool ControlServer::announced() const {
  const auto address = detail::read_session_file(state_->folder);
  return address && address->token == token();
}

const std::string& ControlServer::token() const {
  return state_->routes.token();
}

}  // namespace orrery
