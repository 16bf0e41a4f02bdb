#pragma once

#include <orrery/base/core/result.hpp>
#include <orrery/base/core/value.hpp>

#include <map>

namespace orrery {

class Assets;
class Services;

inline constexpr std::string_view translations_path = "config/translations.json";

struct Language {
  std::string code;  ///< "fr", or "pt-BR".
  std::string name;  ///< In its own words.
  bool right_to_left = false;
  /// Each is a string, or an object of strings by plural form.
  std::map<std::string, Value, std::less<>> texts;
};

/// A project's words in each of its languages. It is a service: it never changes, and a reload
/// gives a world another.
class Translations {
 public:
  /// A project without the file has none, and then each key is its own text.
  static Result<Translations> load(const Assets& assets);
  /// `text` stands for the file. The tables that it names come from `assets`.
  static Result<Translations> parse(std::string_view text, const Assets& assets);

  [[nodiscard]] std::span<const Language> languages() const { return languages_; }
  /// The error suggests the nearest code.
  [[nodiscard]] Result<const Language*> language(std::string_view code) const;
  /// The language with that code, or else the first. Null if there is none.
  [[nodiscard]] const Language* choose(std::string_view code) const;

  /// Looks in the language, in the one that it is a variety of, and in the first. A key that none
  /// has is its own text. `values` fill it in, and their "count" or "value" picks a plural form.
  [[nodiscard]] std::string translate(std::string_view code, std::string_view key,
                                      const Value& values = {}) const;

 private:
  std::vector<Language> languages_;
};

/// With no languages, if the services have none.
const Translations& translations_of(const Services& services);

/// Puts each of `values` in place of "{name}". "{name:2}" gives a number two decimals. Other braces
/// stay as they are, and what is put in is never looked at again.
std::string fill_in(std::string_view text, const Value& values);

}  // namespace orrery
