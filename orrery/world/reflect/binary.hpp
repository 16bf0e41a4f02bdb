#pragma once

#include <orrery/base/core/bytes.hpp>
#include <orrery/world/reflect/describe.hpp>

// Objects as compact bytes, for saves and replays. The bytes follow the description, never the
// layout in memory. A shape, stored once beside them, names their fields; so they can still be read
// after the type has gained, lost or reordered some.

namespace orrery {

void write_shape(ByteWriter& writer, const Type& type);
void write_object(ByteWriter& writer, const Type& type, const void* object);

/// Reads the objects that follow one stored shape.
class ObjectReader {
 public:
  /// Reads a shape, and matches it to `type` by name. It fails if the shape is of a newer version
  /// of the type, or if a field has become another kind of thing.
  static Result<ObjectReader> open(ByteReader& reader, const Type& type);

  /// `object` has its defaults; fields that were not stored keep them. Damage fails the reader.
  void read(ByteReader& reader, void* object) const;

  /// Whether the stored shape is today's, so that what is read will hash as it did.
  [[nodiscard]] bool exact() const;

 private:
  static Result<ObjectReader> parse(ByteReader& reader, const Type* type, std::string_view path,
                                    int depth);
  void read_container(ByteReader& reader, void* object) const;

  TypeKind kind_ = TypeKind::structure;
  const Type* type_ = nullptr;  ///< Null for what is skipped.
  std::uint32_t offset_ = 0;
  std::vector<ObjectReader> parts_;  ///< The stored fields, or the one kind of item.
  std::vector<int> enumerators_;     ///< Today's number for each stored one, or -1.
};

}  // namespace orrery
