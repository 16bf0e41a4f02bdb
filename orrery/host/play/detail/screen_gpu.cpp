// The part of Screen that chooses a GPU and a tier, and replaces a GPU that is lost.

#include <orrery/base/time/fixed_step.hpp>
#include <orrery/host/play/screen.hpp>
#include <orrery/view/render/custom_pass.hpp>

#include <algorithm>

namespace orrery {
namespace {

/// Two losses further apart than this, as after each sleep of a laptop, are no pattern.
constexpr double seconds_to_forget_a_loss = 600;

bool is_usable(const RatedGpu& gpu) {
  return gpu.rejection.empty();
}

/// A listing is remembered, and a driver can be replaced in ways that do not make it lapse.
bool is_as_listed(const rhi::AdapterInfo& opened, const RatedGpu& listed) {
  return opened.name == listed.facts.adapter.name && opened.driver == listed.facts.adapter.driver;
}

}  // namespace

Result<> Screen::try_gpu(const RatedGpu& rated) {
  const rhi::AdapterInfo& adapter = rated.facts.adapter;
  auto gpu = std::make_unique<Gpu>();
  gpu->rated = rated;
  // One with a window goes straight on to draw frames, so its marker stays.
  std::optional<GpuRecords::Marker> while_opening;
  (native_window_ ? gpu->marker : while_opening).emplace(options_.survey.records, adapter);
  ORRERY_TRY_ASSIGN(
      gpu->device,
      rhi::open_device({.window = native_window_, .api = adapter.api, .adapter = adapter.index}));
  gpu->renderer.emplace(*gpu->device, log_);
  for (const CustomPass& pass : passes_) {
    gpu->renderer->add_pass(pass);
  }
  gpu->governor.emplace(rated.quality, target_frame_seconds);
  const bool slow = window_ && !adapter.hardware();
  log_.write(slow ? Severity::info : Severity::debug, "render",
             slow ? "no GPU was found, so the processor is drawing; a smaller --size will be faster"
                  : "drawing",
             Value::object({{"adapter", adapter.name},
                            {"backend", name_of(adapter.api)},
                            {"quality", name_of(options_.quality.value_or(rated.quality))}}));
  gpu_ = std::move(gpu);
  return {};
}

Result<> Screen::open_gpu() {
  if (!candidates_) {
    candidates_ = survey_gpus(options_.survey);
  }
  Result<> fits;
  for (RatedGpu& candidate : *candidates_) {
    if (!is_usable(candidate)) {
      continue;
    }
    if (const Result<> able = check_quality(options_.quality.value_or(Quality::compatibility),
                                            candidate.facts.adapter);
        !able) {
      fits = fits ? able : fits;
    } else if (const Result<> opened = try_gpu(candidate)) {
      if (options_.survey.afresh || is_as_listed(gpu_->device->adapter(), candidate)) {
        return {};
      }
      gpu_.reset();
      candidates_.reset();
      options_.survey.afresh = true;
      return open_gpu();
    } else {
      candidate.rejection = opened.error().message;
    }
  }
  return fits ? no_usable_gpu(*candidates_, options_.survey.backend) : fits;
}

Result<> Screen::with_gpu(FunctionRef<Result<>(Gpu&)> work) {
  const std::scoped_lock lock(mutex_);
  for (;;) {
    ORRERY_TRY(gpu_ ? Result<>() : open_gpu());
    const rhi::AdapterInfo adapter = gpu_->rated.facts.adapter;
    std::optional<GpuRecords::Marker> marker;
    if (!gpu_->marker) {
      marker.emplace(options_.survey.records, adapter);
    }
    Result<> done = work(*gpu_);
    if (done || done.error().code != "gpu_lost") {
      return done;
    }
    gpu_.reset();
    options_.survey.records.note_loss(adapter, std::chrono::system_clock::now());
    const bool again = last_loss_ && wall_seconds() - *last_loss_ < seconds_to_forget_a_loss;
    last_loss_ = again ? std::nullopt : std::optional(wall_seconds());
    for (RatedGpu& candidate : *candidates_) {
      const rhi::AdapterInfo& other = candidate.facts.adapter;
      if (again && other.api == adapter.api && other.index == adapter.index) {
        candidate.rejection = "its device was lost twice";
      }
    }
    log_.write(
        Severity::warning, "render",
        fail(done.error()).within(again ? "trying the next GPU" : "opening it again").error());
  }
}

void Screen::add_pass(CustomPass pass) {
  const std::scoped_lock lock(mutex_);
  if (gpu_ != nullptr) {
    gpu_->renderer->add_pass(pass);
  }
  passes_.push_back(std::move(pass));
}

Result<> Screen::with_device(FunctionRef<Result<>(rhi::Device&, rhi::GpuScope&)> work) {
  return with_gpu([&](Gpu& gpu) { return work(*gpu.device, gpu.renderer->guest_tasks()); });
}

void Screen::govern(Gpu& gpu, double seconds_spent) {
  const RenderStats& stats = gpu.renderer->stats();
  // Without timestamps, a frame that only waited for the display must not count as slow.
  const double cost =
      stats.gpu_seconds > 0 ? std::max(stats.cpu_seconds, stats.gpu_seconds) : seconds_spent * 0.9;
  // A processor pays about as much to upscale a pixel as to draw it.
  const bool can_upscale = !options_.scale && !options_.without.has(RenderEffect::upscaling) &&
                           gpu.rated.facts.adapter.hardware() &&
                           stats.gpu_seconds > stats.cpu_seconds;
  QualityGovernor& governor = *gpu.governor;
  const std::pair before(governor.quality(), governor.scale());
  governor.add({wall_seconds(), cost, stats.loading || stats.textures_loading > 0, can_upscale});
  if (const std::pair now(governor.quality(), governor.scale()); now != before) {
    log_.write(
        Severity::info, "render",
        now < before ? "frames are slow, so the quality is lowered" : "the quality is raised",
        Value::object({{"quality", name_of(now.first)}, {"scale", now.second}}));
  }
}

Result<Value> Screen::describe() {
  Value value;
  ORRERY_TRY(with_gpu([&](Gpu& gpu) {
    value = gpu.rated.to_value();
    value.set("quality", name_of(options_.quality.value_or(gpu.governor->quality())));
    value.set("automatic", !options_.quality);
    value.set("scale", options_.scale.value_or(options_.quality ? 1 : gpu.governor->scale()));
    Value off = Value::object();
    for (std::size_t index = 0; index < render_effect_names.size(); ++index) {
      const auto effect = static_cast<RenderEffect>(index);
      const std::string why =
          options_.without.has(effect)
              ? "it is switched off"
              : why_left_out(effect, options_.quality.value_or(gpu.governor->quality()),
                             gpu.device->adapter());
      if (!why.empty()) {
        off.set(name_of(effect), why);
      }
    }
    value.set("effects_off", off);
    return gpu.device->progress().transform([](rhi::Fence) {});
  }));
  return value;
}

Result<> Screen::set_quality(std::optional<Quality> quality) {
  return with_gpu([&](Gpu& gpu) {
    return check_quality(quality.value_or(Quality::compatibility), gpu.rated.facts.adapter)
        .transform([&] { options_.quality = quality; });
  });
}

void Screen::set_scale(std::optional<float> scale) {
  const std::scoped_lock lock(mutex_);
  options_.scale = scale;
}

void Screen::leave_out(RenderEffects effects) {
  const std::scoped_lock lock(mutex_);
  options_.without = effects;
}

Result<> Screen::lose_device() {
  return with_gpu([](Gpu& gpu) {
    return gpu.device->progress().transform([&](rhi::Fence) { gpu.device->lose(); });
  });
}

}  // namespace orrery
