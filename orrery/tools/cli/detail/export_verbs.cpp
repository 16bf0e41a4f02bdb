#include <orrery/tools/cli/detail/grammar.hpp>
#include <orrery/tools/cli/detail/opening.hpp>
#include <orrery/tools/cli/detail/report.hpp>
#include <orrery/tools/export/export.hpp>
#include <orrery/tools/export/make_pack.hpp>

#include <algorithm>

namespace orrery::detail {
namespace {

/// A person gets the largest of a long list, with short hashes. The manifest has them all.
Value largest_rows(const Value& list) {
  constexpr std::size_t most_rows = 8;
  constexpr std::size_t digits = 12;
  std::vector<Value> rows(list.items().begin(), list.items().end());
  std::ranges::stable_sort(rows, std::greater(),
                           [](const Value& row) { return row["size"].as_number(); });
  double rest = 0;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    rows[i].set("sha256", rows[i]["sha256"].as_string().substr(0, digits));
    rest += i < most_rows ? 0 : rows[i]["size"].as_number();
  }
  if (rows.size() > most_rows) {
    const std::size_t more = rows.size() - most_rows;
    rows.resize(most_rows);
    rows.push_back(Value::object(
        {{"path", format_text("and {} more", more)}, {"size", static_cast<std::uint64_t>(rest)}}));
  }
  return Value::array(std::move(rows));
}

/// With the long lists first, so that what was made is the last thing on the screen.
Value for_people(const Value& whole) {
  Value shown = Value::object();
  for (const std::string_view key : {"content", "files"}) {
    if (whole.find(key) != nullptr) {
      shown.set(key, largest_rows(whole[key]));
    }
  }
  if (whole.find("licences") != nullptr) {
    shown.set("licences", whole["licences"]);
  }
  for (const auto& [key, value] : whole.members()) {
    if (shown.find(key.view()) == nullptr && !value.is_null() && value != Value::array()) {
      shown.set(key.view(), value);
    }
  }
  return shown;
}

int report_made(const Arguments& arguments, const Result<Value>& made) {
  return report(arguments, arguments.json ? made : made.transform(for_people));
}

int export_project(const Arguments& arguments) {
  return report_made(
      arguments, open_project(arguments.folder).and_then([&](const Project& project) {
        return export_game(project, Setup(arguments, project).options,
                           {arguments.out, arguments.target, arguments.profile_name});
      }));
}

int pack_folder(const Arguments& arguments) {
  return report_made(arguments, make_pack({arguments.folder, arguments.target, arguments.out},
                                          standard_error_log()));
}

}  // namespace

std::vector<Verb> export_verbs() {
  return {
      {"export", "Make a folder and an archive that play with no engine installed", export_project,
       project_options(
           {required(text("--out", "DIR", &Arguments::out,
                          "A new or empty folder, or that of an earlier export")),
            text("--target", "NAME", &Arguments::target,
                 "From config/export.json, such as desktop or server; by default the first"),
            text("--profile", "NAME", &Arguments::profile_name,
                 "From config/export.json, such as release or quick; by default the first")}),
       ". --out ../my-game"},
      {"pack",
       "Compile a content pack for an exported game",
       pack_folder,
       {required(text("DIR", "DIR", &Arguments::folder,
                      "The pack's files, each at the path that it is to have in the game")),
        required(text("--game", "DIR", &Arguments::target,
                      "The exported game, which is run to load the pack")),
        required(text("--out", "FILE", &Arguments::out, "The pack to write"))},
       "winter --game ../my-game --out winter.pack"}};
}

}  // namespace orrery::detail
