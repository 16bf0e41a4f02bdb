// Times a program from its start until its first frame is on the screen of an X server, which is
// watched from outside: neither program says when it is done.

#include <bench/bench.hpp>
#include <orrery/base/files/files.hpp>
#include <orrery/base/platform/file.hpp>
#include <orrery/base/platform/process.hpp>
#include <orrery/base/platform/system.hpp>
#include <orrery/base/time/fixed_step.hpp>
#include <orrery/tools/bundle/bundle.hpp>

#include <filesystem>

namespace orrery::bench {
namespace {

constexpr int startup_rounds = 15;
constexpr int first_launch_rounds = 3;
constexpr std::chrono::seconds startup_patience{120};

Result<> check_end(const Process& process, const ProcessOptions& options) {
  const std::optional<ProcessEnd> end = process.wait(Deadline::after(startup_patience));
  if (!end || end->status != 0 || end->signal != 0) {
    return fail("child_crashed", "{} {}", options.program, end ? end->describe() : "hung")
        .hint(read_file(options.output).value_or(""));
  }
  return {};
}

Result<> run_to_end(const ProcessOptions& options) {
  ORRERY_TRY_ASSIGN(const Process process, Process::start(options));
  return check_end(process, options);
}

/// An Xvfb of 1280 by 720 pixels, which is black where there is no window.
class WatchedScreen {
 public:
  static Result<WatchedScreen> start(const std::string& folder) {
    // It writes the number of its display once it is ready.
    const std::string told = folder + "/display";
    ORRERY_TRY_ASSIGN(
        Process server,
        Process::start({.program = "/bin/sh",
                        .arguments = {"-c",
                                      R"(exec Xvfb -displayfd 4 -nolisten tcp -noreset -br )"
                                      R"(-nocursor -fbdir "$0" -screen 0 1280x720x24 4>"$1")",
                                      folder, told},
                        .environment = {"PATH=" + environment_variable("PATH")},
                        .output = folder + "/server.log"}));
    std::string number;
    while (!(number = read_file(told).value_or("")).ends_with('\n')) {
      if (server.wait(Deadline::after(std::chrono::milliseconds(10)))) {
        return fail("no_display", "Xvfb did not start")
            .hint("Install it: Debian's package is xvfb.");
      }
    }
    number.pop_back();
    ORRERY_TRY_ASSIGN(File pixels, File::open(folder + "/Xvfb_screen0", File::Mode::read));
    return WatchedScreen{std::move(server), std::move(pixels), ":" + number};
  }

  /// Milliseconds until the last row, which is drawn last, has a colour.
  [[nodiscard]] Result<double> time_first_frame(ProcessOptions options) const {
    options.environment.push_back("DISPLAY=" + name);
    ORRERY_TRY(wait_until_lit(false));
    const double start = wall_seconds();
    ORRERY_TRY_ASSIGN(const Process process, Process::start(options));
    const Result<> lit = wait_until_lit(true);
    const double seconds = wall_seconds() - start;
    ORRERY_TRY(check_end(process, options));
    return lit.transform([&] { return seconds * 1000; });
  }

  Process server;
  File pixels;
  std::string name;

 private:
  [[nodiscard]] Result<> wait_until_lit(bool wanted) const {
    constexpr std::uint64_t half_a_row = 640 * 4;
    ORRERY_TRY_ASSIGN(const std::uint64_t size, pixels.size());
    for (const Deadline deadline = Deadline::after(startup_patience);; sleep_seconds(0.001)) {
      ORRERY_TRY_ASSIGN(const std::string color, pixels.read(size - half_a_row, 3));
      if ((color != std::string(3, '\0')) == wanted) {
        return {};
      }
      ORRERY_TRY(deadline.check());
    }
  }
};

/// Both get their libraries in the same way.
Result<> make_programs(const std::string& folder) {
  const std::string orrery = executable_folder() + "/orrery";
  const auto run = [&](std::vector<std::string> words) {
    return run_to_end({.program = orrery,
                       .arguments = std::move(words),
                       .environment = {"HOME=" + folder + "/maker"},
                       .output = folder + "/make.log"});
  };
  ORRERY_TRY(run({"new", folder + "/project", "--template", "empty-3d"}));
  ORRERY_TRY(run({"export", folder + "/project", "--out", folder + "/export"}));
  Bundle bare(folder + "/bare");
  ORRERY_TRY(bare.add_binary(executable_folder() + "/orrery-bare-window", "bare", "lib"));
  return bare.add_library("libvulkan.so.1", orrery, "lib");
}

}  // namespace

Result<> startup(Report report) {
  const std::string folder = ORRERY_BENCH_OUTPUT "/startup-run";
  std::error_code ignored;
  std::filesystem::remove_all(folder, ignored);
  ORRERY_TRY(make_folder(folder));
  ORRERY_TRY(make_programs(folder));
  ORRERY_TRY_ASSIGN(const WatchedScreen screen, WatchedScreen::start(folder));

  Result<> all_ran;
  const auto launch = [&](ProcessOptions options, bool first) {
    const std::string home = format_text("{}/home-{}", folder, file_name(options.program));
    if (first) {
      std::filesystem::remove_all(home, ignored);
    }
    std::ignore = make_folder(home);
    // The second is where Vulkan finds the toolchain's lavapipe.
    options.environment = {"HOME=" + home, "XDG_DATA_DIRS=" ORRERY_ENV "/share"};
    options.output = folder + "/run.log";
    const Result<double> time = all_ran.and_then([&] { return screen.time_first_frame(options); });
    all_ran = time.transform([](double) {});
    return time.value_or(0);
  };
  const auto compare = [&](int rounds, bool first) {
    return medians(
        rounds, [&] { return launch({folder + "/export/game", {"--ticks", "12"}}, first); },
        [&] { return launch({folder + "/bare/bare"}, first); });
  };
  const Pair first = compare(first_launch_rounds, true);
  const Pair later = compare(startup_rounds, false);
  ORRERY_TRY(all_ran);
  report(
      {.name = "startup/first_frame",
       .ours = later.ours,
       .baseline = later.baseline,
       .unit = "ms",
       .target = 3,
       .details = Value::object({{"first_launch", static_cast<float>(first.ours)},
                                 {"first_launch_baseline", static_cast<float>(first.baseline)}})});
  return {};
}

}  // namespace orrery::bench
