// Decides, each tick, which cells are loaded. It goes by the world and by what files hold, and
// never by whether they have been read yet.

#include <orrery/base/log/log.hpp>
#include <orrery/sim/streaming/detail/cell_trees.hpp>
#include <orrery/sim/streaming/detail/parts.hpp>
#include <orrery/world/ecs/query.hpp>
#include <orrery/world/ecs/world.hpp>
#include <orrery/world/scene/hierarchy.hpp>
#include <orrery/world/scene/transform.hpp>

#include <limits>
#include <ranges>

namespace orrery::detail {
namespace {

constexpr std::size_t cells_read_ahead = 24;
static_assert(cells_read_ahead < CellReader::most_parsed);

void tell_once(const World& world, Severity severity, const Error& error, std::string subject) {
  const Log* log = world.services().find<Log>();
  if (log != nullptr &&
      CellReader::of(world.services().get<Assets>()).is_news(std::move(subject))) {
    log->write(severity, "streaming", error);
  }
}

class Streamer {
 public:
  Streamer(World& world, ActiveGrid grid)
      : world_(world),
        grid_(std::move(grid)),
        index_(*grid_.index),
        reader_(CellReader::of(world.services().get<Assets>())) {
    Query<const CellAnchor, const WorldTransform>(world).each(
        [&](const CellAnchor& anchor, const WorldTransform& placed) {
          if (const auto place = index_.place_of(placed.matrix.origin)) {
            anchors_.push_back({placed.matrix.origin, anchor.reach, *place});
          }
        });
  }

  void run() {
    warn_of_the_scene();
    follow_members();
    list_candidates();
    choose();
    unload();
    load();
    for (const auto& [place, roots] : strays_) {
      house_strays(place, roots);
    }
    if (written_ || !grid_.state.started) {
      std::erase_if(grid_.state.cells.edit(), [](const CellRecord& cell) {
        return cell.state == CellState::unloaded && !cell.pinned && cell.kept_bytes() == 0;
      });
      grid_.state.started = true;
      *world_.edit<GridState>(grid_.entity) = grid_.state;
      show_proxies(world_, grid_.entity, grid_.state);
    }
  }

 private:
  struct Anchor {
    Vec3 position;
    float reach = 1;
    CellPlace place;
  };

  struct Candidate {
    CellPlace place;
    SharedString scene;  ///< Empty for a cell that has no file.
    /// In metres. For a loaded cell it is less by the gap between the two radii, so that what has a
    /// place in the budget keeps it against a cell that is only a little nearer.
    float distance = 0;
    bool needed = false;  ///< It is pinned, or has an anchor in it.
    bool chosen = false;
    std::uint64_t cost = 0;
  };

  [[nodiscard]] CellState state_of(CellPlace place) const {
    const CellRecord* cell = grid_.state.find(place);
    return cell != nullptr ? cell->state : CellState::unloaded;
  }

  /// Good until the next call.
  CellRecord& edit(CellPlace place) {
    written_ = true;
    std::vector<CellRecord>& cells = grid_.state.cells.edit();
    const auto found = std::ranges::lower_bound(cells, place, {}, &CellRecord::place);
    return found != cells.end() && found->place == place ? *found : *cells.insert(found, {place});
  }

  void mark(const Candidate& candidate, CellState state) {
    if (state_of(candidate.place) != state) {
      CellRecord& cell = edit(candidate.place);
      cell.state = state;
      cell.cost = state == CellState::unloaded ? 0 : candidate.cost;
    }
  }

  void announce(const Candidate& candidate, CellState state) {
    mark(candidate, state);
    if (!candidate.scene.empty()) {
      world_.send(CellChanged{candidate.place.column, candidate.place.row, state});
    }
  }

  void warn_of_the_scene() const {
    if (grid_.state.started) {
      return;
    }
    if (Query<With<CellGrid>>(world_).count() > 1) {
      tell_once(
          world_, Severity::warning,
          fail("ambiguous_grid", "several entities have a CellGrid, and only the first streams")
              .hint("Put all the cells in one .cells file.")
              .error(),
          "grids");
    }
    if (world_matrix(world_, grid_.entity) != Affine()) {
      tell_once(
          world_, Severity::warning,
          fail("moved_grid", "the CellGrid is not at the origin, so its proxies are out of place")
              .hint("Remove its Transform. Cells lie along the world's axes.")
              .error(),
          "place");
    }
  }

  /// A tree that has crossed a border goes with the cell that it is in now.
  void follow_members() {
    std::vector<std::pair<Entity, CellPlace>> crossed;
    Query<const CellMember, const WorldTransform, With<Streamed>>(world_).each(
        [&](Entity entity, const CellMember& member, const WorldTransform& placed) {
          const CellPlace square = index_.place_of(placed.matrix.origin).value_or(member.square);
          if (!member.settled || square != member.square) {
            crossed.emplace_back(entity, square);
          }
        });
    for (const auto& [entity, square] : crossed) {
      const bool is_root = !parent_of(world_, entity);
      *world_.edit<CellMember>(entity) = {square, square, is_root};
      if (is_root && state_of(square) != CellState::loaded) {
        strays_[square].push_back(entity);
      }
    }
  }

  void list_candidates() {
    const CellGrid& settings = grid_.settings;
    std::map<CellPlace, Candidate> found;
    const auto consider = [&](CellPlace place, const SharedString& scene) {
      float distance = std::numeric_limits<float>::max();
      bool needed = false;
      for (const Anchor& anchor : anchors_) {
        distance = std::min(distance, index_.distance_to(place, anchor.position) / anchor.reach);
        needed |= anchor.place == place;
      }
      const CellRecord* cell = grid_.state.find(place);
      const CellState state = cell != nullptr ? cell->state : CellState::unloaded;
      needed |= cell != nullptr && cell->pinned;
      const bool stays = state == CellState::loaded || state == CellState::failed;
      distance -= stays ? settings.unload_radius - settings.load_radius : 0;
      if (needed || state != CellState::unloaded ||
          distance <= settings.load_radius + index_.size) {
        found.try_emplace(place, Candidate{place, scene, distance, needed});
      }
    };
    for (const CellEntry& entry : index_.cells) {
      consider(entry.place(), entry.scene);
    }
    for (const CellRecord& cell : grid_.state.cells) {
      consider(cell.place, {});
    }
    for (const CellPlace place : std::views::keys(strays_)) {
      consider(place, {});
    }
    candidates_.assign_range(std::views::values(found));
    std::ranges::stable_sort(candidates_, {}, [](const Candidate& candidate) {
      return std::pair(!candidate.needed, candidate.distance);
    });
  }

  /// The nearest that fit in the budget.
  void choose() {
    std::vector<SharedString> ahead;
    for (const Candidate& candidate : candidates_) {
      if (!candidate.scene.empty() && state_of(candidate.place) != CellState::loaded &&
          ahead.size() < cells_read_ahead) {
        ahead.push_back(candidate.scene);
      }
    }
    reader_.read_ahead(ahead);
    std::uint64_t total = 0;
    for (Candidate& candidate : candidates_) {
      const CellState state = state_of(candidate.place);
      const bool wanted = candidate.needed || candidate.distance <= grid_.settings.load_radius;
      if (wanted && state != CellState::failed) {
        total += candidate.cost = cost_of(candidate);
        candidate.chosen = candidate.needed || total <= grid_.settings.budget_bytes();
      }
      if (state != CellState::loaded && (!wanted || state != CellState::failed)) {
        mark(candidate, !wanted            ? CellState::unloaded
                        : candidate.chosen ? CellState::waiting
                                           : CellState::over_budget);
      }
    }
    if (total > grid_.settings.budget_bytes()) {
      tell_once(
          world_, Severity::warning,
          fail("over_budget", "the cells in reach cost more than the grid's {} MB",
               grid_.settings.budget)
              .hint("Raise CellGrid.budget, or lower load_radius. The furthest stay unloaded.")
              .error(),
          "budget");
    }
  }

  std::uint64_t cost_of(const Candidate& candidate) {
    const CellRecord* cell = grid_.state.find(candidate.place);
    if (cell != nullptr && cell->state == CellState::loaded) {
      return cell->cost;
    }
    return (candidate.scene.empty() ? 0 : reader_.cost(candidate.scene.view())) +
           (cell != nullptr ? cell->kept_bytes() + bytes_an_entity * cell->kept.size() : 0);
  }

  /// The furthest first. Past the tick's cap, it does so only to make room for what is needed.
  void unload() {
    std::uint64_t needed = 0;
    for (const Candidate& candidate : candidates_) {
      needed +=
          candidate.needed && state_of(candidate.place) == CellState::waiting ? candidate.cost : 0;
    }
    std::uint32_t count = 0;
    for (const Candidate& candidate : std::views::reverse(candidates_)) {
      if (!candidate.chosen && state_of(candidate.place) == CellState::loaded &&
          (count < grid_.settings.loads_per_tick ||
           grid_.state.used_bytes() + needed > grid_.settings.budget_bytes())) {
        put_cell_to_sleep(world_, edit(candidate.place));
        announce(candidate, CellState::unloaded);
        ++count;
      }
    }
  }

  /// A game starts with all that is in reach, so that nothing falls through a floor to come.
  void load() {
    std::uint32_t count = 0;
    for (const Candidate& candidate : candidates_) {
      if (state_of(candidate.place) != CellState::waiting) {
        continue;
      }
      const bool has_turn = count < grid_.settings.loads_per_tick || !grid_.state.started;
      const bool fits = grid_.state.used_bytes() + candidate.cost <= grid_.settings.budget_bytes();
      if (!candidate.needed && !(has_turn && fits)) {
        return;
      }
      ++count;
      const Result<> woken = wake(candidate);
      announce(candidate, woken ? CellState::loaded : CellState::failed);
      if (!woken) {
        const std::string name = to_string(candidate.place);
        const Error& cause = woken.error();
        tell_once(world_, Severity::error,
                  fail("broken_cell", "cell {} is left out: {}", name,
                       fail(cause).in_file(candidate.scene.view()).error().located_message())
                      .hint(cause.hint)
                      .error(),
                  name);
      }
    }
  }

  Result<> wake(const Candidate& candidate) {
    std::shared_ptr<const CellContent> content;
    if (!candidate.scene.empty()) {
      ORRERY_TRY_ASSIGN(content, reader_.content(candidate.scene.view()));
    }
    return wake_cell(world_, index_, edit(candidate.place), content.get());
  }

  void house_strays(CellPlace place, std::span<const Entity> roots) {
    if (state_of(place) == CellState::waiting) {
      for (const Entity root : roots) {
        world_.edit<CellMember>(root)->settled = false;
      }
    } else if (state_of(place) != CellState::loaded) {
      put_trees_to_sleep(world_, edit(place), roots);
    }
  }

  World& world_;
  ActiveGrid grid_;
  const CellIndex& index_;
  CellReader& reader_;
  std::vector<Anchor> anchors_;
  std::vector<Candidate> candidates_;  ///< The most wanted first.
  /// Trees that have come into a cell that was not loaded.
  std::map<CellPlace, std::vector<Entity>> strays_;
  bool written_ = false;
};

}  // namespace

void stream_cells(World& world) {
  if (Query<With<CellGrid>>(world).count() == 0) {
    return;
  }
  if (Result<ActiveGrid> grid = find_grid(world)) {
    Streamer(world, *std::move(grid)).run();
  } else if (grid.error().code != "no_grid") {
    tell_once(world, Severity::error, grid.error(), "index");
  }
}

}  // namespace orrery::detail
