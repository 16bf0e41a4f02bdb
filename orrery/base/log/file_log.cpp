#include <orrery/base/files/files.hpp>
#include <orrery/base/json/json.hpp>
#include <orrery/base/log/file_log.hpp>
#include <orrery/base/log/log_queue.hpp>
#include <orrery/base/platform/file.hpp>
#include <orrery/base/platform/system.hpp>

#include <condition_variable>
#include <cstdio>
#include <mutex>
#include <thread>

namespace orrery {
namespace {

class Writer {
 public:
  Writer(std::string folder, const FileLogOptions& options)
      : folder_(std::move(folder)),
        options_(options),
        queue_(options.queue_bytes),
        thread_([this](const std::stop_token& stop) { run(stop); }) {}

  void add(const LogRecord& record) {
    const std::string line = line_of(record);
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return queue_.push(record.severity, line); });
    changed_.notify_all();
  }

 private:
  [[nodiscard]] std::string line_of(const LogRecord& record) const {
    Value line = Value::object({{"time", utc_text()}, {"process", process_}});
    const Value rest = log_record_value(record);
    for (const Member& member : rest.members()) {
      line.set(member.key.view(), member.value);
    }
    return write_json(line) + '\n';
  }

  [[nodiscard]] std::string path_of(int age) const { return folder_ + '/' + log_file_name(age); }

  void run(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    // Once it is asked to stop, the wait goes on returning true while there is something to write.
    while (changed_.wait(lock, stop, [&] { return !queue_.empty(); })) {
      const LogQueue::Batch batch = queue_.take();
      changed_.notify_all();
      lock.unlock();
      write(batch);
      lock.lock();
    }
  }

  void write(const LogQueue::Batch& batch) {
    const auto [debug, info, warning] = batch.lost;
    const std::uint64_t lost = debug + info + warning + unwritten_;
    std::string text;
    if (lost > 0) {
      text = line_of({Severity::warning, "log", format_text("{} lines were lost", lost),
                      Value::object({{"lost", lost},
                                     {"debug", debug},
                                     {"info", info},
                                     {"warning", warning},
                                     {"unwritten", unwritten_}})});
    }
    for (const std::string& line : batch.lines) {
      text += line;
    }
    unwritten_ = append(text) ? 0 : lost + batch.lines.size();
  }

  /// The file is opened each time, since another process may have rotated or deleted it.
  Result<> append(std::string_view text) {
    ORRERY_TRY(make_folder(folder_));
    rotate_if_full();
    ORRERY_TRY_ASSIGN(File file, File::open(path_of(0), File::Mode::append));
    return file.append(text);
  }

  void rotate_if_full() {
    const auto full = [&] {
      return stamp_file(path_of(0)).value_or(FileStamp()).size >= options_.file_bytes;
    };
    if (!full()) {
      return;
    }
    // If another process has the lock, or has just had it, the work is done.
    if (Result<File> folder = File::open(folder_, File::Mode::folder);
        folder && folder->try_lock() && full()) {
      for (int age = options_.old_files; age > 0; --age) {
        std::rename(path_of(age - 1).c_str(), path_of(age).c_str());
      }
    }
  }

  const std::string folder_;
  const FileLogOptions options_;
  const int process_ = process_id();
  std::uint64_t unwritten_ = 0;
  std::mutex mutex_;
  std::condition_variable_any changed_;
  LogQueue queue_;
  std::jthread thread_;  ///< Last, so that it starts after the rest and is joined before it.
};

}  // namespace

Log file_log(std::string folder, const FileLogOptions& options) {
  return Log([writer = std::make_shared<Writer>(std::move(folder), options)](
                 const LogRecord& record) { writer->add(record); },
             options.threshold);
}

std::string log_file_name(int age) {
  return age == 0 ? "orrery.log" : format_text("orrery.{}.log", age);
}

}  // namespace orrery
