#pragma once

// What a server sends, worked out from reflection. An entity is a Record of Parts. A Part is some
// fields of one component, as whole numbers and strings of bytes. Both never change once made, so
// all clients' histories share them, and the same pointer means the same value.

#include <orrery/base/core/function_ref.hpp>
#include <orrery/sim/net/settings.hpp>
#include <orrery/world/reflect/binary.hpp>

namespace orrery::netplay {

struct Part {
  std::uint32_t form = 0;  ///< Its place in the Layout.
  Audience to = Audience::everyone;
  std::vector<std::int64_t> numbers;
  std::vector<std::string> texts;

  bool operator==(const Part&) const = default;
};

using PartRef = std::shared_ptr<const Part>;
/// By rising form.
using Record = std::vector<PartRef>;
using RecordRef = std::shared_ptr<const Record>;

/// The audiences that a client is among, for one entity: a bit for each.
using Clearance = std::uint8_t;

constexpr Clearance clearance_of(Audience audience) {
  return static_cast<Clearance>(1U << std::to_underlying(audience));
}
inline constexpr Clearance full_clearance = UINT8_MAX;

/// A field that is no struct.
struct Leaf {
  const Type* type = nullptr;
  std::uint32_t offset = 0;
  std::uint32_t lanes = 0;  ///< How many numbers it is. With 0, it is one text.
  std::uint32_t at = 0;     ///< Among those.
  double scale = 0;         ///< A power of two that floats are multiplied by, or 0 for their bits.
  ObjectReader reader;      ///< For a text.
};

/// Gives the client's entity for one of the server's.
using Remap = FunctionRef<Entity(Entity)>;

struct Form {
  const Type* type = nullptr;
  bool is_component = true;
  bool is_extra = false;  ///< It has a few of the fields. Another form stands for the component.
  std::vector<Leaf> leaves;
  PartRef defaults;

  void quantise(const void* object, Part& into) const;
  /// False if the part could not have come from such an object, which is then partly written.
  bool restore(const Part& part, void* object, Remap remap) const;
};

class Layout {
 public:
  Layout(const Schema& schema, const net::NetworkSettings& settings);

  /// Those that change most come first, as small numbers take fewer bits.
  [[nodiscard]] std::span<const Form> forms() const { return forms_; }
  /// Of a type that has only one.
  template <class T>
  [[nodiscard]] const Form& form_of() const {
    return *std::ranges::find(forms_, &type_of<T>(), &Form::type);
  }
  /// To whom a component goes.
  [[nodiscard]] Audience audience_of(const ComponentInfo& component) const;

 private:
  void add(const Type& type, Audience to, bool is_component);

  const net::NetworkSettings& settings_;
  std::vector<Form> forms_;
};

/// `old` itself, if the object is still what that says.
PartRef part_of(const Form& form, const void* object, const PartRef& old, Part& scratch);

/// Changes each entity that an object names.
void remap_entities(const Type& type, void* object, Remap remap);

/// Of the parts that go to everyone.
std::uint64_t hash_record(Entity entity, const Record& record);

}  // namespace orrery::netplay
