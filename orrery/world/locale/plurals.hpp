#pragma once

#include <string_view>

namespace orrery {

/// Which form a word takes after `count`, by Unicode's rules for whole numbers: "zero", "one",
/// "two", "few", "many" or "other". A language with no rule here counts as English does.
std::string_view plural_form(std::string_view language, double count);

}  // namespace orrery
