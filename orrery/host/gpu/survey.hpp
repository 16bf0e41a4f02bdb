#pragma once

#include <orrery/host/gpu/records.hpp>

namespace orrery {

struct SurveyOptions {
  std::optional<rhi::Api> backend;  ///< By default, all of them.
  std::string program;              ///< By default orrery-gpu-probe, beside the running program.
  /// For all the probes together.
  std::chrono::milliseconds time_limit{2000};
  /// If that passes and leaves no GPU to use, the machine may only be busy: they get this long
  /// once.
  std::chrono::milliseconds second_limit{20000};
  bool afresh = false;  ///< Even those whose results are on record are listed and probed.
  GpuRecords records;
};

/// Every adapter of every back end, from the one to try first. No driver is loaded into this
/// process: each is listed and probed in a child, which is killed when the time is up. Only a
/// program that has no probe beside it lists them by itself, untried.
std::vector<RatedGpu> survey_gpus(const SurveyOptions& options);

/// The variables with which a child finds the same drivers and display as this process would, and
/// those that start with one of `also`.
std::vector<std::string> driver_environment(std::span<const std::string_view> also = {});

/// Why nothing can be drawn, and what to do about it.
Failure no_usable_gpu(std::span<const RatedGpu> gpus, std::optional<rhi::Api> backend);

}  // namespace orrery
