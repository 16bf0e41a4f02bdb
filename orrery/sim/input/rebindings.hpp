#pragma once

#include <orrery/sim/input/input_map.hpp>

namespace orrery {

/// The bindings that players have put in place of the map's. They belong to a machine, and are no
/// part of a project or of a world.
struct Rebindings {
  struct Entry {
    std::uint32_t player = 1;
    SharedString action;
    SharedArray<Binding> bindings;
  };

  SharedArray<Entry> entries;

  /// Null if the player has the map's, as they do when their own no longer fit the action.
  [[nodiscard]] const Entry* find(const Action& action, std::uint32_t player) const;
  /// Those of the player's own, or else of the map's, that belong to the player.
  [[nodiscard]] std::vector<Binding> of(const Action& action, std::uint32_t player) const;

  void set(std::uint32_t player, const SharedString& action, std::vector<Binding> bindings);
  /// An empty action stands for all of them.
  void reset(std::uint32_t player, const SharedString& action);
};

void describe(Describer<Rebindings::Entry>& type);
void describe(Describer<Rebindings>& type);

Result<Rebindings> parse_rebindings(std::string_view text);
std::string write_rebindings(const Rebindings& rebindings);

}  // namespace orrery
