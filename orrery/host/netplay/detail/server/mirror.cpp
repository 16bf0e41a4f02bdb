#include <orrery/host/netplay/detail/server/mirror.hpp>
#include <orrery/sim/input/input.hpp>
#include <orrery/sim/net/players.hpp>
#include <orrery/world/ecs/game_time.hpp>
#include <orrery/world/ecs/query_base.hpp>
#include <orrery/world/particles/emitter.hpp>
#include <orrery/world/scene/hierarchy.hpp>
#include <orrery/world/scene/transform.hpp>
#include <orrery/world/sound/cues.hpp>

namespace orrery::netplay {
namespace {

constexpr std::uint64_t last_id = 1 << 24;

std::uint32_t id_of(Entity servers) {
  return first_entity_id + servers.index;
}

const Part* find_part(const Record* record, std::uint32_t form) {
  if (record == nullptr) {
    return nullptr;
  }
  const auto found = std::ranges::lower_bound(*record, form, {}, &Part::form);
  return found != record->end() && (*found)->form == form ? found->get() : nullptr;
}

}  // namespace

void strip_component(World& world, Entity entity, const Type& type) {
  const bool is_needed = std::ranges::any_of(world.components_of(entity), [&](const Type* other) {
    return std::ranges::contains(world.schema().component(*other).needed, &type);
  });
  if (!is_needed) {
    world.erase(entity, type);
  } else if (type.size > 0 && world.get(entity, type) != nullptr) {
    type.assign(world.edit(entity, type), Object(type).data());
  }
}

Mirror::Mirror(const Layout& layout, World& world) : layout_(layout), census_(layout, world) {}

void Mirror::begin(World& world, bool has_scene) {
  has_scene_ = has_scene;
  for (const Entity entity : has_scene ? std::vector<Entity>() : world.entities()) {
    world.erase(entity);
  }
  // The second time round, what needed one has gone.
  for (int round = 0; round < 2; ++round) {
    for (const ComponentInfo& component : world.schema().components()) {
      if (layout_.audience_of(component) == Audience::nobody) {
        const auto having =
            QueryBase::make(world, {{component.type, Term::Kind::with, false, component.sparse}});
        for (const Entity entity : having->entities()) {
          strip_component(world, entity, *component.type);
        }
      }
    }
  }
  const std::span<const Subject> start = has_scene ? census_.start() : std::span<const Subject>();
  for (std::uint32_t id = 0; id < start.size(); ++id) {
    const auto& [entity, record] = start[id];
    if (record == nullptr) {
      continue;
    }
    reflections_[id] = {entity, entity, record, record};
    servers_[entity] = entity;
    for (const PartRef& part : *record) {
      const Form& form = layout_.forms()[part->form];
      if (form.type != &type_of<Hierarchy>()) {
        form.restore(*part, Object(*form.type).data(), [&](Entity named) {
          mentions_.emplace(id_of(named), id);
          return named;
        });
      }
    }
  }
}

Entity Mirror::own_entity(Entity servers) const {
  const auto found = reflections_.find(id_of(servers));
  return found != reflections_.end() && found->second.servers == servers ? found->second.own
                                                                         : Entity();
}

Entity Mirror::servers_entity(Entity own) const {
  const auto found = servers_.find(own);
  return found != servers_.end() ? found->second : Entity();
}

std::uint64_t Mirror::hash() const {
  std::uint64_t hash = 0;
  for (const auto& [id, reflection] : reflections_) {
    hash += reflection.own ? hash_record(reflection.servers, *reflection.written) : 0;
  }
  return hash;
}

bool Mirror::read_change(BitReader& reader, std::uint64_t update, Change& change) const {
  const std::uint64_t kind = reader.read_small(kind_order);
  if (kind == removal_kind) {
    return true;
  }
  const Record* base = nullptr;
  if (kind == fresh_kind) {
    const auto generation = static_cast<std::uint32_t>(reader.read_small());
    if ((generation != 0) != (change.id >= first_entity_id)) {
      return false;
    }
    change.servers = generation != 0 ? Entity{change.id - first_entity_id, generation} : Entity();
    base = has_scene_ ? census_.at_start(change.id, change.servers).get() : nullptr;
  } else {
    const auto known = reflections_.find(change.id);
    if (known == reflections_.end()) {
      return false;
    }
    change.servers = known->second.servers;
    change.baseline = update - (kind - fresh_kind);
    const auto& history = known->second.history;
    const auto found =
        std::ranges::find(history, change.baseline, &std::pair<std::uint64_t, RecordRef>::first);
    if (found == history.end()) {
      return false;
    }
    base = found->second.get();
  }
  change.record = read_record(reader, layout_, base);
  return std::ranges::all_of(*change.record, [&](const PartRef& part) {
    return layout_.forms()[part->form].is_component == (change.id >= first_entity_id);
  });
}

void Mirror::remove(World& world, std::uint32_t id) {
  const auto found = reflections_.find(id);
  if (found == reflections_.end()) {
    return;
  }
  const Entity own = found->second.own;
  // What is below it waits, for its own removal or for the parent to come back.
  const std::vector<Entity> going = own ? subtree_of(world, own) : std::vector<Entity>();
  std::ignore = own ? set_parent(world, own, {}) : Result<>();
  for (const Entity entity : going) {
    const std::uint32_t below = id_of(servers_.extract(entity).mapped());
    Reflection& reflection = reflections_.at(below);
    reflection.own = {};
    reflection.written = nullptr;
    stale_.insert(below);
    world.erase(entity);
  }
  stale_.erase(id);
  reflections_.erase(found);
  if (id > 0 && id <= world.resource<Input>().players.size() && id < first_entity_id) {
    world.edit_resource<Input>().players.edit()[id - 1] = {};
  }
}

void Mirror::accept(World& world, const Change& change, std::uint64_t update) {
  if (const auto old = reflections_.find(change.id);
      old != reflections_.end() &&
      (change.record == nullptr || old->second.servers != change.servers)) {
    remove(world, change.id);
  }
  if (change.record == nullptr) {
    return;
  }
  Reflection& reflection = reflections_[change.id];
  reflection.servers = change.servers;
  reflection.latest = change.record;
  auto& history = reflection.history;
  history.emplace_back(update, change.record);
  while (history.size() > records_kept || history.front().first < change.baseline) {
    history.erase(history.begin());
  }
  stale_.insert(change.id);
}

/// The parent and the sibling before it, as the server names them.
std::pair<Entity, Entity> Mirror::place_in_tree(const Record& record) const {
  const Form& form = layout_.form_of<Hierarchy>();
  Hierarchy links;
  if (const Part* part = find_part(&record, form.defaults->form)) {
    form.restore(*part, &links, [](Entity entity) { return entity; });
  }
  return {links.parent, links.previous};
}

/// False if an ancestor has yet to come.
bool Mirror::bring_in(World& world, std::uint32_t id, int depth) {
  Reflection& reflection = reflections_.at(id);
  if (reflection.own) {
    return true;
  }
  if (const Entity parent = place_in_tree(*reflection.latest).first) {
    const auto above = reflections_.find(id_of(parent));
    if (above == reflections_.end() || above->second.servers != parent ||
        std::cmp_greater(depth, max_hierarchy_depth) || !bring_in(world, above->first, depth + 1)) {
      return false;
    }
  }
  reflection.own = world.spawn_with({});
  servers_[reflection.own] = reflection.servers;
  const auto first = mentions_.lower_bound({id, 0});
  const auto last = mentions_.lower_bound({id + 1, 0});
  for (auto mention = first; mention != last; ++mention) {
    if (const auto other = reflections_.find(mention->second); other != reflections_.end()) {
      other->second.mentions_stale = true;
      stale_.insert(other->first);
    }
  }
  mentions_.erase(first, last);
  return true;
}

void Mirror::write_single(World& world, std::uint32_t id) {
  const auto remap = [&](Entity servers) { return own_entity(servers); };
  for (const PartRef& part : *reflections_.at(id).latest) {
    const Form& form = layout_.forms()[part->form];
    Object object(*form.type);
    if (!form.restore(*part, object.data(), remap)) {
      continue;
    }
    if (id == 0 && (form.type == &type_of<GameTime>() || form.type == &type_of<PlayerSeats>())) {
      form.type->assign(world.edit_resource(*form.type), object.data());
    } else if (id > 0 && form.type == &type_of<PlayerInput>()) {
      std::vector<PlayerInput>& players = world.edit_resource<Input>().players.edit();
      players.resize(std::max<std::size_t>(players.size(), id));
      players[id - 1] = *static_cast<const PlayerInput*>(object.data());
    }
  }
}

void Mirror::write(World& world, std::uint32_t id, Applied& applied) {
  Reflection& reflection = reflections_.at(id);
  const Entity own = reflection.own;
  const RecordRef before = std::exchange(reflection.written, reflection.latest);
  const bool all = std::exchange(reflection.mentions_stale, false);
  const auto remap = [&](Entity servers) {
    mentions_.emplace(id_of(servers), id);
    return own_entity(servers);
  };
  for (const PartRef& part : *reflection.latest) {
    const Form& form = layout_.forms()[part->form];
    if (const Part* old = find_part(before.get(), part->form);
        old != nullptr && *old == *part && !all) {
      continue;
    }
    world.add(own, *form.type);
    if (form.type == &type_of<Hierarchy>()) {
      const Entity parent = place_in_tree(*reflection.latest).first;
      std::ignore = set_parent(world, own, parent ? remap(parent) : Entity());
      disordered_.insert(parent_of(world, own));
    } else if (form.type->size > 0) {
      form.restore(*part, world.edit(own, *form.type), remap);
    }
    if (form.type == &type_of<Transform>()) {
      applied.moved.push_back(own);
    }
  }
  for (int round = 0; before != nullptr && round < 2; ++round) {
    for (const PartRef& part : *before) {
      const Form& form = layout_.forms()[part->form];
      if (!form.is_extra && form.type != &type_of<Hierarchy>() &&
          find_part(reflection.latest.get(), part->form) == nullptr) {
        strip_component(world, own, *form.type);
      }
    }
  }
}

/// Each child names the one before it. Where that is missing, a run of them goes to the end.
void Mirror::order_children(World& world, Entity parent) const {
  const std::vector<Entity> children = children_of(world, parent);
  std::map<Entity, Entity> followers;
  std::vector<Entity> leaders;
  for (const Entity child : children) {
    const Entity named = place_in_tree(*reflections_.at(id_of(servers_.at(child))).latest).second;
    const Entity previous = own_entity(named);
    if (!previous || parent_of(world, previous) != parent ||
        !followers.emplace(previous, child).second) {
      leaders.insert(named ? leaders.end() : leaders.begin(), child);
    }
  }
  std::vector<Entity> wanted;
  for (Entity child : leaders) {
    for (; child; child = std::exchange(followers[child], {})) {
      wanted.push_back(child);
    }
  }
  for (std::size_t i = wanted.size(); wanted != children && i > 1; --i) {
    move_before(world, wanted[i - 2], wanted[i - 1]);
  }
}

std::optional<Mirror::Applied> Mirror::apply(World& world, std::uint64_t update,
                                             BitReader& reader) {
  Applied applied;
  while (reader.read(1) != 0) {
    const std::uint64_t serial = reader.read_small(8);
    const Form& form =
        reader.read(1) != 0 ? layout_.form_of<SoundCue>() : layout_.form_of<ParticleCues::Cue>();
    applied.notices.emplace_back(serial, read_part(reader, form, *form.defaults));
  }
  std::vector<Change> changes;
  std::uint64_t next = 0;
  for (std::uint64_t gap = reader.read_small(gap_order); gap > 0;
       gap = reader.read_small(gap_order)) {
    if (gap > last_id - next) {
      return std::nullopt;
    }
    next += gap;
    if (!read_change(reader, update, changes.emplace_back(static_cast<std::uint32_t>(next - 1)))) {
      return std::nullopt;
    }
  }
  if (reader.failed()) {
    return std::nullopt;
  }
  for (const Change& change : changes) {
    accept(world, change, update);
  }
  for (const std::uint32_t id : std::vector(std::from_range, stale_)) {
    std::ignore = id >= first_entity_id && bring_in(world, id, 0);
  }
  std::erase_if(stale_, [&](std::uint32_t id) {
    if (id < first_entity_id) {
      write_single(world, id);
    } else if (reflections_.at(id).own) {
      write(world, id, applied);
    }
    return id < first_entity_id || reflections_.at(id).own;
  });
  for (const Entity parent : std::exchange(disordered_, {})) {
    if (world.alive(parent)) {
      order_children(world, parent);
    }
  }
  for (const Entity entity : applied.moved) {
    refresh_world_transform(world, entity);
  }
  return applied;
}

}  // namespace orrery::netplay
