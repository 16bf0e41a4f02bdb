#pragma once

#include <orrery/host/sweep/detail/ledger.hpp>

namespace orrery::sweeping {

/// A column of numbers, with NaN where a row has none. The first is whether it passed.
struct Outcome {
  std::string name;
  std::vector<double> numbers;
};

/// Rows that have about the same value of a parameter.
struct Group {
  std::string label;
  std::vector<std::size_t> members;  ///< Places in each Outcome.
};

struct Statistics {
  std::size_t count = 0;
  double mean = 0;
  double deviation = 0;
  double least = 0;
  double median = 0;
  double most = 0;
};

std::vector<Outcome> outcomes_of(const Plan& plan, const Rows& rows);
/// One for each of its values, or if those are many, for each part of its range.
std::vector<Group> groups_of(const Plan& plan, const Rows& rows, std::size_t parameter);
/// Of the members that have a number, or with null, of all.
Statistics statistics_of(const Outcome& outcome, const std::vector<std::size_t>* members = nullptr);
/// Text as it is, and anything else as JSON.
std::string plain_text(const Value& value);

Value summarise(const Plan& plan, const Rows& rows);

struct Plot {
  std::string file;
  std::string svg;
};

std::vector<Plot> draw_plots(const Plan& plan, const Rows& rows);
std::string csv_text(const Plan& plan, const Rows& rows);
Result<> write_results(const std::string& folder, const Plan& plan, const Rows& rows,
                       const Value& summary);

}  // namespace orrery::sweeping
