#include <orrery/base/core/hash.hpp>
#include <orrery/base/files/file_watcher.hpp>
#include <orrery/base/files/files.hpp>
#include <orrery/base/files/folder.hpp>
#include <orrery/base/platform/file.hpp>
#include <orrery/base/platform/folder_events.hpp>

#include <filesystem>
#include <map>
#include <set>

namespace orrery {
namespace {

namespace fs = std::filesystem;

using Paths = std::set<std::string>;

bool is_left_out(std::string_view path) {
  return is_engine_path(path) || file_name(path) == ".git" || is_temporary_name(file_name(path));
}

/// Calls `on_folder` for a folder before it is listed, and `on_file` for each file in or below it.
/// Here a folder's path is empty, or ends in a slash.
void walk(const std::string& root, const std::string& folder, const auto& on_folder,
          const auto& on_file) {
  on_folder(folder);
  std::error_code error;
  for (fs::directory_iterator entry(root + folder, error);
       !error && entry != fs::directory_iterator(); entry.increment(error)) {
    const std::string path = folder + entry->path().filename().string();
    if (is_left_out(path)) {
      continue;
    }
    std::error_code ignored;
    if (!entry->is_symlink(ignored) && entry->is_directory(ignored)) {
      walk(root, path + '/', on_folder, on_file);
    } else {
      on_file(path);
    }
  }
}

class Listener {
 public:
  explicit Listener(std::string root) : root_(std::move(root)) {
    Paths ignored;
    enter("", ignored);
  }

  /// False once a folder could not be watched.
  [[nodiscard]] bool complete() const { return complete_; }

  Paths take() {
    Paths changes;
    for (const FolderEvent& event : events_.take()) {
      if (event.kind == FolderEvent::Kind::overflow) {
        leave("", changes);
        enter("", changes);
        return {""};
      }
      if (const auto folder = folders_.find(event.watch); folder != folders_.end()) {
        note(event, folder->second + event.name, changes);
      }
    }
    return changes;
  }

 private:
  void note(const FolderEvent& event, const std::string& path, Paths& changes) {
    const bool removed = event.kind == FolderEvent::Kind::removed;
    if (is_left_out(path)) {
      return;
    }
    if (event.is_folder) {
      removed ? leave(path + '/', changes) : enter(path + '/', changes);
    } else if (removed) {
      files_.erase(path);
      changes.insert(path);
    } else if (event.kind == FolderEvent::Kind::written || is_link(root_ + path)) {
      files_.insert(path);
      changes.insert(path);
    }
  }

  /// A link is whole from the start, and nobody closes it.
  static bool is_link(const std::string& path) {
    std::error_code error;
    return fs::is_symlink(path, error) || (fs::hard_link_count(path, error) > 1 && !error);
  }

  /// Files may have come before the watch did, so all that are there count as changes.
  void enter(const std::string& top, Paths& changes) {
    const auto watch = [&](const std::string& folder) {
      if (const std::optional<int> number = events_.watch(root_ + folder)) {
        folders_[*number] = folder;
      } else if (File::open(root_ + folder, File::Mode::folder)) {
        complete_ = false;
      }
    };
    walk(root_, top, watch, [&](const std::string& path) {
      files_.insert(path);
      changes.insert(path);
    });
  }

  /// The system says nothing of the files in a folder that is moved away.
  void leave(const std::string& top, Paths& changes) {
    for (auto file = files_.lower_bound(top); file != files_.end() && file->starts_with(top);) {
      changes.insert(files_.extract(file++));
    }
    std::erase_if(folders_, [&](const auto& folder) {
      const bool inside = folder.second.starts_with(top);
      if (inside) {
        events_.forget(folder.first);
      }
      return inside;
    });
  }

  std::string root_;
  FolderEvents events_;
  std::map<int, std::string> folders_;
  Paths files_;
  bool complete_ = true;
};

class Poller {
 public:
  explicit Poller(std::string root) : root_(std::move(root)) { take(); }

  Paths take() {
    Paths changes;
    std::map<std::string, Seen> before = std::exchange(seen_, {});
    walk(
        root_, "", [](const std::string&) {},
        [&](const std::string& path) {
          if (const std::optional<FileStamp> stamp = stamp_file(root_ + path)) {
            const auto old = before.extract(path);
            if (look(path, *stamp, old ? &old.mapped() : nullptr)) {
              changes.insert(path);
            }
          }
        });
    for (const auto& [path, gone] : before) {
      changes.insert(path);
    }
    return changes;
  }

 private:
  struct Seen {
    std::uint64_t signature = 0;
    /// Of a file so fresh that another write might leave its signature as it is.
    std::optional<std::uint64_t> hash;
  };

  /// Whether it has changed.
  bool look(const std::string& path, const FileStamp& stamp, const Seen* old) {
    constexpr double coarsest_clock = 3;
    const bool fresh = stamp.age < coarsest_clock;
    std::optional<std::uint64_t> hash;
    if (fresh || (old != nullptr && old->hash)) {
      hash = hash_text(read_file(root_ + path).value_or(""));
    }
    seen_[path] = {stamp.signature, fresh ? hash : std::nullopt};
    return old == nullptr || old->signature != stamp.signature || (old->hash && old->hash != hash);
  }

  std::string root_;
  std::map<std::string, Seen> seen_;
};

}  // namespace

struct FileWatcher::State {
  std::string root;
  std::optional<Listener> listener;
  std::optional<Poller> poller;

  /// Whether it has just turned to polling.
  bool poll_if_needed() {
    if (poller || (listener && listener->complete())) {
      return false;
    }
    listener.reset();
    poller.emplace(root);
    return true;
  }
};

FileWatcher::FileWatcher(const std::string& folder, Method method)
    : state_(std::make_unique<State>(absolute_path(folder) + '/')) {
  if (method == Method::notices) {
    state_->listener.emplace(state_->root);
  }
  state_->poll_if_needed();
}

FileWatcher::FileWatcher(FileWatcher&& other) noexcept = default;
FileWatcher& FileWatcher::operator=(FileWatcher&& other) noexcept = default;
FileWatcher::~FileWatcher() = default;

std::vector<std::string> FileWatcher::take_changes() {
  const Paths changes = state_->poller ? state_->poller->take() : state_->listener->take();
  if (state_->poll_if_needed()) {
    return {""};
  }
  return {changes.begin(), changes.end()};
}

FileWatcher::Method FileWatcher::method() const {
  return state_->poller ? Method::polling : Method::notices;
}

}  // namespace orrery
