#pragma once

#include <orrery/base/platform/file.hpp>
#include <orrery/host/timeline/timeline.hpp>

namespace orrery {

/// Writes a run to a file as it goes, each tick's commands before the tick and its hash after. So
/// however the process ends, another can make a replay of what it did. It follows rewinds.
class Journal final : public StepWatcher {
 public:
  /// The file must be new.
  static Result<std::shared_ptr<Journal>> start(const std::string& path);

  void before_step(Timeline& timeline) override;
  void after_step(Timeline& timeline) override;

 private:
  explicit Journal(File file) : file_(std::move(file)) {}
  void append(char kind, std::uint64_t tick, std::string_view bytes);

  File file_;
  bool broken_ = false;  ///< Nothing is written past a write that failed.
};

struct JournalReplay {
  std::string bytes;       ///< Of a replay's file.
  std::uint64_t tick = 0;  ///< The last that ended.
  bool ends_in_tick = false;
};

/// The journal may be cut off anywhere. It fails if no tick had begun.
Result<JournalReplay> replay_of_journal(std::string_view journal);

}  // namespace orrery
