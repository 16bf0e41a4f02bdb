#pragma once

#include <orrery/sim/script/detail/guest/port.hpp>

#include <sdk/c/orrery_abi.h>

#include <deque>

namespace orrery::detail {

/// What the handles of one callback stand for. A handle from an earlier one is known for what it
/// is.
class ValueTable {
 public:
  void begin(std::uint32_t world);

  OrValue add(Value value);
  [[nodiscard]] Result<const Value*> find(OrValue handle) const;

  [[nodiscard]] OrEntity to_handle(Entity entity) const;
  [[nodiscard]] Result<Entity> from_handle(OrEntity handle) const;

  // As in OrHost.
  Result<OrValue> make(OrKind kind, const void* data, std::size_t size);
  Result<const void*> take(OrValue handle, OrKind kind, std::size_t* size);
  void* allocate(std::size_t size);
  const char* keep(std::string_view text);

  /// A NaN can be made, so that the error can wait until it is known where that is put.
  static Result<> check_numbers(const Value& value, std::string_view name);

 private:
  Result<Value> make_container(OrKind kind, std::span<const OrValue> handles) const;
  const void* take_items(const Value& value, std::size_t* size);

  template <class T>
  const void* keep_object(const T& object) {
    return std::memcpy(allocate(sizeof object), &object, sizeof object);
  }

  std::uint32_t round_ = 0;
  std::uint32_t world_ = 0;
  std::deque<Value> values_;
  std::vector<std::unique_ptr<std::byte[]>> blocks_;
};

}  // namespace orrery::detail
