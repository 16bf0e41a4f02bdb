#pragma once

#include <orrery/sim/logic/datum.hpp>
#include <orrery/world/commands/registry.hpp>
#include <orrery/world/ecs/world.hpp>

// What formulas and actions can name, beside components and commands. Each module adds its own.

namespace orrery::logic {

struct Book;

/// What a formula is worked out for.
struct Context {
  const WorldView& world;
  Entity self;
  std::vector<Datum> locals;  ///< In the order of the Scope's.
  /// With it, chance is drawn from a stream there. Without, it follows from the tick, the entity
  /// and the formula, so that any thread may ask, and asking twice gives one answer.
  World* stream_world = nullptr;
  void* mind = nullptr;  ///< For the functions that only a mind has.
  Random chance;
  /// The same world, for a function that has to bake something. `stream_world` serves as well.
  World* live_world = nullptr;
  bool lacked_world = false;  ///< Such a function had neither, and gave nothing.
  /// The last key that a map lacked with no `or` to stand in for it. It lives as the formula does.
  std::string_view lacked_key;

  Random& random();
};

/// What a function knows.
enum class Reach : std::uint8_t {
  pure,   ///< Only its arguments, the time and chance.
  own,    ///< About its first argument. In a mind, that must be `self`.
  world,  ///< Anything, so no mind may use it.
  mind,   ///< What a mind believes and feels.
};

struct Function {
  /// "attribute(entity, @attribute) -> number". A parameter is a Sort's name; `place`, which takes
  /// a vector or an entity, and gives a vector; or @ and a vocabulary. With ? it may be left out.
  std::string_view signature;
  Reach reach = Reach::pure;
  std::string_view doc;
  /// Each argument has its parameter's sort, or is nothing if that is optional. Otherwise the
  /// function is not called, and gives nothing.
  Datum (*call)(Context& context, std::span<const Datum> arguments) = nullptr;

  [[nodiscard]] std::string_view name() const { return signature.substr(0, signature.find('(')); }
};

/// One kind of the game's own names, such as its items. Field::vocabulary refers to it.
struct Vocabulary {
  std::string_view name;
  std::string_view hint;  ///< Where another is declared, as a sentence.
  Result<std::vector<SharedString>> (*list)(const Assets& assets) = nullptr;
};

/// A kind of file that has actions in it.
struct BookKind {
  std::string_view extension;
  Result<std::shared_ptr<const Book>> (*load)(const WorldView& world,
                                              std::string_view path) = nullptr;
};

struct Language {
  std::vector<Function> functions;
  std::vector<Vocabulary> vocabularies;
  std::vector<BookKind> book_kinds;
};

void add_functions(Registry& registry, std::initializer_list<Function> functions);
/// It is empty if no module has added to it.
const Language& language_of(const Registry& registry);

/// The error for a name that is not among `known`.
Failure unknown_name(std::string_view vocabulary, std::string_view name,
                     std::span<const SharedString> known, std::string_view hint);

/// The empty name passes, and so does any name of a vocabulary that no module has.
Result<> check_name(const Registry& registry, const Assets& assets, std::string_view vocabulary,
                    std::string_view name);
/// Likewise for each field of an object that has a vocabulary, however deep.
Result<> check_names(const WorldView& world, const Type& type, const void* object);

/// A hook for on_set that runs `Check`, and takes the change back if that fails: a script may catch
/// the error and carry on.
template <class T, Result<> (*Check)(World&, Entity)>
Result<> undoing(World& world, Entity entity, const void* old) {
  Result<> checked = check_names(world, type_of<T>(), world.get<T>(entity));
  checked = checked ? Check(world, entity) : checked;
  if (!checked) {
    *world.edit<T>(entity) = old != nullptr ? *static_cast<const T*>(old) : T();
  }
  return checked;
}

inline Result<> no_further_check(World& /*world*/, Entity /*entity*/) {
  return {};
}

/// Adds a component whose names are checked whenever it is set.
template <class T, Result<> (*Check)(World&, Entity) = no_further_check>
ComponentInfo& add_checked(Registry& registry) {
  return registry.add_component<T>().on_set(undoing<T, Check>);
}

/// The error for a command that the game's state does not allow just now. It ends a list of
/// actions, and is no fault of theirs.
template <class... Arguments>
Failure refuse(std::format_string<const Arguments&...> format, const Arguments&... arguments) {
  return fail("refused", format, arguments...)
      .hint("Nothing has changed. Try again when that has.");
}

/// The component, or an error that names the entity.
Result<const void*> need(const WorldView& world, Entity entity, const Type& component);
template <class T>
Result<const T*> need(const WorldView& world, Entity entity) {
  ORRERY_TRY_ASSIGN(const void* found, need(world, entity, type_of<T>()));
  return static_cast<const T*>(found);
}

}  // namespace orrery::logic
