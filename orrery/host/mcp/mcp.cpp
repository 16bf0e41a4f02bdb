#include <orrery/base/core/version.hpp>
#include <orrery/base/json/json.hpp>
#include <orrery/host/guide/pages.hpp>
#include <orrery/host/mcp/detail/lanes.hpp>
#include <orrery/host/mcp/detail/tools.hpp>
#include <orrery/host/mcp/mcp.hpp>

#include <algorithm>

namespace orrery {
namespace {

constexpr std::string_view current_version = "2026-07-28";
/// Those with a handshake, the latest first.
constexpr std::string_view earlier_versions[] = {"2025-11-25", "2025-06-18", "2025-03-26",
                                                 "2024-11-05"};
constexpr std::string_view version_key = "io.modelcontextprotocol/protocolVersion";
constexpr std::string_view capabilities_key = "io.modelcontextprotocol/clientCapabilities";
constexpr std::string_view page_scheme = "orrery://docs/";

constexpr std::string_view instructions =
    "Orrery is a deterministic game engine, and this is one project in it, paused. Start with the "
    "tool explain, topic 'skill'. Edits at tick 0 change the scene; stepping plays it, and "
    "sim.stop "
    "goes back to editing. Nothing is on disk until scene.save. A command that fails changes "
    "nothing, and its hint says what to do.";

enum Fault : std::int16_t {
  parse_error = -32700,
  invalid_request = -32600,
  method_not_found = -32601,
  invalid_params = -32602,
  unsupported_version = -32022,
  resource_not_found = -32002,  ///< In the earlier revisions.
};

using Outcome = std::expected<Value, Value>;

Outcome refuse(Fault code, std::string_view message, const Value& data = {}) {
  Value error = Value::object({{"code", std::to_underlying(code)}, {"message", message}});
  if (!data.is_null()) {
    error.set("data", data);
  }
  return std::unexpected(error);
}

Value server_info() {
  return Value::object({{"name", "orrery"}, {"version", engine_version()}});
}

Value versions() {
  Value list = Value::array({current_version});
  for (const std::string_view version : earlier_versions) {
    list.push(version);
  }
  return list;
}

Value introduction() {
  const Value capabilities =
      Value::object({{"tools", Value::object()}, {"resources", Value::object()}});
  return Value::object({{"capabilities", capabilities}, {"instructions", instructions}});
}

Value initialize(const Value& params) {
  const std::string_view asked = params["protocolVersion"].as_string();
  Value result = introduction();
  result.set("protocolVersion",
             std::ranges::contains(earlier_versions, asked) ? asked : earlier_versions[0]);
  result.set("serverInfo", server_info());
  return result;
}

Value list_resources() {
  Value resources = Value::array();
  for (const GuidePage& page : guide_pages()) {
    resources.push(Value::object({{"uri", format_text("{}{}", page_scheme, page.name)},
                                  {"name", page.name},
                                  {"title", page.title},
                                  {"mimeType", "text/markdown"},
                                  {"size", page.markdown.size()}}));
  }
  return Value::object({{"resources", resources}});
}

Outcome read_resource(const Value& uri, bool current) {
  for (const GuidePage& page : guide_pages()) {
    if (uri.as_string() == format_text("{}{}", page_scheme, page.name)) {
      const Value text =
          Value::object({{"uri", uri}, {"mimeType", "text/markdown"}, {"text", page.markdown}});
      return Value::object({{"contents", Value::array({text})}});
    }
  }
  return refuse(current ? invalid_params : resource_not_found,
                "There is no such resource; resources/list has them all.",
                Value::object({{"uri", uri}}));
}

/// For a request that names its revision.
Outcome check_version(const Value& meta) {
  const Value& version = meta[version_key];
  if (!std::ranges::contains(versions().items(), version)) {
    return refuse(unsupported_version, "Unsupported protocol version",
                  Value::object({{"supported", versions()}, {"requested", version}}));
  }
  if (!meta[capabilities_key].is_object()) {
    return refuse(invalid_params, format_text("_meta lacks {}.", capabilities_key));
  }
  return {};
}

}  // namespace

struct McpServer::State {
  /// Everything but tools/call. None of it changes while the program runs.
  [[nodiscard]] Outcome describe(std::string_view method, const Value& params, bool current) const {
    if (method == "server/discover") {
      Value result = introduction();
      result.set("supportedVersions", versions());
      return result;
    }
    if (method == "tools/list") {
      return Value::object({{"tools", detail::list_tools(registry)}});
    }
    if (method == "resources/list") {
      return list_resources();
    }
    if (method == "resources/templates/list") {
      return Value::object({{"resourceTemplates", Value::array()}});
    }
    if (method == "resources/read") {
      return read_resource(params["uri"], current);
    }
    if (!current && (method == "initialize" || method == "ping")) {
      return method == "ping" ? Value::object() : initialize(params);
    }
    return refuse(method_not_found, format_text("There is no method '{}'.", method));
  }

  void reply(const Value& id, Outcome outcome, bool current = false) {
    if (outcome && current) {
      outcome->set("resultType", "complete");
      outcome->set("_meta", Value::object({{"io.modelcontextprotocol/serverInfo", server_info()}}));
    }
    const std::string line = write_json(
        Value::object({{"jsonrpc", "2.0"},
                       {"id", id},
                       {outcome ? "result" : "error", outcome ? *outcome : outcome.error()}}));
    const std::scoped_lock lock(sending);
    send(line);
  }

  void call_tool(const Value& id, const Value& params, bool current) {
    const Result<detail::ToolCall> asked =
        detail::read_tool_call(params["name"].as_string(), params["arguments"]);
    if (!asked) {
      const Error& error = asked.error();
      reply(id,
            error.code == "unknown_tool"
                ? refuse(invalid_params, format_text("{}. {}", error.message, error.hint))
                : detail::tool_result(fail(error)),
            current);
      return;
    }
    lanes.add(asked->lane(), id, [this, id, current, asked](const std::stop_token& cancel) {
      const Result<Value> result = detail::run_tool(*asked, call, cancel);
      if (!cancel.stop_requested()) {
        reply(id, detail::tool_result(result), current);
      }
    });
  }

  void answer(const Value& id, std::string_view method, const Value& params) {
    const Value& meta = params["_meta"];
    const bool names_version = meta.find(version_key) != nullptr;
    if (const Outcome checked = names_version ? check_version(meta) : Outcome(); !checked) {
      reply(id, checked);
      return;
    }
    const bool current =
        meta[version_key].as_string() == current_version || method == "server/discover";
    if (method == "tools/call") {
      call_tool(id, params, current);
      return;
    }
    Outcome outcome = describe(method, params, current);
    if (outcome && current) {
      outcome->set("ttlMs", 3'600'000);
      outcome->set("cacheScope", "public");
    }
    reply(id, outcome, current);
  }

  const Registry& registry;
  Call call;
  Send send;
  std::mutex sending;
  detail::Lanes lanes;
};

McpServer::McpServer(const Registry& registry, Call call, Send send)
    : state_(std::make_unique<State>(registry, std::move(call), std::move(send))) {}

McpServer::~McpServer() = default;

void McpServer::receive(std::string_view line) {
  if (line.find_first_not_of(" \t\r") == std::string_view::npos) {
    return;
  }
  const Result<Value> message = parse_json(line);
  if (!message) {
    state_->reply({}, refuse(parse_error, message.error().message));
    return;
  }
  const Value* id = message->find("id");
  const Value& method = (*message)["method"];
  const Value& params = (*message)["params"];
  if ((*message)["jsonrpc"].as_string() != "2.0" || !method.is_string() ||
      (id != nullptr && !id->is_string() && !id->is_number())) {
    state_->reply(id != nullptr ? *id : Value(),
                  refuse(invalid_request, "This is not a JSON-RPC 2.0 request."));
  } else if (id != nullptr) {
    state_->answer(*id, method.as_string(), params);
  } else if (method.as_string() == "notifications/cancelled") {
    state_->lanes.cancel(params["requestId"]);
  }
}

bool McpServer::idle() const {
  return state_->lanes.idle();
}

}  // namespace orrery
