#include <orrery/base/core/hash.hpp>
#include <orrery/base/files/files.hpp>
#include <orrery/base/json/json.hpp>
#include <orrery/host/sweep/detail/crews.hpp>
#include <orrery/host/sweep/detail/ledger.hpp>
#include <orrery/world/reflect/convert.hpp>

#include <filesystem>

namespace orrery::sweeping {
namespace {

constexpr std::string_view ledger_start = R"({"kind":"sweep_rows","version":1,"key":)";
constexpr std::string_view own_files[] = {"rows.jsonl",  "results.csv", "summary.json",
                                          "report.html", "plan.sweep",  "plots"};

Result<> set_aside(const std::string& folder) {
  const std::string previous = folder + "/previous";
  std::error_code error;
  ORRERY_TRY(make_folder(previous));
  for (const std::string_view name : own_files) {
    std::filesystem::remove_all(format_text("{}/{}", previous, name), error);
    std::filesystem::rename(format_text("{}/{}", folder, name),
                            format_text("{}/{}", previous, name), error);
  }
  return {};
}

}  // namespace

Result<Ledger> Ledger::open(const std::string& folder, std::uint64_t key, bool fresh) {
  ORRERY_TRY(make_folder(folder));
  ORRERY_TRY_ASSIGN(File lock, File::open(folder, File::Mode::folder));
  if (!lock.try_lock()) {
    return fail("project_locked", "another sweep is writing to this folder")
        .hint("Wait for it, or give this one another --out.")
        .in_file(folder);
  }
  const std::string path = folder + "/rows.jsonl";
  std::string text = read_file(path).value_or("");
  const auto is_there = [&](std::string_view name) {
    return std::ranges::contains(list_folder(folder), name);
  };
  if (!text.starts_with(ledger_start) &&
      (is_there("previous") || std::ranges::any_of(own_files, is_there))) {
    return fail("wrong_kind", "this folder has files that a sweep would replace, and is no sweep's")
        .hint("Give another --out.")
        .in_file(folder);
  }
  const std::string header = format_text("{}\"{}\"}}\n", ledger_start, to_hex(key));
  if (fresh || !text.starts_with(header)) {
    ORRERY_TRY(text.empty() ? Result<>() : set_aside(folder));
    ORRERY_TRY(write_file(path, text = header));
  }
  Rows rows;
  for (Row& row : take_rows(text)) {
    rows.try_emplace(row.row, std::move(row));
  }
  ORRERY_TRY_ASSIGN(File file, File::open(path, File::Mode::append));
  ORRERY_TRY(text.empty() ? Result<>() : file.append("\n"));
  return Ledger(std::move(lock), std::move(file), std::move(rows));
}

Result<> Ledger::add(std::span<const Row> rows) {
  std::string lines;
  for (const Row& row : rows) {
    if (rows_.try_emplace(row.row, row).second) {
      lines += write_json(to_value(row)) + '\n';
    }
  }
  return lines.empty() ? Result<>() : file_.append(lines);
}

}  // namespace orrery::sweeping
