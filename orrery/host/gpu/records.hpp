#pragma once

#include <orrery/base/core/value.hpp>
#include <orrery/view/quality/policy.hpp>

#include <chrono>

namespace orrery {

/// What is remembered of each GPU between runs, by its hardware, back end and driver. It is the
/// user's, never a project's. A record that cannot be read or written is done without.
class GpuRecords {
 public:
  using Time = std::chrono::system_clock::time_point;

  /// How long a crash or a loss counts against a GPU.
  static constexpr std::chrono::days memory_of_incidents{7};

  /// While one lives, a file says that this process is drawing with the GPU. If a later process
  /// finds the file, that was a crash.
  class Marker {
   public:
    Marker(const GpuRecords& records, const rhi::AdapterInfo& adapter);
    Marker(const Marker&) = delete;
    Marker& operator=(const Marker&) = delete;
    ~Marker();

   private:
    std::string path_;
  };

  /// In the user's cache and settings.
  GpuRecords();
  /// With an empty folder, nothing of that kind is kept.
  GpuRecords(std::string probes, std::string incidents)
      : probes_(std::move(probes)), incidents_(std::move(incidents)) {}

  /// Fills in its speed, if it has passed a probe.
  bool recall_probe(GpuFacts& gpu) const;
  void keep_probe(const GpuFacts& gpu) const;

  /// What a probe last listed for a back end, if that was in the same `circumstances`; else null.
  [[nodiscard]] Value recall_listing(rhi::Api api, std::string_view circumstances) const;
  void keep_listing(rhi::Api api, std::string_view circumstances, const Value& adapters) const;

  void recall_incidents(std::span<GpuFacts> gpus, Time now) const;
  /// For a process that was ended from outside, so that its markers count against no GPU.
  void forgive(int process) const;
  void note_loss(const rhi::AdapterInfo& adapter, Time now) const;

 private:
  void note(std::string_view kind, std::string_view identity, Time now) const;

  std::string probes_;
  std::string incidents_;
};

}  // namespace orrery
