#pragma once

#include <orrery/base/core/bytes.hpp>
#include <orrery/sim/script/detail/guest/values.hpp>
#include <orrery/world/reflect/type.hpp>

#include <deque>
#include <map>

// The components, fields and functions that scripts can reach, numbered. A host gets a copy when it
// starts, and the two sides then name things by number.

namespace orrery {
struct ComponentInfo;
}

namespace orrery::detail {

struct CatalogComponent;

struct CatalogField {
  std::uint32_t number = 0;
  std::string name;       ///< "position"
  std::string full_name;  ///< "Transform.position"
  const CatalogComponent* component = nullptr;
  TypeKind kind{};
  std::uint32_t size = 0;
  double minimum = 0;
  double maximum = 0;
  bool minimum_excluded = false;
  std::vector<std::string> enumerators;
  const Field* field = nullptr;  ///< Null in a host.

  /// A boolean, a number or a vector: it is read and written as bytes, and can be a column.
  [[nodiscard]] bool raw() const { return kind <= TypeKind::color; }
  /// The shape of a raw field's value.
  [[nodiscard]] Shape shape() const;
  /// What a column of it is made of: "float", "int32".
  [[nodiscard]] std::string_view scalar_name() const;
  /// Whether a raw field may hold this. A rotation that is a little off is normalised.
  [[nodiscard]] bool admits(void* bytes) const;
  /// A raw field's value. A float is widened, as the parts of a vector are.
  [[nodiscard]] Value to_data(const void* bytes) const;
  /// False if the value is not plainly of a raw field's shape.
  [[nodiscard]] bool from_data(const Value& value, void* bytes) const;
};

/// Room for any raw field.
struct alignas(8) RawBytes {
  std::byte bytes[16];
};

struct CatalogComponent {
  std::uint32_t number = 0;
  std::string name;
  bool derived = false;
  bool hooked = false;  ///< Setting it may change more than itself.
  std::vector<const CatalogField*> fields;
  const ComponentInfo* info = nullptr;  ///< Null in a host.

  /// The error suggests the nearest name.
  [[nodiscard]] Result<const CatalogField*> field(std::string_view field_name) const;
};

/// How a host serves a function. None of it shows in a result.
enum class Manner : std::uint8_t {
  pure,    ///< It needs no world, so the host works it out.
  cached,  ///< Only an edit changes its answer, so that can come with the batch.
  reads,   ///< A round trip.
  posted,  ///< It has no result, and travels with the host's next message.
  edits,   ///< A round trip, after which the host knows nothing of the world.
  local,   ///< RemotePort has code for it.
};

struct CatalogFunction {
  std::uint32_t number = 0;
  std::string name;  ///< "world.find"
  Manner manner{};
  std::vector<std::string> parameters;
  bool named = false;      ///< As in ApiFunction.
  bool variadic = false;   ///< Likewise.
  bool internal = false;   ///< It is for bindings, and scripts do not see it.
  bool of_entity = false;  ///< Its one parameter is an entity.
};

class ApiCatalog {
 public:
  ApiCatalog() = default;
  ApiCatalog(const ApiCatalog&) = delete;
  ApiCatalog& operator=(const ApiCatalog&) = delete;

  /// Each sets the number. A field goes to the last component.
  void add(CatalogComponent component);
  void add(CatalogField field);
  void add(CatalogFunction function);

  [[nodiscard]] const std::deque<CatalogComponent>& components() const { return components_; }
  [[nodiscard]] const std::deque<CatalogField>& fields() const { return fields_; }
  [[nodiscard]] const std::deque<CatalogFunction>& functions() const { return functions_; }

  /// Each error suggests the nearest name.
  [[nodiscard]] Result<const CatalogComponent*> component(std::string_view name) const;
  [[nodiscard]] Result<const CatalogField*> field(std::string_view full_name) const;
  [[nodiscard]] Result<const CatalogFunction*> function(std::string_view name) const;

  void write(ByteWriter& writer) const;
  void read(ByteReader& reader);

 private:
  template <class T>
  using ByName = std::map<std::string_view, const T*>;

  std::deque<CatalogComponent> components_;
  std::deque<CatalogField> fields_;
  std::deque<CatalogFunction> functions_;
  ByName<CatalogComponent> components_by_name_;
  ByName<CatalogField> fields_by_name_;
  ByName<CatalogFunction> functions_by_name_;
};

}  // namespace orrery::detail
