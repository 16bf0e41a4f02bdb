#include <bench/bench.hpp>
#include <orrery/base/time/fixed_step.hpp>

#include <algorithm>
#include <fstream>

namespace orrery::bench {
namespace {

double median(std::vector<double> samples) {
  std::ranges::sort(samples);
  return samples[samples.size() / 2];
}

}  // namespace

double resident_bytes() {
  double total = 0;
  double resident = 0;
  std::ifstream("/proc/self/statm") >> total >> resident;
  return resident * 4096;
}

double time_seconds(FunctionRef<void()> work) {
  const double start = wall_seconds();
  work();
  return wall_seconds() - start;
}

Pair medians(int rounds, FunctionRef<double()> ours, FunctionRef<double()> baseline) {
  std::vector<double> our_samples;
  std::vector<double> baseline_samples;
  for (int round = 0; round < rounds; ++round) {
    our_samples.push_back(ours());
    baseline_samples.push_back(baseline());
  }
  return {median(our_samples), median(baseline_samples)};
}

}  // namespace orrery::bench
