#include <orrery/base/json/json.hpp>
#include <orrery/host/control/command_schema.hpp>
#include <orrery/host/mcp/detail/tools.hpp>

#include <algorithm>

namespace orrery::detail {
namespace {

struct Tool {
  std::string_view name;
  std::string_view method;
};

constexpr Tool tools[] = {{"discover", "discover"},
                          {"explain", "explain"},
                          {"diagnose", "diagnose"},
                          {"read_file", "file.read"},
                          {"write_file", "file.write"},
                          {"transaction", "transaction"},
                          {"observe", "observe"},
                          {"act", "act"},
                          {"screenshot", "view.screenshot"},
                          {"test", "scenario.run"}};

Value describe_tool(std::string_view name, std::string_view doc, const Value& schema, bool reads) {
  return Value::object(
      {{"name", name},
       {"description", doc},
       {"inputSchema", schema},
       {"annotations", Value::object({{"readOnlyHint", reads}, {"openWorldHint", false}})}});
}

/// A client sends the schemas with every request, and a default of nothing goes without saying.
Value without_empty_defaults(Value schema) {
  Value properties = Value::object();
  for (auto [name, property] : schema["properties"].members()) {
    const std::array empty{Value(), Value(""), Value(false), Value::array()};
    if (property.find("default") != nullptr && std::ranges::contains(empty, property["default"])) {
      property.erase("default");
    }
    properties.set(name.view(), std::move(property));
  }
  schema.set("properties", std::move(properties));
  return schema;
}

Value describe_call(const Registry& registry) {
  std::string doc = "Runs any command. discover gives the parameters of each:";
  // As in "sim.{play,step}", since a client sends this with every request.
  std::string_view open;
  for (const Command& command : registry.commands()) {
    const std::string_view name = command.info.name;
    const std::string_view group = name.substr(0, name.find('.') + 1);
    if (!group.empty() && group == open) {
      doc.back() = ',';
    } else {
      doc += format_text(" {}{}", group, group.empty() ? "" : "{");
    }
    doc += format_text("{}{}", name.substr(group.size()), group.empty() ? "" : "}");
    open = group;
  }
  const Value properties = Value::object(
      {{"method", Value::object({{"type", "string"}, {"description", "Such as entity.spawn."}})},
       {"params", Value::object({{"type", "object"}, {"description", "Its parameters."}})}});
  return describe_tool("call", doc,
                       Value::object({{"type", "object"},
                                      {"properties", properties},
                                      {"required", Value::array({"method"})},
                                      {"additionalProperties", false}}),
                       false);
}

Result<ToolCall> read_call(const Value& arguments) {
  for (const Member& member : arguments.members()) {
    if (member.key != "method" && member.key != "params") {
      return fail("unknown_field", "call has no field '{}'", member.key.view())
          .hint("A command's parameters go under 'params'.");
    }
  }
  if (!arguments["method"].is_string()) {
    return fail("missing_field", "call needs a method")
        .hint(R"(Write it like {"method": "sim.step", "params": {"ticks": 60}}.)");
  }
  // Some clients send an object as its text.
  const Value& given = arguments["params"];
  ORRERY_TRY_ASSIGN(Value params, given.is_string() ? parse_json(given.as_string()) : given);
  return ToolCall{std::string(arguments["method"].as_string()), std::move(params)};
}

Value text_content(const Value& value) {
  return Value::object({{"type", "text"}, {"text", write_json(value)}});
}

}  // namespace

Value list_tools(const Registry& registry) {
  Value list = Value::array({describe_call(registry)});
  for (const Tool& tool : tools) {
    if (const Result<const Command*> found = registry.command(tool.method)) {
      const Command& command = **found;
      list.push(describe_tool(tool.name,
                              format_text("{} Example: {}", command.info.doc, command.info.example),
                              without_empty_defaults(command_schema(command)),
                              command.info.role == Role::observer && tool.name != "screenshot"));
    }
  }
  return list;
}

std::string ToolCall::lane() const {
  if (method == "sim.cancel") {
    return "";
  }
  return std::string(params["world"].is_string() ? params["world"].as_string() : "main");
}

Result<ToolCall> read_tool_call(std::string_view tool, const Value& arguments) {
  if (tool == "call") {
    return read_call(arguments);
  }
  if (const auto* found = std::ranges::find(tools, tool, &Tool::name); found != std::end(tools)) {
    return ToolCall{std::string(found->method), arguments};
  }
  std::vector<std::string_view> names = {"call"};
  std::ranges::transform(tools, std::back_inserter(names), &Tool::name);
  return fail("unknown_tool", "There is no tool '{}'", tool).hint(suggest(tool, names));
}

Result<Value> run_tool(const ToolCall& asked, const McpServer::Call& call,
                       const std::stop_token& cancel) {
  Value params = asked.params.is_null() ? Value::object() : asked.params;
  if (asked.method != "view.screenshot" || !params.is_object()) {
    return call(asked.method, params, cancel);
  }
  params.set("whole", true);
  ORRERY_TRY_ASSIGN(Value shot, call(asked.method, params, cancel));
  if (shot["png"].is_null()) {
    const Value read = Value::object({{"path", params["path"]}, {"whole", true}});
    ORRERY_TRY_ASSIGN(const Value file, call("file.read", read, cancel));
    shot.set("png", file["base64"]);
  }
  return shot;
}

Value tool_result(const Result<Value>& result) {
  if (!result) {
    const Value error = Value::object({{"error", error_to_value(result.error())}});
    return Value::object({{"content", Value::array({text_content(error)})},
                          {"structuredContent", error},
                          {"isError", true}});
  }
  Value data = *result;
  data.erase("png");
  Value content = Value::array({text_content(data)});
  if (const Value& png = (*result)["png"]; png.is_string()) {
    content.push(Value::object({{"type", "image"}, {"data", png}, {"mimeType", "image/png"}}));
  }
  return Value::object({{"content", content}, {"structuredContent", data}, {"isError", false}});
}

}  // namespace orrery::detail
