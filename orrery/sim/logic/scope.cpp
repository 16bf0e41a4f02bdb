#include <orrery/sim/logic/scope.hpp>
#include <orrery/world/scene/prefab.hpp>

namespace orrery::logic {

Result<> Book::check_entities(const WorldView& world, Entity self) const {
  for (const Mention& mention :
       world.tick() == 0 ? std::span(entities) : std::span<const Mention>()) {
    if (const Result<Entity> found = find_entity_near(world, self, mention.name); !found) {
      const Error& error = found.error();
      const Value given(mention.name);
      const std::string_view name = given.as_string();
      return fail(error)
          .hint(name == "self" || name == "target"
                    ? format_text(R"(A formula begins with '=', so write "={}".)", name)
                    : error.hint + " For one that comes later, write find('...').")
          .at_line(mention.line)
          .in_file(mention.file);
    }
  }
  return {};
}

Scope Scope::with(std::initializer_list<Local> more) const {
  Scope inner = *this;
  inner.locals.append_range(more);
  return inner;
}

Result<> Scope::check_name(std::string_view vocabulary, std::string_view name) const {
  for (const OwnNames& own :
       own_names != nullptr ? std::span(*own_names) : std::span<const OwnNames>()) {
    if (own.vocabulary == vocabulary) {
      return name.empty() || std::ranges::contains(own.names, name, &SharedString::view)
                 ? Result<>()
                 : unknown_name(vocabulary, name, own.names, own.hint);
    }
  }
  return logic::check_name(registry, assets, vocabulary, name);
}

}  // namespace orrery::logic
