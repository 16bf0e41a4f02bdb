// A sweep's results as text: the CSV, the summary's tables, and the page with its plots.

#include <orrery/base/files/files.hpp>
#include <orrery/base/json/json.hpp>
#include <orrery/host/scenario/report.hpp>
#include <orrery/host/sweep/detail/results.hpp>
#include <orrery/world/reflect/convert.hpp>

#include <ranges>

namespace orrery {
namespace sweeping {
namespace {

/// A spreadsheet takes text that starts with one of these for a formula, also after spaces.
bool could_be_formula(std::string_view text) {
  const std::size_t first = text.find_first_not_of(' ');
  return first != std::string_view::npos && std::string_view("=+-@\t\r\n").contains(text[first]);
}

std::string csv_cell(const Value& value) {
  std::string text = plain_text(value);
  if (value.is_number() || value.is_boolean()) {
    return text;
  }
  std::string quoted = could_be_formula(text) ? "\"'" : "\"";
  for (std::size_t at = 0; at < text.size(); ++at) {
    quoted.append(text[at] == '"' ? 2 : 1, text[at]);
    // Where the list separator is another, a spreadsheet starts a cell here.
    if ((text[at] == ';' || text[at] == '\t') &&
        could_be_formula(std::string_view(text).substr(at + 1))) {
      quoted += '\'';
    }
  }
  return quoted.size() == text.size() + 1 && text.find_first_of(",;\t\r\n") == std::string::npos
             ? text
             : quoted + '"';
}

std::string csv_line(std::span<const Value> cells) {
  std::string line;
  for (const Value& cell : cells) {
    line += csv_cell(cell) + ',';
  }
  line.back() = '\n';
  return line;
}

using Table = std::vector<std::vector<std::string>>;

std::string short_text(const Value& value) {
  return value.kind() == Value::Kind::number ? format_text("{:.4g}", value.as_number())
         : value.is_null()                   ? "-"
                                             : plain_text(value);
}

std::string table_text(const Table& table) {
  std::vector<std::size_t> widths(table.front().size());
  for (const auto& row : table) {
    std::ranges::transform(
        widths, row, widths.begin(),
        [](std::size_t width, const std::string& cell) { return std::max(width, cell.size()); });
  }
  std::string text = "\n";
  for (const auto& row : table) {
    for (std::size_t column = 0; column < row.size(); ++column) {
      const std::string gap(widths[column] - row[column].size(), ' ');
      text += column == 0 ? row[column] + gap : "  " + gap + row[column];
    }
    text += '\n';
  }
  return text;
}

std::string measures_text(std::span<const Value> measures) {
  Table table{{"measure", "count", "mean", "deviation", "least", "median", "most"}};
  std::string texts;
  for (const Value& measure : measures) {
    for (const auto& [text, count] : measure["texts"].members()) {
      texts += format_text("{} is '{}' in {} rows\n", measure["name"].as_string(), text.view(),
                           short_text(count));
    }
    if (measure["texts"].is_null()) {
      table.push_back({short_text(measure["name"])});
      for (const std::string& key : std::span(table.front()).subspan(1)) {
        table.back().push_back(short_text(measure[key]));
      }
    }
  }
  return (table.size() > 1 ? table_text(table) : "") + (texts.empty() ? "" : "\n" + texts);
}

std::string parameter_text(const Value& parameter) {
  Table table{{short_text(parameter["name"]), "rows"}};
  for (const Value& group : parameter["groups"].items()) {
    table.push_back({short_text(group["value"]), short_text(group["rows"])});
    for (const auto& [name, mean] : group["means"].members()) {
      if (table.size() == 2) {
        table.front().emplace_back(name.view());
      }
      table.back().push_back(name.view() == "passed"
                                 ? format_text("{:.0f}%", 100 * mean.as_number())
                                 : short_text(mean));
    }
  }
  return table_text(table);
}

std::string report_page(const Value& summary, std::span<const Plot> plots) {
  std::string page = format_text(
      "<!doctype html>\n<meta charset=\"utf-8\">\n<title>{0}</title>\n"
      "<body style=\"font-family: sans-serif; margin: 2em\">\n<h1>{0}</h1>\n<pre>{1}</pre>\n",
      xml_text(summary["scenario"].as_string()), xml_text(sweep_text(summary)));
  for (const Plot& plot : plots) {
    page += plot.svg;
  }
  return page + "</body>\n";
}

}  // namespace

std::string csv_text(const Plan& plan, const Rows& rows) {
  const SweepFile& file = plan.file();
  std::vector<Value> cells{"row", "seed"};
  cells.append_range(std::views::transform(file.parameters, &SweepParameter::name));
  cells.append_range(std::array{"status", "tick", "hash"});
  cells.append_range(std::views::transform(file.measures, &SweepMeasure::name));
  cells.emplace_back("error");
  std::string text = csv_line(cells);
  for (const Row& row : std::views::values(rows)) {
    cells = {row.row, row.seed};
    for (std::size_t parameter = 0; parameter < file.parameters.size(); ++parameter) {
      cells.push_back(plan.value(row.row, parameter));
    }
    cells.append_range(std::array<Value, 3>{to_value(row.status), row.tick, row.hash});
    const std::size_t end = cells.size() + file.measures.size();
    cells.append_range(row.measures.value.items());
    cells.resize(end);
    cells.emplace_back(row.error);
    text += csv_line(cells);
  }
  return text;
}

Result<> write_results(const std::string& folder, const Plan& plan, const Rows& rows,
                       const Value& summary) {
  ORRERY_TRY(write_file(folder + "/results.csv", csv_text(plan, rows)));
  ORRERY_TRY(write_file(folder + "/summary.json", write_json(summary, JsonStyle::pretty)));
  const std::vector<Plot> plots = draw_plots(plan, rows);
  for (const Plot& plot : plots) {
    ORRERY_TRY(write_file(format_text("{}/plots/{}", folder, plot.file), plot.svg));
  }
  return write_file(folder + "/report.html", report_page(summary, plots));
}

}  // namespace sweeping

std::string sweep_text(const Value& summary) {
  using sweeping::short_text;
  std::string text = format_text(
      "{}{} rows: {} passed, {} failed, {} with an error\n", short_text(summary["rows"]),
      summary["rows"] == summary["planned"] ? "" : " of " + short_text(summary["planned"]),
      short_text(summary["passed"]), short_text(summary["failed"]), short_text(summary["errors"]));
  text += sweeping::measures_text(summary["measures"].items());
  for (const Value& parameter : summary["parameters"].items()) {
    text += sweeping::parameter_text(parameter);
  }
  text += summary["failures"].items().empty() ? "" : "\n";
  for (const Value& failure : summary["failures"].items()) {
    text += format_text("row {}, seed {}: {}\n", short_text(failure["row"]),
                        short_text(failure["seed"]), failure["error"].as_string());
    for (const std::string_view key : {"replay", "screenshot"}) {
      text +=
          failure[key].is_null() ? "" : format_text("  {}: {}\n", key, failure[key].as_string());
    }
  }
  return text;
}

Result<> check_sweep(const Value& summary) {
  if (const std::uint64_t errors = summary["errors"].to_unsigned().value_or(0); errors > 0) {
    return fail("scenarios_failed", "{} of the rows broke off with an error", errors)
        .hint("The column 'error' of results.csv has each.");
  }
  for (const Value& measure : summary["measures"].items()) {
    if (measure["count"].to_unsigned() == 0 && measure["texts"].is_null() &&
        measure["over"] != "when") {
      return fail("unknown_field", "the measure '{}' has no value in any row",
                  measure["name"].as_string())
          .hint("Check the names in its formula. 'orrery formula eval' tries one out.");
    }
  }
  return {};
}

}  // namespace orrery
