#include <orrery/base/core/version.hpp>
#include <orrery/base/platform/system.hpp>
#include <orrery/tools/cli/cli.hpp>
#include <orrery/tools/cli/detail/parse.hpp>

#include <cstdio>

namespace orrery {
namespace {

using detail::Verb;

std::vector<Verb> all_verbs() {
  std::vector<Verb> verbs;
  for (const auto list :
       {detail::project_verbs, detail::test_verbs, detail::guide_verbs, detail::asset_verbs}) {
    verbs.append_range(list());
  }
  return verbs;
}

}  // namespace

int run_cli(int count, const char* const* given) {
  const std::vector<std::string> words(given + std::min(count, 1), given + count);
  if (words == std::vector<std::string>{"--version"}) {
    std::puts(std::string(engine_version()).c_str());
    return 0;
  }
  const std::vector<Verb> verbs = all_verbs();
  for (std::size_t length = std::min<std::size_t>(words.size(), 2); length > 0; --length) {
    const auto verb =
        std::ranges::find(verbs, length == 2 ? words[0] + " " + words[1] : words[0], &Verb::name);
    if (verb != verbs.end()) {
      const auto arguments = detail::parse_arguments(*verb, std::span(words).subspan(length));
      survive_file_size_limit();
      return arguments ? verb->run(*arguments) : arguments.error();
    }
  }
  return 2;
}

}  // namespace orrery
