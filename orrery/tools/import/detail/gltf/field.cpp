#include <orrery/tools/import/detail/gltf/field.hpp>

#include <algorithm>
#include <limits>

namespace orrery::gltf {

Failure Place::invalid(std::string_view message) const {
  return blame({.code = "invalid_model",
                .message = std::string(message),
                .hint = "Export the model again, or mend it at this place."});
}

Failure Place::blame(const Error& error) const {
  Failure failure =
      fail({.code = error.code, .message = error.located_message(), .hint = error.hint})
          .at_line(line);
  return path.empty() ? failure : std::move(failure).within(path);
}

Field Field::operator[](std::string_view key) const {
  if (value_ != nullptr && !value_->is_object()) {
    expected("an object");
  }
  const Value* member = value_ != nullptr ? value_->find(key) : nullptr;
  const int line = member != nullptr ? member->line() : place_.line;
  std::string path = place_.path.empty() ? "" : place_.path + '.';
  return {member, {std::move(path.append(key)), line}, status_};
}

std::vector<Field> Field::items() const {
  std::vector<Field> items;
  if (value_ == nullptr) {
    return items;
  }
  if (!value_->is_array()) {
    expected("an array");
  }
  for (const Value& item : value_->items()) {
    items.push_back(
        {&item, {format_text("{}[{}]", place_.path, items.size()), item.line()}, status_});
  }
  return items;
}

std::vector<std::string_view> Field::keys() const {
  std::vector<std::string_view> keys;
  if (value_ == nullptr) {
    return keys;
  }
  if (!value_->is_object()) {
    expected("an object");
  }
  for (const Member& member : value_->members()) {
    keys.push_back(member.key.view());
  }
  return keys;
}

bool Field::boolean(bool fallback) const {
  if (value_ == nullptr) {
    return fallback;
  }
  if (!value_->is_boolean()) {
    expected("true or false");
  }
  return value_->as_boolean();
}

std::string_view Field::text(std::optional<std::string_view> fallback) const {
  if (value_ != nullptr && value_->is_string()) {
    return value_->as_string();
  }
  if (value_ != nullptr || !fallback) {
    expected("a string");
  }
  return fallback.value_or("");
}

float Field::number(std::optional<float> fallback) const {
  constexpr double largest = std::numeric_limits<float>::max();
  if (value_ != nullptr && value_->is_number() && value_->as_number() >= -largest &&
      value_->as_number() <= largest) {
    return static_cast<float>(value_->as_number());
  }
  if (value_ != nullptr || !fallback) {
    expected("a number that fits a float");
  }
  return fallback.value_or(0.0F);
}

std::uint32_t Field::whole(std::optional<std::uint32_t> fallback) const {
  const std::optional<std::uint64_t> read =
      value_ != nullptr ? value_->to_unsigned() : std::nullopt;
  if (read && std::in_range<std::uint32_t>(*read)) {
    return static_cast<std::uint32_t>(*read);
  }
  if (value_ != nullptr || !fallback) {
    expected("a whole number from 0 to 4294967295");
  }
  return fallback.value_or(0U);
}

std::optional<std::uint32_t> Field::index(std::size_t count) const {
  if (value_ == nullptr) {
    return std::nullopt;
  }
  const std::optional<std::uint64_t> read = value_->to_unsigned();
  if (!read || *read >= count) {
    expected(format_text("an index below {}", count));
    return std::nullopt;
  }
  return static_cast<std::uint32_t>(*read);
}

std::vector<float> Field::numbers() const {
  std::vector<float> numbers;
  for (const Field& item : items()) {
    numbers.push_back(item.number());
  }
  return numbers;
}

void Field::fill(std::span<float> target) const {
  if (const std::vector<float> read = numbers(); read.size() == target.size()) {
    std::ranges::copy(read, target.begin());
  } else if (value_ != nullptr) {
    expected(format_text("{} numbers", target.size()));
  }
}

Field Field::required() const {
  if (value_ == nullptr) {
    reject("this is missing");
  }
  return *this;
}

void Field::reject(std::string_view message) const {
  note(place_.invalid(message));
}

void Field::note(const Failure& failure) const {
  if (*status_) {
    *status_ = failure;
  }
}

void Field::expected(std::string_view what) const {
  reject(format_text("expected {}, found {}", what,
                     value_ != nullptr ? value_->describe() : "nothing"));
}

}  // namespace orrery::gltf
