#include <orrery/base/json/json.hpp>
#include <orrery/host/control/client.hpp>
#include <orrery/host/control/detail/http.hpp>
#include <orrery/host/control/detail/session_file.hpp>

#include <algorithm>
#include <condition_variable>
#include <thread>

namespace orrery {
namespace {

/// A session that has ended may have left its port to a program that never answers.
Result<Value> probe(ControlClient& client) {
  std::stop_source give_up;
  const std::jthread timer([&](const std::stop_token& answered) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any().wait_for(lock, answered, std::chrono::seconds(20),
                                           [] { return false; });
    give_up.request_stop();
  });
  return client.call("world.list", Value::object({{"limit", 0}}), give_up.get_token());
}

}  // namespace

Result<ControlClient> ControlClient::join(const Folder& project) {
  ORRERY_TRY_ASSIGN(const detail::SessionAddress address, detail::read_session_file(project));
  ORRERY_TRY_ASSIGN(ControlClient client, to(address.url, address.token));
  if (const Result<Value> answer = probe(client);
      !answer && answer.error().code != "rate_limited") {
    return fail("no_session", "the session of {} has ended", project.path())
        .hint("Start one with 'orrery serve DIR', or use 'orrery batch DIR'.");
  }
  return client;
}

Result<ControlClient> ControlClient::to(std::string_view url, const std::string& token) {
  constexpr std::string_view scheme = "http://";
  const std::size_t colon = url.rfind(':');
  const std::optional<std::uint64_t> port = parse_unsigned(url.substr(colon + 1));
  if (!url.starts_with(scheme) || colon <= scheme.size() || !port || *port > UINT16_MAX) {
    return fail("invalid_uri", "'{}' is not the address of a session", url)
        .hint("Write it like http://127.0.0.1:4000.");
  }
  std::string host(url.substr(scheme.size(), colon - scheme.size()));
  std::erase_if(host, [](char letter) { return letter == '[' || letter == ']'; });
  return ControlClient(std::string(url),
                       detail::HttpClient::to(host, static_cast<int>(*port), token));
}

ControlClient::ControlClient(std::string url, std::unique_ptr<detail::HttpClient> http)
    : url_(std::move(url)), http_(std::move(http)) {}

ControlClient::ControlClient(ControlClient&& other) noexcept = default;
ControlClient& ControlClient::operator=(ControlClient&& other) noexcept = default;
ControlClient::~ControlClient() = default;

Result<Value> ControlClient::call(std::string_view method, const Value& params,
                                  const std::stop_token& stop) {
  if (method.empty() || method.find_first_of("/?#%") != std::string_view::npos) {
    return fail("unknown_command", "there is no command '{}'", method)
        .hint("The command discover lists them.");
  }
  const std::stop_callback hang_up(stop, [this] { http_->hang_up(); });
  if (stop.stop_requested()) {
    return fail("cancelled", "the command was not sent").hint("Send it again if you need it.");
  }
  ORRERY_TRY_ASSIGN(
      const std::string body,
      http_->post(format_text("/v1/{}", method), params.is_null() ? "{}" : write_json(params)));
  const Result<Value> reply = parse_json(body);
  if (!reply || !(*reply)["ok"].is_boolean()) {
    return fail("protocol_error", "what answered at {} is not a session", url_)
        .hint("Start one with 'orrery serve DIR'.");
  }
  if (!(*reply)["ok"].as_boolean()) {
    return fail(error_from_value((*reply)["error"]));
  }
  return (*reply)["result"];
}

}  // namespace orrery
