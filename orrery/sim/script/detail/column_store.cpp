#include <orrery/sim/script/detail/column_store.hpp>
#include <orrery/sim/script/detail/world_port.hpp>
#include <orrery/world/ecs/identity.hpp>
#include <orrery/world/ecs/query_base.hpp>

#include <cmath>

namespace orrery::detail {
namespace {

constexpr std::size_t column_alignment = 64;
constexpr std::size_t most_entries = 256;

const Type& owner_type(const ScriptColumn& column) {
  return *column.field->component->info->type;
}

/// Calls `work` with the size as a constant, so that copying a row is a move or two.
template <class Work>
auto with_size(std::size_t size, const Work& work) {
  switch (size) {
    case 1:
      return work(std::integral_constant<std::size_t, 1>());
    case 4:
      return work(std::integral_constant<std::size_t, 4>());
    case 8:
      return work(std::integral_constant<std::size_t, 8>());
    case 12:
      return work(std::integral_constant<std::size_t, 12>());
    default:
      return work(std::integral_constant<std::size_t, 16>());
  }
}

void copy_rows(std::byte* to, std::size_t to_stride, const std::byte* from, std::size_t from_stride,
               std::size_t rows, std::size_t size) {
  with_size(size, [=](auto bytes) {
    for (std::size_t row = 0; row < rows; ++row) {
      std::memcpy(to + row * to_stride, from + row * from_stride, bytes);
    }
  });
}

bool rows_differ(const std::byte* page, std::size_t stride, const std::byte* packed,
                 std::size_t rows, std::size_t size) {
  return with_size(size, [=](auto bytes) {
    for (std::size_t row = 0; row < rows; ++row) {
      if (std::memcmp(page + row * stride, packed + row * bytes, bytes) != 0) {
        return true;
      }
    }
    return false;
  });
}

/// Whether a glance at all the rows is enough to see that each is allowed.
bool is_plainly_allowed(const CatalogField& field, const std::byte* packed, std::size_t rows) {
  if (std::isfinite(field.minimum) || std::isfinite(field.maximum) ||
      field.kind == TypeKind::quaternion || field.kind == TypeKind::float64 ||
      field.kind == TypeKind::boolean) {
    return false;
  }
  if (field.shape() == Shape::integer) {
    return true;
  }
  // Adding to the lowest bit of an exponent that is all ones carries into the sign.
  std::uint32_t carried = 0;
  for (std::size_t at = 0; at < rows * field.size; at += sizeof(float)) {
    std::uint32_t bits = 0;
    std::memcpy(&bits, packed + at, sizeof bits);
    carried |= (bits & 0x7f800000) + 0x00800000;
  }
  return carried >> 31 == 0;
}

Failure at_entity(const World& world, Entity entity, const Error& error) {
  return fail(error).within(format_text("the column of {}", entity_label(world, entity)));
}

Result<> scatter_page(const World& world, const Chunk& chunk, const ScriptColumn& column,
                      std::byte* packed) {
  const CatalogField& field = *column.field;
  const Type& type = owner_type(column);
  const std::size_t rows = chunk.size();
  const std::byte* page = chunk.read(type);
  if (!rows_differ(page + field.field->offset, type.size, packed, rows, field.size)) {
    return {};
  }
  for (std::size_t row = is_plainly_allowed(field, packed, rows) ? rows : 0; row < rows; ++row) {
    std::byte* bytes = packed + row * field.size;
    if (!field.admits(bytes)) {
      return at_entity(world, chunk.entities()[row],
                       check_raw(field, page + row * type.size, bytes).error());
    }
  }
  copy_rows(chunk.write(type) + field.field->offset, type.size, packed, field.size, rows,
            field.size);
  return {};
}

/// What ranges cannot say, once all the columns are in.
Result<> check_page(const World& world, const Chunk& chunk, std::span<const Term> terms) {
  for (const Term& term : terms) {
    for (std::size_t row = 0; term.writes && term.type->check != nullptr && row < chunk.size();
         ++row) {
      if (const Result<> checked = term.type->check(chunk.read(*term.type) + row * term.type->size);
          !checked) {
        return at_entity(world, chunk.entities()[row], checked.error());
      }
    }
  }
  return {};
}

}  // namespace

Result<const ScriptColumns*> ColumnStore::gather(World& world, const ScriptCode& code) {
  ORRERY_TRY_ASSIGN(QueryBase made, QueryBase::make(world, code.query->terms));
  ORRERY_TRY_ASSIGN(Entry* const entry, entry_for(code, made.count()));
  const QueryBase& query = entry->query.emplace(std::move(made));
  const std::vector<ScriptColumn>& columns = entry->columns.columns;
  std::size_t number = 0;
  std::size_t first = 0;
  bool shifted = false;
  query.each_chunk([&](const Chunk& chunk) {
    const Page page{chunk.key(), chunk.entities_stamp(), chunk.size()};
    if (number == entry->pages.size()) {
      entry->pages.emplace_back();
      entry->stamps.resize(entry->pages.size() * columns.size());
    }
    const Page before = std::exchange(entry->pages[number], page);
    const bool same = !shifted && before == page;
    shifted |= before.rows != page.rows;
    if (!same) {
      std::ranges::copy(chunk.entities(), const_cast<Entity*>(entry->columns.entities) + first);
    }
    for (std::size_t i = 0; i < columns.size(); ++i) {
      const CatalogField& field = *columns[i].field;
      const Type& type = owner_type(columns[i]);
      std::uint64_t& stamp = entry->stamps[number * columns.size() + i];
      if (!same || stamp == 0 || stamp != chunk.stamp(type)) {
        copy_rows(columns[i].data + first * field.size, field.size,
                  chunk.read(type) + field.field->offset, type.size, page.rows, field.size);
      }
      stamp = columns[i].writable ? 0 : chunk.stamp(type);
    }
    ++number;
    first += page.rows;
  });
  entry->pages.resize(number);
  world.renew_stamp();
  return &entry->columns;
}

Result<> ColumnStore::scatter(World& world, const ScriptCode& code) {
  Entry& entry = entries_.at(code.serial);
  const std::vector<ScriptColumn>& columns = entry.columns.columns;
  ORRERY_ASSERT(entry.query.has_value(), "the columns have been gathered");
  const QueryBase& query = *entry.query;
  pages_.clear();
  query.each_chunk([&](const Chunk& chunk) {
    pages_.push_back({chunk.key(), chunk.entities_stamp(), chunk.size()});
  });
  if (pages_ != entry.pages) {
    return scatter_by_entity(world, entry);
  }
  Result<> outcome;
  std::size_t first = 0;
  std::span<std::uint64_t> stamps = entry.stamps;
  query.each_chunk([&](const Chunk& chunk) {
    // A column that is only read is still good if nothing but this has written its page.
    for (std::size_t i = 0; i < columns.size(); ++i) {
      stamps[i] = columns[i].writable || stamps[i] == chunk.stamp(owner_type(columns[i])) ? 1 : 0;
    }
    for (const ScriptColumn& column : columns) {
      if (column.writable && outcome) {
        outcome = scatter_page(world, chunk, column, column.data + first * column.field->size);
      }
    }
    if (outcome) {
      outcome = check_page(world, chunk, code.query->terms);
    }
    for (std::size_t i = 0; i < columns.size(); ++i) {
      stamps[i] = stamps[i] != 0 && outcome ? chunk.stamp(owner_type(columns[i])) : 0;
    }
    stamps = stamps.subspan(columns.size());
    first += chunk.size();
  });
  world.renew_stamp();
  return outcome;
}

Result<> ColumnStore::scatter_by_entity(World& world, const Entry& entry) const {
  for (const bool checks : {false, true}) {
    for (const ScriptColumn& column : entry.columns.columns) {
      const CatalogField& field = *column.field;
      const Type& type = owner_type(column);
      for (std::size_t row = 0; column.writable && row < entry.columns.count; ++row) {
        const Entity entity = entry.columns.entities[row];
        const void* component = world.get(entity, type);
        std::byte* bytes = column.data + row * field.size;
        if (component == nullptr) {
          continue;
        }
        const Result<> allowed = !checks                 ? check_raw(field, component, bytes)
                                 : type.check != nullptr ? type.check(component)
                                                         : Result<>();
        if (!allowed) {
          return at_entity(world, entity, allowed.error());
        }
        if (std::memcmp(field.field->in(component), bytes, field.size) != 0) {
          std::memcpy(field.field->in(world.edit(entity, type)), bytes, field.size);
        }
      }
    }
  }
  return {};
}

Result<ColumnStore::Entry*> ColumnStore::entry_for(const ScriptCode& code, std::size_t count) {
  if (const auto known = entries_.find(code.serial);
      known != entries_.end() && known->second.capacity >= count) {
    known->second.columns.count = count;
    return &known->second;
  }
  // A multiple of the alignment, so that each column starts on a line of the cache.
  const std::size_t capacity = ((count + count / 4) / column_alignment + 1) * column_alignment;
  std::size_t size = capacity * sizeof(Entity);
  for (const ScriptColumn& column : code.query->columns) {
    size += capacity * column.field->size;
  }
  if (fixed_.empty() && used_ + size > own_.size()) {
    own_.assign(std::min(2 * (used_ + size), 2 * size + (std::size_t{64} << 20)), std::byte());
    used_ = own_.size();
  }
  const std::span<std::byte> memory = fixed_.empty() ? std::span(own_) : fixed_;
  if (size > memory.size()) {
    return fail("too_large", "its columns need {} MB, and the limit is {}", size >> 20,
                memory.size() >> 20)
        .hint("Split it into systems with fewer columns, or fewer entities.");
  }
  if (used_ + size > memory.size() || entries_.size() == most_entries) {
    entries_.clear();
    used_ = 0;
  }
  std::byte* next = memory.data() + std::exchange(used_, used_ + size);
  Entry& entry = entries_[code.serial] = {
      {count, reinterpret_cast<const Entity*>(next), code.query->columns}, capacity};
  next += capacity * sizeof(Entity);
  for (ScriptColumn& column : entry.columns.columns) {
    column.data = std::exchange(next, next + capacity * column.field->size);
  }
  return &entry;
}

}  // namespace orrery::detail
