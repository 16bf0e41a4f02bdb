#pragma once

#include <orrery/host/play/screen.hpp>

namespace orrery::detail {

struct Arguments;

/// Does its work, writes its result, and returns the exit status.
using Verb = int (*)(const Arguments&);

/// What the command line said. Each verb has options for only some of it.
struct Arguments {
  Verb verb = nullptr;
  bool json = false;
  std::string folder;
  std::string file;
  std::string template_name = "empty-3d";

  std::string scene;
  std::uint64_t seed = 0;
  std::uint64_t threads = 0;
  std::optional<std::uint64_t> history_megabytes;

  bool headless = false;
  bool draw = false;
  bool sync_test = false;
  bool profile = false;
  std::optional<std::uint64_t> ticks;
  std::optional<std::uint64_t> frames_per_second;
  std::string record;
  std::string load;
  std::string save;

  std::string screenshot;
  rhi::Size size = default_picture_size;
  Framing framing;
  std::optional<Color> background;
};

int new_project(const Arguments& arguments);
int run_project(const Arguments& arguments);
int serve_batch(const Arguments& arguments);
int check_replay(const Arguments& arguments);
int show_model(const Arguments& arguments);
int inspect_asset(const Arguments& arguments);

Result<Vec3> parse_point(std::string_view text);
Result<float> parse_field_of_view(std::string_view text);
Result<Color> parse_background(std::string_view text);

/// Results go to standard output, and errors to standard error. With --json, standard output has
/// one document either way. Both return the exit status.
int report(const Arguments& arguments, const Result<Value>& result);
/// `more` has members to put beside "error".
int report_failure(const Arguments& arguments, const Error& error, const Value& more = {});

}  // namespace orrery::detail
