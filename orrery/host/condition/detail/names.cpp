#include <orrery/host/condition/detail/names.hpp>
#include <orrery/world/assets/assets.hpp>
#include <orrery/world/assets/source_kind.hpp>
#include <orrery/world/ecs/identity.hpp>
#include <orrery/world/ecs/query.hpp>

#include <bit>

namespace orrery::detail {
namespace {

constexpr std::size_t most_compared = 10'000;

bool is_suggestion(std::string_view hint) {
  return hint.starts_with("Did");
}

/// With `stems`, "Brick 12" counts as "Brick".
std::string suggest_entity(const WorldView& world, std::string_view name, bool stems) {
  std::vector<std::string_view> names;
  Query<const Identity>(world).each([&](const Identity& identity) {
    const std::string_view known = identity.name.view();
    if (names.size() < most_compared) {
      names.push_back(stems ? known.substr(0, known.find_last_not_of("0123456789 _-.,") + 1)
                            : known);
    }
  });
  const std::string hint = suggest(name, names);
  return is_suggestion(hint)
             ? hint
             : "A name must be there at some tick of the run. entity.query lists the entities.";
}

/// Whatever stands between two quotes of a kind on one line. An apostrophe in a comment only adds
/// more.
void add_quoted(std::string_view text, std::set<std::string, std::less<>>& found) {
  for (std::size_t open = text.find_first_of("\"'"); open != std::string_view::npos;
       open = text.find_first_of("\"'", open + 1)) {
    const std::size_t close = text.find_first_of(text[open] == '"' ? "\"\n" : "'\n", open + 1);
    if (close != std::string_view::npos && text[close] != '\n') {
      found.emplace(text.substr(open + 1, close - open - 1));
    }
  }
}

}  // namespace

bool matches_pattern(std::string_view pattern, std::string_view name) {
  std::size_t star = pattern.find('*');
  if (star == std::string_view::npos || !name.starts_with(pattern.substr(0, star))) {
    return pattern == name;
  }
  name.remove_prefix(star);
  pattern.remove_prefix(star + 1);
  while ((star = pattern.find('*')) != std::string_view::npos) {
    const std::size_t at = name.find(pattern.substr(0, star));
    if (at == std::string_view::npos) {
      return false;
    }
    name.remove_prefix(at + star);
    pattern.remove_prefix(star + 1);
  }
  return name.ends_with(pattern);
}

void Names::note(const std::string& key, bool found, FunctionRef<Error()> explain) {
  Record& record = records_[key];
  record.seen |= found;
  if (!record.seen && std::has_single_bit(++record.misses) && !is_suggestion(record.error.hint)) {
    record.error = fail(explain()).at_line(line_).error();
  }
}

std::vector<Entity> Names::entities(const WorldView& world, const std::string& reference) {
  std::vector<Entity> found;
  if (const std::optional<Entity> handle = parse_entity(reference);
      handle && world.alive(*handle)) {
    found.push_back(*handle);
  } else {
    Query<const Identity>(world).each([&](Entity entity, const Identity& identity) {
      if (identity.name.view() == reference || identity.id.view() == reference) {
        found.push_back(entity);
      }
    });
  }
  note("entity " + reference, !found.empty(), [&] {
    return fail("unknown_entity", "no entity has had the name or id '{}'", reference)
        .hint(suggest_entity(world, reference, false))
        .error();
  });
  return found;
}

const std::set<Entity>& Names::entities_ever(const WorldView& world, const std::string& reference) {
  std::set<Entity>& known = entities_ever_[reference];
  known.insert_range(entities(world, reference));
  return known;
}

void Names::note_pattern(const WorldView& world, const std::string& pattern) {
  const std::string key = "pattern " + pattern;
  bool found = records_[key].seen;
  if (!found) {
    Query<const Identity>(world).each(
        [&](const Identity& identity) { found |= matches_pattern(pattern, identity.name.view()); });
  }
  note(key, found, [&] {
    std::string stem = pattern;
    std::erase(stem, '*');
    return fail("unknown_entity", "no entity has had a name like '{}'", pattern)
        .hint(suggest_entity(world, stem, true))
        .error();
  });
}

void Names::saw_message(std::string_view name) {
  if ((seen_messages_.size() < most_compared || wanted_messages_.contains(std::string(name))) &&
      !seen_messages_.contains(name)) {
    seen_messages_.emplace(name);
  }
}

Result<> Names::check_all_seen(const WorldView& world) const {
  for (const auto& [key, record] : records_) {
    if (!record.seen) {
      return fail(record.error);
    }
  }
  return wanted_messages_.empty() ? Result<>() : check_messages(world);
}

Result<> Names::check_messages(const WorldView& world) const {
  std::set<std::string, std::less<>> known = seen_messages_;
  const Assets& assets = world.services().get<Assets>();
  for (const AssetVersion& file : assets.versions()) {
    if (source_kind(file.path) == SourceKind::script) {
      ORRERY_TRY_ASSIGN(const auto script, assets.text(file.path));
      add_quoted(script->text, known);
    }
  }
  for (const auto& [name, line] : wanted_messages_) {
    if (known.contains(name)) {
      continue;
    }
    std::vector<std::string_view> names;
    for (const SingleInfo& single : world.schema().singles()) {
      if (single.role == SingleInfo::Role::readable_events) {
        names.emplace_back(single.name);
      }
    }
    const std::string types = suggest("", names);
    names.append_range(known);
    const std::string hint = suggest(name, names);
    return fail("unknown_event", "'{}' is not a type of event, and no script sends such a message",
                name)
        .hint(is_suggestion(hint) ? hint : types + " Or give a name that world.send is given.")
        .at_line(line);
  }
  return {};
}

}  // namespace orrery::detail
