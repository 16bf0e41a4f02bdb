// A sweep's plots, as SVG.

#include <orrery/host/scenario/report.hpp>
#include <orrery/host/sweep/detail/results.hpp>

#include <cmath>

namespace orrery::sweeping {
namespace {

constexpr std::size_t most_plotted = 8;
constexpr double plot_width = 560;
constexpr double plot_height = 340;
constexpr double left_edge = 72;
constexpr double right_edge = plot_width - 20;
constexpr double top_edge = 44;
constexpr double bottom_edge = plot_height - 56;
constexpr std::string_view ink = "#2a6fb0";

/// Round numbers around some values.
struct Scale {
  Scale(double least, double most) {
    const double span = most > least ? most - least : std::max(std::abs(most), 1.0);
    const double decade = std::pow(10, std::floor(std::log10(span / 4)));
    const double rough = span / 4 / decade;
    step = decade * (rough > 5 ? 10 : rough > 2.5 ? 5 : rough > 1.5 ? 2 : 1);
    low = std::floor(least / step) * step;
    steps = std::max(static_cast<int>(std::ceil((most - low) / step - 1e-9)), 1);
  }
  [[nodiscard]] double y(double value) const {
    return bottom_edge - (value - low) / (step * steps) * (bottom_edge - top_edge);
  }

  double low = 0;
  double step = 1;
  int steps = 1;
};

class Canvas {
 public:
  Canvas(std::string_view title, std::string_view across)
      : svg_(format_text(R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" )"
                         R"(viewBox="0 0 {0} {1}" font-family="sans-serif" font-size="12">)"
                         "\n<rect width=\"{0}\" height=\"{1}\" fill=\"white\"/>\n",
                         plot_width, plot_height)) {
    text(left_edge, 24, title, R"(font-size="15" font-weight="bold")");
    text((left_edge + right_edge) / 2, plot_height - 14, across, R"(text-anchor="middle")");
  }

  void text(double x, double y, std::string_view words, std::string_view style) {
    svg_ +=
        format_text("<text x=\"{:.1f}\" y=\"{:.1f}\" {}>{}</text>\n", x, y, style, xml_text(words));
  }
  void box(double x, double y, double width, double height, std::string_view color,
           double opacity = 1) {
    svg_ += format_text(
        R"(<rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}" fill="{}" opacity="{:.2f}"/>)"
        "\n",
        x, y, width, height, color, opacity);
  }
  void rule(const Scale& scale, bool percent) {
    for (int line = 0; line <= scale.steps; ++line) {
      const double value = scale.low + scale.step * line;
      box(left_edge, scale.y(value) - 0.5, right_edge - left_edge, 1, "#dddddd");
      text(left_edge - 8, scale.y(value) + 4, number_text(value, percent), R"(text-anchor="end")");
    }
  }
  /// Under each of some columns of one width, leaving out as many as would overlap.
  void label(std::span<const Group> groups) {
    const double width = column_width(groups.size());
    double clear = 0;
    for (std::size_t column = 0; column < groups.size(); ++column) {
      const double middle = left_edge + width * (static_cast<double>(column) + 0.5);
      const double half = 3.6 * static_cast<double>(groups[column].label.size());
      if (middle - half >= clear) {
        text(middle, bottom_edge + 18, groups[column].label, R"(text-anchor="middle")");
        clear = middle + half + 6;
      }
    }
  }
  [[nodiscard]] std::string finish() const { return svg_ + "</svg>\n"; }

  static double column_width(std::size_t count) {
    return (right_edge - left_edge) / static_cast<double>(count);
  }
  static std::string number_text(double value, bool percent) {
    return percent ? format_text("{:.0f}%", 100 * value)
                   : format_text("{:.4g}", std::abs(value) < 1e-12 ? 0 : value);
  }

 private:
  std::string svg_;
};

bool is_share(const Outcome& outcome) {
  return std::ranges::all_of(outcome.numbers, [](double number) {
    return number == 0 || number == 1 || std::isnan(number);
  });
}

std::string histogram(const Outcome& outcome) {
  const Statistics all = statistics_of(outcome);
  const bool whole = std::ranges::all_of(outcome.numbers, [](double number) {
    return std::isnan(number) || number == std::floor(number);
  });
  const double span = all.most - all.least;
  const double width = whole ? std::ceil((span + 1) / 20) : span > 0 ? span / 20 : 1;
  std::vector<Group> bins(std::min<std::size_t>(static_cast<std::size_t>(span / width) + 1, 20));
  for (const double number : outcome.numbers) {
    if (!std::isnan(number)) {
      bins[std::min(static_cast<std::size_t>((number - all.least) / width), bins.size() - 1)]
          .members.push_back(0);
    }
  }
  double tallest = 0;
  for (std::size_t bin = 0; bin < bins.size(); ++bin) {
    bins[bin].label = format_text("{:.4g}", all.least + width * static_cast<double>(bin));
    tallest = std::max(tallest, static_cast<double>(bins[bin].members.size()));
  }
  if (outcome.name == "passed") {
    std::ranges::for_each(bins, [](Group& bin) { bin.label = bin.label == "1" ? "yes" : "no"; });
  }
  Canvas canvas(format_text("Rows by {}", outcome.name), outcome.name);
  const Scale scale(0, std::max(tallest, 4.0));
  canvas.rule(scale, false);
  const double column = Canvas::column_width(bins.size());
  for (std::size_t bin = 0; bin < bins.size(); ++bin) {
    const double top = scale.y(static_cast<double>(bins[bin].members.size()));
    canvas.box(left_edge + column * (static_cast<double>(bin) + 0.06), top, column * 0.88,
               bottom_edge - top, ink);
  }
  canvas.label(bins);
  return canvas.finish();
}

/// A share is a bar. Another number has its range, a deviation to each side, and its mean.
std::string by_parameter(const Outcome& outcome, std::string_view parameter,
                         std::span<const Group> groups) {
  const bool share = is_share(outcome);
  const Statistics all = statistics_of(outcome);
  Canvas canvas(format_text("{} by {}{}", outcome.name, parameter,
                            share ? "" : ": mean, deviation and range"),
                parameter);
  const Scale scale = share ? Scale(0, 1) : Scale(all.least, all.most);
  canvas.rule(scale, share);
  const double column = Canvas::column_width(groups.size());
  const double width = std::min(column * 0.6, 48.0);
  for (std::size_t place = 0; place < groups.size(); ++place) {
    const Statistics own = statistics_of(outcome, &groups[place].members);
    const double middle = left_edge + column * (static_cast<double>(place) + 0.5);
    const auto band = [&](double wide, double low, double high, double opacity) {
      canvas.box(middle - wide / 2, scale.y(high) - 1, wide, scale.y(low) - scale.y(high) + 2, ink,
                 opacity);
    };
    if (own.count > 0 && share) {
      band(width, 0, own.mean, 1);
    } else if (own.count > 0) {
      band(2, own.least, own.most, 0.5);
      band(width, std::max(own.mean - own.deviation, own.least),
           std::min(own.mean + own.deviation, own.most), 0.25);
      band(width, own.mean, own.mean, 1);
    }
  }
  canvas.label(groups);
  return canvas.finish();
}

std::string heat_map(const Outcome& outcome, const SweepFile& file, std::span<const Group> columns,
                     std::span<const Group> rows) {
  Canvas canvas(format_text("{} by {} (down) and {}", outcome.name, file.parameters[1].name.view(),
                            file.parameters[0].name.view()),
                file.parameters[0].name.view());
  const Statistics all = statistics_of(outcome);
  const bool share = is_share(outcome);
  const double width = Canvas::column_width(columns.size());
  const double height = (bottom_edge - top_edge) / static_cast<double>(rows.size());
  for (std::size_t row = 0; row < rows.size(); ++row) {
    const double y = top_edge + height * static_cast<double>(row);
    canvas.text(left_edge - 8, y + height / 2 + 4, rows[row].label, R"(text-anchor="end")");
    for (std::size_t column = 0; column < columns.size(); ++column) {
      std::vector<std::size_t> both;
      std::ranges::set_intersection(rows[row].members, columns[column].members,
                                    std::back_inserter(both));
      const Statistics own = statistics_of(outcome, &both);
      if (own.count == 0) {
        continue;
      }
      const double part = share                  ? own.mean
                          : all.most > all.least ? (own.mean - all.least) / (all.most - all.least)
                                                 : 0.5;
      const double x = left_edge + width * static_cast<double>(column);
      canvas.box(x, y, width - 1, height - 1, ink, 0.08 + 0.92 * part);
      if (width >= 40 && height >= 14) {
        canvas.text(
            x + width / 2, y + height / 2 + 4,
            share ? Canvas::number_text(own.mean, true) : format_text("{:.3g}", own.mean),
            part > 0.6 ? R"(text-anchor="middle" fill="white")" : R"(text-anchor="middle")");
      }
    }
  }
  canvas.label(columns);
  return canvas.finish();
}

/// With its number, since two names may come out alike.
std::string file_word(std::string_view name, std::size_t number) {
  std::string word = format_text("{}-", number);
  for (const char letter : name.substr(0, 40)) {
    const bool plain = (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
                       (letter >= '0' && letter <= '9');
    word += plain ? letter : '_';
  }
  return word;
}

}  // namespace

std::vector<Plot> draw_plots(const Plan& plan, const Rows& rows) {
  constexpr std::size_t most_columns = 48;
  const SweepFile& file = plan.file();
  std::vector<std::vector<Group>> groups;
  for (std::size_t parameter = 0; parameter < std::min(file.parameters.size(), most_plotted);
       ++parameter) {
    std::vector<Group>& own = groups.emplace_back(groups_of(plan, rows, parameter));
    own.resize(std::min(own.size(), most_columns));
  }
  std::vector<Plot> plots;
  const std::vector<Outcome> outcomes = outcomes_of(plan, rows);
  for (std::size_t number = 0; number < std::min(outcomes.size(), most_plotted + 1); ++number) {
    const Outcome& outcome = outcomes[number];
    if (const Statistics all = statistics_of(outcome);
        all.count == 0 || !std::isfinite(all.deviation)) {
      continue;
    }
    const std::string word = file_word(outcome.name, number);
    plots.push_back({word + ".svg", histogram(outcome)});
    for (std::size_t parameter = 0; parameter < groups.size(); ++parameter) {
      const std::string_view name = file.parameters[parameter].name.view();
      plots.push_back({format_text("{}-by-{}.svg", word, file_word(name, parameter + 1)),
                       by_parameter(outcome, name, groups[parameter])});
    }
    if (groups.size() > 1) {
      plots.push_back({word + "-map.svg", heat_map(outcome, file, groups[0], groups[1])});
    }
  }
  return plots;
}

}  // namespace orrery::sweeping
