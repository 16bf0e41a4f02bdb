// Nothing here may lead to the toolkit or to an AssetLibrary: the linker then leaves both out of
// the game, and SQLite with them.

#include <orrery/base/files/files.hpp>
#include <orrery/base/platform/crash.hpp>
#include <orrery/base/platform/system.hpp>
#include <orrery/host/loader/game.hpp>
#include <orrery/host/pack/load_all.hpp>
#include <orrery/host/pack/shipped_game.hpp>
#include <orrery/tools/cli/detail/parse.hpp>
#include <orrery/tools/cli/detail/report.hpp>
#include <orrery/tools/cli/detail/run_verb.hpp>
#include <orrery/tools/cli/game.hpp>

namespace orrery {
namespace {

using detail::Arguments;

Result<detail::Opened> open_game(Arguments& arguments) {
  ORRERY_TRY_ASSIGN(ShippedGame game,
                    open_shipped_game(executable_folder(),
                                      {.user_folder = arguments.user_folder,
                                       .listed_packs = !arguments.no_packs && !arguments.safe_mode,
                                       .more_packs = arguments.packs}));
  if (arguments.serve && !game.control) {
    return fail("invalid_request", "this game was exported with no control port")
        .hint(R"(Leave out --serve, or export it with a profile whose "control" is true.)");
  }
  arguments.headless |= game.headless;
  LoaderOptions options = detail::loader_options(arguments);
  options.plays = !arguments.check_packs;
  options.modules = [](const auto& screen) { return std::vector{view_commands(screen)}; };
  options.session.most_worlds = arguments.most_worlds.value_or(256);
  auto loader = std::make_unique<Loader>(std::move(game.project), std::move(options));
  const Log& log = loader->session_options().log;
  for (const Error& warning : loader->project().warnings) {
    log.write(Severity::warning, "pack", warning);
  }
  for (const auto& pack : game.packs) {
    log.write(Severity::info, "pack", "mounted",
              Value::object({{"name", pack->header()["name"]},
                             {"release", pack->header()["release"]},
                             {"file", pack->path()}}));
  }
  ORRERY_TRY(loader->open_cooked(game.assets));
  loader->session().playback().available = arguments.serve;
  return loader;
}

int play_game(Arguments arguments) {
  const Result<detail::Opened> opened = open_game(arguments);
  if (arguments.check_packs) {
    return detail::report(arguments, opened.and_then([&](const detail::Opened& it) {
      return load_all_of(it->session(), arguments.packs);
    }));
  }
  return detail::run_opened(arguments, opened);
}

detail::Verb game_verb() {
  std::vector<detail::Option> options = detail::run_options();
  std::erase_if(options, [](const detail::Option& option) { return option.name == "DIR"; });
  options.push_back(detail::text("--user-folder", "DIR", &Arguments::user_folder,
                                 "Where saves, settings, logs and the player's packs are"));
  options.push_back(
      detail::flag("--no-packs", &Arguments::no_packs, "Mount none of the packs that are listed"));
  options.push_back({.name = "--pack",
                     .shape = "FILE",
                     .doc = "Mount a content pack, after those that are listed; give it for each",
                     .read =
                         [](Arguments& arguments, const std::string& path) {
                           arguments.packs.push_back(path);
                           return Result<>();
                         },
                     .repeats = true});
  options.push_back(detail::flag("--check-packs", &Arguments::check_packs,
                                 "Load every file of each --pack, and do not play"));
  return {.doc = "Play the game", .run = play_game, .options = options, .program = "game"};
}

}  // namespace

int run_game(int count, const char* const* given, Game (*make)()) {
  set_programs_folder(format_text("{}/{}", executable_folder(), game_libraries));
  catch_crashes();
  survive_file_size_limit();
  const Game game = make != nullptr ? make() : Game();
  const detail::Verb verb = game_verb();
  const std::vector<std::string> words(given + std::min(count, 1), given + count);
  auto arguments = detail::parse_arguments(verb, words, "");
  if (!arguments) {
    return arguments.error();
  }
  arguments->game = make != nullptr ? &game : nullptr;
  return verb.run(*arguments);
}

}  // namespace orrery
