#include <orrery/tools/cli/detail/help.hpp>

#include <cstdio>

namespace orrery::detail {
namespace {

constexpr std::pair<std::string_view, std::string_view> completion_scripts[] = {
    {"bash", R"sh(_orrery() {
  mapfile -t COMPREPLY < <("${COMP_WORDS[0]}" --complete "${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null)
}
complete -o default -F _orrery orrery
)sh"},
    {"zsh", R"sh(_orrery() {
  local -a found=(${(f)"$("${words[1]}" --complete "${(@)words[2,CURRENT]}" 2>/dev/null)"})
  if (($#found)); then compadd -a found; else _files; fi
}
compdef _orrery orrery
)sh"},
    {"fish", R"sh(function __orrery_complete
  set -l current (commandline -ct)
  orrery --complete (commandline -opc)[2..] "$current" 2>/dev/null
end
complete -c orrery -a '(__orrery_complete)'
)sh"}};

std::string_view group_of(const Verb& verb) {
  return std::string_view(verb.name).substr(0, verb.name.find(' '));
}

std::string row(const Verb& verb) {
  return format_text("  {:<17} {}\n", verb.name, verb.doc.substr(0, verb.doc.find(". ")));
}

std::vector<std::string> within_verb(const Verb& verb, std::span<const std::string> words) {
  const std::string_view before = words.size() > 1 ? words[words.size() - 2] : std::string_view();
  if (const auto option = std::ranges::find(verb.options, before, &Option::name);
      option != verb.options.end() && !option->shape.empty() && !option->shape.starts_with('[')) {
    return option->choices;
  }
  std::vector<std::string> found;
  for (const Option& option : verb.options) {
    if (!option.name.starts_with('-')) {
      found.append_range(option.choices);
    } else if (words.back().starts_with('-')) {
      found.push_back(option.name);
    }
  }
  if (words.back().starts_with('-')) {
    found.append_range(std::array{"--json", "--help"});
  }
  return found;
}

}  // namespace

std::pair<const Verb*, std::size_t> find_verb(std::span<const Verb> verbs,
                                              std::span<const std::string> words) {
  for (std::size_t length = std::min<std::size_t>(words.size(), 2); length > 0; --length) {
    // A command may also be spelt as it is in JSON.
    std::string name = length == 2 ? words[0] + " " + words[1] : words[0];
    std::ranges::replace(name, length == 1 ? '.' : ' ', ' ');
    if (const auto verb = std::ranges::find(verbs, name, &Verb::name); verb != verbs.end()) {
      return {&*verb, length};
    }
  }
  return {};
}

std::string overview(std::span<const Verb> own, std::span<const Verb> commands) {
  std::string text = "Orrery, a deterministic game engine.\n\nusage: orrery VERB [OPTIONS]\n\n";
  for (const Verb& verb : own) {
    text += row(verb);
  }
  text += "\nCommands for the project's running session, as 'orrery GROUP VERB --param VALUE':";
  std::string_view group;
  for (const Verb& verb : commands) {
    if (!std::ranges::contains(own, verb.name, &Verb::name)) {
      text += group != group_of(verb) ? format_text("\n  {:<17}", group_of(verb)) : "";
      group = group_of(verb);
      text += verb.name.contains(' ') ? verb.name.substr(group.size())
                                      : " " + verb.doc.substr(0, verb.doc.find_first_of(".:"));
    }
  }
  return text + "\n\nAdd --help to a verb or a group to learn more. --version gives the version.\n";
}

std::string group_help(std::span<const Verb> verbs, std::string_view group) {
  std::string text;
  for (const Verb& verb : verbs) {
    text += group_of(verb) == group && verb.name != group ? row(verb) : "";
  }
  return text;
}

std::vector<std::string> completions(std::span<const Verb> verbs,
                                     std::span<const std::string> words) {
  const std::span done = words.first(words.size() - 1);
  std::vector<std::string> found;
  for (const Verb& verb : verbs) {
    if (done.empty()) {
      found.emplace_back(group_of(verb));
    } else if (done.size() == 1 && verb.name.starts_with(done[0] + " ")) {
      found.push_back(verb.name.substr(done[0].size() + 1));
    }
  }
  if (const auto [verb, length] = find_verb(verbs, done); verb != nullptr) {
    found.append_range(within_verb(*verb, words.subspan(length)));
  }
  std::erase_if(found, [&](const std::string& word) { return !word.starts_with(words.back()); });
  std::ranges::sort(found);
  found.erase(std::unique(found.begin(), found.end()), found.end());
  return found;
}

Verb completion_verb() {
  Option shell{.name = "SHELL", .shape = "SHELL", .doc = "bash, zsh or fish", .required = true};
  for (const auto& [name, script] : completion_scripts) {
    shell.choices.emplace_back(name);
  }
  shell.read = [](Arguments& arguments, const std::string& text) -> Result<> {
    for (const auto& [name, script] : completion_scripts) {
      if (name == text) {
        arguments.topic = script;
        return {};
      }
    }
    return fail("unknown_value", "there is no completion for '{}'", text)
        .hint("Give bash, zsh or fish.");
  };
  return {"completion",
          "Write a script that completes verbs and options in a shell",
          [](const Arguments& arguments) {
            return std::fputs(arguments.topic.c_str(), stdout) >= 0 ? 0 : 1;
          },
          {shell}};
}

}  // namespace orrery::detail
