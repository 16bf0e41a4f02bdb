#include <orrery/base/core/version.hpp>
#include <orrery/base/platform/system.hpp>
#include <orrery/host/loader/loader.hpp>
#include <orrery/host/sweep/sweep.hpp>
#include <orrery/host/toolkit/toolkit.hpp>
#include <orrery/tools/cli/cli.hpp>
#include <orrery/tools/cli/detail/hand_over.hpp>
#include <orrery/tools/cli/detail/help.hpp>
#include <orrery/tools/cli/detail/parse.hpp>

#include <cstdio>

namespace orrery {
namespace {

using detail::Verb;

std::vector<Verb> own_verbs() {
  std::vector<Verb> verbs;
  for (const auto list : {detail::project_verbs, detail::test_verbs, detail::guide_verbs,
                          detail::serve_verbs, detail::export_verbs, detail::asset_verbs,
                          detail::upkeep_verbs, detail::diagnostic_verbs}) {
    verbs.append_range(list());
  }
  verbs.push_back(detail::sweep_verb());
  verbs.push_back(detail::edit_verb());
  verbs.push_back(detail::token_verb());
  verbs.push_back(detail::call_verb());
  verbs.push_back(detail::completion_verb());
  return verbs;
}

/// Help that was asked for is a result. Otherwise it explains a wrong usage.
int show(const std::string& text, bool asked_for) {
  std::fputs(text.c_str(), asked_for ? stdout : stderr);
  return asked_for ? 0 : 2;
}

bool asks_for_help(std::string_view word) {
  return word == "--help" || word == "-h" || word == "help";
}

int explain_usage(std::span<const Verb> verbs, std::span<const std::string> words) {
  const std::string group = detail::group_help(verbs, words[0]);
  if (!group.empty() && (words.size() == 1 || words[1].starts_with('-'))) {
    return show(group, words.size() > 1 && asks_for_help(words[1]));
  }
  const std::string given = group.empty() ? words[0] : words[0] + " " + words[1];
  std::vector<std::string_view> names;
  for (const Verb& verb : verbs) {
    const std::string_view name = group.empty()
                                      ? std::string_view(verb.name).substr(0, verb.name.find(' '))
                                      : std::string_view(verb.name);
    if (!std::ranges::contains(names, name) && (group.empty() || name.starts_with(words[0]))) {
      names.push_back(name);
    }
  }
  return show(format_text("orrery has no verb '{}'. {}\n", given, suggest(given, names)), false);
}

}  // namespace

int run_cli(int count, const char* const* given, const Game* game) {
  const std::vector<std::string> words(given + std::min(count, 1), given + count);
  if (words.size() == 1 && words[0] == sweep_worker_flag) {
    const auto modules = [&](const auto& screen) {
      return with_game(toolkit_modules(screen), game);
    };
    return serve_sweep_rows(modules) ? 0 : 1;
  }
  // If the game's module does not fit, the verb that needs it says why.
  const auto registry = make_registry(with_game(all_modules(), game)).or_else([](const Error&) {
    return make_registry(all_modules());
  });
  ORRERY_ASSERT(registry.has_value(), "the engine's own modules fit together");
  // Where a verb of the program's has a command's name, it comes first, and needs no session.
  std::vector<Verb> verbs = own_verbs();
  const std::size_t own = verbs.size();
  verbs.append_range(detail::command_verbs(**registry));

  if (words.empty() || asks_for_help(words[0])) {
    return show(detail::overview(std::span(verbs).first(own), std::span(verbs).subspan(own)),
                !words.empty());
  }
  if (words[0] == "--version") {
    return show(format_text("{}\n", engine_version()), true);
  }
  if (words[0] == "--complete" && words.size() > 1) {
    for (const std::string& word : detail::completions(verbs, std::span(words).subspan(1))) {
      std::puts(word.c_str());
    }
    return 0;
  }
  const auto [verb, length] = detail::find_verb(verbs, words);
  if (verb == nullptr) {
    if (game == nullptr) {
      detail::hand_over_unknown(words);
    }
    return explain_usage(verbs, words);
  }
  const std::string relatives = detail::group_help(verbs, verb->name);
  auto arguments = detail::parse_arguments(*verb, std::span(words).subspan(length), relatives);
  if (!arguments) {
    return arguments.error();
  }
  survive_file_size_limit();
  arguments->game = game;
  const std::optional<int> failed = detail::hand_over(*verb, *arguments, words);
  return failed ? *failed : verb->run(*arguments);
}

}  // namespace orrery
