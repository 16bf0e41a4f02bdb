// Batches of environments: from Python against from C++, resets, memory, and images.

#include <bench/bench.hpp>
#include <orrery/base/files/files.hpp>
#include <orrery/base/jobs/scheduler.hpp>
#include <orrery/base/json/json.hpp>
#include <orrery/base/platform/process.hpp>
#include <orrery/base/platform/system.hpp>
#include <orrery/host/session/session.hpp>
#include <orrery/host/toolkit/toolkit.hpp>
#include <orrery/host/training/batch.hpp>

#include <malloc.h>

namespace orrery::bench {
namespace {

constexpr std::size_t training_worlds = 1024;
constexpr int training_rounds = 15;

/// The GPU's machine may have the checkout elsewhere.
std::string checkout_folder() {
  return is_folder(ORRERY_BENCH_SCRIPTS) ? absolute_path(ORRERY_BENCH_SCRIPTS "/../..") : ".";
}

/// Also what has not been touched, and so is not resident.
double allocated_bytes() {
  const auto heap = mallinfo();
  return static_cast<double>(heap.uordblks) + heap.hblkhd;
}

struct Gym {
  static Result<Gym> open(std::string_view project) {
    Gym made{std::make_shared<Screen>(Log())};
    ORRERY_TRY_ASSIGN(Project opened, open_project(format_text("{}/{}", checkout_folder(), project),
                                                   Locking::never));
    ORRERY_TRY_ASSIGN(made.session,
                      Session::open(std::move(opened), {.modules = toolkit_modules(made.screen)}));
    return made;
  }

  /// World i has the seed i.
  [[nodiscard]] Result<std::unique_ptr<EnvironmentBatch>> start(std::string environment,
                                                                std::size_t worlds) const {
    ORRERY_TRY_ASSIGN(auto batch,
                      EnvironmentBatch::open(*session, *screen, {std::move(environment), worlds}));
    std::vector<EnvironmentBatch::Reset> resets(worlds);
    for (std::size_t world = 0; world < worlds; ++world) {
      resets[world] = {world, world};
    }
    ORRERY_TRY(batch->reset(resets));
    return batch->failures().empty() ? Result<std::unique_ptr<EnvironmentBatch>>(std::move(batch))
                                     : fail(batch->failures()[0].second);
  }

  std::shared_ptr<Screen> screen;
  std::unique_ptr<Session> session;
};

/// Of the arm, as train.py has them.
std::vector<float> swings(std::size_t worlds, int step) {
  std::vector<float> actions(2 * worlds);
  for (std::size_t at = 0; at < actions.size(); ++at) {
    actions[at] =
        static_cast<float>((at * 7 + static_cast<std::size_t>(step % 8) * 3) % 11) / 5 - 1;
  }
  return actions;
}

/// What bench/train.py prints.
Result<Value> ask_python(const std::string& question) {
  const std::string root = checkout_folder();
  const std::string output = ORRERY_BENCH_OUTPUT "/train.json";
  ORRERY_TRY_ASSIGN(const Process process,
                    Process::start({.program = environment_variable("ORRERY_TOOLS") + "/bin/python",
                                    .arguments = {root + "/bench/train.py", question, output},
                                    .environment = {format_text("PYTHONPATH={}/sdk/wheel", root),
                                                    "ORRERY_BIN_DIR=" + executable_folder(),
                                                    "PYTHONDONTWRITEBYTECODE=1"}}));
  if (const auto end = process.wait(Deadline::after(std::chrono::minutes(5)));
      !end || end->status != 0 || end->signal != 0) {
    return fail("child_crashed", "bench/train.py {}", end ? end->describe() : "hung")
        .hint("Run it by ./dev bench.");
  }
  return read_file(output).and_then(parse_json);
}

Result<> step_from_python(Report report, const Gym& gym) {
  constexpr int steps = 60;
  Result<> ran;
  Value told;
  const auto from_python = [&] {
    const Result<Value> answer = ask_python("reach");
    ran = ran.and_then([&] { return answer.transform([&](const Value& value) { told = value; }); });
    return told["microseconds"].as_number();
  };
  std::string hash;
  const auto natively = [&] {
    const auto batch = gym.start("reach", training_worlds);
    ran = ran.and_then([&] { return batch.transform([](const auto&) {}); });
    double seconds = 0;
    for (int step = -2; ran && step < steps; ++step) {
      const std::vector<float> actions = swings(training_worlds, step + 8);
      seconds += (step >= 0 ? 1 : 0) * time_seconds([&] { ran = (*batch)->step(actions, true); });
    }
    hash = ran ? to_hex((*(*batch)->world(training_worlds - 1))->hash()) : "";
    return seconds * 1e6 / steps / training_worlds;
  };
  const Pair times = medians(5, from_python, natively);
  ORRERY_TRY(ran);
  if (told["hash"].as_string() != hash) {
    return fail("replay_diverged", "Python and C++ played different episodes")
        .hint("Give both the same actions.");
  }
  report({.name = "train/from_python",
          .ours = times.ours,
          .baseline = times.baseline,
          .unit = "us",
          .target = 1.25,
          .details =
              Value::object({{"steps_a_second", static_cast<std::int64_t>(1e6 / times.ours)}})});
  return {};
}

/// Jolt catches up with a reset in the next tick, so that step's excess counts as the reset's.
Result<> reset_worlds(Report report, const Gym& gym) {
  const double before = allocated_bytes();
  const double resident = resident_bytes();
  ORRERY_TRY_ASSIGN(const auto batch, gym.start("reach", training_worlds));
  const auto repeat = static_cast<double>(batch->spaces()["repeat"].as_number());
  std::vector<EnvironmentBatch::Reset> resets(training_worlds);
  for (std::size_t world = 0; world < training_worlds; ++world) {
    resets[world].world = world;
  }
  Result<> ran;
  int count = 0;
  const auto step = [&] {
    const std::vector<float> actions = swings(training_worlds, ++count);
    return time_seconds([&] { ran = ran.and_then([&] { return batch->step(actions, true); }); });
  };
  const auto reset_and_step = [&] {
    return time_seconds([&] { ran = ran.and_then([&] { return batch->reset(resets); }); }) + step();
  };
  const Pair times = medians(training_rounds, reset_and_step, step);
  ORRERY_TRY(ran);
  constexpr double each = 1e6 / training_worlds;
  report({.name = "train/reset",
          .ours = (times.ours - times.baseline) * each,
          .baseline = times.baseline * each / repeat,
          .unit = "us",
          .target = 2});
  const double grown = std::max(resident_bytes() - resident, allocated_bytes() - before);
  report({.name = "train/memory",
          .ours = grown / 1024 / training_worlds,
          .unit = "KB",
          .target = 512});
  return {};
}

}  // namespace

Result<> stepping_batches(Report report) {
  ORRERY_TRY_ASSIGN(const Gym gym, Gym::open("samples/reach"));
  ORRERY_TRY(reset_worlds(report, gym));
  return step_from_python(report, gym);
}

Result<> balancing_poles(Report report) {
  ORRERY_TRY_ASSIGN(const Value told, ask_python("cartpole"));
  report({.name = "train/cartpoles",
          .ours = told["ours"].as_number(),
          .baseline = told["baseline"].as_number(),
          .unit = "us",
          .target = 0.5,
          .details = told["details"]});
  return {};
}

Result<> sensing_worlds(Report report) {
  constexpr std::size_t count = 256;
  constexpr rhi::Size tile{64, 64};
  constexpr rhi::Size whole{1024, 1024};
  ORRERY_TRY_ASSIGN(const Gym gym, Gym::open("samples/reach"));
  ORRERY_TRY_ASSIGN(const auto batch, gym.start("reach", count));
  for (int step = 0; step < 8; ++step) {
    ORRERY_TRY(batch->step(swings(count, 0), true));
  }
  std::vector<std::byte> pixels(count * tile.width * tile.height * 3);
  std::vector<SensorView> views;
  for (std::size_t index = 0; index < count; ++index) {
    ORRERY_TRY_ASSIGN(const World* world, batch->world(index));
    views.push_back({world,
                     camera_viewpoint(*world, scene_camera(*world)),
                     {},
                     &pixels[index * pixels.size() / count]});
  }
  Result<> ran;
  const auto draw = [&](std::span<const SensorView> some, rhi::Size size) {
    const SensorOrder order{some, size, Sensed::color, gym.session->options().scheduler.get()};
    return 1000 *
           time_seconds([&] { ran = ran.and_then([&] { return gym.screen->sense(order); }); });
  };
  const Pair times = medians(
      31, [&] { return draw(views, tile); }, [&] { return draw({views.data(), 1}, whole); });
  ORRERY_TRY(ran);
  ORRERY_TRY_ASSIGN(const Value gpu, gym.screen->describe());
  report({.name = "train/images",
          .ours = times.ours,
          .baseline = times.baseline,
          .unit = "ms",
          .target = 4,
          .judged = gpu["hardware"].as_boolean(),
          .details = Value::object({{"gpu", gpu["name"]}})});
  return {};
}

}  // namespace orrery::bench
