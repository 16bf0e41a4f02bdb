// CLI11 is slow to compile, so nothing else is in this file.

#include <orrery/tools/cli/detail/parse.hpp>

#include <CLI/CLI.hpp>

namespace orrery::detail {
namespace {

/// A command's parameter look_at is --look-at, and may also be spelt as it is in JSON.
std::string spellings(const std::string& name) {
  std::string snake = name;
  std::replace(snake.begin() + 2, snake.end(), '-', '_');
  return name.starts_with("--") && snake != name ? name + "," + snake : name;
}

void add_option(CLI::App& app, const Option& option, Arguments& arguments) {
  const auto read = [&](const std::string& text) {
    if (const Result<> outcome = option.read(arguments, text); !outcome) {
      throw CLI::ValidationError(
          option.name, format_text("{}. {}", outcome.error().message, outcome.error().hint));
    }
  };
  if (option.shape.empty()) {
    app.add_flag_function(
        spellings(option.name), [read](std::int64_t count) { read(count > 0 ? "true" : "false"); },
        option.doc);
    return;
  }
  if (option.repeats) {
    app.add_option_function<std::vector<std::string>>(
           option.name, [read](const auto& texts) { std::ranges::for_each(texts, read); },
           option.doc)
        ->type_name(option.shape)
        ->allow_extra_args(false)
        ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
    return;
  }
  CLI::Option& added =
      *app.add_option_function<std::string>(spellings(option.name), read, option.doc);
  added.type_name(option.shape)->required(option.required);
  if (option.shape.starts_with('[')) {
    added.expected(0, 1);
  }
}

}  // namespace

std::expected<Arguments, int> parse_arguments(const Verb& verb, std::span<const std::string> words,
                                              const std::string& relatives) {
  Arguments arguments;
  const std::string called = verb.name.empty() ? verb.program : verb.program + " " + verb.name;
  CLI::App app(verb.doc, called);
  app.footer([&] {
    return (verb.example.empty() ? "" : format_text("Example: {} {}", called, verb.example)) +
           (relatives.empty() ? "" : "See also:\n" + relatives);
  });
  app.get_formatter()->enable_footer_formatting(false);
  app.option_defaults()->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
  app.add_flag("--json", arguments.json, "Write the result as one JSON document");
  std::vector<std::string_view> known = {"--json", "--help"};
  for (const Option& option : verb.options) {
    add_option(app, option, arguments);
    known.emplace_back(option.name);
  }
  try {
    app.parse(std::vector<std::string>(words.rbegin(), words.rend()));
  } catch (const CLI::ParseError& error) {
    const std::vector<std::string> unknown = app.remaining();
    if (error.get_exit_code() != 0 && !unknown.empty() && unknown[0].starts_with("--")) {
      const std::string name = unknown[0].substr(0, unknown[0].find('='));
      std::cerr << format_text("{} has no option {}. {}\n", called, name, suggest(name, known));
      return std::unexpected(2);
    }
    return std::unexpected(app.exit(error) == 0 ? 0 : 2);
  }
  return arguments;
}

}  // namespace orrery::detail
