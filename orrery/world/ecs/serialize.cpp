#include <orrery/world/ecs/serialize.hpp>
#include <orrery/world/ecs/world.hpp>
#include <orrery/world/reflect/binary.hpp>
#include <orrery/world/reflect/compare.hpp>

namespace orrery {
namespace {

using detail::Column;
using detail::EntityIndex;
using detail::Location;
using detail::page_rows;
using detail::Storage;

void write_column(ByteWriter& writer, const Column& column) {
  write_shape(writer, column.type());
  for (std::uint32_t row = 0; row < column.size(); ++row) {
    if (row % page_rows == 0) {
      writer.write_count(column.page(row / page_rows).mark.version);
    }
    write_object(writer, column.type(), column.read(row));
  }
}

/// A tag that a project declares is stored as a column of no fields, because it may gain some.
bool has_empty_column(const Type& type) {
  return type.size == 0 && type.prototype != nullptr;
}

void write_empty_column(ByteWriter& writer, const Type& type, std::uint32_t count) {
  write_shape(writer, type);
  for (std::uint32_t row = 0; row < count; row += page_rows) {
    writer.write_count(0);
  }
}

/// Each slot's generation, and the free list in order. The rest follows from where the entities
/// are.
void write_index(ByteWriter& writer, const EntityIndex& index) {
  writer.write_count(index.slots.size());
  for (std::uint32_t slot = 0; slot < index.slots.size(); ++slot) {
    writer.write(index.slots.read<Location>(slot).generation);
  }
  for (std::uint32_t slot = index.first_free; slot != EntityIndex::no_slot;
       slot = index.slots.read<Location>(slot).row) {
    writer.write_count(slot + 1);
  }
  writer.write_count(0);
}

void write_members(ByteWriter& writer, std::span<const Type* const> types, const Column& entities) {
  writer.write_count(entities.size());
  writer.write_count(types.size());
  for (const Type* type : types) {
    writer.write_string(type->name);
  }
  for (std::uint32_t row = 0; row < entities.size(); ++row) {
    writer.write(entities.read<Entity>(row).index);
  }
}

Failure corrupt(std::string_view what) {
  return fail("corrupt_file", "the saved world is damaged: {}", what)
      .hint("Use another copy of the file.");
}

class WorldReader {
 public:
  WorldReader(ByteReader& reader, const Schema& schema, Storage& storage, detail::WriteMark mark)
      : reader_(reader), schema_(schema), storage_(storage), mark_(mark) {}

  Result<> read() {
    ORRERY_TRY(read_index());
    for (const bool sparse : {false, true}) {
      while (const std::size_t count = reader_.read_length(sizeof(std::uint32_t))) {
        ORRERY_TRY_ASSIGN(const std::vector<const Type*> types, read_types(sparse));
        ORRERY_TRY(sparse ? read_sparse_set(*types[0], count) : read_archetype(types, count));
      }
    }
    for (std::string_view name = reader_.read_string(); !name.empty();
         name = reader_.read_string()) {
      const auto single = std::ranges::find(schema_.singles(), name, &SingleInfo::name);
      if (single == schema_.singles().end()) {
        return unknown(name);
      }
      Column& column = storage_.singles[single - schema_.singles().begin()];
      column.clear();
      ORRERY_TRY(read_column(column, 1));
    }
    return reader_.failed() ? corrupt("it ends too soon") : Result<>();
  }

  [[nodiscard]] bool exact() const { return exact_; }

 private:
  static Failure unknown(std::string_view name) {
    return fail("incompatible_file",
                "the saved world has {}, which this engine does not know in that form", name)
        .hint("Open it with the version of the game that wrote it, or a newer one.");
  }

  Result<> read_index() {
    Column& slots = storage_.index.slots;
    for (std::size_t left = reader_.read_length(sizeof(std::uint16_t)); left > 0; --left) {
      new (slots.push(mark_))
          Location{EntityIndex::no_slot, Location::nowhere, reader_.read<std::uint16_t>()};
    }
    taken_.resize(slots.size());
    std::uint32_t* link = &storage_.index.first_free;
    while (const std::uint64_t next = reader_.read_count()) {
      if (!take(next - 1) ||
          slots.read<Location>(static_cast<std::uint32_t>(next - 1)).generation == UINT16_MAX) {
        return corrupt("its free list is broken");
      }
      *link = static_cast<std::uint32_t>(next - 1);
      link = &slots.write<Location>(*link, mark_).row;
    }
    return {};
  }

  /// Each slot is free, or holds one entity.
  bool take(std::uint64_t slot) {
    const bool available = slot < taken_.size() && !taken_[slot];
    if (available) {
      taken_[slot] = true;
    }
    return available;
  }

  Result<std::vector<const Type*>> read_types(bool sparse) {
    std::vector<const Type*> types;
    for (std::size_t left = reader_.read_length(); left > 0; --left) {
      const std::string_view name = reader_.read_string();
      const auto component = schema_.component(name);
      if (!component || (*component)->sparse != sparse) {
        return reader_.failed() ? corrupt("it ends too soon") : unknown(name);
      }
      if (!types.empty() && types.back()->name >= name) {
        return corrupt("its components are out of order");
      }
      types.push_back((*component)->type);
    }
    if ((sparse && types.size() != 1) || storage_.archetypes.size() + 1 >= Location::nowhere) {
      return corrupt("its sets of components make no sense");
    }
    return types;
  }

  Result<> read_archetype(const std::vector<const Type*>& types, std::size_t count) {
    const detail::ArchetypeId id = storage_.find_or_add(schema_, types);
    std::vector<Column>& columns = storage_.archetypes[id].columns;
    for (std::uint32_t row = 0; row < count; ++row) {
      const auto slot = reader_.read<std::uint32_t>();
      if (!take(slot) || columns[0].size() != row ||
          storage_.index.slots.read<Location>(slot).generation == 0) {
        return corrupt("an entity is there twice, or has no slot");
      }
      auto& location = storage_.index.slots.write<Location>(slot, mark_);
      location = {row, id, location.generation};
      new (columns[0].push(mark_)) Entity{slot, location.generation};
    }
    storage_.entity_count += columns[0].size();
    std::size_t next = 1;
    for (const Type* type : types) {
      if (type->size > 0) {
        ORRERY_TRY(read_column(columns[next++], columns[0].size()));
      } else if (has_empty_column(*type)) {
        ORRERY_TRY(skip_column(*type, columns[0].size()));
      }
    }
    return {};
  }

  /// The tag may have had fields when it was saved.
  Result<> skip_column(const Type& tag, std::uint32_t count) {
    ORRERY_TRY_ASSIGN(const ObjectReader objects, ObjectReader::open(reader_, tag));
    exact_ &= objects.exact();
    Object nothing(tag);
    for (std::uint32_t row = 0; row < count && !reader_.failed(); ++row) {
      if (row % page_rows == 0) {
        reader_.read_count();
      }
      objects.read(reader_, nothing.data());
    }
    return {};
  }

  Result<> read_sparse_set(const Type& type, std::size_t count) {
    detail::SparseSet& set = storage_.sparse[schema_.sparse_number(type)];
    for (std::uint32_t row = 0; row < count; ++row) {
      const auto slot = reader_.read<std::uint32_t>();
      const Entity entity{
          slot, slot < taken_.size() ? storage_.index.slots.read<Location>(slot).generation : 0U};
      if (storage_.index.find(entity) == nullptr || set.row_of(slot) != detail::SparseSet::no_row ||
          set.entities.size() != row) {
        return corrupt("a component is there twice, or has no entity");
      }
      set.link(entity, mark_);
    }
    return type.size > 0 ? read_column(set.values, set.entities.size()) : Result<>();
  }

  Result<> read_column(Column& column, std::uint32_t count) {
    ORRERY_TRY_ASSIGN(const ObjectReader objects, ObjectReader::open(reader_, column.type()));
    exact_ &= objects.exact();
    column.append(count, nullptr, mark_);
    for (std::uint32_t row = 0; row < count && !reader_.failed(); ++row) {
      if (row % page_rows == 0) {
        column.set_version(row / page_rows, reader_.read_count());
      }
      objects.read(reader_, column.write(row, mark_));
    }
    return {};
  }

  ByteReader& reader_;
  const Schema& schema_;
  Storage& storage_;
  detail::WriteMark mark_;
  std::vector<bool> taken_;
  bool exact_ = true;
};

}  // namespace

void write_world(ByteWriter& writer, const Snapshot& snapshot) {
  const Storage& storage = snapshot.storage();
  writer.write(snapshot.hash());
  write_index(writer, storage.index);
  for (const detail::ArchetypeId id : storage.order) {
    if (const detail::Archetype& archetype = storage.archetypes[id]; archetype.size() > 0) {
      write_members(writer, archetype.layout->types, archetype.columns[0]);
      std::size_t next = 1;
      for (const Type* type : archetype.layout->types) {
        if (type->size > 0) {
          write_column(writer, archetype.columns[next++]);
        } else if (has_empty_column(*type)) {
          write_empty_column(writer, *type, archetype.size());
        }
      }
    }
  }
  writer.write_count(0);
  for (const detail::SparseSet& set : storage.sparse) {
    if (set.entities.size() > 0) {
      write_members(writer, std::array{&set.values.type()}, set.entities);
      if (set.values.stride() > 0) {
        write_column(writer, set.values);
      }
    }
  }
  writer.write_count(0);
  for (std::size_t i = 0; i < storage.singles.size(); ++i) {
    const SingleInfo& single = snapshot.schema().singles()[i];
    if (hash_objects(*single.type, storage.singles[i].read(0)) != single.default_hash) {
      writer.write_string(single.name);
      write_column(writer, storage.singles[i]);
    }
  }
  writer.write_string("");
}

Result<> read_world(ByteReader& reader, World& world) {
  const auto hash = reader.read<std::uint64_t>();
  World loaded(world.schema_, world.services_);
  WorldReader contents(reader, world.schema(), loaded.storage_, loaded.mark_);
  ORRERY_TRY(contents.read());
  loaded.storage_.order_stamp = loaded.mark_.stamp;
  if (contents.exact() && loaded.hash() != hash) {
    return corrupt("it does not have the hash that it was saved with");
  }
  world.restore(loaded.snapshot());
  return {};
}

}  // namespace orrery
