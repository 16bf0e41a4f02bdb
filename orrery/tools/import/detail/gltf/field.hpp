#pragma once

#include <orrery/base/core/result.hpp>
#include <orrery/base/core/value.hpp>

#include <array>
#include <optional>
#include <string>
#include <vector>

namespace orrery::gltf {

/// Where in the JSON something was said.
struct Place {
  std::string path;  ///< "meshes[0].primitives[2].indices"
  int line = 0;

  /// An `invalid_model` error here.
  [[nodiscard]] Failure invalid(std::string_view message) const;
  /// Moves here an error about something that this place names.
  [[nodiscard]] Failure blame(const Error& error) const;
};

/// A value in the JSON, which may be absent. Asked for something that it is not, it notes the fault
/// and gives a harmless answer, so one check after a group of reads is enough. The first fault is
/// the one kept. A read with no fallback is of a field that must be there.
class Field {
 public:
  /// Both must outlive every Field reached from this one.
  Field(const Value& root, Result<>& status) : value_(&root), status_(&status) {}

  explicit operator bool() const { return value_ != nullptr; }
  [[nodiscard]] const Place& place() const { return place_; }
  [[nodiscard]] const Result<>& status() const { return *status_; }

  /// Unchecked, and null if it is absent.
  [[nodiscard]] const Value& raw() const {
    static const Value null;
    return value_ != nullptr ? *value_ : null;
  }

  Field operator[](std::string_view key) const;
  /// These two give nothing for an absent field.
  [[nodiscard]] std::vector<Field> items() const;
  [[nodiscard]] std::vector<std::string_view> keys() const;

  [[nodiscard]] bool boolean(bool fallback) const;
  [[nodiscard]] std::string_view text(std::optional<std::string_view> fallback = {}) const;
  [[nodiscard]] float number(std::optional<float> fallback = {}) const;
  /// Whole, and from 0 to 2^32 - 1.
  [[nodiscard]] std::uint32_t whole(std::optional<std::uint32_t> fallback = {}) const;
  /// A reference into an array of `count`; nothing if it is absent or at fault.
  [[nodiscard]] std::optional<std::uint32_t> index(std::size_t count) const;
  [[nodiscard]] std::vector<float> numbers() const;

  template <std::size_t Size>
  [[nodiscard]] std::array<float, Size> numbers(std::array<float, Size> fallback) const {
    fill(fallback);
    return fallback;
  }

  /// Notes a fault if the field is absent.
  [[nodiscard]] Field required() const;
  void reject(std::string_view message) const;
  void note(const Failure& failure) const;

 private:
  Field(const Value* value, Place place, Result<>* status)
      : value_(value), place_(std::move(place)), status_(status) {}

  void expected(std::string_view what) const;
  void fill(std::span<float> target) const;

  const Value* value_;
  Place place_;
  Result<>* status_;
};

}  // namespace orrery::gltf
