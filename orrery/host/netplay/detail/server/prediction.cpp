#include <orrery/host/netplay/detail/server/mirror.hpp>
#include <orrery/host/netplay/detail/server/prediction.hpp>
#include <orrery/sim/input/input.hpp>
#include <orrery/sim/net/remote_commands.hpp>
#include <orrery/sim/physics/components_2d.hpp>
#include <orrery/sim/physics/module.hpp>
#include <orrery/sim/script/script.hpp>
#include <orrery/world/ecs/query.hpp>
#include <orrery/world/reflect/compare.hpp>
#include <orrery/world/scene/hierarchy.hpp>
#include <orrery/world/scene/owner.hpp>

namespace orrery::netplay {
namespace {

/// In metres. Less comes of rounding, and more is shown at once.
constexpr float smallest_correction = 0.02F;
constexpr float largest_smoothed = 4;
constexpr float seconds_to_smooth = 0.1F;
constexpr std::uint64_t most_seconds_ahead = 1;

template <class Body>
void hold_still(World& world, std::span<const Entity> predicted) {
  Query<Body>(world).each([&](Entity entity, Body& body) {
    if (!std::ranges::binary_search(predicted, entity) && body.motion == Motion::dynamic) {
      body.motion = Motion::kinematic;
      body.velocity = {};
      body.angular_velocity = {};
    }
  });
}

}  // namespace

Prediction::Prediction(Table& table, const Layout& layout, World& mirror)
    : table_(table), layout_(layout), world_(mirror.snapshot()) {
  world_.set_replaying(true);
}

std::vector<Entity> Prediction::find_predicted(const WorldView& mirror) const {
  const net::Onlooker who = net::onlooker_of(mirror, table_.player);
  std::vector<Entity> roots = Query<With<Owner>>(mirror).entities();
  roots.append_range(Query<With<Networked>>(mirror).entities());
  std::vector<Entity> predicted;
  for (const Entity root : roots) {
    if (net::is_predicted(mirror, who, root)) {
      std::ranges::copy_if(subtree_of(mirror, root), std::back_inserter(predicted),
                           [&](Entity entity) { return net::is_predicted(mirror, who, entity); });
    }
  }
  std::ranges::sort(predicted);
  predicted.erase(std::ranges::unique(predicted).begin(), predicted.end());
  return predicted;
}

void Prediction::still_the_rest() {
  for (int round = 0; round < 2; ++round) {
    for (const ComponentInfo& component : world_.schema().components()) {
      const std::string_view name = component.type->name;
      if (layout_.audience_of(component) != Audience::predictor && name != "Script" &&
          name != "ActiveScript") {
        continue;
      }
      const auto having =
          QueryBase::make(world_, {{component.type, Term::Kind::with, false, component.sparse}});
      for (const Entity entity : having->entities()) {
        if (!std::ranges::binary_search(predicted_, entity)) {
          strip_component(world_, entity, *component.type);
        }
      }
    }
  }
  hold_still<RigidBody>(world_, predicted_);
  hold_still<RigidBody2D>(world_, predicted_);
}

void Prediction::reconcile(const Snapshot& mirror, const std::deque<Batch>& pending) {
  const Snapshot before = usable_ ? world_.snapshot() : Snapshot();
  predicted_ = find_predicted(mirror);
  usable_ = !predicted_.empty();
  if (!usable_) {
    return;
  }
  from_ = mirror.tick();
  world_.restore(mirror);
  still_the_rest();
  if (before) {
    borrow_physics(world_, before);
    play_to(before.tick(), pending);
    if (usable_ && world_.tick() == before.tick()) {
      note_corrections(before);
    }
  }
}

void Prediction::note_corrections(const Snapshot& before) {
  last_error_ = 0;
  for (const Entity entity : predicted_) {
    const auto* old = before.get<Transform>(entity);
    const auto* now = world_.get<Transform>(entity);
    if (old == nullptr || now == nullptr || *old == *now) {
      continue;
    }
    Offset& offset = offsets_[entity];
    offset.position += old->position - now->position;
    offset.rotation = normalize(offset.rotation * old->rotation * inverse(now->rotation));
    last_error_ = std::max(last_error_, length(old->position - now->position));
    if (!(length(offset.position) < largest_smoothed) ||
        before.get<WorldTransform>(entity)->teleports !=
            world_.get<WorldTransform>(entity)->teleports) {
      offsets_.erase(entity);
    }
  }
  corrections_ += last_error_ > smallest_correction ? 1 : 0;
}

void Prediction::play_to(std::uint64_t tick, const std::deque<Batch>& pending) {
  while (usable_ && world_.tick() < std::min(tick, from_ + most_seconds_ahead * table_.rate)) {
    for (const Batch& batch : pending) {
      if (std::max(batch.tick, from_) != world_.tick()) {
        continue;
      }
      for (const Order& order : decode_orders(table_.actions, batch.own_orders)) {
        const Command& command = **registry_of(world_).command(order.method);
        std::ignore =
            net::check_remote(world_, table_.player, command, order.arguments)
                .and_then([&](const Value& checked) { return command.call(world_, checked); });
      }
    }
    if (const Result<> stepped = world_.step(); !stepped) {
      usable_ = false;
      if (!std::exchange(has_failed_, true)) {
        table_.session.options().log.write(
            Severity::warning, "net",
            fail(stepped.error())
                .within("a tick could not be predicted")
                .hint("A client has only what it sees, and what is replicated. Allow for that, or "
                      R"(give the entity a Networked whose predicted_by is "nobody".)")
                .error());
      }
    }
  }
}

void Prediction::show(World& view) {
  if (!usable_) {
    offsets_.clear();
    return;
  }
  view.edit_resource<Input>() = world_.resource<Input>();
  for (const Entity entity : predicted_) {
    for (const Type* type :
         view.alive(entity) ? view.components_of(entity) : std::vector<const Type*>()) {
      const void* predicted = world_.get(entity, *type);
      if (predicted != nullptr && type->size > 0 && type != &type_of<Hierarchy>() &&
          !same_object(*type, predicted, view.get(entity, *type))) {
        type->assign(view.edit(entity, *type), predicted);
      }
    }
  }
  const float kept = math::exp(-1 / (seconds_to_smooth * static_cast<float>(table_.rate)));
  std::erase_if(offsets_,
                [&](const auto& at) { return !std::ranges::binary_search(predicted_, at.first); });
  for (auto& [entity, offset] : offsets_) {
    offset = {offset.position * kept, lerp(Quat(), offset.rotation, kept)};
    if (auto* transform = view.edit<Transform>(entity)) {
      transform->position += offset.position;
      transform->rotation = offset.rotation * transform->rotation;
    }
  }
  for (const Entity entity : predicted_) {
    refresh_world_transform(view, entity);
  }
}

void Prediction::add_status(Value& status) const {
  status.set("prediction", Value::object({{"entities", usable_ ? predicted_.size() : 0},
                                          {"ahead", usable_ ? world_.tick() - from_ : 0},
                                          {"corrections", corrections_},
                                          {"last_error", last_error_}}));
}

}  // namespace orrery::netplay
