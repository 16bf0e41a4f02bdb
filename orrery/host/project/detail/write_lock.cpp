#include <orrery/base/json/resource.hpp>
#include <orrery/base/platform/system.hpp>
#include <orrery/host/project/detail/write_lock.hpp>

#include <cstdio>
#include <thread>

namespace orrery::detail {
namespace {

constexpr std::string_view note_path = ".orrery/local/lock.json";
constexpr std::string_view note_kind = "holder";

/// "orrery serve": later words may be private.
std::string own_name() {
  const std::vector<std::string> words = command_line();
  std::string name = words.empty() ? "" : words[0].substr(words[0].rfind('/') + 1);
  return words.size() > 1 ? format_text("{} {}", name, words[1]) : name;
}

}  // namespace

WriteLock::WriteLock(Folder root, Locking locking, std::optional<Error> newer)
    : root_(std::move(root)), locking_(locking), refuses_output_(newer.has_value()) {
  if (newer) {
    lasting_refusal_ = {"read_only", newer->message, newer->hint};
  } else if (locking == Locking::never) {
    lasting_refusal_ = {"read_only", "the project was opened read-only",
                        "Start again without --read-only to change it."};
  } else if (const Result<> taken = locking == Locking::at_once ? take() : Result<>(); !taken) {
    lasting_refusal_ = taken.error();
    lasting_refusal_->hint = "End that process, and then start this session again.";
  }
}

WriteLock::~WriteLock() {
  if (held_) {
    std::remove(root_.resolve(note_path).value_or("").c_str());
  }
}

Result<> WriteLock::permit(Content content) {
  if (content == Content::output && !refuses_output_) {
    return {};
  }
  const std::scoped_lock lock(mutex_);
  if (lasting_refusal_) {
    return fail(*lasting_refusal_);
  }
  if (held_) {
    return {};
  }
  return locking_ == Locking::passing ? try_lock().transform([](const auto&) {}) : take();
}

std::optional<Error> WriteLock::refusal() {
  const std::scoped_lock lock(mutex_);
  if (lasting_refusal_ || held_) {
    return lasting_refusal_;
  }
  const auto free = try_lock();
  return free ? std::nullopt : std::optional(free.error());
}

Result<> WriteLock::take() {
  // Somebody who only looks whether it is free has it for a moment.
  constexpr int tries = 20;
  for (int attempt = 1; attempt < tries && !try_lock(); ++attempt) {
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
  ORRERY_TRY_ASSIGN(held_, try_lock());
  const Value note = Value::object({{"process", process_id()}, {"program", own_name()}});
  std::ignore = root_.write(note_path, write_resource({.body = note}, note_kind, 1));
  return {};
}

Result<std::optional<File>> WriteLock::try_lock() const {
  Result<File> folder = File::open(root_.path(), File::Mode::folder);
  if (!folder) {
    return std::nullopt;
  }
  if (!folder->try_lock()) {
    return fail("read_only", "the project is read-only here, as {} has its lock", holder())
        .hint("Send the change to that session, or end it first.");
  }
  return *std::move(folder);
}

std::string WriteLock::holder() const {
  const Result<Resource> note = root_.read(note_path).and_then(
      [](const std::string& text) { return parse_resource(text, note_kind, 1); });
  return note ? format_text("'{}' (process {})", note->body["program"].as_string(),
                            note->body["process"].to_integer().value_or(0))
              : "another process";
}

}  // namespace orrery::detail
