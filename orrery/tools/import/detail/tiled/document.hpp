#pragma once

#include <orrery/base/core/result.hpp>
#include <orrery/base/core/value.hpp>
#include <orrery/base/math/vector.hpp>

// Tiled's two formats hold the same things. XML is put into the shape of the JSON, with its numbers
// still in strings, and one reader takes both.

namespace orrery::tiled {

/// The root's "type" says what it is: "map", "tileset" or "template".
Result<Value> parse_document(std::string_view bytes);

/// An `invalid_tiled` error at the line of `place`.
Failure invalid(const Value& place, std::string_view message);

/// Reads members. It gives a default for one that is wrong, and keeps the first such fault.
class Members {
 public:
  double number(const Value& object, std::string_view key, double otherwise = 0);
  float real(const Value& object, std::string_view key, float otherwise = 0);
  Vec2 pair(const Value& object, std::string_view x, std::string_view y, float otherwise = 0) {
    return {real(object, x, otherwise), real(object, y, otherwise)};
  }
  std::uint32_t whole(const Value& object, std::string_view key, std::uint32_t most = UINT32_MAX);
  bool flag(const Value& object, std::string_view key, bool otherwise = false);
  /// From "#AARRGGBB" or "#RRGGBB", to linear.
  Color color(const Value& object, std::string_view key, Color otherwise);

  void note(Failure failure);
  [[nodiscard]] Result<> outcome() const { return outcome_; }

 private:
  Result<> outcome_;
};

/// What an object or a tile calls its class, which Tiled 1.9 alone spells differently.
SharedString class_of(const Value& object);

}  // namespace orrery::tiled
