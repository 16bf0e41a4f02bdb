#include <orrery/base/core/hash.hpp>
#include <orrery/host/netplay/detail/server/census.hpp>
#include <orrery/sim/input/input.hpp>
#include <orrery/sim/net/players.hpp>
#include <orrery/world/ecs/game_time.hpp>
#include <orrery/world/ecs/query.hpp>

namespace orrery::netplay {

Census::Census(const Layout& layout, World& start) : layout_(layout), subjects_(first_entity_id) {
  for (const Form& form : layout.forms()) {
    if (form.is_component) {
      component_forms_.push_back(form.defaults->form);
      if (start.schema().component(*form.type).sparse) {
        sparse_forms_.push_back(form.defaults->form);
      }
    }
  }
  count(start);
  start_ = subjects_;
}

const RecordRef& Census::at_start(std::uint32_t id, Entity entity) const {
  static const RecordRef none;
  return id < start_.size() && start_[id].entity == entity ? start_[id].record : none;
}

std::uint64_t Census::start_hash() const {
  std::uint64_t hash = 0;
  for (const Subject& subject : start_) {
    // Those for a smaller audience are a baseline too.
    for (const PartRef& part : subject.record != nullptr ? *subject.record : Record()) {
      Part open = *part;
      open.to = Audience::everyone;
      hash = hash_combine(hash, hash_record(subject.entity, {std::make_shared<const Part>(open)}));
    }
  }
  return hash | 1U;
}

bool Census::recount(const World& world, Entity entity, std::span<const std::uint32_t> forms,
                     bool all) {
  const std::size_t id = first_entity_id + entity.index;
  subjects_.resize(std::max(subjects_.size(), id + 1));
  Subject& subject = subjects_[id];
  const bool is_new = subject.entity != entity || subject.record == nullptr;
  population_ += subject.record == nullptr ? 1 : 0;
  static const Record none;
  const Record& old = is_new ? none : *subject.record;
  std::optional<Record> made;
  for (const std::uint32_t number : all || is_new ? component_forms_ : forms) {
    const Form& form = layout_.forms()[number];
    const auto found = std::ranges::lower_bound(old, number, {}, &Part::form);
    static const PartRef absent;
    const PartRef& before = found != old.end() && (*found)->form == number ? *found : absent;
    const void* object = world.get(entity, *form.type);
    PartRef now = object != nullptr ? part_of(form, object, before, scratch_) : nullptr;
    if (now == before) {
      continue;
    }
    Record& record = made ? *made : made.emplace(old);
    const auto at = std::ranges::lower_bound(record, number, {}, &Part::form);
    if (before == nullptr) {
      record.insert(at, std::move(now));
    } else if (now == nullptr) {
      record.erase(at);
    } else {
      *at = std::move(now);
    }
  }
  if (!made && !is_new) {
    return false;
  }
  subject = {entity, std::make_shared<const Record>(std::move(made).value_or(Record()))};
  return true;
}

bool Census::recount_single(std::uint32_t id,
                            std::initializer_list<std::pair<const Form*, const void*>> objects) {
  const RecordRef& old = subjects_[id].record;
  Record record;
  for (const auto& [form, object] : objects) {
    record.push_back(
        part_of(*form, object, old != nullptr ? (*old)[record.size()] : nullptr, scratch_));
  }
  if (old != nullptr && *old == record) {
    return false;
  }
  subjects_[id].record = std::make_shared<const Record>(std::move(record));
  return true;
}

void Census::count_chunks(const World& world, std::vector<std::uint32_t>& changed) {
  std::unordered_map<std::uint64_t, std::vector<std::uint64_t>> kept;
  std::vector<std::uint32_t> written;
  Query<>(world).each_chunk([&](const Chunk& chunk) {
    std::vector<std::uint64_t>& stamps = kept[chunk.key()] = std::move(stamps_[chunk.key()]);
    const bool is_new = stamps.empty();
    stamps.resize(1 + component_forms_.size());
    const bool all =
        std::exchange(stamps[0], chunk.entities_stamp()) != chunk.entities_stamp() || is_new;
    written.clear();
    for (std::size_t i = 0; i < component_forms_.size(); ++i) {
      const std::uint32_t form = component_forms_[i];
      const std::uint64_t stamp = chunk.stamp(*layout_.forms()[form].type);
      if (std::exchange(stamps[i + 1], stamp) != stamp ||
          std::ranges::contains(sparse_forms_, form)) {
        written.push_back(form);
      }
    }
    for (const Entity entity :
         all || !written.empty() ? chunk.entities() : std::span<const Entity>()) {
      if (recount(world, entity, written, all)) {
        changed.push_back(first_entity_id + entity.index);
      }
    }
  });
  stamps_ = std::move(kept);
}

std::vector<std::uint32_t> Census::count(World& world) {
  std::vector<std::uint32_t> changed;
  if (recount_single(0, {{&layout_.form_of<GameTime>(), &world.resource<GameTime>()},
                         {&layout_.form_of<PlayerSeats>(), &world.resource<PlayerSeats>()}})) {
    changed.push_back(0);
  }
  const Form& input_form = layout_.form_of<PlayerInput>();
  for (std::uint32_t player = 1; player <= max_players; ++player) {
    const PlayerInput input = world.resource<Input>().player(player);
    if (recount_single(player, {{&input_form, &input}})) {
      changed.push_back(player);
    }
  }
  count_chunks(world, changed);
  world.renew_stamp();
  for (std::uint32_t id = first_entity_id; population_ > world.entity_count(); ++id) {
    if (subjects_[id].record != nullptr && !world.alive(subjects_[id].entity)) {
      subjects_[id].record = nullptr;
      --population_;
      changed.push_back(id);
    }
  }
  return changed;
}

}  // namespace orrery::netplay
