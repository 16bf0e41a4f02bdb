#pragma once

#include <orrery/world/commands/registry.hpp>

#include <stop_token>

namespace orrery {

/// The Model Context Protocol, over any stream of lines: revision 2026-07-28, in which each request
/// stands alone, and the earlier ones that begin with `initialize`.
///
/// Calls on one world run in the order that they came, and delay no other request.
class McpServer {
 public:
  /// Runs a command in the session, on any thread.
  using Call = std::function<Result<Value>(std::string_view method, const Value& params,
                                           const std::stop_token& cancel)>;
  /// Is given one message at a time, with no newline.
  using Send = std::function<void(const std::string& line)>;

  /// The tools are described from `registry`, which must outlive this.
  McpServer(const Registry& registry, Call call, Send send);
  McpServer(const McpServer&) = delete;
  McpServer& operator=(const McpServer&) = delete;
  /// Cancels the calls that have not ended.
  ~McpServer();

  /// From one thread. It does not wait for a tool.
  void receive(std::string_view line);
  /// Whether every request has been answered.
  [[nodiscard]] bool idle() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace orrery
