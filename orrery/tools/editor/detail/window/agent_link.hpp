#pragma once

#include <orrery/base/core/result.hpp>
#include <orrery/base/core/value.hpp>

#include <condition_variable>  // For the wait.
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace orrery::editor::detail {

class MainWindow;

/// Carries the editor.* commands from their callers' threads to the window's.
class AgentLink {
 public:
  /// An EditorLink. It waits for the window.
  Result<Value> call(std::string_view method, const Value& params);
  /// On the window's thread.
  void answer(MainWindow& window);
  /// Fails the calls that wait, and all later ones.
  void close();

 private:
  struct Letter {
    std::string method;
    Value params;
    std::optional<Result<Value>> reply;
  };

  std::mutex mutex_;
  std::condition_variable answered_;
  std::vector<std::shared_ptr<Letter>> unread_;
  bool closed_ = false;
};

}  // namespace orrery::editor::detail
