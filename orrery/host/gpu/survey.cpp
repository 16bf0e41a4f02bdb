#include <orrery/base/ipc/child.hpp>
#include <orrery/base/json/json.hpp>
#include <orrery/base/platform/file.hpp>
#include <orrery/base/platform/machine.hpp>
#include <orrery/base/platform/system.hpp>
#include <orrery/host/gpu/protocol.hpp>
#include <orrery/host/gpu/survey.hpp>

#include <algorithm>
#include <atomic>
#include <thread>

namespace orrery {
namespace {

std::vector<std::string> probe_environment(rhi::Api api) {
  std::vector<std::string> variables = driver_environment();
  if (api == rhi::Api::gl && environment_variable("XDG_RUNTIME_DIR").empty()) {
    // Wayland's library, which wgpu tries for GL, complains without one.
    variables.emplace_back("XDG_RUNTIME_DIR=/nonexistent");
  }
  return variables;
}

std::string usual_probe() {
  return programs_folder() + "/orrery-gpu-probe";
}

std::vector<GpuFacts> list_unprobed(std::optional<rhi::Api> backend) {
  std::vector<GpuFacts> gpus;
  for (const rhi::AdapterInfo& adapter : rhi::list_adapters(backend.value_or(rhi::Api::vulkan))) {
    gpus.push_back({adapter});
  }
  return gpus.empty() && !backend ? list_unprobed(rhi::Api::gl) : gpus;
}

class Prober {
 public:
  Prober(const SurveyOptions& options, std::chrono::milliseconds limit)
      : options_(options), deadline_(Deadline::after(limit)) {}

  std::vector<GpuFacts> run() {
    std::array<std::vector<GpuFacts>, 2> found;
    {
      std::vector<std::jthread> threads;
      for (const rhi::Api api : {rhi::Api::vulkan, rhi::Api::gl}) {
        if (options_.backend.value_or(api) == api) {
          threads.emplace_back([&, api] { found[std::to_underlying(api)] = survey(api); });
        }
      }
    }
    found[0].append_range(found[1]);
    return found[0];
  }

  [[nodiscard]] bool ran_out_of_time() const { return ran_out_of_time_; }

 private:
  [[nodiscard]] std::string program() const {
    return options_.program.empty() ? usual_probe() : options_.program;
  }

  [[nodiscard]] Result<ipc::Child> start(rhi::Api api) const {
    return ipc::Child::start({.program = program(), .environment = probe_environment(api)},
                             ipc::Role::gpu_probe, deadline_);
  }

  /// What a listing depends on, or nothing if that cannot be told.
  [[nodiscard]] std::string circumstances() const {
    std::string text = driver_epoch();
    const std::optional<FileStamp> probe = stamp_file(program());
    if (text.empty() || !probe) {
      return {};
    }
    for (const std::string& variable : driver_environment()) {
      // A desktop gives each program that it starts a new one.
      text += variable.starts_with("XDG_ACTIVATION_TOKEN=") ? "" : "\n" + variable;
    }
    return format_text("{}\n{} {}", text, program(), probe->signature);
  }

  Result<Value> ask(Result<ipc::Child>& child, std::string_view step,
                    const rhi::AdapterInfo& adapter) {
    const Value request = Value::object(
        {{"step", step}, {"backend", name_of(adapter.api)}, {"index", adapter.index}});
    Result<Value> reply =
        child.and_then([&](ipc::Child& it) { return it.call(write_json(request), deadline_); })
            .and_then([](const std::string& text) { return parse_json(text); });
    if (!reply && reply.error().code == "timed_out") {
      ran_out_of_time_ = true;
    }
    return reply;
  }

  /// Loading every driver takes about as long as all the rest of a small game's start.
  Result<Value> list(const rhi::AdapterInfo& all) {
    const std::string now = circumstances();
    if (Value known = options_.records.recall_listing(all.api, now);
        known.is_array() && !options_.afresh) {
      return known;
    }
    Result<ipc::Child> child = start(all.api);
    Result<Value> listed = ask(child, "list", all);
    // With none, the user is about to install one.
    if (listed && !listed->items().empty() && !now.empty()) {
      options_.records.keep_listing(all.api, now, *listed);
    }
    return listed;
  }

  std::vector<GpuFacts> survey(rhi::Api api) {
    const rhi::AdapterInfo all{.name = "the drivers", .api = api};
    const Result<Value> listed = list(all);
    if (!listed) {
      return {{all, format_text("they could not be listed: {}", listed.error().message)}};
    }
    std::vector<GpuFacts> gpus;
    for (const Value& row : listed->items()) {
      gpus.push_back(facts_from_value(row));
    }
    std::vector<std::jthread> threads;
    for (GpuFacts& gpu : gpus) {
      if (options_.afresh || !options_.records.recall_probe(gpu)) {
        threads.emplace_back([&] { probe(gpu); });
      }
    }
    threads.clear();
    return gpus;
  }

  void probe(GpuFacts& gpu) {
    Result<ipc::Child> child = start(gpu.adapter.api);
    const Result<Value> checked = ask(child, "check", gpu.adapter);
    const Result<Value> measured = checked ? ask(child, "measure", gpu.adapter) : checked;
    const bool late = !measured && measured.error().code == "timed_out";
    // One that drew the frame right is slow at worst.
    if (!measured && !(checked && late)) {
      gpu.failure = format_text("its probe failed: {}", measured.error().message);
    }
    gpu.frame_seconds = measured ? measured->as_number() : 0;
    // A failure may be of the moment, so it is not kept.
    if (measured) {
      options_.records.keep_probe(gpu);
    }
  }

  const SurveyOptions& options_;
  Deadline deadline_;
  std::atomic<bool> ran_out_of_time_ = false;
};

}  // namespace

std::vector<std::string> driver_environment(std::span<const std::string_view> also) {
  constexpr std::string_view prefixes[] = {
      "VK_",   "MESA_", "LIBGL_",   "EGL_",     "__EGL_",      "__GL",
      "__NV_", "__VK_", "DRI_",     "GALLIUM_", "LP_",         "RADV_",
      "XDG_",  "HOME=", "DISPLAY=", "WAYLAND_", "XAUTHORITY=", "LD_LIBRARY_PATH="};
  std::vector<std::string> variables = whole_environment();
  std::erase_if(variables, [&](const std::string& variable) {
    const auto starts = [&](std::string_view prefix) { return variable.starts_with(prefix); };
    return std::ranges::none_of(prefixes, starts) && std::ranges::none_of(also, starts);
  });
  variables.emplace_back("EGL_LOG_LEVEL=fatal");
  return variables;
}

std::vector<RatedGpu> survey_gpus(const SurveyOptions& options) {
  const MachineFacts machine{std::thread::hardware_concurrency(), describe_machine().memory,
                             read_conditions()};
  if (options.program.empty() && !is_program(usual_probe())) {
    return rank_gpus(list_unprobed(options.backend), machine);
  }
  std::vector<RatedGpu> rated;
  for (const auto limit : {options.time_limit, options.second_limit}) {
    Prober prober(options, limit);
    std::vector<GpuFacts> gpus = prober.run();
    options.records.recall_incidents(gpus, std::chrono::system_clock::now());
    rated = rank_gpus(gpus, machine);
    if (!prober.ran_out_of_time() || rated.front().rejection.empty()) {
      break;
    }
  }
  return rated;
}

Failure no_usable_gpu(std::span<const RatedGpu> gpus, std::optional<rhi::Api> backend) {
  std::string reasons;
  for (const RatedGpu& gpu : gpus) {
    reasons += format_text("{}{} on {}: {}", reasons.empty() ? "" : "; ", gpu.facts.adapter.name,
                           name_of(gpu.facts.adapter.api), gpu.rejection);
  }
  const std::string none =
      format_text("no {} driver was found", backend ? name_of(*backend) : "Vulkan or OpenGL");
  return fail("no_gpu", "nothing can draw: {}", reasons.empty() ? none : reasons)
      .hint(format_text("{}{}", backend ? "Try without --backend. " : "", rhi::driver_hint));
}

}  // namespace orrery
