#include <orrery/base/core/hash.hpp>
#include <orrery/sim/script/detail/guest/mirror.hpp>

namespace orrery::detail {

void write_own_wish(ByteWriter& writer, std::uint64_t serial, std::uint32_t key) {
  write_code(writer, Wish::own);
  writer.write(serial);
  writer.write(key);
}

void write_others_wish(ByteWriter& writer, std::uint32_t key, std::span<const Entity> entities) {
  write_code(writer, Wish::others);
  writer.write(key);
  writer.write_count(entities.size());
  for (const Entity entity : entities) {
    writer.write(entity.bits());
  }
}

void Mirror::load(std::span<char> columns, std::uint32_t writes) {
  ByteReader reader({columns.data(), columns.size()});
  while (!reader.rest().empty()) {
    const auto key = reader.read<std::uint32_t>();
    for (std::size_t count = reader.read_length(); count > 0; --count) {
      if (key == queries_key) {
        const std::string_view query = reader.read_string();
        answers_[query] = reader.read_string();
        continue;
      }
      if (2 * count_ >= cells_.size()) {
        grow();
      }
      const Entity entity = Entity::from_bits(reader.read<std::uint64_t>());
      const std::string_view bytes = reader.read_string();
      Cell& cell = slot(entity, key);
      const bool is_new = cell.generation != generation_;
      count_ += is_new ? 1 : 0;
      cell = {entity,
              key,
              generation_,
              writes,
              true,
              !is_new && cell.wished,
              {const_cast<char*>(bytes.data()), bytes.size()}};
    }
  }
}

void Mirror::clear() {
  if (++generation_ == 0) {
    cells_.assign(cells_.size(), {});
    generation_ = 1;
  }
  count_ = 0;
  answers_.clear();
  kept_.clear();
}

Mirror::Cell* Mirror::find(Entity entity, std::uint32_t key) {
  Cell& cell = slot(entity, key);
  return cell.generation == generation_ ? &cell : nullptr;
}

void Mirror::replace(Cell& cell, std::string bytes) {
  cell.bytes = kept_.emplace_back(std::move(bytes));
}

const std::string_view* Mirror::answer(std::string_view query) {
  if (!queries_.contains(query)) {
    queries_.emplace(query);
  }
  const auto found = answers_.find(query);
  return found != answers_.end() ? &found->second : nullptr;
}

void Mirror::remember(std::string query, std::string answer) {
  const std::string_view key = kept_.emplace_back(std::move(query));
  answers_[key] = kept_.emplace_back(std::move(answer));
}

void Mirror::wish_other(Cell& cell) {
  if (!std::exchange(cell.wished, true)) {
    others_[cell.key].push_back(cell.entity);
  }
}

void Mirror::write_wishes(ByteWriter& writer, bool only_own) const {
  for (const auto& [serial, key] : own_) {
    write_own_wish(writer, serial, key);
  }
  if (only_own) {
    return;
  }
  for (const auto& [key, entities] : others_) {
    write_others_wish(writer, key, entities);
  }
  for (const std::string& query : queries_) {
    write_code(writer, Wish::query);
    writer.write_string(query);
  }
}

void Mirror::forget_wishes() {
  own_.clear();
  others_.clear();
  queries_.clear();
}

Mirror::Cell& Mirror::slot(Entity entity, std::uint32_t key) {
  for (std::size_t at = hash_combine(entity.bits(), key);; ++at) {
    Cell& cell = cells_[at & (cells_.size() - 1)];
    if (cell.generation != generation_ || (cell.entity == entity && cell.key == key)) {
      return cell;
    }
  }
}

void Mirror::grow() {
  for (const Cell& cell : std::exchange(cells_, std::vector<Cell>(2 * cells_.size()))) {
    if (cell.generation == generation_) {
      slot(cell.entity, cell.key) = cell;
    }
  }
}

}  // namespace orrery::detail
