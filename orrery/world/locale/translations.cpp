#include <orrery/base/json/json.hpp>
#include <orrery/world/ecs/services.hpp>
#include <orrery/world/locale/plurals.hpp>
#include <orrery/world/locale/translations.hpp>

#include <cmath>

namespace orrery {
namespace {

std::string shown(const Value& value, std::optional<std::uint64_t> decimals) {
  if (value.is_string() || value.is_null()) {
    return std::string(value.as_string());
  }
  if (!value.is_number()) {
    return write_json(value);
  }
  if (decimals) {
    return format_text("{:.{}f}", value.as_number(), std::min<std::uint64_t>(*decimals, 9));
  }
  if (const auto whole = value.to_integer()) {
    return std::to_string(*whole);
  }
  return format_text("{}", std::round(value.as_number() * 100) / 100);
}

/// A binding gives "value", and a plural is mostly written with "count", so each stands for both.
const Value* value_named(const Value& values, std::string_view name) {
  const Value* found = values.find(name);
  if (found == nullptr && (name == "count" || name == "value")) {
    return values.find(name == "count" ? "value" : "count");
  }
  return found;
}

std::string_view form_of(const Language& language, const Value& text, const Value& values) {
  if (text.is_string()) {
    return text.as_string();
  }
  const Value& count = values["count"].is_number() ? values["count"] : values["value"];
  const Value* form =
      count.is_number() ? text.find(plural_form(language.code, count.as_number())) : nullptr;
  return (form != nullptr ? *form : text["other"]).as_string();
}

}  // namespace

Result<const Language*> Translations::language(std::string_view code) const {
  std::vector<std::string_view> codes;
  for (const Language& language : languages_) {
    if (language.code == code) {
      return &language;
    }
    codes.emplace_back(language.code);
  }
  return fail("unknown_value", "the project has no language '{}'", code)
      .hint(codes.empty() ? format_text("List its languages in {}.", translations_path)
                          : suggest(code, codes));
}

const Language* Translations::choose(std::string_view code) const {
  const auto found = std::ranges::find(languages_, code, &Language::code);
  return found != languages_.end() ? &*found : languages_.empty() ? nullptr : languages_.data();
}

std::string Translations::translate(std::string_view code, std::string_view key,
                                    const Value& values) const {
  for (const std::string_view tried : {code, code.substr(0, code.find('-')), {}}) {
    if (const Language* language = choose(tried)) {
      if (const auto found = language->texts.find(key); found != language->texts.end()) {
        return fill_in(form_of(*language, found->second, values), values);
      }
    }
  }
  return fill_in(key, values);
}

const Translations& translations_of(const Services& services) {
  static const Translations none;
  const auto* found = services.find<Translations>();
  return found != nullptr ? *found : none;
}

std::string fill_in(std::string_view text, const Value& values) {
  std::string filled;
  while (!values.members().empty()) {
    const std::size_t close = text.find('}');
    if (close == std::string_view::npos) {
      break;
    }
    const std::size_t open = std::min(text.rfind('{', close), close);
    const std::string_view inside = text.substr(open + 1, open < close ? close - open - 1 : 0);
    const std::size_t colon = std::min(inside.find(':'), inside.size());
    if (const Value* value = value_named(values, inside.substr(0, colon))) {
      filled += text.substr(0, open);
      filled += shown(*value, parse_unsigned(inside.substr(std::min(colon + 1, inside.size()))));
    } else {
      filled += text.substr(0, close + 1);
    }
    text.remove_prefix(close + 1);
  }
  return filled += text;
}

}  // namespace orrery
