#pragma once

#include <orrery/world/reflect/type.hpp>

#include <memory>

namespace orrery {

/// Describes a struct that has no C++ type. It is laid out as a C struct of the same fields would
/// be, and like any component it can be moved with memcpy.
class RuntimeStruct {
 public:
  RuntimeStruct(std::string_view name, std::string_view doc, std::uint32_t version);
  RuntimeStruct(RuntimeStruct&&) noexcept;
  RuntimeStruct& operator=(RuntimeStruct&&) noexcept;
  ~RuntimeStruct();

  // These make types for its fields, which last as long as it does.

  /// There are from 1 to 256 values, and the first is the default.
  const Type& enumeration(std::string_view name, std::vector<std::string> values);
  /// Of an enumeration above, an Affine, or a type that is neither a struct nor an array.
  const Type& list_of(const Type& element);

  /// Appends a field, which is given its offset. `initial` is its default.
  void add_field(Field field, Object initial);

  /// The finished type, which lives as long as the process. `key` says all that went into it: for
  /// one that was seen before, this is dropped and the earlier type returned.
  const Type& intern(std::string key) &&;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace orrery
