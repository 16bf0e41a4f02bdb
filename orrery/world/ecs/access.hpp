#pragma once

#include <orrery/world/reflect/type.hpp>

#include <optional>
#include <span>
#include <vector>

namespace orrery {

/// One condition of a query, for code that learns its types at run time.
struct Term {
  enum class Kind : std::uint8_t { required, optional, with, without, changed };

  const Type* type = nullptr;
  Kind kind = Kind::required;
  bool writes = false;
  bool sparse = false;

  /// Whether each match has the component.
  [[nodiscard]] bool demands() const { return kind != Kind::optional && kind != Kind::without; }
  [[nodiscard]] bool is_data() const { return kind == Kind::required || kind == Kind::optional; }
};

/// What a system reads and writes. It is worked out from the system's parameters.
class Access {
 public:
  void add_query(std::span<const Term> terms);
  /// A resource, or the sending end of an event.
  void add_single(const Type& type, bool writes);
  void add_world() { whole_world_ = true; }
  void add(const Access& other);

  /// What keeps the two from running at the same time, if anything: a type's name, or "the world".
  /// Queries that can never match the same entity do not conflict.
  [[nodiscard]] std::optional<std::string_view> conflict_with(const Access& other) const;

  [[nodiscard]] bool writes(std::string_view type_name) const;

  /// Every type that is named, for checking that each is registered.
  [[nodiscard]] std::vector<const Type*> types() const;

 private:
  struct Use {
    const Type* type;
    bool writes;
    std::vector<Term> filter;  ///< The query's terms; none where the storage is not split by them.
  };

  std::vector<Use> uses_;
  bool whole_world_ = false;
};

}  // namespace orrery
