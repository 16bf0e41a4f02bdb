#include <bench/bench.hpp>
#include <orrery/base/json/json.hpp>

#include <cstdio>

namespace orrery::bench {
namespace {

std::optional<double> ratio_of(const Row& row) {
  return row.baseline ? std::optional(row.ours / *row.baseline) : std::nullopt;
}

bool meets_target(const Row& row) {
  return ratio_of(row).value_or(row.ours) <= row.target;
}

std::string as_json(const Row& row) {
  const auto number = [](std::optional<double> value) {
    return value ? Value(static_cast<float>(*value)) : Value();
  };
  Value line = Value::object({{"name", row.name},
                              {"ours", number(row.ours)},
                              {"baseline", number(row.baseline)},
                              {"unit", row.unit},
                              {"ratio", number(ratio_of(row))},
                              {"target", number(row.target)},
                              {"met", row.judged ? Value(meets_target(row)) : Value()}});
  for (const Member& detail : row.details.members()) {
    line.set(detail.key.view(), detail.value);
  }
  return write_json(line);
}

std::string as_text(const Row& row) {
  const std::string against = row.baseline
                                  ? format_text("{:>9.4g} baseline {:>7.3f}x, target {:.3g}x",
                                                *row.baseline, *ratio_of(row), row.target)
                                  : format_text("target {:.4g}", row.target);
  const std::string_view verdict = !row.judged         ? "not judged here"
                                   : meets_target(row) ? "met"
                                                       : "MISSED";
  return format_text("{:<32} {:>9.4g} {:<6} {:<44} {} {}", row.name, row.ours, row.unit, against,
                     verdict, row.details.is_null() ? "" : write_json(row.details));
}

}  // namespace

bool run_suite(std::string_view name, Suite suite, bool json) {
  const Result<> ran = suite([&](const Row& row) {
    std::puts((json ? as_json(row) : as_text(row)).c_str());
    std::fflush(stdout);
  });
  if (!ran) {
    std::fputs(
        format_text("{}: {}\n{}\n", name, ran.error().located_message(), ran.error().hint).c_str(),
        stderr);
  }
  return ran.has_value();
}

}  // namespace orrery::bench
