#include <orrery/sim/script/detail/guest/wire.hpp>
#include <orrery/sim/script/detail/hosts/cell_writer.hpp>

namespace orrery::detail {

Result<CellRange> CellWriter::grant(std::string_view wishes,
                                    std::span<const ScriptJob* const> jobs) {
  std::vector<Entity> entities;
  for (ByteReader reader(wishes); !reader.rest().empty(); entities.clear()) {
    const Wish wish{reader.read<std::uint8_t>()};
    if (wish == Wish::query) {
      write_query(reader.read_string());
      continue;
    }
    const auto serial = wish == Wish::own ? reader.read<std::uint64_t>() : 0;
    const auto key = reader.read<std::uint32_t>();
    if (wish == Wish::own) {
      for (const ScriptJob* job : jobs) {
        if (job->code->serial == serial) {
          entities.push_back(job->entity);
        }
      }
    } else {
      entities.resize(reader.read_length(sizeof(Entity)));
      for (Entity& entity : entities) {
        entity = Entity::from_bits(reader.read<std::uint64_t>());
      }
    }
    write_column(key, entities);
  }
  const std::string bytes = std::exchange(writer_, {}).take();
  if (bytes.size() > columns_offset - end_) {
    return fail("too_large", "the scripts of one batch read more than {} MB", columns_offset >> 20)
        .hint("Read less in each tick, or make the script a system.");
  }
  std::memcpy(memory_.data() + end_, bytes.data(), bytes.size());
  return CellRange{std::exchange(end_, end_ + bytes.size()), bytes.size()};
}

void CellWriter::write_column(std::uint32_t key, std::span<const Entity> entities) {
  if (key == queries_key) {
    return;
  }
  writer_.write(key);
  writer_.write_count(entities.size());
  for (const Entity entity : entities) {
    writer_.write(entity.bits());
    write_cell(key, entity);
  }
}

void CellWriter::write_cell(std::uint32_t key, Entity entity) {
  const ApiCatalog& catalog = port_.catalog();
  const World& world = port_.world();
  const std::size_t component = key - catalog.fields().size();
  const std::size_t function = component - catalog.components().size();
  if (key < catalog.fields().size()) {
    const CatalogField& field = catalog.fields()[key];
    const void* owner = world.get(entity, *field.component->info->type);
    if (owner != nullptr && !field.raw()) {
      write_answer(port_.get(entity, field));
    } else {
      writer_.write_string(
          owner != nullptr
              ? std::string_view(static_cast<const char*>(field.field->in(owner)), field.size)
              : "");
    }
  } else if (component < catalog.components().size()) {
    const char has =
        world.get(entity, *catalog.components()[component].info->type) != nullptr ? 1 : 0;
    writer_.write_string({&has, world.alive(entity) ? 1U : 0U});
  } else if (function < catalog.functions().size() &&
             catalog.functions()[function].manner == Manner::cached) {
    const Value argument = entity ? Value(entity) : entity_data(entity);
    write_answer(port_.ask(catalog.functions()[function], std::span(&argument, 1)));
  } else {
    writer_.write_string("");
  }
}

void CellWriter::write_answer(const Result<Value>& answer) {
  ByteWriter encoded;
  if (answer) {
    write_wire(encoded, *answer);
  }
  writer_.write_string(encoded.bytes());
}

void CellWriter::write_query(std::string_view query) {
  ByteReader reader(query);
  const Result<HostCall> call = read_call(reader, port_.catalog());
  // Reading a file pins it, so that is not done on a guess.
  if (!call || call->function->manner != Manner::cached || call->function->name == "assets.text") {
    return;
  }
  if (const Result<Value> answer = port_.ask(*call->function, call->arguments)) {
    writer_.write(queries_key);
    writer_.write_count(1);
    writer_.write_string(query);
    write_answer(answer);
  }
}

}  // namespace orrery::detail
