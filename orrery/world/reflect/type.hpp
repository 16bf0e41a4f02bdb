#pragma once

#include <orrery/base/core/result.hpp>
#include <orrery/world/reflect/asset_ref.hpp>

#include <cstddef>
#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

namespace orrery {

struct Type;

enum class TypeKind : std::uint8_t {
  boolean,
  int32,
  uint32,
  int64,
  uint64,
  float32,
  float64,
  vec2,
  vec3,
  vec4,
  quaternion,
  color,
  entity,
  enumeration,  ///< One byte.
  string,       ///< SharedString
  asset,        ///< AssetRef
  blob,
  value,     ///< Value: any data.
  array,     ///< SharedArray
  optional,  ///< std::optional, for the parameters of commands.
  structure,
};

struct Field {
  std::string name;
  std::string doc;
  const Type* type = nullptr;
  std::uint32_t offset = 0;
  std::string unit;
  // The range of a number, or of each number in a vector, an array or an optional.
  double minimum = -std::numeric_limits<double>::infinity();
  double maximum = std::numeric_limits<double>::infinity();
  bool minimum_excluded = false;
  bool required = false;
  AssetKind asset_kind = AssetKind::text;
  /// If there are any, it has effect only while its struct's first enumeration is one of these.
  std::vector<std::string> only_for;
  /// For text that is one of the game's own names: what it names, such as "item".
  std::string vocabulary;

  [[nodiscard]] const void* in(const void* object) const {
    return static_cast<const std::byte*>(object) + offset;
  }
  [[nodiscard]] void* in(void* object) const { return static_cast<std::byte*>(object) + offset; }
};

/// The contents of an array, a blob or an optional.
struct Items {
  const std::byte* data = nullptr;
  std::size_t count = 0;
};

/// All that the engine knows of a C++ type. Files, hashes, diffs and scripts work from this alone.
/// describe.hpp makes one; it never changes afterwards.
struct Type {
  std::string name;  ///< Written to files and protocols, so it never comes from the compiler.
  std::string doc;
  std::uint32_t version = 1;
  TypeKind kind = TypeKind::structure;
  /// Small and unique in this process, for tables. It depends on the order of first use, so it must
  /// never decide a result.
  std::uint32_t index = 0;
  std::uint32_t size = 0;  ///< 0 for a tag: a struct with no members.
  std::uint32_t alignment = 1;
  bool trivial = false;  ///< memcpy copies it, and it needs no destructor.
  bool packed = false;   ///< Trivial, and each of its bytes belongs to a field.

  std::vector<Field> fields;
  std::vector<std::string> enumerators;  ///< By value.
  const Type* element = nullptr;

  /// Each is given the type, which is all that one declared at run time has to go by.
  struct Lifetime {
    void (*construct)(const Type& type, void* rows, std::size_t count) = nullptr;
    void (*copy_construct)(const Type& type, void* rows, const void* from,
                           std::size_t count) = nullptr;
    void (*destroy)(const Type& type, void* rows, std::size_t count) = nullptr;
  } lifetime;
  /// For a type that is declared at run time: an object that has its defaults.
  const void* prototype = nullptr;
  Items (*items)(const void* container) = nullptr;
  /// Replaces a container's contents with `count` default items, and returns them.
  std::byte* (*reset)(void* container, std::size_t count) = nullptr;
  /// What ranges cannot say about a struct, if anything.
  Result<> (*check)(const void* object) = nullptr;

  [[nodiscard]] const Field* find_field(std::string_view field_name) const;
  /// The error suggests the nearest name.
  [[nodiscard]] Result<const Field*> field(std::string_view field_name) const;

  void construct(void* rows, std::size_t count) const { lifetime.construct(*this, rows, count); }
  void copy_construct(void* rows, const void* from, std::size_t count) const {
    lifetime.copy_construct(*this, rows, from, count);
  }
  void destroy(void* rows, std::size_t count) const { lifetime.destroy(*this, rows, count); }
  void assign(void* object, const void* from) const;
};

/// Owns one object of a type that is known only at run time.
class Object {
 public:
  /// A copy of `from`, or the type's default.
  explicit Object(const Type& type, const void* from = nullptr);
  Object(Object&& other) noexcept
      : type_(other.type_), data_(std::exchange(other.data_, nullptr)) {}
  Object& operator=(Object&& other) noexcept;
  ~Object();

  [[nodiscard]] const Type& type() const { return *type_; }
  [[nodiscard]] void* data() { return data_; }
  [[nodiscard]] const void* data() const { return data_; }

 private:
  const Type* type_;
  void* data_;
};

}  // namespace orrery
