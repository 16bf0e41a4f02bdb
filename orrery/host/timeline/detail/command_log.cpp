#include <orrery/base/core/bytes.hpp>
#include <orrery/base/files/files.hpp>
#include <orrery/base/platform/file.hpp>
#include <orrery/host/timeline/detail/command_log.hpp>

#include <algorithm>
#include <mutex>
#include <optional>

namespace orrery::detail {
namespace {

constexpr std::uint64_t segment_bytes = 64 << 10;

}  // namespace

/// The file that a log and its copies append to. It is made when it is first needed.
class CommandLog::Spill {
 public:
  explicit Spill(std::string folder) : folder_(std::move(folder)) {}

  /// Returns where the bytes start.
  Result<std::uint64_t> append(std::string_view bytes) {
    const std::scoped_lock lock(mutex_);
    if (!file_) {
      ORRERY_TRY(make_folder(folder_));
      ORRERY_TRY_ASSIGN(file_,
                        File::open(format_text("{}/commands-{}", folder_, to_hex(system_entropy())),
                                   File::Mode::scratch));
    }
    ORRERY_TRY(file_->write(size_, bytes));
    return std::exchange(size_, size_ + bytes.size());
  }

  Result<std::string> read(const Segment& segment) {
    const std::scoped_lock lock(mutex_);
    return file_->read(segment.offset, segment.size);
  }

 private:
  std::string folder_;
  std::mutex mutex_;
  std::optional<File> file_;
  std::uint64_t size_ = 0;
};

CommandLog::CommandLog(std::string spill_folder)
    : spill_(std::make_shared<Spill>(std::move(spill_folder))), spill_at_(segment_bytes) {}

void CommandLog::append(std::uint64_t tick, std::string command) {
  recent_bytes_ += command.size();
  recent_.push_back({tick, std::move(command)});
  if (recent_bytes_ >= spill_at_) {
    spill();
  }
}

void CommandLog::drop_from(std::uint64_t tick) {
  for (; !recent_.empty() && recent_.back().tick >= tick; recent_.pop_back()) {
    recent_bytes_ -= recent_.back().command.size();
  }
  while (!segments_.empty() && segments_.back().first_tick >= tick) {
    segments_.pop_back();
  }
  if (!segments_.empty()) {
    segments_.back().last_tick = std::min(segments_.back().last_tick, tick - 1);
  }
}

Result<std::vector<std::string>> CommandLog::at(std::uint64_t tick) const {
  std::vector<std::string> commands;
  const auto take_from = [&](const std::vector<Entry>& entries) {
    for (const Entry& entry : std::ranges::equal_range(entries, tick, {}, &Entry::tick)) {
      commands.push_back(entry.command);
    }
  };
  auto segment = std::ranges::lower_bound(segments_, tick, {}, &Segment::last_tick);
  for (; segment != segments_.end() && segment->first_tick <= tick; ++segment) {
    ORRERY_TRY(load(*segment));
    take_from(*loaded_);
  }
  take_from(recent_);
  return commands;
}

std::uint64_t CommandLog::bytes_on_disk() const {
  std::uint64_t total = 0;
  for (const Segment& segment : segments_) {
    total += segment.size;
  }
  return total;
}

void CommandLog::spill() {
  ByteWriter writer;
  for (const Entry& entry : recent_) {
    writer.write_count(entry.tick);
    writer.write_string(entry.command);
  }
  // Where there is no room on the disk, history is worth more than flat memory. It tries again
  // later.
  spill_at_ = recent_bytes_ * 2;
  if (const Result<std::uint64_t> offset = spill_->append(writer.bytes())) {
    segments_.push_back(
        {recent_.front().tick, recent_.back().tick, *offset, writer.bytes().size()});
    recent_.clear();
    recent_bytes_ = 0;
    spill_at_ = segment_bytes;
  }
}

Result<> CommandLog::load(const Segment& segment) const {
  if (loaded_ != nullptr && loaded_offset_ == segment.offset) {
    return {};
  }
  ORRERY_TRY_ASSIGN(const std::string bytes, spill_->read(segment));
  std::vector<Entry> entries;
  for (ByteReader reader(bytes); !reader.rest().empty();) {
    entries.push_back({reader.read_count(), std::string(reader.read_string())});
  }
  loaded_ = std::make_shared<std::vector<Entry>>(std::move(entries));
  loaded_offset_ = segment.offset;
  return {};
}

}  // namespace orrery::detail
