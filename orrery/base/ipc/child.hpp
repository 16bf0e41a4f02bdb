#pragma once

#include <orrery/base/core/function_ref.hpp>
#include <orrery/base/ipc/frame.hpp>
#include <orrery/base/platform/process.hpp>

#include <string>
#include <string_view>

namespace orrery::ipc {

/// The variables of its environment in which a child finds its parent.
inline constexpr const char* address_variable = "ORRERY_IPC_ADDRESS";
inline constexpr const char* token_variable = "ORRERY_IPC_TOKEN";

/// Takes how much of a request is done, from 0 to 1.
using Progress = FunctionRef<void(float fraction)>;
using Answer = FunctionRef<Result<std::string>(std::string_view request, Progress progress)>;

/// The parent's side: a child process that answers requests, one at a time.
class Child {
 public:
  /// Starts the program and waits for it to connect with its token. The address then closes, so
  /// the token is good once.
  static Result<Child> start(ProcessOptions options, Role role, const Deadline& deadline);

  /// The child's reply, or the error that it answered with. If it crashes (`child_crashed`), runs
  /// out of time, is cancelled or breaks the protocol, it is killed, and `running` turns false.
  Result<std::string> call(std::string_view request, const Deadline& deadline, Progress progress);
  Result<std::string> call(std::string_view request, const Deadline& deadline) {
    return call(request, deadline, [](float) {});
  }

  /// For a child that often answers within this time: calls stay awake for so long.
  void expect_answers_within(std::chrono::microseconds time) { lingering_ = time; }

  [[nodiscard]] bool running() const { return process_.running(); }
  [[nodiscard]] int process_id() const { return process_.id(); }
  /// Another thread may watch it, or end it, during a call.
  [[nodiscard]] Process& process() { return process_; }

 private:
  Child(std::string name, Role role, Process process, LocalSocket socket);

  Result<Frame> exchange(std::string_view request, const Deadline& deadline, Progress progress);

  std::string name_;
  Role role_;
  Process process_;
  LocalSocket socket_;
  std::uint64_t last_request_ = 0;
  std::chrono::microseconds lingering_{};
};

/// The child's side. Once the parent has hung up, calls fail with `disconnected`.
class Parent {
 public:
  static Result<Parent> connect(Role role);

  /// Waits for it.
  Result<std::string> next_request();
  /// These two are about the last request.
  Result<> report_progress(float fraction);
  Result<> reply(const Result<std::string>& answer);

 private:
  Parent(Role role, LocalSocket socket) : role_(role), socket_(std::move(socket)) {}

  Role role_;
  LocalSocket socket_;
  std::uint64_t request_ = 0;
};

/// Connects to the parent, and answers its requests until it hangs up.
Result<> serve_parent(Role role, Answer answer);

}  // namespace orrery::ipc
