#pragma once

#include <orrery/host/mcp/mcp.hpp>

// A model reads every tool's schema in every turn, so there are few. `call` reaches the rest.

namespace orrery::detail {

Value list_tools(const Registry& registry);

/// The command that a tool stands for.
struct ToolCall {
  std::string method;
  Value params;

  /// Calls in one lane wait for each other.
  [[nodiscard]] std::string lane() const;
};

/// It fails with `unknown_tool`, or with something that the model should see.
Result<ToolCall> read_tool_call(std::string_view tool, const Value& arguments);

Result<Value> run_tool(const ToolCall& asked, const McpServer::Call& call,
                       const std::stop_token& cancel);

/// The result of tools/call.
Value tool_result(const Result<Value>& result);

}  // namespace orrery::detail
