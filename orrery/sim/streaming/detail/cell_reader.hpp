#pragma once

#include <orrery/base/core/value.hpp>
#include <orrery/world/assets/assets.hpp>

#include <condition_variable>
#include <deque>
#include <map>
#include <mutex>
#include <set>
#include <thread>

namespace orrery::detail {

/// What an entity counts for in the budget, beside its text.
inline constexpr std::uint64_t bytes_an_entity = 1024;

/// A cell's scene, parsed.
struct CellContent {
  struct Entry {
    Value entry;        ///< It has an id.
    SharedString root;  ///< The id of the topmost entry above it, or its own.
  };

  std::vector<Entry> entries;
  Value assets;
  std::uint64_t cost = 0;
};

/// Reads cells for all the worlds that share an Assets, ahead of need where it can. Every answer is
/// the same whenever it is asked for, and is waited for, so no tick depends on the disk's speed.
/// Any thread may use it.
class CellReader {
 public:
  /// It lasts as long as `assets`.
  static CellReader& of(const Assets& assets);
  explicit CellReader(const Assets& assets) : assets_(assets) {}

  /// The most urgent first. It drops what was asked for before, and has not been started.
  void read_ahead(std::span<const SharedString> paths);
  Result<std::shared_ptr<const CellContent>> content(std::string_view path);
  /// CellContent::cost, which it remembers after it has let the content go. 0 if it fails.
  std::uint64_t cost(std::string_view path);

  /// True only the first time for a subject.
  bool is_news(std::string subject);

  /// How many it keeps parsed. Those used longest ago go.
  static constexpr std::size_t most_parsed = 64;

 private:
  struct Slot {
    std::shared_ptr<const CellContent> content;
    std::optional<Error> error;
    std::optional<std::uint64_t> cost;
    bool reading = false;
    std::uint64_t used = 0;
  };

  Slot& slot_of(std::string_view path);
  void let_go_of_oldest();
  void work(const std::stop_token& stop);

  const Assets& assets_;
  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::map<std::string, Slot, std::less<>> slots_;
  std::deque<SharedString> queue_;
  std::set<std::string> told_;
  std::uint64_t uses_ = 0;
  std::size_t parsed_ = 0;
  std::jthread thread_;
};

}  // namespace orrery::detail
