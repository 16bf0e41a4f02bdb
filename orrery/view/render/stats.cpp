#include <orrery/view/render/stats.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace orrery {
namespace {

double milliseconds(double seconds) {
  return std::round(seconds * 1e6) / 1e3;
}

std::vector<rhi::PassTime> add_up(std::span<const rhi::PassTime> passes) {
  std::vector<rhi::PassTime> sums;
  for (const auto& [label, seconds] : passes) {
    const std::string name = label.substr(0, label.find_last_not_of(" 0123456789") + 1);
    const auto found = std::ranges::find(sums, name, &rhi::PassTime::label);
    (found != sums.end() ? *found : sums.emplace_back(name)).seconds += seconds;
  }
  return sums;
}

/// How the names of each RenderEffect's own passes start. Two are only a part of shading.
constexpr std::array<std::string_view, render_effect_names.size()> effect_passes{
    "cut ",        "",     "decal ",      "upscale",  "deferred ", "glass", "probe ", "",
    "reflections", "fog ", "irradiance ", "caustic ", "meshlets"};

Value effects_value(const RenderStats& stats) {
  Value all = Value::object();
  for (const auto& [effect, why_off] : stats.effects) {
    Value one = Value::object({{"on", why_off.empty()}});
    const std::string_view start = effect_passes[std::to_underlying(effect)];
    if (!why_off.empty()) {
      one.set("reason", why_off);
    } else if (!start.empty()) {
      double sum = 0;
      for (const auto& [label, seconds] : stats.passes) {
        sum += label.starts_with(start) ? seconds : 0;
      }
      one.set("ms", milliseconds(sum));
    }
    all.set(name_of(effect), one);
  }
  return all;
}

}  // namespace

Value RenderStats::to_value() const {
  Value times = Value::object();
  for (const auto& [label, seconds] : add_up(passes)) {
    times.set(label, milliseconds(seconds));
  }
  return Value::object({{"quality", name_of(quality)},
                        {"scale", scale},
                        {"effects", effects_value(*this)},
                        {"instances", instances},
                        {"visible_instances", visible_instances},
                        {"instances_sent", instances_sent},
                        {"triangles", triangles},
                        {"meshlets", meshlets},
                        {"visible_meshlets", visible_meshlets},
                        {"lights", lights},
                        {"posed", posed},
                        {"skinned_vertices", skinned_vertices},
                        {"particles", particles},
                        {"terrain_chunks", terrain_chunks},
                        {"foliage", foliage},
                        {"draw_calls", draw_calls},
                        {"dispatches", dispatches},
                        {"textures_loading", textures_loading},
                        {"texture_bytes", texture_bytes},
                        {"cpu_ms", milliseconds(cpu_seconds)},
                        {"gpu_ms", milliseconds(gpu_seconds)},
                        {"pass_ms", times}});
}

std::string RenderStats::to_text() const {
  std::string text = format_text(
      "{} quality: CPU {:.1f} ms, GPU {:.1f} ms\n{} of {} instances, {} triangles\n{} lights, {} "
      "draws",
      name_of(quality), cpu_seconds * 1000, gpu_seconds * 1000, visible_instances, instances,
      triangles, lights, draw_calls);
  if (scale < 1) {
    text += format_text("\nupscaled from {:.0f}%", 100 * scale);
  }
  std::vector<rhi::PassTime> longest = add_up(passes);
  std::ranges::stable_sort(longest, std::greater(), &rhi::PassTime::seconds);
  longest.resize(std::min<std::size_t>(longest.size(), 5));
  for (const auto& [label, seconds] : longest) {
    text += format_text("\n{} {:.2f} ms", label, seconds * 1000);
  }
  return text;
}

}  // namespace orrery
