#include <orrery/base/core/assert.hpp>
#include <orrery/world/reflect/binary.hpp>
#include <orrery/world/reflect/detail/access.hpp>

#include <algorithm>
#include <array>

namespace orrery {
namespace {

using detail::as;

constexpr int max_depth = 256;

struct StoredKind {
  std::string_view name;  ///< What files call it, so TypeKind may be renumbered.
  std::size_t size;       ///< For the kinds that are little-endian numbers.
};

constexpr std::array<StoredKind, 21> kinds = {
    {{"bool", 0},   {"i32", 4},      {"u32", 4},    {"i64", 8},   {"u64", 8},   {"f32", 4},
     {"f64", 8},    {"vec2", 8},     {"vec3", 12},  {"vec4", 16}, {"quat", 16}, {"color", 16},
     {"entity", 8}, {"enum", 0},     {"string", 0}, {"asset", 0}, {"blob", 0},  {"value", 0},
     {"array", 0},  {"optional", 0}, {"struct", 0}}};
static_assert(kinds.size() == std::to_underlying(TypeKind::structure) + 1);

const StoredKind& stored(TypeKind kind) {
  return kinds[std::to_underlying(kind)];
}

void write_value(ByteWriter& writer, const Value& value) {
  const auto tagged = [&](char tag, auto number) {
    writer.write(tag);
    writer.write(number);
  };
  switch (value.kind()) {
    case Value::Kind::null:
      return writer.write('n');
    case Value::Kind::boolean:
      return writer.write(value.as_boolean() ? 't' : 'f');
    case Value::Kind::integer:
      return tagged('i', *value.to_integer());
    case Value::Kind::big_integer:
      return tagged('u', *value.to_unsigned());
    case Value::Kind::number:
      return tagged('d', value.as_number());
    case Value::Kind::entity:
      return tagged('e', value.as_entity().bits());
    case Value::Kind::string:
      writer.write('s');
      return writer.write_string(value.as_string());
    default:
      writer.write(value.is_array() ? '[' : '{');
      writer.write_count(value.items().size() + value.members().size());
      for (const Value& item : value.items()) {
        write_value(writer, item);
      }
      for (const Member& member : value.members()) {
        writer.write_string(member.key.view());
        write_value(writer, member.value);
      }
  }
}

Value read_value(ByteReader& reader, int depth) {
  const char tag = depth < max_depth ? reader.read<char>() : '\0';
  std::vector<Value> items;
  std::vector<Member> members;
  switch (tag) {
    case 'n':
      return {};
    case 't':
    case 'f':
      return tag == 't';
    case 'i':
      return reader.read<std::int64_t>();
    case 'u':
      return reader.read<std::uint64_t>();
    case 'd':
      return reader.read<double>();
    case 'e':
      return Entity::from_bits(reader.read<std::uint64_t>());
    case 's':
      return reader.read_string();
    case '[':
      for (std::size_t left = reader.read_length(); left > 0 && !reader.failed(); --left) {
        items.push_back(read_value(reader, depth + 1));
      }
      return Value::array(std::move(items));
    case '{':
      for (std::size_t left = reader.read_length(); left > 0 && !reader.failed(); --left) {
        members.push_back({reader.read_string(), read_value(reader, depth + 1)});
      }
      return Value::object(std::move(members));
    default:
      reader.fail();
      return {};
  }
}

template <class T, class From>
void store(void* object, From&& value) {
  if (object != nullptr) {
    as<T>(object) = T{std::forward<From>(value)};
  }
}

}  // namespace

void write_shape(ByteWriter& writer, const Type& type) {
  writer.write_string(stored(type.kind).name);
  if (type.element != nullptr) {
    write_shape(writer, *type.element);
  } else if (type.kind == TypeKind::enumeration) {
    writer.write_count(type.enumerators.size());
    for (const std::string& name : type.enumerators) {
      writer.write_string(name);
    }
  } else if (type.kind == TypeKind::structure) {
    writer.write_count(type.version);
    writer.write_count(type.fields.size());
    for (const Field& field : type.fields) {
      writer.write_string(field.name);
      write_shape(writer, *field.type);
    }
  }
}

void write_object(ByteWriter& writer, const Type& type, const void* object) {
  switch (type.kind) {
    case TypeKind::string:
      return writer.write_string(as<SharedString>(object).view());
    case TypeKind::asset:
      return writer.write_string(as<AssetRef>(object).path.view());
    case TypeKind::value:
      return write_value(writer, as<Value>(object));
    case TypeKind::blob:
      return writer.write_string(
          {reinterpret_cast<const char*>(type.items(object).data), type.items(object).count});
    case TypeKind::array:
    case TypeKind::optional: {
      const Items items = type.items(object);
      writer.write_count(items.count);
      for (std::size_t i = 0; i < items.count; ++i) {
        write_object(writer, *type.element, items.data + i * type.element->size);
      }
      return;
    }
    case TypeKind::structure:
      for (const Field& field : type.fields) {
        write_object(writer, *field.type, field.in(object));
      }
      return;
    default:
      return writer.write_raw({static_cast<const char*>(object), type.size});
  }
}

Result<ObjectReader> ObjectReader::open(ByteReader& reader, const Type& type) {
  return parse(reader, &type, type.name, 0);
}

Result<ObjectReader> ObjectReader::parse(ByteReader& reader, const Type* type,
                                         std::string_view path, int depth) {
  const auto* kind = std::ranges::find(kinds, reader.read_string(), &StoredKind::name);
  if (kind == kinds.end() || depth == max_depth) {
    reader.fail();
    return fail("corrupt_file", "the description of {} makes no sense", path)
        .hint("Use another copy of the file.");
  }
  ObjectReader result;
  result.kind_ = static_cast<TypeKind>(kind - kinds.begin());
  result.type_ = type;
  if (type != nullptr && type->kind != result.kind_) {
    return fail("incompatible_file", "{} was stored as {}, and is now {}", path, kind->name,
                stored(type->kind).name)
        .hint("Open the file with the version of the game that wrote it.");
  }
  if (result.kind_ == TypeKind::array || result.kind_ == TypeKind::optional) {
    ORRERY_TRY_ASSIGN(result.parts_.emplace_back(),
                      parse(reader, type != nullptr ? type->element : nullptr, path, depth + 1));
  } else if (result.kind_ == TypeKind::enumeration) {
    const std::span<const std::string> names =
        type != nullptr ? type->enumerators : std::span<const std::string>();
    for (std::size_t left = reader.read_length(); left > 0; --left) {
      const auto found = std::ranges::find(names, reader.read_string());
      result.enumerators_.push_back(found != names.end() ? static_cast<int>(found - names.begin())
                                                         : -1);
    }
  } else if (result.kind_ == TypeKind::structure) {
    if (const std::uint64_t version = reader.read_count();
        type != nullptr && version > type->version) {
      return fail("newer_version", "{} was stored at version {}, and this engine has {}", path,
                  version, type->version)
          .hint("Open it with a newer Orrery.");
    }
    for (std::size_t left = reader.read_length(); left > 0; --left) {
      const std::string_view name = reader.read_string();
      const Field* field = type != nullptr ? type->find_field(name) : nullptr;
      ORRERY_TRY_ASSIGN(ObjectReader part, parse(reader, field != nullptr ? field->type : nullptr,
                                                 format_text("{}.{}", path, name), depth + 1));
      part.offset_ = field != nullptr ? field->offset : 0;
      result.parts_.push_back(std::move(part));
    }
  }
  return result;
}

void ObjectReader::read(ByteReader& reader, void* object) const {
  object = type_ != nullptr ? static_cast<std::byte*>(object) + offset_ : nullptr;
  switch (kind_) {
    case TypeKind::boolean:
      return store<bool>(object, reader.read<std::uint8_t>() != 0);
    case TypeKind::enumeration:
      if (const auto number = reader.read<std::uint8_t>(); number >= enumerators_.size()) {
        reader.fail();
      } else if (enumerators_[number] >= 0) {
        store<std::uint8_t>(object, static_cast<std::uint8_t>(enumerators_[number]));
      }
      return;
    case TypeKind::string:
      return store<SharedString>(object, reader.read_string());
    case TypeKind::asset:
      return store<AssetRef>(object, reader.read_string());
    case TypeKind::value:
      return store<Value>(object, read_value(reader, 0));
    case TypeKind::blob: {
      const auto bytes = std::as_bytes(std::span(reader.read_string()));
      return store<Blob>(object, std::vector(bytes.begin(), bytes.end()));
    }
    case TypeKind::array:
    case TypeKind::optional:
      return read_container(reader, object);
    case TypeKind::structure:
      for (const ObjectReader& part : parts_) {
        part.read(reader, object);
      }
      return;
    default:
      if (const std::string_view bytes = reader.read_raw(stored(kind_).size); object != nullptr) {
        bytes.copy(static_cast<char*>(object), bytes.size());
      }
  }
}

void ObjectReader::read_container(ByteReader& reader, void* object) const {
  const std::size_t count = reader.read_length();
  if (kind_ == TypeKind::optional && count > 1) {
    reader.fail();
    return;
  }
  std::byte* items = object != nullptr ? type_->reset(object, count) : nullptr;
  for (std::size_t i = 0; i < count && !reader.failed(); ++i) {
    parts_[0].read(reader, items != nullptr ? items + i * type_->element->size : nullptr);
  }
}

bool ObjectReader::exact() const {
  bool same =
      type_ != nullptr && (kind_ != TypeKind::structure || parts_.size() == type_->fields.size());
  for (std::size_t i = 0; same && i < parts_.size(); ++i) {
    same = parts_[i].exact() &&
           (kind_ != TypeKind::structure || parts_[i].offset_ == type_->fields[i].offset);
  }
  for (std::size_t i = 0; same && i < enumerators_.size(); ++i) {
    same = std::cmp_equal(enumerators_[i], i);
  }
  return same;
}

}  // namespace orrery
