#include <orrery/base/core/hash.hpp>
#include <orrery/sim/nav/detail/search.hpp>

#include <bit>

namespace orrery::nav {
namespace {

constexpr std::size_t most_flow_fields = 16;

struct NodeVisit {
  std::uint32_t round = 0;
  bool closed = false;
  float cost = 0;
  Vec3 point;  ///< Where the cheapest way enters it.
  Hop back;
};

/// Each thread keeps one, so that a search costs nothing for the nodes that it does not visit.
struct SearchRoom {
  std::vector<NodeVisit> visits;
  std::vector<std::uint64_t> open;  ///< An estimate's bits over a node, so that no two are equal.
  std::uint32_t round = 0;
};

std::uint32_t grid_width(const Surface& surface) {
  return static_cast<std::uint32_t>(surface.tiles_across() * tile_side);
}

std::uint32_t node_of(const Surface& surface, const Spot& spot) {
  return surface.is_grid ? spot.z * grid_width(surface) + spot.x : spot.patch;
}

class Search {
 public:
  /// With no goal it visits all that can reach `start`, against the direction of travel.
  Search(const Surface& surface, AreaCosts costs, const Spot& start, const Spot& goal)
      : surface_(surface), costs_(costs), goal_(goal), room_(own_room()) {
    for (const float cost : costs) {
      cheapest_ = cost > 0 ? std::min(cheapest_, cost) : cheapest_;
    }
    if (room_.visits.size() < node_count() || ++room_.round == 0) {
      room_.visits.assign(std::max(room_.visits.size(), node_count()), {});
      room_.round = 1;
    }
    room_.open.clear();
    goal_node_ = goal ? node_of(surface, goal) : no_index;
    goal_.position =
        surface.is_grid ? surface.center(goal.x, goal.z, goal.position.y) : goal.position;
    const std::uint32_t first = node_of(surface, start);
    reach(first, 0, surface.is_grid ? grid_spot(surface, first).position : start.position, {});
  }

  /// The goal's node, or else the nearest to it.
  std::uint32_t run() {
    while (!room_.open.empty()) {
      std::ranges::pop_heap(room_.open, std::greater());
      const auto node = static_cast<std::uint32_t>(room_.open.back());
      room_.open.pop_back();
      if (node == goal_node_) {
        return node;
      }
      if (!std::exchange(room_.visits[node].closed, true)) {
        const std::uint32_t patch = surface_.is_grid ? leave_cell(node) : leave_patch(node);
        if (surface_.patches[patch].has_links) {
          take_links(node, patch);
        }
      }
    }
    return goal_ ? nearest_visited() : no_index;
  }

  [[nodiscard]] std::size_t node_count() const {
    return surface_.is_grid ? surface_.slots.size() * tile_columns : surface_.patches.size();
  }
  [[nodiscard]] Hop back(std::uint32_t node) const {
    return room_.visits[node].round == room_.round ? room_.visits[node].back : Hop();
  }
  [[nodiscard]] Spot nearest_in(std::uint32_t node) const {
    return surface_.is_grid ? grid_spot(surface_, node) : surface_.spot_in(node, goal_.position);
  }

 private:
  static SearchRoom& own_room() {
    thread_local SearchRoom room;
    return room;
  }

  [[nodiscard]] std::uint32_t nearest_visited() const {
    std::uint32_t best = no_index;
    float least = 0;
    for (std::uint32_t node = 0; node < node_count(); ++node) {
      if (room_.visits[node].round == room_.round) {
        const float gap = surface_.gap(nearest_in(node).position, goal_.position);
        if (best == no_index || gap < least) {
          least = gap;
          best = node;
        }
      }
    }
    return best;
  }

  [[nodiscard]] float estimate(std::uint32_t node, Vec3 point) const {
    if (!goal_) {
      return 0;
    }
    const Vec3 way = abs(goal_.position - point);
    if (!surface_.is_grid) {
      return length(way) *
             (node == goal_node_ ? cost_within(costs_, surface_.patches[node].area) : cheapest_);
    }
    if (!surface_.links.empty()) {
      return length(way) * cheapest_;
    }
    const float diagonal = surface_.diagonals ? 0.41421F : 1;
    return (std::max(way.x, way.z) + diagonal * std::min(way.x, way.z)) * cheapest_;
  }

  void reach(std::uint32_t node, float cost, Vec3 point, const Hop& back) {
    NodeVisit& visit = room_.visits[node];
    const bool known = visit.round == room_.round;
    if (known && visit.closed) {
      return;
    }
    const float whole = cost + estimate(node, point);
    if (!known || whole < visit.cost + estimate(node, visit.point)) {
      visit = {room_.round, false, cost, point, back};
      room_.open.push_back(std::uint64_t{std::bit_cast<std::uint32_t>(whole)} << 32 | node);
      std::ranges::push_heap(room_.open, std::greater());
    }
  }

  /// Whoever is in a forbidden area may walk out of it.
  [[nodiscard]] bool may_pass(std::uint32_t patch, std::uint32_t next) const {
    const float here = costs_[surface_.patches[patch].area];
    const float there = costs_[surface_.patches[next].area];
    return goal_ ? there > 0 || here == 0 : here > 0 || there == 0;
  }

  [[nodiscard]] float rate(std::uint32_t patch) const {
    return cost_within(costs_, surface_.patches[patch].area);
  }

  /// Where the line from `from` to the goal crosses a portal, or comes nearest to that.
  [[nodiscard]] Vec3 crossing(const Portal& portal, Vec3 from) const {
    const bool faces_x = portal.side % 2 == 0;
    float Vec3::* const through = faces_x ? &Vec3::x : &Vec3::z;
    float Vec3::* const along = faces_x ? &Vec3::z : &Vec3::x;
    const auto edge = [&](float Vec3::* axis, int column) {
      return surface_.origin.*axis + static_cast<float>(column) * surface_.cell_size;
    };
    Vec3 point = from;
    point.*through = edge(through, portal.line);
    const float before = math::abs(point.*through - from.*through);
    const float after = math::abs(goal_.position.*through - point.*through);
    if (goal_ && before + after > 0) {
      point.*along = lerp(from.*along, goal_.position.*along, before / (before + after));
    }
    point.*along = std::clamp(point.*along, edge(along, portal.low), edge(along, portal.high + 1));
    point.y = surface_.patches[portal.to].flat ? surface_.patches[portal.to].height
                                               : surface_.spot_in(portal.to, point).position.y;
    return point;
  }

  std::uint32_t leave_patch(std::uint32_t patch) {
    const NodeVisit here = room_.visits[patch];
    for (const Portal& portal : surface_.portals_of(patch)) {
      const NodeVisit& there = room_.visits[portal.to];
      if ((there.round != room_.round || !there.closed) && may_pass(patch, portal.to)) {
        const Vec3 point = crossing(portal, here.point);
        reach(portal.to, here.cost + length(point - here.point) * rate(patch), point,
              {patch, static_cast<std::uint32_t>(&portal - surface_.portals.data())});
      }
    }
    return patch;
  }

  /// A step costs its length times the mean of the two cells' costs, and cuts no corner.
  std::uint32_t leave_cell(std::uint32_t node) {
    const Spot here = grid_spot(surface_, node);
    const float cost = room_.visits[node].cost;
    const auto step = [&](int x, int z, float cells) {
      const Spot next = surface_.cell_near(here.x + x, here.z + z, 0, endless);
      if (!next || !may_pass(here.patch, next.patch)) {
        return false;
      }
      reach(node_of(surface_, next),
            cost + cells * surface_.cell_size * (rate(here.patch) + rate(next.patch)) / 2,
            next.position, {node});
      return true;
    };
    std::array<bool, 4> open{};
    for (int side = 0; side < 4; ++side) {
      open[side] = step(side_x[side], side_z[side], 1);
    }
    for (int side = 0; side < 4 && surface_.diagonals; ++side) {
      if (const int other = (side + 1) % 4; open[side] && open[other]) {
        step(side_x[side] + side_x[other], side_z[side] + side_z[other], math::sqrt(2));
      }
    }
    return here.patch;
  }

  void take_links(std::uint32_t node, std::uint32_t patch) {
    const NodeVisit here = room_.visits[node];
    for (auto at = std::ranges::lower_bound(surface_.link_ends, std::pair(patch, 0U));
         at != surface_.link_ends.end() && at->first == patch; ++at) {
      const BakedLink& link = surface_.links[at->second / 2];
      const Spot& from = link.ends[at->second % 2];
      const Spot& to = link.ends[1 - at->second % 2];
      const std::uint32_t sets_out = goal_ ? at->second : at->second ^ 1U;
      if (node_of(surface_, from) == node && (link.link.both_ways || sets_out % 2 == 0) &&
          may_pass(patch, to.patch)) {
        reach(node_of(surface_, to),
              here.cost + length(from.position - here.point) * rate(patch) +
                  length(to.position - from.position) * link.link.cost,
              to.position, {node, no_index, sets_out});
      }
    }
  }

  const Surface& surface_;
  AreaCosts costs_;
  Spot goal_;
  SearchRoom& room_;
  std::uint32_t goal_node_ = no_index;
  float cheapest_ = 1;
};

std::shared_ptr<const FlowField> flow_field(const Surface& surface, AreaCosts costs, Spot goal) {
  goal.position = surface.center(goal.x, goal.z, goal.position.y);
  const std::uint64_t key =
      hash_bytes(std::as_bytes(costs), hash_bytes(std::as_bytes(std::span(&goal, 1))));
  const std::scoped_lock lock(surface.flows_mutex);
  auto& flows = surface.flows;
  if (const auto known = std::ranges::find(flows, key, &FlowField::key); known != flows.end()) {
    std::rotate(flows.begin(), known, known + 1);
    return flows.front();
  }
  Search search(surface, costs, goal, {});
  search.run();
  const auto field = std::make_shared<FlowField>(key);
  for (std::uint32_t node = 0; node < search.node_count(); ++node) {
    field->next.push_back(search.back(node));
  }
  flows.insert(flows.begin(), field);
  flows.resize(std::min(flows.size(), most_flow_fields));
  return field;
}

}  // namespace

Spot grid_spot(const Surface& surface, std::uint32_t node) {
  return surface.cell_near(static_cast<int>(node % grid_width(surface)),
                           static_cast<int>(node / grid_width(surface)), 0, endless);
}

Corridor find_corridor(const Surface& surface, AreaCosts costs, const Spot& start, const Spot& goal,
                       bool flow) {
  Corridor corridor{{}, goal};
  if (flow) {
    const auto field = flow_field(surface, costs, goal);
    for (Hop hop = field->next[node_of(surface, start)]; hop.to != no_index;
         hop = field->next[hop.to]) {
      corridor.hops.push_back(hop);
    }
    if (!corridor.hops.empty()) {
      return corridor;
    }
  }
  Search search(surface, costs, start, goal);
  std::uint32_t node = search.run();
  corridor.end = node == node_of(surface, goal) ? goal : search.nearest_in(node);
  for (Hop hop = search.back(node); hop.to != no_index; hop = search.back(node)) {
    std::swap(hop.to, node);
    corridor.hops.push_back(hop);
  }
  std::ranges::reverse(corridor.hops);
  return corridor;
}

}  // namespace orrery::nav
