#include <orrery/world/ecs/detail/plan.hpp>

#include <algorithm>

namespace orrery::detail {
namespace {

class Planner {
 public:
  explicit Planner(const std::deque<SystemInfo>& systems)
      : systems_(systems), nodes_(systems.size()) {}

  Result<std::array<std::vector<Wave>, stage_count>> plan() {
    for (std::uint32_t i = 0; i < nodes_.size(); ++i) {
      ORRERY_TRY(gather_access(i));
      ORRERY_TRY(gather_order(i));
    }
    std::array<std::vector<Wave>, stage_count> stages;
    for (std::uint32_t i = 0; i < nodes_.size(); ++i) {
      ORRERY_TRY(place(i));
      std::vector<Wave>& waves = stages[std::to_underlying(systems_[i].stage)];
      waves.resize(std::max(waves.size(), nodes_[i].wave + 1));
      waves[nodes_[i].wave].push_back(i);
    }
    ORRERY_TRY(check_conflicts());
    return stages;
  }

 private:
  struct Node {
    Access access;
    std::vector<std::uint32_t> earlier;  ///< What it was told to follow, in its own stage.
    std::vector<bool> follows;           ///< By number, however indirectly; empty until placed.
    std::size_t wave = 0;
  };

  Result<> gather_access(std::uint32_t number) {
    const std::vector<Access>& parameters = systems_[number].parameters;
    for (std::size_t i = 0; i < parameters.size(); ++i) {
      for (std::size_t j = 0; j < i; ++j) {
        const auto shared = parameters[i].conflict_with(parameters[j]);
        if (shared && *shared != "the world") {
          return fail("aliased_access", "two parameters of system '{}' reach {}, and one writes it",
                      systems_[number].name, *shared)
              .hint("Merge the two, or keep them apart with With and Without.");
        }
      }
      nodes_[number].access.add(parameters[i]);
    }
    return {};
  }

  Result<> gather_order(std::uint32_t number) {
    for (const std::string& name : systems_[number].runs_after) {
      ORRERY_TRY_ASSIGN(const std::uint32_t other, find(name, number));
      ORRERY_TRY(order(other, number));
    }
    for (const std::string& name : systems_[number].runs_before) {
      ORRERY_TRY_ASSIGN(const std::uint32_t other, find(name, number));
      ORRERY_TRY(order(number, other));
    }
    return {};
  }

  Result<std::uint32_t> find(std::string_view name, std::uint32_t asker) const {
    std::vector<std::string_view> names;
    for (const SystemInfo& system : systems_) {
      if (system.name == name) {
        return static_cast<std::uint32_t>(names.size());
      }
      names.emplace_back(system.name);
    }
    return fail("unknown_system", "system '{}' is ordered against '{}', which does not exist",
                systems_[asker].name, name)
        .hint(suggest(name, names));
  }

  Result<> order(std::uint32_t first, std::uint32_t second) {
    const SystemInfo& a = systems_[first];
    const SystemInfo& b = systems_[second];
    if (a.stage > b.stage) {
      return fail("system_cycle", "system '{}' must run before '{}', but stage {} comes after {}",
                  a.name, b.name, stage_name(a.stage), stage_name(b.stage))
          .hint("Move one of them to another stage, or drop the order.");
    }
    if (a.stage == b.stage) {
      nodes_[second].earlier.push_back(first);
    }
    return {};
  }

  Result<> place(std::uint32_t number) {
    if (!nodes_[number].follows.empty()) {
      return {};
    }
    if (const auto start = std::ranges::find(path_, number); start != path_.end()) {
      std::string cycle;
      for (const std::uint32_t member : std::span(start, path_.end())) {
        cycle += format_text("'{}' after ", systems_[member].name);
      }
      return fail("system_cycle", "systems wait for each other: {}'{}'", cycle,
                  systems_[number].name)
          .hint("Drop one of these orders.");
    }
    path_.push_back(number);
    std::vector<bool> follows(nodes_.size());
    for (const std::uint32_t earlier : nodes_[number].earlier) {
      ORRERY_TRY(place(earlier));
      nodes_[number].wave = std::max(nodes_[number].wave, nodes_[earlier].wave + 1);
      for (std::size_t i = 0; i < follows.size(); ++i) {
        follows[i] = follows[i] || i == earlier || nodes_[earlier].follows[i];
      }
    }
    nodes_[number].follows = std::move(follows);
    path_.pop_back();
    return {};
  }

  [[nodiscard]] Result<> check_conflicts() const {
    for (std::size_t a = 0; a < nodes_.size(); ++a) {
      for (std::size_t b = a + 1; b < nodes_.size(); ++b) {
        if (systems_[a].stage != systems_[b].stage || nodes_[a].follows[b] ||
            nodes_[b].follows[a]) {
          continue;
        }
        if (const auto shared = nodes_[a].access.conflict_with(nodes_[b].access)) {
          return fail("ambiguous_order",
                      "systems '{}' and '{}' both use {}, one of them writes it, and neither comes "
                      "first",
                      systems_[a].name, systems_[b].name, *shared)
              .hint(format_text(R"(Add .after("{0}") or .before("{0}") to '{1}'.)",
                                systems_[a].name, systems_[b].name));
        }
      }
    }
    return {};
  }

  const std::deque<SystemInfo>& systems_;
  std::vector<Node> nodes_;
  std::vector<std::uint32_t> path_;
};

}  // namespace

Result<std::array<std::vector<Wave>, stage_count>> plan_waves(
    const std::deque<SystemInfo>& systems) {
  return Planner(systems).plan();
}

}  // namespace orrery::detail
