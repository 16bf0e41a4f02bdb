#include <orrery/world/locale/plurals.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>

namespace orrery {
namespace {

std::string_view arabic_form(std::uint64_t count) {
  if (count <= 2) {
    return std::array{"zero", "one", "two"}[count];
  }
  const std::uint64_t end = count % 100;
  return end >= 11 ? "many" : end >= 3 ? "few" : "other";
}

}  // namespace

std::string_view plural_form(std::string_view language, double count) {
  if (count != std::floor(count) || std::abs(count) > 1e18) {
    return "other";
  }
  const auto number = static_cast<std::uint64_t>(std::abs(count));
  const auto is_any = [&](std::initializer_list<std::string_view> codes) {
    return std::ranges::contains(codes, language.substr(0, language.find('-')));
  };
  const bool teen = number % 100 / 10 == 1;
  const bool ends_few = number % 10 >= 2 && number % 10 <= 4 && !teen;
  const bool ends_one = number % 10 == 1 && !teen;
  if (is_any({"id", "ja", "ko", "ms", "th", "vi", "zh"})) {
    return "other";
  }
  if (is_any({"ar"})) {
    return arabic_form(number);
  }
  if (is_any({"be", "ru", "uk"})) {
    return ends_one ? "one" : ends_few ? "few" : "many";
  }
  if (is_any({"bs", "hr", "sr"})) {
    return ends_one ? "one" : ends_few ? "few" : "other";
  }
  if (number == 1 || (number == 0 && is_any({"bn", "fa", "fr", "hi", "pt"}))) {
    return "one";
  }
  if (is_any({"pl"})) {
    return ends_few ? "few" : "many";
  }
  if (is_any({"cs", "sk"}) && number >= 2 && number <= 4) {
    return "few";
  }
  return is_any({"he"}) && number == 2 ? "two" : "other";
}

}  // namespace orrery
