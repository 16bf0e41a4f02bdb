#include <orrery/view/quality/policy.hpp>

#include <algorithm>
#include <cmath>

namespace orrery {
namespace {

using enum rhi::AdapterKind;

constexpr double gigabyte = 1 << 30;
constexpr std::uint32_t least_texture_size = 4096;

/// An adapter whose name or driver has this text is never used.
struct FatalRule {
  std::string_view text;
  std::string_view reason;
};

constexpr std::array fatal_rules{
    FatalRule{"softpipe", "softpipe is a reference driver that takes seconds for a frame"},
    FatalRule{"3.3.0 NVIDIA",
              "wgpu gets a GL 3.3 context from NVIDIA's driver, and binds its textures wrong"},
};

/// AMD, Apple, Arm, Broadcom, Imagination, Intel, NVIDIA, Qualcomm, and Mesa's own.
constexpr std::array<std::uint32_t, 9> known_vendors{0x1002, 0x106b, 0x13b5, 0x14e4, 0x1010,
                                                     0x8086, 0x10de, 0x5143, 0x10005};

/// `most` at `best` and nothing at `worst`, in equal steps for each doubling between them.
int by_doublings(double value, double worst, double best, int most) {
  const double part = value > 0 ? std::log(value / worst) / std::log(best / worst) : 0;
  return static_cast<int>(std::lround(std::clamp(part, 0.0, 1.0) * most));
}

std::string rejection_of(const GpuFacts& gpu) {
  for (const FatalRule& rule : fatal_rules) {
    if (gpu.adapter.name.contains(rule.text) || gpu.adapter.driver.contains(rule.text)) {
      return std::string(rule.reason);
    }
  }
  if (gpu.failure.empty() && gpu.adapter.max_texture_size < least_texture_size) {
    return format_text("it is below the baseline: textures reach {} pixels, not {}",
                       gpu.adapter.max_texture_size, least_texture_size);
  }
  return gpu.failure;
}

Points speed_points(const GpuFacts& gpu, int most) {
  return {"speed", by_doublings(gpu.frame_seconds, 0.064, 0.001, most), most,
          gpu.frame_seconds > 0
              ? format_text("the probe's frame takes {:.1f} ms at 1080p", gpu.frame_seconds * 1000)
              : "it was not measured in time"};
}

Points feature_points(const rhi::AdapterInfo& adapter) {
  Points points{"features", 0, 15};
  for (const auto& [has, worth, name] : {std::tuple(adapter.compute, 6, "compute"),
                                         std::tuple(adapter.indirect, 4, "indirect draws"),
                                         std::tuple(adapter.multisampling, 2, "MSAA"),
                                         std::tuple(adapter.compressed_textures, 2, "BC7"),
                                         std::tuple(adapter.timestamps, 1, "timestamps")}) {
    points.points += has ? worth : 0;
    if (!has) {
      points.reason +=
          format_text("{}{}", points.reason.empty() ? "it lacks " : ", ", std::string_view(name));
    }
  }
  points.reason = points.reason.empty() ? "it has all that is used" : points.reason;
  return points;
}

Points memory_points(const GpuFacts& gpu, int most) {
  if (gpu.adapter.kind == software) {
    return {"memory", 0, most, "it has none of its own"};
  }
  if (gpu.memory == 0) {
    return {"memory", most / 3, most, "its size is not known"};
  }
  // An integrated GPU reports memory that it shares with everything else.
  const double size = static_cast<double>(gpu.memory) / gigabyte;
  const double own = gpu.adapter.kind == integrated ? std::min(size / 4, 2.0) : size;
  return {"memory", by_doublings(own, 0.5, 8, most), most, format_text("it has {:.1f} GB", size)};
}

Points display_points(const GpuFacts& gpu, const Conditions& conditions) {
  if (conditions.monitors.empty()) {
    return {"display", 5, 10, "no monitor is known"};
  }
  const bool wired = std::ranges::any_of(conditions.monitors, [&](const Monitor& monitor) {
    return monitor.gpu_vendor == gpu.adapter.vendor_id &&
           (gpu.adapter.device_id == 0 || monitor.gpu_device == gpu.adapter.device_id);
  });
  return wired ? Points{"display", 10, 10, "it drives a monitor"}
               : Points{"display", 5, 10, "its pictures are copied to another GPU's monitor"};
}

void add_penalties(std::vector<Points>& score, const GpuFacts& gpu, const Conditions& conditions) {
  const auto penalty = [&](bool applies, const char* name, int points, const char* reason) {
    if (applies) {
      score.push_back({name, -points, 0, reason});
    }
  };
  const rhi::AdapterInfo& adapter = gpu.adapter;
  penalty(adapter.kind == software, "software", 40, "it draws on the processor");
  penalty(gpu.lost, "device loss", 15, "its device was lost recently");
  penalty(adapter.hardware() && gpu.memory > 0 && static_cast<double>(gpu.memory) < gigabyte,
          "low memory", 10, "it has less than 1 GB");
  penalty(conditions.hot && adapter.kind != integrated, "heat", 10, "the machine is hot");
  penalty(adapter.driver.empty() || !std::ranges::contains(known_vendors, adapter.vendor_id),
          "unknown driver", 5, "its maker or version is not known");
}

std::vector<Points> score_of(const GpuFacts& gpu, const Conditions& conditions) {
  const bool vulkan = gpu.adapter.api == rhi::Api::vulkan;
  const bool thirsty = conditions.on_battery && gpu.adapter.kind != integrated;
  std::vector<Points> score{
      gpu.crashed ? Points{"stability", 0, 30, "a recent run crashed while drawing with it"}
                  : Points{"stability", 30, 30, "no crash is on record"},
      speed_points(gpu, 20),
      feature_points(gpu.adapter),
      memory_points(gpu, 10),
      {"affinity", vulkan ? 10 : 4, 10, vulkan ? "Vulkan is the system's own" : "GL is a fallback"},
      display_points(gpu, conditions),
      {"power", thirsty ? 0 : 5, 5,
       thirsty ? "it drains the battery" : "it suits the power supply"}};
  add_penalties(score, gpu, conditions);
  return score;
}

std::vector<Points> capability_of(const GpuFacts& gpu, const MachineFacts& machine) {
  constexpr double full_hd = 1920 * 1080;
  double pixels = machine.conditions.monitors.empty() ? full_hd : 1;
  for (const Monitor& monitor : machine.conditions.monitors) {
    pixels = std::max(pixels, static_cast<double>(monitor.width) * monitor.height);
  }
  const double memory = static_cast<double>(machine.memory) / gigabyte;
  const bool battery = machine.conditions.on_battery;
  return {speed_points(gpu, 35),
          feature_points(gpu.adapter),
          memory_points(gpu, 15),
          {"processor", by_doublings(machine.threads, 2, 16, 10), 10,
           format_text("it has {} threads", machine.threads)},
          {"ram", by_doublings(memory, 2, 16, 5), 5, format_text("there are {:.0f} GB", memory)},
          {"display", by_doublings(pixels, 6 * full_hd, full_hd, 10), 10,
           format_text("there are {:.1f} million pixels to fill", pixels / 1e6)},
          {"power", battery ? 2 : 10, 10, battery ? "it runs on a battery" : "it is plugged in"}};
}

/// Lower comes first.
auto rank_of(const RatedGpu& gpu, bool on_battery) {
  const GpuFacts& facts = gpu.facts;
  const bool frugal = on_battery && facts.adapter.kind == integrated && !facts.crashed &&
                      !facts.lost && facts.frame_seconds > 0 &&
                      facts.frame_seconds <= target_frame_seconds;
  return std::tuple(!gpu.rejection.empty(), !frugal, -total_of(gpu.score), facts.adapter.api,
                    facts.adapter.kind, facts.adapter.vendor_id, facts.adapter.device_id,
                    facts.adapter.index);
}

Value reasons_of(std::span<const Points> all) {
  Value rows = Value::array();
  for (const auto& [name, points, most, reason] : all) {
    rows.push(Value::object({{"name", name}, {"points", points}, {"of", most}, {"why", reason}}));
  }
  return rows;
}

}  // namespace

int total_of(std::span<const Points> points) {
  return std::ranges::fold_left(points, 0,
                                [](int sum, const Points& each) { return sum + each.points; });
}

Quality quality_for_capability(int capability) {
  constexpr std::array thresholds{25, 45, 70, 85};
  return static_cast<Quality>(std::ranges::upper_bound(thresholds, capability) -
                              thresholds.begin());
}

std::vector<RatedGpu> rank_gpus(std::span<const GpuFacts> gpus, const MachineFacts& machine) {
  std::vector<RatedGpu> rated;
  for (const GpuFacts& gpu : gpus) {
    RatedGpu& entry = rated.emplace_back(gpu, rejection_of(gpu));
    if (entry.rejection.empty()) {
      entry.score = score_of(gpu, machine.conditions);
      entry.capability = capability_of(gpu, machine);
      // However fine the rest of the machine is, a processor cannot keep up above Low.
      const Quality most = !gpu.adapter.compute     ? Quality::compatibility
                           : gpu.adapter.hardware() ? Quality::ultra
                                                    : Quality::low;
      entry.quality = std::min(quality_for_capability(total_of(entry.capability)), most);
    }
  }
  std::ranges::sort(
      rated, {}, [&](const RatedGpu& gpu) { return rank_of(gpu, machine.conditions.on_battery); });
  return rated;
}

Value RatedGpu::to_value() const {
  constexpr std::array kinds{"discrete", "integrated", "unknown", "software"};
  const rhi::AdapterInfo& adapter = facts.adapter;
  Value value = Value::object({{"name", adapter.name},
                               {"backend", name_of(adapter.api)},
                               {"kind", kinds[static_cast<std::size_t>(adapter.kind)]},
                               {"hardware", adapter.hardware()},
                               {"driver", adapter.driver},
                               {"max_texture_size", adapter.max_texture_size},
                               {"score", total_of(score)}});
  if (!rejection.empty()) {
    value.set("rejected", rejection);
    return value;
  }
  value.set("reasons", reasons_of(score));
  value.set("quality", name_of(quality));
  value.set("capability", total_of(capability));
  value.set("capability_reasons", reasons_of(capability));
  return value;
}

}  // namespace orrery
