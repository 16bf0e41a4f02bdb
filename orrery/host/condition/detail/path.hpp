#pragma once

#include <orrery/host/condition/detail/names.hpp>
#include <orrery/world/reflect/type.hpp>

namespace orrery::detail {

/// The way to a value inside an object: "position.y", "state.players.0.score".
class Path {
 public:
  /// Checks as much of it as the type describes. `root_name` is for errors.
  static Result<Path> parse(const Type& root, std::string_view root_name, std::string_view text);

  /// Null if the path goes into data that has no description.
  [[nodiscard]] const Type* leaf_type() const { return leaf_type_; }

  /// Follows it through the object's plain Value, and notes under `label` whether it led anywhere.
  /// `owner` is what an error calls the object.
  std::optional<Value> follow(const Value& object, std::string_view owner, const std::string& label,
                              Names& names) const;

 private:
  std::vector<std::string> steps_;
  const Type* leaf_type_ = nullptr;
};

}  // namespace orrery::detail
