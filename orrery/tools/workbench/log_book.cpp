#include <orrery/base/core/text.hpp>
#include <orrery/base/files/files.hpp>
#include <orrery/base/json/json.hpp>
#include <orrery/tools/workbench/log_book.hpp>
#include <orrery/world/assets/source_kind.hpp>

#include <algorithm>
#include <array>
#include <charconv>  // from_chars
#include <optional>
#include <ranges>
#include <span>
#include <string_view>
#include <tuple>

namespace orrery::editor {
namespace {

/// The "scripts/door.lua:12" that `text` starts with.
std::optional<LogBook::Frame> frame_at(std::string_view text) {
  const std::size_t colon = text.find(':');
  LogBook::Frame frame{std::string(text.substr(0, colon))};
  if (colon != std::string_view::npos) {
    std::from_chars(text.data() + colon + 1, text.data() + text.size(), frame.line);
  }
  const std::string extension = file_extension(frame.file);
  return frame.line > 0 && !extension.empty() && !extension.contains(' ') ? std::optional(frame)
                                                                          : std::nullopt;
}

std::vector<LogBook::Frame> frames_of(const Value& record) {
  std::vector<LogBook::Frame> frames;
  const auto add = [&](const std::optional<LogBook::Frame>& frame) {
    if (frame && !std::ranges::contains(frames, *frame)) {
      frames.push_back(*frame);
    }
  };
  if (record["script"].is_string()) {
    add(frame_at(format_text("{}:{}", record["script"].as_string(), record["line"].as_number())));
  } else {
    add(frame_at(record["message"].as_string()));
  }
  constexpr std::string_view lead = "Called from ";
  const std::string_view hint = record["hint"].as_string();
  if (const std::size_t start = hint.find(lead); start != std::string_view::npos) {
    for (const auto place :
         std::views::split(hint.substr(start + lead.size()), std::string_view(", from "))) {
      add(frame_at(std::string_view(place)));
    }
  }
  return frames;
}

std::string language_of(std::span<const LogBook::Frame> frames) {
  const bool scripted = !frames.empty() && source_kind(frames[0].file) == SourceKind::script;
  return scripted ? file_extension(frames[0].file).substr(1) : "";
}

std::string details_of(const Value& record) {
  constexpr std::array<std::string_view, 7> shown_elsewhere{
      "severity", "subsystem", "process", "message", "hint", "script", "line"};
  std::string details;
  for (const auto& [key, value] : record.members()) {
    if (!std::ranges::contains(shown_elsewhere, key.view())) {
      details +=
          format_text("{}{}: {}", details.empty() ? "" : ", ", key.view(),
                      value.is_string() ? std::string(value.as_string()) : write_json(value));
    }
  }
  return details;
}

Severity severity_of(std::string_view name) {
  constexpr std::array<std::string_view, 3> below_error{"debug", "info", "warning"};
  return static_cast<Severity>(std::ranges::find(below_error, name) - below_error.begin());
}

}  // namespace

const LogBook::Entry& LogBook::add(const Value& record, double time) {
  Entry entry{.severity = severity_of(record["severity"].as_string()),
              .subsystem = std::string(record["subsystem"].as_string()),
              .process = std::string(record["process"].as_string()),
              .message = std::string(record["message"].as_string()),
              .hint = std::string(record["hint"].as_string()),
              .frames = frames_of(record)};
  const auto key = [](const Entry& each) {
    return std::tie(each.message, each.severity, each.subsystem, each.process, each.frames);
  };
  const auto same = std::ranges::find_last(entries_, key(entry), key);
  Entry* kept = same.empty() ? nullptr : &same.front();
  if (kept == nullptr) {
    if (entries_.size() == most_entries) {
      entries_.pop_front();
    }
    entry.number = ++made_;
    entry.language = language_of(entry.frames);
    kept = &entries_.emplace_back(std::move(entry));
  }
  kept->time = time;
  kept->details = details_of(record);
  ++kept->count;
  return *kept;
}

bool LogFilter::passes(const LogBook::Entry& entry) const {
  const auto is = [](const std::string& wanted, const std::string& actual) {
    return wanted.empty() || wanted == actual;
  };
  const auto has_text = [&](const std::string& words) {
    const auto lower = [](char letter) {
      return letter >= 'A' && letter <= 'Z' ? letter + ('a' - 'A') : int{letter};
    };
    return std::ranges::contains_subrange(words, text, {}, lower, lower);
  };
  return entry.severity >= least && entry.time >= since && is(subsystem, entry.subsystem) &&
         is(language, entry.language) && entry.process.starts_with(process) &&
         (has_text(entry.message) || has_text(entry.hint));
}

}  // namespace orrery::editor
