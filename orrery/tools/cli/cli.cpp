// The command line's grammar. CLI11 is slow to compile, so nothing else is in this file.

#include <orrery/base/core/version.hpp>
#include <orrery/base/platform/system.hpp>
#include <orrery/tools/cli/cli.hpp>
#include <orrery/tools/cli/detail/verbs.hpp>

#include <CLI/CLI.hpp>

namespace orrery {
namespace {

using detail::Arguments;

/// CLI11 would read "010" as octal, and "-1" as the largest number that there is.
template <class Target>
void add_whole(CLI::App& verb, const std::string& name, Target& target, std::uint64_t least,
               std::uint64_t most, const std::string& doc) {
  const auto read = [=, &target](const std::string& text) {
    const std::optional<std::uint64_t> number = parse_unsigned(text);
    if (!number || *number < least || *number > most) {
      throw CLI::ValidationError(
          name, format_text("'{}' is not a whole number from {} to {}", text, least, most));
    }
    const std::uint64_t whole = *number;
    target = whole;
  };
  verb.add_option_function<std::string>(name, read, doc)->type_name("N");
}

template <class Target, class Parse>
void add_parsed(CLI::App& verb, const std::string& name, const std::string& shape, Target& target,
                Parse parse, const std::string& doc) {
  const auto read = [=, &target](const std::string& text) {
    const auto parsed = parse(text);
    if (!parsed) {
      throw CLI::ValidationError(
          name, format_text("{}. {}", parsed.error().message, parsed.error().hint));
    }
    target = *parsed;
  };
  verb.add_option_function<std::string>(name, read, doc)->type_name(shape);
}

CLI::App& add_verb(CLI::App& parent, Arguments& arguments, const std::string& name,
                   const std::string& doc, detail::Verb verb) {
  CLI::App& app = *parent.add_subcommand(name, doc);
  app.callback([&arguments, verb] { arguments.verb = verb; });
  app.add_flag("--json", arguments.json, "Write the result as one JSON document");
  return app;
}

void add_project(CLI::App& verb, Arguments& arguments) {
  verb.add_option("DIR", arguments.folder, "The project's folder")->required();
  add_whole(verb, "--threads", arguments.threads, 1, 256,
            "How many threads to use; by default one for each core");
}

void add_session(CLI::App& verb, Arguments& arguments) {
  add_project(verb, arguments);
  verb.add_option("--scene", arguments.scene, "A scene in the project; by default its start scene")
      ->type_name("PATH");
  add_whole(verb, "--seed", arguments.seed, 0, UINT64_MAX,
            "What random numbers start from; by default 0");
  add_whole(verb, "--history", arguments.history_megabytes, 0, 1 << 20,
            "Megabytes of snapshots to keep for rewinding; by default 64");
}

void add_picture(CLI::App& verb, Arguments& arguments) {
  verb.add_option("--screenshot", arguments.screenshot,
                  "Write a PNG of the end; it needs no display")
      ->type_name("FILE");
  add_parsed(verb, "--size", "WxH", arguments.size, parse_size,
             "Of the window or the picture; by default 1280x720");
}

void add_run(CLI::App& app, Arguments& arguments) {
  CLI::App& run = add_verb(app, arguments, "run", "Play a project", detail::run_project);
  add_session(run, arguments);
  add_picture(run, arguments);
  run.add_flag("--headless", arguments.headless,
               "Open no window; with --ticks, go as fast as possible");
  add_whole(run, "--ticks", arguments.ticks, 0, UINT64_MAX, "Stop after this many ticks");
  add_whole(run, "--fps", arguments.frames_per_second, 1, 10'000,
            "The most frames a second; when headless, the rate to act out");
  run.add_flag("--draw", arguments.draw, "When headless, draw each frame anyway");
  run.add_option("--record", arguments.record, "Write a replay")->type_name("FILE");
  run.add_option("--load", arguments.load, "Go on from a saved game")->type_name("FILE");
  run.add_option("--save", arguments.save, "Write a saved game at the end")->type_name("FILE");
  run.add_flag("--sync-test", arguments.sync_test,
               "Roll back and play again as it goes, and name any hidden state");
  run.add_flag("--profile", arguments.profile,
               "Add the time of ticks, systems and jobs to the result");
}

void add_view(CLI::App& app, Arguments& arguments) {
  CLI::App& view =
      add_verb(app, arguments, "view", "Show a model, framed and lit", detail::show_model);
  view.add_option("MODEL", arguments.file, "A .gltf or .glb file")->required();
  add_picture(view, arguments);
  add_parsed(view, "--camera", "X,Y,Z", arguments.framing.position, detail::parse_point,
             "Where the camera is");
  add_parsed(view, "--look-at", "X,Y,Z", arguments.framing.look_at, detail::parse_point,
             "What it looks at; by default the centre");
  add_parsed(view, "--fov", "RADIANS", arguments.framing.fov, detail::parse_field_of_view,
             "The vertical field of view");
  add_parsed(view, "--background", "R,G,B", arguments.background, detail::parse_background,
             "A flat colour, in sRGB from 0 to 1");
}

void add_verbs(CLI::App& app, Arguments& arguments) {
  CLI::App& make = add_verb(app, arguments, "new", "Make a project", detail::new_project);
  make.add_option("DIR", arguments.folder, "A folder that is empty, or does not exist")->required();
  make.add_option("--template", arguments.template_name, "empty-3d or empty-2d")->type_name("NAME");

  add_run(app, arguments);
  add_session(add_verb(app, arguments, "batch",
                       "Answer requests in a paused session: a line of JSON in, a line out",
                       detail::serve_batch),
              arguments);

  CLI::App& replay = add_verb(app, arguments, "replay",
                              "Play a recording, and check each tick's hash", detail::check_replay);
  add_project(replay, arguments);
  replay.add_option("FILE", arguments.file, "From 'orrery run --record'")->required();

  add_view(app, arguments);
  CLI::App& asset = *app.add_subcommand("asset", "Look at source files")->require_subcommand(1);
  add_verb(asset, arguments, "inspect", "Count what is in a model or an image",
           detail::inspect_asset)
      .add_option("FILE", arguments.file, "A glTF, PNG or JPEG file")
      ->required();
}

}  // namespace

int run_cli(int count, const char* const* words) {
  Arguments arguments;
  CLI::App app("Orrery, a deterministic game engine.", "orrery");
  app.option_defaults()->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
  app.set_version_flag("--version", std::string(engine_version()));
  app.require_subcommand(0, 1);
  add_verbs(app, arguments);
  try {
    app.parse(count, words);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  }
  if (arguments.verb == nullptr) {
    std::fputs(app.help().c_str(), stderr);
    return 2;
  }
  survive_file_size_limit();
  return arguments.verb(arguments);
}

}  // namespace orrery
