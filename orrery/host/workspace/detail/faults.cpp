// A loader says only which line is at fault, and a line can hold a whole document. So each value is
// given a number of its own in place of its line, and errors are translated back.

#include <orrery/host/workspace/detail/faults.hpp>

#include <algorithm>

namespace orrery::detail {
namespace {

constexpr std::size_t most_faults = 200;

/// A copy of `value` in which each part is what `change` makes of it, or is left out.
Value rebuild(const Value& value, FunctionRef<std::optional<Value>(const Value&)> change) {
  std::vector<Value> items;
  std::vector<Member> members;
  for (const Value& item : value.items()) {
    if (std::optional<Value> changed = change(item)) {
      items.push_back(*std::move(changed));
    }
  }
  for (const Member& member : value.members()) {
    if (std::optional<Value> changed = change(member.value)) {
      members.push_back({member.key, *std::move(changed)});
    }
  }
  Value copy = value;
  if (value.is_array() || value.is_object()) {
    copy = value.is_array() ? Value::array(std::move(items)) : Value::object(std::move(members));
  }
  copy.set_line(value.line());
  return copy;
}

class Numbering {
 public:
  struct Part {
    int line = 0;
    int parent = 0;
    bool stands_alone = false;  ///< Unlike one number of a vector, it can be taken out.
  };

  Value number(const Value& value, int parent, bool stands_alone) {
    const int own = static_cast<int>(parts_.size());
    parts_.push_back({value.line(), parent, stands_alone});
    const bool vector = value.is_array() && std::ranges::none_of(value.items(), &Value::is_object);
    Value copy = rebuild(value, [&](const Value& part) { return number(part, own, !vector); });
    copy.set_line(own);
    return copy;
  }

  Value restore(const Value& value) const {
    Value copy = rebuild(value, [&](const Value& part) { return restore(part); });
    copy.set_line(parts_[value.line()].line);
    return copy;
  }

  /// Part 0 stands for one that is unknown, and part 1 is the whole.
  [[nodiscard]] const Part& operator[](int number) const {
    return parts_[std::cmp_less(number, parts_.size()) ? number : 0];
  }

 private:
  std::vector<Part> parts_{1};
};

Value without(const Value& value, int number) {
  return rebuild(value, [&](const Value& part) -> std::optional<Value> {
    if (part.line() == number) {
      return {};
    }
    // Numbers rise through the document, so a later part cannot hold this one.
    return part.line() < number ? without(part, number) : part;
  });
}

/// The number of the first string that names a file, or one of its meshes. 0 if there is none.
int naming(const Value& value, std::string_view file) {
  const std::string_view text = value.as_string();
  int found = text.substr(0, text.rfind('#')).ends_with(file) ? value.line() : 0;
  for (const Value& item : value.items()) {
    found = found != 0 ? found : naming(item, file);
  }
  for (const Member& member : value.members()) {
    found = found != 0 || member.key.view() == "name" ? found : naming(member.value, file);
  }
  return found;
}

Problem to_problem(Error error, int line) {
  const bool about_an_asset = is_about_an_asset(error);
  if (!error.file.empty()) {
    error.message += format_text(" (in {})", std::exchange(error.file, ""));
  }
  error.line = line;
  return {std::move(error), Severity::error, about_an_asset};
}

}  // namespace

Faults find_faults(const Value& document, FunctionRef<Result<>(const Value&)> load) {
  Numbering parts;
  Value rest = parts.number(document, 0, false);
  Faults faults;
  for (int removed = 0; faults.problems.size() < most_faults;) {
    const Result<> loaded = load(rest);
    if (loaded) {
      faults.rest = parts.restore(rest);
      return faults;
    }
    Error error = loaded.error();
    if (!error.file.empty()) {
      error.line = naming(rest, error.file);
    }
    // What is wrong only for lack of the part that was just taken out is no fault of the file.
    const bool follows = removed != 0 && error.line == parts[removed].parent &&
                         (error.code == "missing_field" || error.line == 1);
    if (!follows) {
      faults.problems.push_back(to_problem(error, parts[error.line].line));
    }
    const int culprit = parts[error.line].stands_alone ? error.line : parts[error.line].parent;
    if (culprit <= 1 || culprit == removed) {
      return faults;
    }
    removed = culprit;
    rest = without(rest, culprit);
  }
  faults.problems.push_back({fail("too_large", "the check stopped after {} faults", most_faults)
                                 .hint("Mend these, and check again.")
                                 .error()});
  return faults;
}

}  // namespace orrery::detail
