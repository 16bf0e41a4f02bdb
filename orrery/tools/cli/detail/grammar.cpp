#include <orrery/tools/cli/detail/grammar.hpp>

namespace orrery::detail {

Option flag(std::string name, bool Arguments::* target, std::string doc) {
  return {std::move(name), "", std::move(doc), [=](Arguments& arguments, const std::string& text) {
            arguments.*target = text == "true";
            return Result<>();
          }};
}

Option text(std::string name, std::string shape, std::string Arguments::* target, std::string doc) {
  return {std::move(name), std::move(shape), std::move(doc),
          [=](Arguments& arguments, const std::string& given) {
            arguments.*target = given;
            return Result<>();
          }};
}

Option required(Option option) {
  option.required = true;
  return option;
}

Result<std::uint64_t> parse_whole(const std::string& text, std::uint64_t least,
                                  std::uint64_t most) {
  if (const auto number = parse_unsigned(text); number && *number >= least && *number <= most) {
    return *number;
  }
  return fail("out_of_range", "'{}' is not a whole number from {} to {}", text, least, most);
}

std::vector<Option> project_options(std::initializer_list<Option> more) {
  std::vector<Option> options = {
      required(text("DIR", "DIR", &Arguments::folder, "The project's folder")),
      whole("--threads", &Arguments::threads, 1, 256,
            "How many threads to use; by default one for each core")};
  options.append_range(more);
  return options;
}

std::vector<Option> session_options(std::initializer_list<Option> more) {
  std::vector<Option> options =
      project_options({text("--scene", "PATH", &Arguments::scene,
                            "A scene in the project; by default its start scene"),
                       whole("--seed", &Arguments::seed, 0, UINT64_MAX,
                             "What random numbers start from; by default 0"),
                       whole("--texture-memory", &Arguments::texture_megabytes, 1, 1 << 20,
                             "Megabytes of the GPU for materials' textures; by default 1024"),
                       quality_option(), backend_option(),
                       whole("--history", &Arguments::history_megabytes, 0, 1 << 20,
                             "Megabytes of snapshots to keep for rewinding; by default 64"),
                       flag("--read-only", &Arguments::read_only,
                            "Take no lock, and change none of the project's sources"),
                       flag("--safe-mode", &Arguments::safe_mode,
                            "Run none of the project's scripts, use nothing from its cache, and "
                            "draw at the lowest tier")});
  options.append_range(more);
  return options;
}

Option screenshot_option() {
  return text("--screenshot", "FILE", &Arguments::screenshot,
              "Write a PNG of the end; it needs no display");
}

Option quality_option() {
  Option option =
      parsed("--quality", "TIER", &Arguments::quality, parse_quality,
             "ultra, high, balanced, low or compatibility; by default, what suits the GPU");
  option.choices.assign(quality_names.begin(), quality_names.end());
  return option;
}

Option backend_option() {
  Option option = parsed("--backend", "NAME", &Arguments::backend, parse_backend,
                         "vulkan or gl; by default, the one that scores best");
  option.choices = {"vulkan", "gl"};
  return option;
}

Option size_option() {
  return {"--size", "WxH", "Of the window or the picture; by default 1280x720",
          [](Arguments& arguments, const std::string& text) {
            return parse_size(text).transform(
                [&](rhi::Size size) { arguments.window = arguments.size = size; });
          }};
}

}  // namespace orrery::detail
