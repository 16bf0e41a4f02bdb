// A hash reads a packed struct as it lies in memory, and any other field by field. So a mirror
// keeps its original's order of offsets, and is packed only if that is.
//
// Type::prototype stays null: it marks a component that a project's file declares, whose tags are
// saved in another form.

#include <orrery/world/reflect/binary.hpp>
#include <orrery/world/reflect/type_mirror.hpp>
#include <orrery/world/reflect/verbatim.hpp>

#include <cstring>
#include <map>
#include <mutex>

namespace orrery {
namespace {

constexpr int deepest_mirror = 32;
constexpr std::uint32_t largest_mirror = 1 << 20;

/// Those that every process has, and that some code knows by their addresses.
std::span<const Type* const> common_types() {
  static const Type* const types[] = {
      &type_of<bool>(),         &type_of<std::int32_t>(),  &type_of<std::uint32_t>(),
      &type_of<std::int64_t>(), &type_of<std::uint64_t>(), &type_of<float>(),
      &type_of<double>(),       &type_of<Vec2>(),          &type_of<Vec3>(),
      &type_of<Vec4>(),         &type_of<Quat>(),          &type_of<Color>(),
      &type_of<Entity>(),       &type_of<SharedString>(),  &type_of<AssetRef>(),
      &type_of<Blob>(),         &type_of<Value>(),         &type_of<Verbatim>(),
      &type_of<Affine>()};
  return types;
}

void write_names(ByteWriter& writer, std::span<const std::string> names) {
  writer.write_count(names.size());
  for (const std::string& name : names) {
    writer.write_string(name);
  }
}

std::vector<std::string> read_names(ByteReader& reader) {
  std::vector<std::string> names(reader.read_length());
  for (std::string& name : names) {
    name = reader.read_string();
  }
  return names;
}

void write_struct(ByteWriter& writer, const Type& type) {
  writer.write_count(type.size == 0);
  writer.write_count(type.packed);
  writer.write_count(type.fields.size());
  for (const Field& field : type.fields) {
    writer.write_string(field.name);
    writer.write_string(field.doc);
    write_type(writer, *field.type);
    writer.write(field.offset);
    writer.write_string(field.unit);
    writer.write(field.minimum);
    writer.write(field.maximum);
    writer.write_count(field.minimum_excluded);
    writer.write_count(field.required);
    writer.write(std::to_underlying(field.asset_kind));
    write_names(writer, field.only_for);
  }
  write_shape(writer, type);
  write_object(writer, type, Object(type).data());
}

/// The items of a mirrored array or optional. They never change once they are shared.
class MirroredItems {
 public:
  MirroredItems(const Type& element, std::size_t count)
      : element_(element), count_(count), bytes_(count * element.size + 1) {
    element_.construct(bytes_.data(), count_);
  }
  MirroredItems(const MirroredItems&) = delete;
  MirroredItems& operator=(const MirroredItems&) = delete;
  ~MirroredItems() { element_.destroy(bytes_.data(), count_); }

  [[nodiscard]] std::byte* data() { return bytes_.data(); }
  [[nodiscard]] std::size_t count() const { return count_; }

 private:
  const Type& element_;
  std::size_t count_;
  std::vector<std::byte> bytes_;
};

/// It knows its element, because Type::reset is not told.
struct MirroredList {
  const Type* element;
  std::shared_ptr<MirroredItems> items;
};

void lay_out_list(Type& type) {
  type.size = sizeof(MirroredList);
  type.alignment = alignof(MirroredList);
  type.lifetime = {[](const Type& list, void* rows, std::size_t count) {
                     std::uninitialized_fill_n(static_cast<MirroredList*>(rows), count,
                                               MirroredList{list.element});
                   },
                   [](const Type&, void* rows, const void* from, std::size_t count) {
                     std::uninitialized_copy_n(static_cast<const MirroredList*>(from), count,
                                               static_cast<MirroredList*>(rows));
                   },
                   [](const Type&, void* rows, std::size_t count) {
                     std::destroy_n(static_cast<MirroredList*>(rows), count);
                   }};
  type.items = [](const void* list) {
    const auto& items = static_cast<const MirroredList*>(list)->items;
    return items != nullptr ? Items{items->data(), items->count()} : Items{};
  };
  type.reset = [](void* object, std::size_t count) {
    auto& list = *static_cast<MirroredList*>(object);
    list.items = count > 0 ? std::make_shared<MirroredItems>(*list.element, count) : nullptr;
    return count > 0 ? list.items->data() : nullptr;
  };
}

/// A struct, or an enumeration: bytes, of which some are fields that own memory.
struct MirroredType : Type {
  std::vector<std::byte> defaults;
};

void copy_mirrored(const Type& type, void* rows, const void* from, std::size_t count) {
  for (std::size_t at = 0; at < count * type.size; at += type.size) {
    void* row = static_cast<std::byte*>(rows) + at;
    const void* source = static_cast<const std::byte*>(from) + at;
    std::memcpy(row, source, type.size);
    for (const Field& field : type.fields) {
      if (!field.type->trivial) {
        field.type->copy_construct(field.in(row), field.in(source), 1);
      }
    }
  }
}

void construct_mirrored(const Type& type, void* rows, std::size_t count) {
  for (std::size_t at = 0; at < count * type.size; at += type.size) {
    copy_mirrored(type, static_cast<std::byte*>(rows) + at,
                  static_cast<const MirroredType&>(type).defaults.data(), 1);
  }
}

void destroy_mirrored(const Type& type, void* rows, std::size_t count) {
  for (std::size_t at = 0; at < count * type.size && !type.trivial; at += type.size) {
    for (const Field& field : type.fields) {
      field.type->destroy(field.in(static_cast<std::byte*>(rows) + at), 1);
    }
  }
}

/// False if it is too large.
bool lay_out_struct(Type& type, bool is_tag) {
  std::vector<Field*> in_memory;
  in_memory.reserve(type.fields.size());
  for (Field& field : type.fields) {
    in_memory.push_back(&field);
  }
  std::ranges::stable_sort(in_memory, {}, &Field::offset);
  const auto align_to = [&](std::uint32_t step) {
    type.size = (type.size + step - 1) / step * step;
  };
  for (Field* field : in_memory) {
    align_to(field->type->alignment);
    field->offset = std::exchange(type.size, type.size + field->type->size);
    type.alignment = std::max(type.alignment, field->type->alignment);
    type.trivial &= field->type->trivial;
    if (type.size > largest_mirror) {
      return false;
    }
  }
  type.size = std::max(type.size, is_tag ? 0U : 1U);
  align_to(type.alignment);
  return true;
}

class TypeMirrors {
 public:
  const Type* read(ByteReader& outer, int depth) {
    const std::string_view description = outer.read_string();
    if (const auto found = known_.find(description); found != known_.end()) {
      return found->second.get();
    }
    ByteReader reader(description);
    if (const std::uint64_t common = reader.read_count();
        common > 0 && common <= common_types().size()) {
      return common_types()[common - 1];
    }
    auto type = std::make_unique<MirroredType>();
    if (depth == deepest_mirror || !read_parts(reader, *type, depth) || reader.failed()) {
      outer.fail();
      return nullptr;
    }
    return known_.emplace(description, std::move(type)).first->second.get();
  }

  std::mutex mutex;

 private:
  bool read_parts(ByteReader& reader, MirroredType& type, int depth) {
    type.kind = static_cast<TypeKind>(reader.read<std::uint8_t>());
    type.name = reader.read_string();
    type.doc = reader.read_string();
    type.version = reader.read<std::uint32_t>();
    if (type.name.empty()) {
      return false;
    }
    if (type.kind == TypeKind::array || type.kind == TypeKind::optional) {
      type.element = read(reader, depth + 1);
      lay_out_list(type);
      detail::TypeDescriber(type).finish();
      return type.element != nullptr;
    }
    type.trivial = true;
    type.lifetime = {construct_mirrored, copy_mirrored, destroy_mirrored};
    if (type.kind == TypeKind::enumeration) {
      type.enumerators = read_names(reader);
      type.size = 1;
      type.defaults.resize(1);
      detail::TypeDescriber(type).finish();
      return !type.enumerators.empty();
    }
    return type.kind == TypeKind::structure && read_struct(reader, type, depth);
  }

  bool read_struct(ByteReader& reader, MirroredType& type, int depth) {
    const bool is_tag = reader.read_count() != 0;
    const bool packed = reader.read_count() != 0;
    for (std::size_t left = reader.read_length(); left > 0 && !reader.failed(); --left) {
      type.fields.push_back({.name = std::string(reader.read_string()),
                             .doc = std::string(reader.read_string()),
                             .type = read(reader, depth + 1),
                             .offset = reader.read<std::uint32_t>(),
                             .unit = std::string(reader.read_string()),
                             .minimum = reader.read<double>(),
                             .maximum = reader.read<double>(),
                             .minimum_excluded = reader.read_count() != 0,
                             .required = reader.read_count() != 0,
                             .asset_kind = static_cast<AssetKind>(reader.read<std::uint8_t>()),
                             .only_for = read_names(reader)});
    }
    if (reader.failed() || !lay_out_struct(type, is_tag)) {
      return false;
    }
    detail::TypeDescriber(type).finish();
    type.packed &= packed;
    const Result<ObjectReader> defaults = ObjectReader::open(reader, type);
    if (!defaults) {
      return false;
    }
    type.defaults.resize(type.size + 1);
    for (const Field& field : type.fields) {
      field.type->construct(field.in(type.defaults.data()), 1);
    }
    defaults->read(reader, type.defaults.data());
    if (reader.failed()) {
      type.destroy(type.defaults.data(), 1);
    }
    return true;
  }

  std::map<std::string, std::unique_ptr<MirroredType>, std::less<>> known_;
};

}  // namespace

void write_type(ByteWriter& writer, const Type& type) {
  const auto common = std::ranges::find(common_types(), &type);
  ByteWriter own;
  own.write_count(common != common_types().end() ? common - common_types().begin() + 1 : 0);
  if (common == common_types().end()) {
    own.write(std::to_underlying(type.kind));
    own.write_string(type.name);
    own.write_string(type.doc);
    own.write(type.version);
    if (type.element != nullptr) {
      write_type(own, *type.element);
    } else if (type.kind == TypeKind::enumeration) {
      write_names(own, type.enumerators);
    } else {
      write_struct(own, type);
    }
  }
  writer.write_string(own.bytes());
}

const Type* read_type(ByteReader& reader) {
  // Never destroyed, since a world may outlive the statics.
  static TypeMirrors& mirrors = *new TypeMirrors;
  const std::scoped_lock lock(mirrors.mutex);
  return mirrors.read(reader, 0);
}

}  // namespace orrery
