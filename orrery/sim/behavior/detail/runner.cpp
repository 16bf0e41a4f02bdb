// One tick of one tree.
//
// It works on a copy of the tree's state, since an action may do anything to the entity, and stores
// that only if it differs.

#include <orrery/sim/behavior/detail/runner.hpp>
#include <orrery/sim/nav/queries.hpp>
#include <orrery/world/ecs/game_time.hpp>
#include <orrery/world/ecs/identity.hpp>
#include <orrery/world/scene/transform.hpp>

namespace orrery::behavior {
namespace {

using enum NodeStatus;

void release_agent(World& world, Entity entity, BehaviorProgress& progress) {
  const auto* agent = world.get<NavAgent>(entity);
  if (progress.mover != no_node && agent != nullptr && order_key(*agent) == progress.order) {
    order_agent(world, entity, NavOrder::stop);
  }
  progress.mover = no_node;
  progress.order = 0;
}

class Runner {
 public:
  Runner(World& world, Entity entity, const BehaviorTree& tree, BehaviorProgress& progress,
         bool resumes, std::vector<LeafCall>& calls)
      : world_(world),
        entity_(entity),
        tree_(tree),
        progress_(progress),
        calls_(calls),
        states_(progress.nodes.begin(), progress.nodes.end()),
        context_{world, entity},
        now_(deadline_time(world)),
        resumes_(resumes) {
    context_.live_world = &world;
    states_.resize(tree.nodes.size());
  }

  NodeStatus tick(std::uint32_t number) {
    const TreeNode& node = tree_.nodes[number];
    const bool enters = states_[number].status != running;
    if (error_ || !world_.alive(entity_)) {
      return failed;
    }
    if (!node.as_long_as.holds(context_) ||
        (enters && (!node.when.holds(context_) || !node.on_entry.holds(context_)))) {
      abort(number);
      return states_[number].status = failed;
    }
    for (std::uint32_t below = number; enters && below < node.end; ++below) {
      const bool lasts = tree_.nodes[below].kind == NodeKind::cooldown;
      states_[below] = {.until = lasts ? states_[below].until : 0};
    }
    const NodeStatus status = node.kind <= NodeKind::random ? tick_composite(number, enters)
                              : node.kind <= NodeKind::tree ? tick_decorator(number, enters)
                                                            : tick_leaf(number, enters);
    return states_[number].status = status;
  }

  /// Ends whatever runs in a branch.
  void abort(std::uint32_t first) {
    for (std::uint32_t number = first; number < tree_.nodes[first].end; ++number) {
      const TreeNode& node = tree_.nodes[number];
      if (states_[number].status != running) {
        continue;
      }
      states_[number].status = aborted;
      if (progress_.mover == number) {
        release_agent(world_, entity_, progress_);
      } else if (node.kind == NodeKind::cooldown) {
        states_[number].until = deadline(node.option);
      } else if (!node.interrupted.empty()) {
        calls_.push_back({{entity_, node.interrupted, argument_of(node)}, &tree_, number, true});
      }
    }
  }

  void forget() { std::ranges::fill(states_, NodeState()); }

  Result<> finish() {
    if (!std::ranges::equal(states_, progress_.nodes)) {
      progress_.nodes = std::move(states_);
    }
    return error_ ? fail(*error_) : Result<>();
  }

 private:
  [[nodiscard]] std::uint32_t after(std::uint32_t number) const { return tree_.nodes[number].end; }

  double deadline(const logic::Formula& seconds) {
    return game_seconds(world_) + seconds.number(context_);
  }

  [[nodiscard]] std::uint64_t luck(std::uint32_t number) const {
    return hash_combine(hash_combine(world_.resource<RandomStreams>().seed, world_.tick()),
                        hash_combine(entity_.bits(), number));
  }

  Value argument_of(const TreeNode& node) {
    return node.option ? node.option(context_).to_value() : node.argument;
  }

  NodeStatus stumble(const TreeNode& node, const Error& error) {
    error_ = fail(error)
                 .within(entity_label(world_, entity_))
                 .at_line(node.line)
                 .in_file(node.file.view())
                 .error();
    return failed;
  }

  NodeStatus tick_composite(std::uint32_t number, bool enters) {
    const TreeNode& node = tree_.nodes[number];
    NodeState& state = states_[number];
    if (node.kind == NodeKind::parallel) {
      return tick_parallel(number, enters);
    }
    if (enters || state.count <= number || state.count >= node.end) {
      state.count = number + 1;
    }
    if (node.kind == NodeKind::random) {
      return tick_random(number, enters);
    }
    // The lower branch is given up only for one that does not fail.
    for (std::uint32_t child = number + 1;
         node.kind == NodeKind::selector && !resumes_ && child < state.count;
         child = after(child)) {
      if (const NodeStatus status = tree_.nodes[child].interrupts() ? tick(child) : failed;
          status != failed) {
        abort(std::exchange(state.count, child));
        return status;
      }
    }
    const NodeStatus onward = node.kind == NodeKind::sequence ? succeeded : failed;
    for (; state.count < node.end; state.count = after(state.count)) {
      if (const NodeStatus status = tick(state.count); status != onward) {
        return status;
      }
    }
    return onward;
  }

  NodeStatus tick_random(std::uint32_t number, bool enters) {
    const TreeNode& node = tree_.nodes[number];
    NodeState& state = states_[number];
    for (std::uint64_t skip = enters ? luck(number) % node.children : 0; skip > 0; --skip) {
      state.count = after(state.count);
    }
    for (state.until = enters ? node.children : state.until; state.until > 0; --state.until) {
      if (const NodeStatus status = tick(state.count); status != failed) {
        return status;
      }
      state.count = after(state.count) < node.end ? after(state.count) : number + 1;
    }
    return failed;
  }

  NodeStatus tick_parallel(std::uint32_t number, bool enters) {
    const TreeNode& node = tree_.nodes[number];
    const NodeStatus decisive = node.any ? succeeded : failed;
    NodeStatus outcome = node.any ? failed : succeeded;
    for (std::uint32_t child = number + 1; child < node.end; child = after(child)) {
      const NodeStatus status = enters || states_[child].status == running ? tick(child) : idle;
      if (status == decisive) {
        abort(number);
        return decisive;
      }
      outcome = status == running ? running : outcome;
    }
    return outcome;
  }

  NodeStatus tick_loop(std::uint32_t number, bool enters) {
    const TreeNode& node = tree_.nodes[number];
    const NodeStatus again = node.kind == NodeKind::repeat ? succeeded : failed;
    // Its child starts at most once in a tick.
    for (bool starts = states_[number + 1].status != running; !starts || enters || !resumes_;
         starts = true) {
      const NodeStatus status = tick(number + 1);
      if (status != again || (node.option && static_cast<float>(++states_[number].count) >=
                                                 node.option.number(context_))) {
        return status;
      }
      if (starts) {
        break;
      }
    }
    return running;
  }

  NodeStatus tick_decorator(std::uint32_t number, bool enters) {
    const TreeNode& node = tree_.nodes[number];
    NodeState& state = states_[number];
    if (node.kind == NodeKind::repeat || node.kind == NodeKind::retry) {
      return tick_loop(number, enters);
    }
    if (node.kind == NodeKind::timeout && enters) {
      state.until = deadline(node.option);
    } else if (node.kind == NodeKind::timeout
                   ? now_ >= state.until
                   : node.kind == NodeKind::cooldown && enters && now_ < state.until) {
      abort(number + 1);
      return failed;
    }
    const NodeStatus status = tick(number + 1);
    if (status == running) {
      return running;
    }
    // A child that fails at once has done nothing to rest from.
    if (node.kind == NodeKind::cooldown && (status == succeeded || !enters)) {
      state.until = deadline(node.option);
    }
    return node.kind == NodeKind::succeed || (node.kind == NodeKind::invert) == (status == failed)
               ? succeeded
               : failed;
  }

  NodeStatus tick_leaf(std::uint32_t number, bool enters) {
    const TreeNode& node = tree_.nodes[number];
    NodeState& state = states_[number];
    switch (node.kind) {
      case NodeKind::check:
        return node.subject.holds(context_) ? succeeded : failed;
      case NodeKind::wait_until:
        return node.subject.holds(context_) ? succeeded : running;
      case NodeKind::wait:
        state.until = enters ? deadline(node.subject) : state.until;
        return now_ >= state.until ? succeeded : running;
      case NodeKind::face:
        return face(node);
      case NodeKind::act: {
        const Result<bool> ran = node.actions.run(world_, entity_);
        return !ran ? stumble(node, ran.error()) : *ran ? succeeded : failed;
      }
      case NodeKind::script:
        if (state.count != 0) {
          return state.count == std::to_underlying(succeeded) ? succeeded : failed;
        }
        if (enters || !resumes_) {
          calls_.push_back({{entity_, node.text, argument_of(node)}, &tree_, number});
        }
        return running;
      default:
        return enters ? set_out(number) : travel(number);
    }
  }

  NodeStatus face(const TreeNode& node) {
    const std::optional<Vec3> place = logic::place_of(world_, node.subject(context_));
    if (!place) {
      return failed;
    }
    const auto* agent = world_.get<NavAgent>(entity_);
    const bool gradual = agent != nullptr && agent->turn_speed > 0;
    const float angle = !gradual ? 10 : resumes_ ? 0 : agent->turn_speed * game_step(world_);
    return turn_towards(world_, entity_, *place - world_position(world_, entity_), angle)
               ? succeeded
               : running;
  }

  NodeStatus set_out(std::uint32_t number) {
    const TreeNode& node = tree_.nodes[number];
    const auto* agent = world_.get<NavAgent>(entity_);
    if (agent == nullptr) {
      return stumble(node, fail("needed_component", "'{}' needs a NavAgent", name_of(node.kind))
                               .hint("Give the entity one.")
                               .error());
    }
    const bool wanders = node.kind == NodeKind::wander;
    const Vec3 here = world_position(world_, entity_);
    const logic::Datum aim = !wanders      ? node.subject(context_)
                             : node.option ? node.option(context_)
                                           : logic::Datum(here);
    const std::optional<Vec3> place = logic::place_of(world_, aim);
    const float reach = std::max((wanders ? node.subject : node.option).number(context_), 0.0F);
    if (!place) {
      return failed;
    }
    if (wanders) {
      const Result<Vec3> end = stroll(world_, *place, reach, luck(number), *agent);
      if (!end) {
        return stumble(node, end.error());
      }
      order_agent(world_, entity_, NavOrder::go, *end);
    } else if (node.kind == NodeKind::move_to && length(*place - here) <= reach) {
      return succeeded;
    } else {
      const Entity target = aim.as_entity();
      const NavOrder order = target ? NavOrder::follow : NavOrder::go;
      order_agent(world_, entity_, node.kind == NodeKind::flee ? NavOrder::flee : order,
                  target ? Vec3() : *place, target, reach);
    }
    progress_.mover = number;
    progress_.order = order_key(*world_.get<NavAgent>(entity_));
    return running;
  }

  /// It fails if something else has given the agent another order.
  NodeStatus travel(std::uint32_t number) {
    if (progress_.mover != number) {
      return failed;
    }
    if (is_under_way(world_, entity_, progress_.order)) {
      return running;
    }
    const auto* agent = world_.get<NavAgent>(entity_);
    const bool arrived = agent != nullptr && order_key(*agent) == progress_.order &&
                         nav_status(world_, entity_) == NavStatus::arrived;
    // One who has arrived at a place keeps that order, so that others gather round it.
    progress_.mover = arrived && agent->order == NavOrder::go ? no_node : progress_.mover;
    release_agent(world_, entity_, progress_);
    return arrived ? succeeded : failed;
  }

  World& world_;
  Entity entity_;
  const BehaviorTree& tree_;
  BehaviorProgress& progress_;
  std::vector<LeafCall>& calls_;
  std::vector<NodeState> states_;
  logic::Context context_;
  double now_;
  bool resumes_;
  std::optional<Error> error_;
};

}  // namespace

Result<> run_tree(World& world, Entity entity, const BehaviorTree* tree, Pass pass,
                  std::vector<LeafCall>& calls) {
  const bool restarts = pass != Pass::resume && world.get<BehaviorProgress>(entity)->restarts;
  if (restarts) {
    world.edit<BehaviorProgress>(entity)->restarts = false;
  }
  BehaviorProgress progress = *world.get<BehaviorProgress>(entity);
  if (tree == nullptr || progress.tree != tree->hash) {
    release_agent(world, entity, progress);
    progress = {tree != nullptr ? tree->hash : 0};
    if (tree != nullptr) {
      ORRERY_TRY(tree->book.check_entities(world, entity));
      tree->book.variables.fill(world, entity);
    }
  }
  if (tree != nullptr) {
    Runner runner(world, entity, *tree, progress, pass == Pass::resume, calls);
    if (restarts || pass == Pass::stop) {
      runner.abort(0);
    }
    if (restarts) {
      runner.forget();
    }
    if (pass != Pass::stop) {
      runner.tick(0);
    }
    ORRERY_TRY(runner.finish());
  }
  if (const auto* stored = world.get<BehaviorProgress>(entity)) {
    progress.restarts = stored->restarts;
    if (progress != *stored) {
      *world.edit<BehaviorProgress>(entity) = std::move(progress);
    }
  }
  return {};
}

}  // namespace orrery::behavior
