#pragma once

#include <orrery/world/reflect/describe.hpp>

namespace orrery {

/// A resource: the player's volume for each bus, which multiplies the project's.
struct BusVolumes {
  struct Entry {
    SharedString bus;
    float volume = 1;
  };

  SharedArray<Entry> entries;  ///< Those that are not 1, sorted by bus.

  [[nodiscard]] float of(std::string_view bus) const;
  void set(std::string_view bus, float volume);
};

void describe(Describer<BusVolumes::Entry>& type);
void describe(Describer<BusVolumes>& type);

}  // namespace orrery
