#pragma once

#include <orrery/sim/logic/language.hpp>
#include <orrery/sim/logic/variables.hpp>
#include <orrery/world/scene/data_file.hpp>

namespace orrery::logic {

class Actions;

/// What the formulas and actions of one file have in common. They point to it, so it stays put.
struct Book {
  struct Mention {
    SharedString name;
    std::string file;
    int line = 0;
  };
  struct Delayed {
    std::uint64_t key = 0;  ///< From its text, so it outlasts a change to the rest of the file.
    std::shared_ptr<const Actions> actions;
  };

  Book() = default;
  Book(const Book&) = delete;
  Book& operator=(const Book&) = delete;

  std::string path;
  Variables variables;
  std::vector<Mention> entities;
  std::vector<SharedString> messages_sent;
  std::vector<Delayed> delayed;
  std::uint64_t formula_count = 0;  ///< Gives two formulas with one text different luck.

  /// Fails on an entity that the file names and the scene lacks. Since entities come and go, it
  /// asks only in the first tick.
  [[nodiscard]] Result<> check_entities(const WorldView& world, Entity self) const;
};

/// What a formula or an action may name, where it stands.
struct Scope {
  struct Local {
    std::string name;
    Shape shape;
  };
  /// Names that are declared in the file that is being read, and so may not be on disk yet.
  struct OwnNames {
    std::string_view vocabulary;
    std::vector<SharedString> names;
    std::string_view hint;
  };

  const Registry& registry;
  const Assets& assets;
  Book& book;
  std::string file;  ///< Differs from the book's path in a file that the book includes.
  std::vector<Local> locals;
  std::shared_ptr<const std::vector<OwnNames>> own_names;
  /// A mind knows its own components and its beliefs, and nothing else of the world.
  bool in_mind = false;

  [[nodiscard]] Scope with(std::initializer_list<Local> more) const;
  [[nodiscard]] Result<> check_name(std::string_view vocabulary, std::string_view name) const;
};

/// Reads a data file and compiles it, once for each Assets. A Program has a `book`, and a static
/// `compile(registry, assets, path, file)` that gives a shared pointer to one.
template <class Program, class File>
Result<std::shared_ptr<const Program>> load_program(const WorldView& world, const FileKind& kind,
                                                    std::string_view path) {
  const Assets& assets = world.services().get<Assets>();
  const Registry& registry = registry_of(world);
  ORRERY_TRY_ASSIGN(const auto file, load_data_file<File>(assets, kind, path));
  const auto compiled = assets.derived<Result<std::shared_ptr<const Program>>>(
      format_text("program {} {}", static_cast<const void*>(&registry), path),
      [&] { return Program::compile(registry, assets, path, *file); });
  return *compiled ? *compiled : fail(compiled->error()).in_file(path);
}

/// For FileKind::check_names.
template <class Program, class File>
Result<> check_program(const Registry& registry, const Assets& assets, const void* file) {
  return Program::compile(registry, assets, "", *static_cast<const File*>(file))
      .transform([](const auto&) {});
}

/// Keeps a tick's programs at hand, since most entities have the file that the last one had.
template <class Program,
          Result<std::shared_ptr<const Program>> (*Load)(const WorldView&, std::string_view)>
class Programs {
 public:
  explicit Programs(const WorldView& world) : world_(world) {}

  Result<const Program*> find(const SharedString& path) {
    for (const auto& [known, program] : loaded_) {
      if (known == path) {
        return program.get();
      }
    }
    ORRERY_TRY_ASSIGN(auto program, Load(world_, path.view()));
    return loaded_.emplace_back(path, std::move(program)).second.get();
  }

 private:
  const WorldView& world_;
  std::vector<std::pair<SharedString, std::shared_ptr<const Program>>> loaded_;
};

/// For BookKind::load.
template <auto Load>
Result<std::shared_ptr<const Book>> load_book(const WorldView& world, std::string_view path) {
  ORRERY_TRY_ASSIGN(const auto program, Load(world, path));
  return std::shared_ptr<const Book>(program, &program->book);
}

}  // namespace orrery::logic
