// Reading config/translations.json, and the tables that it names.

#include <orrery/base/json/resource.hpp>
#include <orrery/world/assets/assets.hpp>
#include <orrery/world/locale/translations.hpp>
#include <orrery/world/reflect/convert.hpp>

namespace orrery {
namespace {

struct LanguageEntry {
  SharedString code;
  SharedString name;
  std::optional<bool> right_to_left;
  Value texts;
};

void describe(Describer<LanguageEntry>& type) {
  type.name("Language", "");
  type.field("code", &LanguageEntry::code, "Such as 'fr' or 'pt-BR'.").required();
  type.field("name", &LanguageEntry::name, "In its own words.");
  type.field("right_to_left", &LanguageEntry::right_to_left, "By default, as its code implies.");
  type.field("texts", &LanguageEntry::texts, "By key; or the path of a file that has them.");
}

struct TranslationsFile {
  SharedArray<LanguageEntry> languages;
};

void describe(Describer<TranslationsFile>& type) {
  type.name("Translations", "");
  type.field("languages", &TranslationsFile::languages, "The first is the default.").required();
}

Result<> check_forms(std::string_view key, const Value& text) {
  static constexpr std::string_view forms[] = {"zero", "one", "two", "few", "many", "other"};
  for (const auto& [form, words] : text.members()) {
    if (!std::ranges::contains(forms, form.view())) {
      return fail("unknown_field", "'{}' has '{}', which is no plural form", key, form.view())
          .hint(suggest(form.view(), forms));
    }
  }
  if (!text.is_string() &&
      (!text["other"].is_string() ||
       !std::ranges::all_of(text.members(), &Value::is_string, &Member::value))) {
    return fail("wrong_type", "the text of '{}' is {}", key, text.describe())
        .hint(R"(Write a string, or plural forms such as {"one": "a coin", "other": "coins"}.)");
  }
  return {};
}

Result<> read_texts(const Value& texts, Language& language) {
  if (!texts.is_object() && !texts.is_null()) {
    return fail("wrong_type", "the texts of '{}' are {}", language.code, texts.describe())
        .hint(R"(Write them like {"Play": "Jouer"}.)")
        .at_line(texts.line());
  }
  for (const auto& [key, text] : texts.members()) {
    if (const Result<> checked = check_forms(key.view(), text); !checked) {
      return fail(checked.error()).at_line(text.line());
    }
    language.texts.emplace(key.view(), text);
  }
  return {};
}

Result<> read_table(const Assets& assets, const Value& path, Language& language) {
  const auto file = assets.text(path.as_string());
  if (!file) {
    Error error = file.error();
    error.file.clear();
    return fail(error).within(path.as_string()).at_line(path.line());
  }
  const Result<> read = parse_resource((*file)->text, "translation", 1)
                            .and_then([&](const Resource& table) -> Result<> {
                              if (!table.body["texts"].is_object()) {
                                return fail("missing_field", "this table has no 'texts'")
                                    .hint(R"(Write them like "texts": {"Play": "Jouer"}.)");
                              }
                              return read_texts(table.body["texts"], language);
                            });
  return read ? read : fail(read.error()).in_file(path.as_string());
}

}  // namespace

Result<Translations> Translations::parse(std::string_view text, const Assets& assets) {
  static constexpr std::string_view leftwards[] = {"ar", "fa", "he", "ur", "yi"};
  ORRERY_TRY_ASSIGN(const Resource file, parse_resource(text, "translations", 1));
  ORRERY_TRY_ASSIGN(const auto listed, from_value<TranslationsFile>(file.body));
  Translations all;
  for (const LanguageEntry& entry : listed.languages) {
    const Value& written = file.body["languages"].items()[all.languages_.size()];
    const std::string_view code = entry.code.view();
    if (all.language(code)) {
      return fail("duplicate_name", "the language '{}' is listed twice", code)
          .hint("Merge the two.")
          .at_line(written.line());
    }
    Language& language = all.languages_.emplace_back(
        std::string(code), std::string(entry.name.empty() ? code : entry.name.view()),
        entry.right_to_left.value_or(
            std::ranges::contains(leftwards, code.substr(0, code.find('-')))));
    const Value& texts = written["texts"];
    ORRERY_TRY(texts.is_string() ? read_table(assets, texts, language)
                                 : read_texts(texts, language));
  }
  return all;
}

Result<Translations> Translations::load(const Assets& assets) {
  if (!assets.folder().locate(translations_path) &&
      !std::ranges::contains(assets.versions(), translations_path, &AssetVersion::path)) {
    return Translations();
  }
  ORRERY_TRY_ASSIGN(const auto file, assets.text(translations_path));
  const Result<Translations> parsed = parse(file->text, assets);
  return parsed ? parsed : fail(parsed.error()).in_file(translations_path);
}

}  // namespace orrery
