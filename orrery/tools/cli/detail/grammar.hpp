#pragma once

#include <orrery/tools/cli/detail/arguments.hpp>

// The command line as data, from which parsing, help and completion all follow.

namespace orrery::detail {

struct Option {
  std::string name;   ///< "--scene", or "DIR" for one that goes by its place.
  std::string shape;  ///< "PATH"; empty for a flag, whose text is then "true" or "false".
  std::string doc;
  std::function<Result<>(Arguments&, const std::string& text)> read;
  bool required = false;
  std::vector<std::string> choices;  ///< For completion.
  bool repeats = false;              ///< Whether each is read, or else only the last.
};

/// Each also takes --json.
struct Verb {
  std::string name;  ///< "run", "asset inspect"
  std::string doc;
  /// Does its work, writes its result, and returns the exit status.
  std::function<int(const Arguments&)> run;
  std::vector<Option> options;
  std::string example;  ///< Words to follow its name, for its help.
  std::string program = "orrery";
};

Option flag(std::string name, bool Arguments::* target, std::string doc);
Option text(std::string name, std::string shape, std::string Arguments::* target, std::string doc);
Option required(Option option);

Result<std::uint64_t> parse_whole(const std::string& text, std::uint64_t least, std::uint64_t most);

template <class Target>
Option whole(std::string name, Target Arguments::* target, std::uint64_t least, std::uint64_t most,
             std::string doc) {
  return {std::move(name), "N", std::move(doc), [=](Arguments& arguments, const std::string& text) {
            return parse_whole(text, least, most).transform([&](std::uint64_t number) {
              arguments.*target = number;
            });
          }};
}

/// `parse` takes the text and returns a Result.
template <class Target, class Parse>
Option parsed(std::string name, std::string shape, Target Arguments::* target, Parse parse,
              std::string doc) {
  return {std::move(name), std::move(shape), std::move(doc),
          [=](Arguments& arguments, const std::string& text) {
            return parse(text).transform([&](const auto& value) { arguments.*target = value; });
          }};
}

/// DIR and --threads, and then `more`.
std::vector<Option> project_options(std::initializer_list<Option> more = {});
/// Those, with --scene, --seed, --history, --read-only and --safe-mode.
std::vector<Option> session_options(std::initializer_list<Option> more = {});
/// Adds where to listen, and the limits.
std::vector<Option> server_options(std::vector<Option> options);
Option screenshot_option();
Option size_option();
Option quality_option();
Option backend_option();

/// The one that was named, or else the nearest at or above the current folder.
Folder project_folder(const Arguments& arguments);

std::vector<Verb> project_verbs();
std::vector<Verb> asset_verbs();
std::vector<Verb> export_verbs();
std::vector<Verb> test_verbs();
std::vector<Verb> guide_verbs();
std::vector<Verb> upkeep_verbs();
std::vector<Verb> diagnostic_verbs();
std::vector<Verb> serve_verbs();
/// The registry must outlive them.
std::vector<Verb> command_verbs(const Registry& registry);
Verb call_verb();
Verb edit_verb();
Verb sweep_verb();
Verb token_verb();

}  // namespace orrery::detail
