#include <orrery/base/files/files.hpp>
#include <orrery/base/json/json.hpp>
#include <orrery/base/platform/system.hpp>
#include <orrery/host/catalog/module.hpp>
#include <orrery/host/play/model_viewer.hpp>
#include <orrery/host/project/project.hpp>
#include <orrery/tools/cli/detail/grammar.hpp>
#include <orrery/tools/cli/detail/report.hpp>

#include <charconv>
#include <cstdio>

namespace orrery::detail {
namespace {

std::optional<float> parse_float(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" +"), text.size()));
  float number = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  return error == std::errc() && end == text.end() && math::is_finite(number)
             ? std::optional(number)
             : std::nullopt;
}

float from_srgb(float level) {
  return level <= 0.04045F ? level / 12.92F : math::pow((level + 0.055F) / 1.055F, 2.4F);
}

Result<Vec3> parse_point(std::string_view text) {
  const std::size_t first = text.find(',');
  const std::size_t last = text.rfind(',');
  if (first != last) {
    const auto x = parse_float(text.substr(0, first));
    const auto y = parse_float(text.substr(first + 1, last - first - 1));
    const auto z = parse_float(text.substr(last + 1));
    if (x && y && z) {
      return Vec3{*x, *y, *z};
    }
  }
  return fail("wrong_type", "'{}' is not three numbers", text).hint("Write it like 0.5,0,1.");
}

Result<float> parse_field_of_view(std::string_view text) {
  if (const auto angle = parse_float(text); angle && *angle > 0 && *angle < math::pi_f) {
    return *angle;
  }
  return fail("out_of_range", "'{}' is not an angle between 0 and pi", text)
      .hint("It is in radians: 0.8 is about 46 degrees.");
}

Result<Color> parse_background(std::string_view text) {
  ORRERY_TRY_ASSIGN(Vec3 levels, parse_point(text));
  // A part above 1 can only mean that they are bytes.
  if (max(levels, {1, 1, 1}) != Vec3{1, 1, 1}) {
    levels = levels / 255;
  }
  if (min(max(levels, {}), {1, 1, 1}) != levels) {
    return fail("out_of_range", "'{}' is not a colour", text)
        .hint("Give each part from 0 to 1, or from 0 to 255.");
  }
  return Color{from_srgb(levels.x), from_srgb(levels.y), from_srgb(levels.z)};
}

int show_model(const Arguments& arguments) {
  const Framing framing{
      .fov = arguments.fov, .position = arguments.camera, .look_at = arguments.look_at};
  const ViewerOptions options{arguments.file,
                              arguments.screenshot,
                              arguments.size,
                              framing,
                              arguments.background,
                              arguments.screen_options(),
                              &catch_stop_requests(),
                              arguments.clip,
                              arguments.ticks.value_or(0)};
  Value result = Value::object();
  if (!arguments.screenshot.empty()) {
    result.set("path", absolute_path(arguments.screenshot));
  }
  return report(arguments,
                view_model(options, standard_error_log()).transform([&] { return result; }));
}

int inspect_asset(const Arguments& arguments) {
  return report(arguments, Cooker().inspect(arguments.file));
}

Result<Value> import_folder(const Arguments& arguments) {
  ORRERY_TRY_ASSIGN(const Project project, open_project(arguments.folder));
  const AssetLibrary library(project.folder,
                             Cooker({.workers = arguments.threads, .log = standard_error_log()}),
                             {.cache_folder = project.cache_folder(), .writes_metas = true});
  const std::atomic<bool>& stop = catch_stop_requests();
  ORRERY_TRY_ASSIGN(const ImportReport imported, import_all(library, [&]() -> Result<> {
                      if (stop) {
                        return fail("cancelled", "the import was stopped")
                            .hint("Run it again, and it carries on from here.");
                      }
                      return {};
                    }));
  Value result = import_report_value(imported);
  if (arguments.prune) {
    result.set("pruned", library.prune());
  }
  return result;
}

int import_project(const Arguments& arguments) {
  const Result<Value> result = import_folder(arguments);
  if (!result || arguments.json) {
    return report(arguments, result) == 0 && result && (*result)["valid"].as_boolean() ? 0 : 1;
  }
  std::string text;
  for (const Value& problem : (*result)["problems"].items()) {
    const Error error = error_from_value(problem);
    text += format_text("{}: {} [{}]\n  hint: {}\n", problem["severity"].as_string(),
                        error.located_message(), error.code, error.hint);
  }
  std::string_view separator;
  for (const auto& [name, count] : result->members()) {
    if (count.is_number()) {
      text +=
          format_text("{}{} {}", std::exchange(separator, ", "), write_json(count), name.view());
    }
  }
  return std::puts(text.c_str()) >= 0 && (*result)["valid"].as_boolean() ? 0 : 1;
}

}  // namespace

std::vector<Verb> asset_verbs() {
  return {{"view",
           "Show a model, framed and lit",
           show_model,
           {required(text("MODEL", "FILE", &Arguments::file, "A glTF, GLB, FBX or OBJ file")),
            screenshot_option(), size_option(), quality_option(), backend_option(),
            parsed("--camera", "X,Y,Z", &Arguments::camera, parse_point, "Where the camera is"),
            parsed("--look-at", "X,Y,Z", &Arguments::look_at, parse_point,
                   "What it looks at; by default the centre"),
            parsed("--fov", "RADIANS", &Arguments::fov, parse_field_of_view,
                   "The vertical field of view"),
            parsed("--background", "R,G,B", &Arguments::background, parse_background,
                   "A flat colour, in sRGB from 0 to 1"),
            text("--clip", "NAME", &Arguments::clip, "Play one of its animations"),
            whole("--ticks", &Arguments::ticks, 0, 216'000,
                  "Start that far into it, in sixtieths of a second")}},
          {"asset inspect",
           "Count what is in a model, an image or a sound",
           inspect_asset,
           {required(
               text("FILE", "FILE", &Arguments::file, "A file of any kind that Orrery imports"))}},
          {"import", "Import every model, image and sound of a project that has changed",
           import_project,
           project_options({flag("--prune", &Arguments::prune,
                                 "Then drop the cache entries that nothing uses")})}};
}

}  // namespace orrery::detail
