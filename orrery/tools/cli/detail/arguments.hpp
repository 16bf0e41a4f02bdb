#pragma once

#include <orrery/host/netplay/options.hpp>
#include <orrery/host/play/screen.hpp>

namespace orrery {
struct Game;
}

namespace orrery::detail {

struct SweepArguments {
  std::optional<std::uint64_t> seeds;
  std::optional<std::uint64_t> first_seed;
  std::optional<std::uint64_t> samples;
  std::optional<std::uint64_t> evidence;
  std::vector<std::string> variations;
  std::vector<std::string> measures;
  std::string ray;
  std::optional<std::pair<std::size_t, std::size_t>> rows;
  bool fresh = false;
  bool stops_at_failure = false;
};

/// What the command line said. Each verb has options for only some of it.
struct Arguments {
  const Game* game = nullptr;  ///< The one that is linked into this program.
  bool json = false;
  std::string folder;
  std::string file;
  std::string template_name = "empty-3d";
  std::string topic;
  std::string filter;
  std::string junit;
  bool list = false;
  bool preview = false;
  bool revoke = false;
  std::uint64_t backup = 1;

  std::string scene;
  std::uint64_t seed = 0;
  std::uint64_t threads = 0;
  std::optional<std::uint64_t> history_megabytes;
  std::uint64_t texture_megabytes = default_texture_budget >> 20;
  std::optional<Quality> quality;
  std::optional<rhi::Api> backend;
  bool stats = false;
  bool read_only = false;
  bool safe_mode = false;

  bool headless = false;
  bool draw = false;
  bool sync_test = false;
  bool profile = false;
  bool prune = false;
  std::optional<std::uint64_t> ticks;
  std::optional<std::uint64_t> frames_per_second;
  std::string record;
  std::string audio_out;
  std::string load;
  std::string save;

  std::string screenshot;
  rhi::Size size = default_picture_size;
  std::optional<rhi::Size> window;  ///< The size, if one was given.
  std::optional<Vec3> camera;
  std::optional<Vec3> look_at;
  float fov = Framing().fov;
  std::optional<Color> background;
  std::string clip;

  std::string out;
  std::string target;
  std::string profile_name;
  std::string user_folder;
  std::vector<std::string> packs;
  bool check_packs = false;
  bool no_packs = false;

  bool host = false;
  std::string join;
  std::string bind;
  NetOptions net;  ///< But for its role and address.
  std::uint64_t minutes = 240;

  SweepArguments sweep;

  bool serve = false;
  std::string address;
  std::uint64_t port = 0;
  std::optional<std::uint64_t> most_worlds;
  std::optional<std::uint64_t> rate;

  std::string method;
  Value params = Value::object();

  [[nodiscard]] bool is_networked() const { return host || !join.empty(); }
  [[nodiscard]] ScreenOptions screen_options() const {
    return {
        safe_mode ? Quality::compatibility : quality, texture_megabytes << 20, stats, {backend}};
  }
};

}  // namespace orrery::detail
