#pragma once

#include <orrery/sim/streaming/cell_index.hpp>

// components.cpp documents each field.

namespace orrery {

class WorldView;

struct CellGrid {
  AssetRef source;
  float load_radius = 256;
  float unload_radius = 320;
  float budget = 256;
  std::uint32_t loads_per_tick = 1;

  [[nodiscard]] std::uint64_t budget_bytes() const {
    return static_cast<std::uint64_t>(double{budget} * (1 << 20));
  }
};

struct CellAnchor {
  float reach = 1;
};

/// On a root: it comes and goes, with all below it, with the cell that it stands in.
struct Streamed {};

enum class CellState : std::uint8_t { unloaded, waiting, over_budget, loaded, failed };

/// All that a world knows of a cell beside its file. One that is unloaded and unchanged has none.
struct CellRecord {
  /// A tree that came from the file, as it came.
  struct Original {
    SharedString id;
    Entity root;
    std::uint64_t fingerprint = 0;
  };

  CellPlace place;
  CellState state = CellState::unloaded;
  bool pinned = false;
  std::uint64_t cost = 0;
  SharedArray<Original> originals;
  SharedArray<SharedString> gone;
  SharedArray<SharedString> kept;

  /// Of `gone` and `kept`.
  [[nodiscard]] std::uint64_t kept_bytes() const;
};

struct GridState {
  bool started = false;
  SharedArray<CellRecord> cells;

  /// Null if it has none.
  [[nodiscard]] const CellRecord* find(CellPlace place) const;
  /// What the loaded cells cost.
  [[nodiscard]] std::uint64_t used_bytes() const;
};

/// An event.
struct CellChanged {
  std::int32_t column = 0;
  std::int32_t row = 0;
  CellState state = CellState::loaded;
};

void describe(Describer<CellGrid>& type);
void describe(Describer<CellAnchor>& type);
void describe(Describer<Streamed>& type);
void describe(Describer<CellPlace>& type);
void describe(Describer<CellState>& type);
void describe(Describer<CellRecord::Original>& type);
void describe(Describer<CellRecord>& type);
void describe(Describer<GridState>& type);
void describe(Describer<CellChanged>& type);

/// The one grid that a world streams: the first that names a file.
struct ActiveGrid {
  Entity entity;
  CellGrid settings;
  GridState state;
  std::shared_ptr<const CellIndex> index;
};

/// Fails with `no_grid`, or with the error of its file.
Result<ActiveGrid> find_grid(const WorldView& world);

}  // namespace orrery
