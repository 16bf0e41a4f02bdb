#pragma once

#include <orrery/sim/script/detail/languages/language.hpp>

namespace orrery::detail {

std::vector<TextFile> c_bindings(const Api& api);
std::vector<TextFile> cpp_bindings(const Api& api);

/// C's and C++'s, since a header of one may be read as the other.
inline constexpr std::string_view native_keywords =
    "alignas alignof and asm assert auto bitand bitor bool break case catch char class compl "
    "concept const "
    "consteval constexpr constinit continue decltype default delete do double else enum errno "
    "explicit "
    "export extern false float for friend goto if inline int linux long mutable namespace new "
    "noexcept not "
    "nullptr operator or private protected public register requires restrict return short signed "
    "sizeof static stderr stdin stdout struct switch template this throw true try typedef typeid "
    "typename typeof union "
    "unix unsigned using virtual void volatile while xor";

/// Whether a field of this type is read and written as its bytes.
constexpr bool is_raw_type(const ApiType& type) {
  using enum ApiType::Kind;
  return !type.optional && ((type.kind >= boolean && type.kind <= float64) ||
                            (type.kind >= vec2 && type.kind <= color));
}

}  // namespace orrery::detail
