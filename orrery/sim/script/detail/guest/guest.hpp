#pragma once

#include <orrery/base/platform/shared_memory.hpp>
#include <orrery/sim/script/detail/guest/remote_port.hpp>

namespace orrery::detail {

/// A host's side of the conversation. It turns the engine's batches into one job at a time.
class Guest {
 public:
  /// Connects to the engine that started this process.
  static Result<std::unique_ptr<Guest>> connect();

  struct Job {
    bool describes = false;  ///< If so, only `callback.code` is set.
    Callback callback;
  };

  /// Waits for one. Null once the engine has gone. It is good until finish().
  const Job* next();
  /// With what Interpreter::describe or Interpreter::invoke gave.
  void finish(const Result<Value>& outcome);

  [[nodiscard]] Port& port() { return *port_; }
  [[nodiscard]] const ApiCatalog& catalog() const { return catalog_; }
  [[nodiscard]] std::string_view language() const { return language_; }
  [[nodiscard]] const RunLimits& limits() const { return limits_; }
  [[nodiscard]] HostBoard& board() const {
    return *reinterpret_cast<HostBoard*>(memory_->bytes().data());
  }

  explicit Guest(ipc::Parent parent) : parent_(std::move(parent)) {}

 private:
  Result<> greet();
  Result<> take_order();
  Result<> read_job();
  void read_columns();

  ipc::Parent parent_;
  ApiCatalog catalog_;
  std::string language_;
  RunLimits limits_;
  std::optional<SharedMemory> memory_;
  std::optional<RemotePort> port_;
  std::map<std::uint64_t, std::string> paths_;  ///< By serial.

  std::string order_;
  ByteReader rest_{""};
  std::size_t jobs_left_ = 0;
  std::uint32_t jobs_done_ = 0;
  Job job_;
  Value state_;
  std::vector<Value> arguments_;
  ScriptColumns columns_;
};

}  // namespace orrery::detail
