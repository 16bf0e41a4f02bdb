#pragma once

#include <orrery/base/core/function_ref.hpp>
#include <orrery/base/core/text.hpp>
#include <orrery/sim/script/detail/api/api.hpp>

// What the generators of bindings share.

namespace orrery::detail {

class CodeText {
 public:
  template <class... Arguments>
  void line(std::format_string<const Arguments&...> format, const Arguments&... arguments) {
    text_ += format_text(format, arguments...);
    text_ += '\n';
  }
  void blank() { text_ += '\n'; }

  std::string take() && { return std::move(text_); }

 private:
  std::string text_;
};

/// For the first line of each file, behind the language's mark for a comment.
inline constexpr std::string_view generated_notice =
    "Orrery made this from its schema. `orrery sdk` makes it again, so do not edit it.";

/// From snake_case, or with dots: "HalfExtents", "halfExtents", "HALF_EXTENTS".
std::string pascal_case(std::string_view name);
std::string camel_case(std::string_view name);
std::string upper_case(std::string_view name);
/// "rigid_body_2d" of "RigidBody2D".
std::string snake_case(std::string_view name);

/// With an underscore behind it if it is one of `reserved`, which are separated by spaces, and
/// before it if it starts with a digit.
std::string unreserved(std::string name, std::string_view reserved);

/// A doc line that is safe inside any language's comment or string: a project writes some of them.
std::string comment_text(std::string_view doc);

/// What `text` gives for each, with ", " between them.
std::string join_members(std::span<const ApiMember> members,
                         FunctionRef<std::string(const ApiMember&)> text);

/// The runs of functions that have the same group.
std::vector<std::span<const ApiFunction>> by_group(std::span<const ApiFunction> functions);

}  // namespace orrery::detail
