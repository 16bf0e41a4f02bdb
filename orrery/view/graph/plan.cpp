#include <orrery/view/graph/graph.hpp>

#include <algorithm>

namespace orrery::graph {

class Graph::Planner {
 public:
  explicit Planner(const Graph& graph)
      : graph_(graph),
        writers_(graph.versions_.size(), Plan::none),
        readers_(graph.versions_.size()),
        needed_(graph.passes_.size()),
        marks_(graph.passes_.size()) {}

  Result<Plan> run() {
    ORRERY_TRY(link());
    for (std::uint32_t index = 0; index < graph_.versions_.size(); ++index) {
      ORRERY_TRY(graph_.versions_[index].kept ? need({index}, "the frame's result") : Result<>());
    }
    for (std::uint32_t pass = 0; pass < needed_.size(); ++pass) {
      ORRERY_TRY(place(pass));
    }
    allocate();
    return std::move(plan_);
  }

 private:
  enum class Mark : std::uint8_t { unseen, open, placed };

  static Failure mistake(Failure failure) {
    return std::move(failure).hint(
        "Mend what the passes declare: orrery/view/graph/graph.hpp has the rules.");
  }

  [[nodiscard]] const std::string& name(std::uint32_t pass) const {
    return graph_.passes_[pass].name;
  }
  [[nodiscard]] Resource before(Resource resource) const {
    return graph_.versions_[resource.index].before;
  }
  [[nodiscard]] bool is_imported(Resource resource) const {
    return graph_.objects_[graph_.versions_[resource.index].object].imported;
  }

  Result<> link() {
    // Two that write the same version conflict, and so do two that change the same version.
    std::vector<std::uint32_t> changers(writers_.size(), Plan::none);
    for (std::uint32_t pass = 0; pass < needed_.size(); ++pass) {
      for (const Resource written : graph_.passes_[pass].writes) {
        std::uint32_t rival = std::exchange(writers_[written.index], pass);
        if (before(written) && rival == Plan::none) {
          rival = std::exchange(changers[before(written).index], pass);
        }
        if (rival != Plan::none) {
          return mistake(fail("graph_conflict", "'{}' and '{}' both write '{}'", name(rival),
                              name(pass), graph_.name_of(written)));
        }
      }
      for (const Resource read : graph_.passes_[pass].reads) {
        readers_[read.index].push_back(pass);
      }
    }
    return {};
  }

  Result<> need(Resource resource, std::string_view reader) {
    const std::uint32_t writer = writers_[resource.index];
    if (writer == Plan::none && (before(resource) || !is_imported(resource))) {
      return mistake(fail("uninitialised_read", "'{}' needs '{}', which no pass writes", reader,
                          graph_.name_of(resource)));
    }
    if (writer == Plan::none || needed_[writer]) {
      return {};
    }
    needed_[writer] = true;
    for (const Resource read : graph_.passes_[writer].reads) {
      ORRERY_TRY(need(read, name(writer)));
    }
    for (const Resource written : graph_.passes_[writer].writes) {
      ORRERY_TRY(before(written) ? need(before(written), name(writer)) : Result<>());
    }
    return {};
  }

  /// Puts a pass in the order, after all that it must follow.
  Result<> place(std::uint32_t pass) {
    if (pass == Plan::none || !needed_[pass] || marks_[pass] == Mark::placed) {
      return {};
    }
    if (std::exchange(marks_[pass], Mark::open) == Mark::open) {
      std::string loop;
      for (auto step = std::ranges::find(path_, pass); step != path_.end(); ++step) {
        loop += format_text("'{}' waits for ", name(*step));
      }
      return mistake(fail("graph_cycle", "{}'{}'", loop, name(pass)));
    }
    path_.push_back(pass);
    for (const Resource read : graph_.passes_[pass].reads) {
      ORRERY_TRY(place(writers_[read.index]));
    }
    for (const Resource written : graph_.passes_[pass].writes) {
      ORRERY_TRY(before(written) ? place_users(before(written), pass) : Result<>());
    }
    path_.pop_back();
    marks_[pass] = Mark::placed;
    plan_.order.push_back(pass);
    return {};
  }

  /// A version must have been written, and read by everyone else, before `changer` changes it.
  Result<> place_users(Resource resource, std::uint32_t changer) {
    ORRERY_TRY(place(writers_[resource.index]));
    for (const std::uint32_t reader : readers_[resource.index]) {
      ORRERY_TRY(reader != changer ? place(reader) : Result<>());
    }
    return {};
  }

  /// For each object, the step of the last pass that uses it.
  [[nodiscard]] std::vector<std::size_t> last_uses() const {
    std::vector<std::size_t> last(graph_.objects_.size());
    for (std::size_t step = 0; step < plan_.order.size(); ++step) {
      const Pass& pass = graph_.passes_[plan_.order[step]];
      for (const auto* resources : {&pass.reads, &pass.writes}) {
        for (const Resource resource : *resources) {
          const Version& version = graph_.versions_[resource.index];
          last[version.object] = std::max(last[version.object], version.kept ? SIZE_MAX : step);
        }
      }
    }
    return last;
  }

  void allocate() {
    const std::vector<std::size_t> last = last_uses();
    std::vector<std::uint32_t> of_object(graph_.objects_.size(), Plan::none);
    std::vector<std::size_t> busy_until;
    for (std::size_t step = 0; step < plan_.order.size(); ++step) {
      for (const Resource written : graph_.passes_[plan_.order[step]].writes) {
        if (before(written) || is_imported(written)) {
          continue;
        }
        const Descriptor& wanted = graph_.descriptor(written);
        std::uint32_t slot = 0;
        while (slot < busy_until.size() &&
               (busy_until[slot] >= step || !are_alike(plan_.allocations[slot], wanted))) {
          ++slot;
        }
        if (slot == busy_until.size()) {
          plan_.allocations.push_back(wanted);
          busy_until.emplace_back();
        }
        const std::uint32_t object = graph_.versions_[written.index].object;
        busy_until[slot] = last[object];
        of_object[object] = slot;
      }
    }
    for (const Version& version : graph_.versions_) {
      plan_.allocation_of.push_back(of_object[version.object]);
    }
  }

  const Graph& graph_;
  std::vector<std::uint32_t> writers_;               ///< By version.
  std::vector<std::vector<std::uint32_t>> readers_;  ///< By version.
  std::vector<bool> needed_;                         ///< By pass.
  std::vector<Mark> marks_;                          ///< By pass.
  std::vector<std::uint32_t> path_;
  Plan plan_;
};

Result<Plan> Graph::plan() const {
  return Planner(*this).run();
}

}  // namespace orrery::graph
