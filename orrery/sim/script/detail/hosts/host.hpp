#pragma once

#include <orrery/base/ipc/child.hpp>
#include <orrery/base/platform/shared_memory.hpp>
#include <orrery/sim/script/detail/column_store.hpp>
#include <orrery/sim/script/detail/guest/protocol.hpp>
#include <orrery/sim/script/script_host.hpp>

namespace orrery::detail {

class LoadingPort;

/// The engine's end of one host process. It holds code and no state, so it can be ended whenever
/// it is not in a call.
class Host {
 public:
  /// One that can run `code`, and all else of the same build.
  static Result<std::unique_ptr<Host>> start(const ScriptCode& code, const ApiCatalog& catalog,
                                             const ScriptSetup& setup);

  /// Has the host load a script, and gives its description.
  Result<Value> describe(const ScriptCode& code, LoadingPort& port);

  /// Sends one message, and waits for the next. If the host crashes, or passes a limit, it fails,
  /// and the host is of no further use.
  Result<std::string> exchange(std::string_view message);
  /// Ends a host that has broken the protocol.
  Failure distrust(std::string_view what);
  /// Adds the stack that native code has left on the board, and ends a host that is spent.
  void explain(Error& error);

  /// For the watchdog's thread: notes that this much time has passed, and keeps the limits.
  void look(std::chrono::milliseconds passed);

  [[nodiscard]] bool running() const { return child_.running(); }
  [[nodiscard]] std::span<std::byte> memory() const { return memory_.bytes(); }
  [[nodiscard]] HostBoard& board() const { return *reinterpret_cast<HostBoard*>(memory().data()); }

  ColumnStore columns;
  std::atomic<std::uint64_t> round_trips = 0;
  std::set<std::uint64_t> loaded;  ///< Serials.
  /// What the last batch read that began with the same script and method.
  std::map<std::pair<std::uint64_t, std::string_view>, std::string> wishes;

  Host(ipc::Child child, SharedMemory memory, const ScriptCode& code, const ScriptLimits& limits);

 private:
  enum class Verdict : std::uint8_t { none, too_slow, too_large };

  Error obituary(const Error& cause);

  ipc::Child child_;
  SharedMemory memory_;
  const Language& language_;
  std::shared_ptr<Build> build_;
  const ScriptLimits limits_;

  std::atomic<bool> waiting_ = false;
  std::atomic<bool> loading_ = false;
  std::atomic<Verdict> verdict_ = Verdict::none;
  // Only the watchdog uses these.
  std::uint32_t beats_ = 0;
  std::chrono::milliseconds waited_{};
};

/// A function and its arguments, as a host sends them.
struct HostCall {
  const CatalogFunction* function = nullptr;
  std::vector<Value> arguments;
};

Result<HostCall> read_call(ByteReader& reader, const ApiCatalog& catalog);

/// Where some cells are in a host's shared memory.
struct CellRange {
  std::size_t offset = cells_offset;
  std::size_t size = 0;
};

std::string answer_message(bool voids_mirror, const CellRange& cells, const Result<Value>& answer);

}  // namespace orrery::detail
