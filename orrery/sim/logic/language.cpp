#include <orrery/sim/logic/language.hpp>
#include <orrery/world/assets/assets.hpp>
#include <orrery/world/ecs/identity.hpp>

namespace orrery::logic {
namespace {

Result<> check_names_in(const WorldView& world, const Field* field, const Type& type,
                        const void* object) {
  if (type.trivial) {
    return {};
  }
  if (type.kind == TypeKind::string && field != nullptr && !field->vocabulary.empty()) {
    const std::string_view name = static_cast<const SharedString*>(object)->view();
    return name.empty() ? Result<>()
                        : check_name(registry_of(world), world.services().get<Assets>(),
                                     field->vocabulary, name);
  }
  // A map's keys are its names.
  if (type.kind == TypeKind::value && field != nullptr && !field->vocabulary.empty()) {
    for (const Member& member : static_cast<const Value*>(object)->members()) {
      ORRERY_TRY(check_names_in(world, field, type_of<SharedString>(), &member.key));
    }
  }
  const Items items = type.element != nullptr ? type.items(object) : Items();
  for (std::size_t i = 0; i < items.count; ++i) {
    ORRERY_TRY(check_names_in(world, field, *type.element, items.data + i * type.element->size));
  }
  for (const Field& inner : type.fields) {
    if (const Result<> checked = check_names_in(world, &inner, *inner.type, inner.in(object));
        !checked) {
      return fail(checked.error()).within(format_text("{}.{}", type.name, inner.name));
    }
  }
  return {};
}

}  // namespace

Random& Context::random() {
  return stream_world != nullptr ? stream_world->edit_resource<RandomStreams>().stream("formulas")
                                 : chance;
}

void add_functions(Registry& registry, std::initializer_list<Function> functions) {
  std::vector<Function>& all = registry.shared<Language>().functions;
  all.append_range(functions);
  std::ranges::sort(all, {}, &Function::name);
}

const Language& language_of(const Registry& registry) {
  static const Language empty;
  const auto* language = registry.find_shared<Language>();
  return language != nullptr ? *language : empty;
}

Failure unknown_name(std::string_view vocabulary, std::string_view name,
                     std::span<const SharedString> known, std::string_view hint) {
  std::vector<std::string_view> names(known.size());
  std::ranges::transform(known, names.begin(), &SharedString::view);
  const std::string near = suggest(name, names);
  return fail("unknown_name", "there is no {} '{}'", vocabulary, name)
      .hint(near.starts_with("Did") ? near
                                    : format_text("{}{}{}", near, near.empty() ? "" : " ", hint));
}

Result<> check_name(const Registry& registry, const Assets& assets, std::string_view vocabulary,
                    std::string_view name) {
  if (name.empty()) {
    return {};
  }
  if (vocabulary == "component") {
    return registry.component(name).transform([](const ComponentInfo*) {});
  }
  if (vocabulary == "file") {
    const auto found = assets.folder().locate(name);
    if (!found) {
      assets.watch(name);
    }
    return found.transform([](const auto&) {});
  }
  const auto& vocabularies = language_of(registry).vocabularies;
  const auto kind = std::ranges::find(vocabularies, vocabulary, &Vocabulary::name);
  if (kind == vocabularies.end()) {
    return {};
  }
  ORRERY_TRY_ASSIGN(const std::vector<SharedString> known, kind->list(assets));
  if (!std::ranges::contains(known, name, &SharedString::view)) {
    return unknown_name(vocabulary, name, known, kind->hint);
  }
  return {};
}

Result<> check_names(const WorldView& world, const Type& type, const void* object) {
  return check_names_in(world, nullptr, type, object);
}

Result<const void*> need(const WorldView& world, Entity entity, const Type& component) {
  if (const void* found = world.get(entity, component)) {
    return found;
  }
  return fail("unknown_component", "{} has no {}", entity_label(world, entity), component.name)
      .hint("Add the component first.");
}

}  // namespace orrery::logic
