#include <orrery/host/diagnostics/redact.hpp>

#include <algorithm>

namespace orrery {
namespace {

constexpr std::string_view hidden = "[hidden]";
constexpr std::size_t nowhere = std::string::npos;

bool is_digit(char letter) {
  return letter >= '0' && letter <= '9';
}

bool is_letter(char letter) {
  return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z');
}

bool is_in_word(char letter) {
  return is_digit(letter) || is_letter(letter) || letter == '_' || letter == '-';
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    letter = is_letter(letter) ? static_cast<char>(letter | 0x20) : letter;
  }
  return lower;
}

bool names_a_secret(std::string_view name) {
  static constexpr std::string_view parts[] = {"token",      "secret",        "password",  "passwd",
                                               "passphrase", "authorization", "credential"};
  const std::string lower = lower_case(name);
  return lower.ends_with("key") || lower.ends_with("keys") ||
         std::ranges::any_of(parts, [&](std::string_view part) { return lower.contains(part); });
}

/// Such as a token in hexadecimal or base64. Ids and hashes have 16 digits, and stay.
bool looks_random(std::string_view word) {
  constexpr std::size_t shortest = 32;
  return word.size() >= shortest && std::ranges::count_if(word, is_digit) >= 2 &&
         std::ranges::any_of(word, is_letter);
}

/// Where the secret that `word` announces starts in the text after it, if it announces one.
std::size_t secret_after(std::string_view word, std::string_view rest) {
  const std::size_t start = rest.find_first_not_of("\"' \\:=");
  const std::string_view gap = rest.substr(0, start);
  if (lower_case(word) == "bearer" || (word.starts_with("--") && names_a_secret(word))) {
    return gap.empty() ? nowhere : start;
  }
  // "key:space" is a control.
  const bool assigns = gap.contains('=') || (gap.contains(':') && (word != "key" || gap != ":"));
  return assigns && names_a_secret(word) ? start : nowhere;
}

std::string hide_words(std::string_view text) {
  std::string clean;
  while (!text.empty()) {
    const std::string_view word(text.begin(), std::ranges::find_if_not(text, is_in_word));
    const std::string_view piece = word.empty() ? text.substr(0, 1) : word;
    clean += looks_random(piece) ? hidden : piece;
    text.remove_prefix(piece.size());
    if (const std::size_t start = word.empty() ? nowhere : secret_after(word, text);
        start != nowhere) {
      const char before = text[start - 1];
      // A header's value has its scheme, a space and then the secret.
      const bool has_spaces =
          before == '"' || before == '\'' || lower_case(word) == "authorization";
      clean.append(text.substr(0, start)).append(hidden);
      text.remove_prefix(
          std::min(text.find_first_of(has_spaces ? "\"'\n" : "\"' \t\n&", start), text.size()));
    }
  }
  return clean;
}

void replace_all(std::string& text, std::string_view piece, std::string_view with) {
  for (std::size_t at = 0; !piece.empty() && (at = text.find(piece, at)) != nowhere;
       at += with.size()) {
    text.replace(at, piece.size(), with);
  }
}

/// Hides what follows each `opening`. `length_of` is given the rest, and may say 0.
void hide_after(std::string& text, std::string_view opening, const auto& length_of) {
  for (std::size_t at = 0; (at = text.find(opening, at)) != nowhere;) {
    at += opening.size();
    if (const std::size_t length = length_of(std::string_view(text).substr(at)); length > 0) {
      text.replace(at, length, hidden);
    }
  }
}

std::string redact_text(std::string_view original, const PrivateWords& words) {
  std::string text(original);
  for (const std::string& secret : words.secrets) {
    replace_all(text, secret, hidden);
  }
  replace_all(text, words.home == "/" ? "" : words.home, "~");
  for (const std::string_view homes : {"/home/", "/Users/"}) {
    hide_after(text, homes, [](std::string_view rest) { return rest.find_first_of("/\"' \n"); });
  }
  hide_after(text, "-----BEGIN", [](std::string_view rest) { return rest.find("-----END"); });
  hide_after(text, "://", [](std::string_view rest) {
    const std::size_t at = rest.substr(0, rest.find_first_of("/\" \n")).rfind('@');
    return at == nowhere ? 0 : at;
  });
  return hide_words(text);
}

}  // namespace

Value redact(const Value& value, const PrivateWords& words) {
  if (value.is_string()) {
    return redact_text(value.as_string(), words);
  }
  if (value.is_array()) {
    Value items = Value::array();
    std::string_view previous;
    for (const Value& item : value.items()) {
      // As in a command line.
      const bool announced = previous.starts_with("--") && names_a_secret(previous);
      items.push(announced ? Value(hidden) : redact(item, words));
      previous = item.as_string();
    }
    return items;
  }
  if (!value.is_object()) {
    return value;
  }
  Value members = Value::object();
  for (const auto& [key, inner] : value.members()) {
    // A file's name is no sign that all of it is secret.
    const bool secret = names_a_secret(key.view()) && !key.view().contains('/');
    members.set(redact_text(key.view(), words), secret ? Value(hidden) : redact(inner, words));
  }
  return members;
}

}  // namespace orrery
