#pragma once

#include <orrery/world/ecs/access.hpp>
#include <orrery/world/reflect/describe.hpp>

#include <array>
#include <deque>
#include <functional>
#include <memory>

namespace orrery {

class World;
class Deferred;

/// A component that comes and goes often says `static constexpr bool sparse = true;`. Adding and
/// removing it is then cheaper, and iterating over it dearer.
template <class T>
concept SparseComponent = requires { requires T::sparse; };

/// To whom a server sends something of an entity's.
enum class Audience : std::uint8_t {
  nobody,
  owner,
  predictor,  ///< Its owner, and whoever else predicts it.
  team,       ///< Its owner, and the players of its team and of that team's allies.
  everyone,
};

void describe(Describer<Audience>& type);

struct ComponentInfo {
  /// Runs after a scene, a command or a script has set the component. `old` is null if it is new.
  using SetHook = std::function<Result<>(World&, Entity, const void* old)>;
  /// Runs before the component is removed, or its entity despawned. World::report takes its errors.
  using RemoveHook = std::function<void(World&, Entity)>;

  const Type* type = nullptr;
  bool sparse = false;
  bool derived = false;
  Audience audience = Audience::nobody;
  std::vector<const Type*> needed;
  SetHook set_hook;
  RemoveHook remove_hook;

  /// Adding this component adds a default T, unless there is one.
  template <class T>
  ComponentInfo& needs() {
    static_assert(!SparseComponent<T>);
    needed.push_back(&type_of<T>());
    return *this;
  }
  /// The engine maintains it: it can be read, but it is not set from outside or saved in scenes.
  ComponentInfo& is_derived();
  /// Has a server replicate it. The engine's own components go to everyone unless they say so.
  ComponentInfo& sent_to(Audience whom);
  ComponentInfo& on_set(SetHook hook);
  ComponentInfo& on_remove(RemoveHook hook);
};

/// A resource, or one of an event's two buffers.
struct SingleInfo {
  enum class Role : std::uint8_t { resource, readable_events, sent_events };

  std::string name;
  Role role = Role::resource;
  const Type* type = nullptr;  ///< Of what is stored: for events, an array of them.
  std::uint64_t default_hash = 0;
};

/// The parts of a tick, in order. Each ends in a barrier, where deferred commands are applied.
enum class Stage : std::uint8_t {
  startup,  ///< Only in a world's first tick.
  input,
  scripts,
  rules,     ///< The engine has no system here, so a game's need no order against it.
  gameplay,  ///< Players' control, minds, behaviour trees, navigation and combat.
  animation,
  physics,
  events,  ///< Events sent since this stage last began become readable as it begins.
  transforms,
  shutdown,  ///< Only in World::shut_down.
};

inline constexpr std::size_t stage_count = 10;

/// A system bound to one world. It holds caches, and never state.
class SystemInstance {
 public:
  virtual ~SystemInstance() = default;
  virtual Result<> run() = 0;
};

struct SystemInfo {
  std::string name;
  Stage stage = Stage::rules;
  std::vector<Access> parameters;
  std::function<std::unique_ptr<SystemInstance>(World&, Deferred&)> instantiate;
  std::vector<std::string> runs_after;
  std::vector<std::string> runs_before;
  std::vector<const Type*> subjects;  ///< None if it always runs.

  SystemInfo& after(std::string_view other);
  SystemInfo& before(std::string_view other);
  /// A promise that it does nothing unless some entity has one of these. A world that has had none
  /// of them then skips it, which is most of the cost of a small world's tick.
  template <class... Components>
  SystemInfo& only_for() {
    static_assert((... && !SparseComponent<Components>));
    subjects = {&type_of<Components>()...};
    return *this;
  }
};

/// Systems, by number, that may run at the same time.
using Wave = std::vector<std::uint32_t>;

/// The types and systems of a kind of world. Modules add to it, in any order; once finished, it
/// never changes, and any number of worlds share it.
class Schema {
 public:
  Schema();
  Schema(const Schema&) = delete;
  Schema& operator=(const Schema&) = delete;
  ~Schema();

  template <class T>
  ComponentInfo& add_component() {
    return add_component(type_of<T>(), SparseComponent<T>);
  }
  ComponentInfo& add_component(const Type& type, bool sparse);
  /// For the components that are added from now on. At first it is nobody.
  void set_default_audience(Audience whom) { default_audience_ = whom; }

  template <class T>
  void add_resource() {
    add_single(type_of<T>().name, SingleInfo::Role::resource, type_of<T>());
  }

  template <class T>
  void add_event() {
    add_single(type_of<T>().name, SingleInfo::Role::readable_events, type_of<SharedArray<T>>());
    add_single(type_of<T>().name + ".sent", SingleInfo::Role::sent_events,
               type_of<SharedArray<T>>());
  }

  /// For a type that is known only at run time. An event needs both of its buffers.
  void add_single(std::string name, SingleInfo::Role role, const Type& type);

  /// system.hpp defines this, and says what a system's function may take.
  template <class Function>
  SystemInfo& add_system(std::string_view name, Stage stage, Function function);
  SystemInfo& add_system(SystemInfo system);

  /// Orders everything by name, and plans the schedule. It fails on a name used twice, a type that
  /// is used but not added, a cycle, and two systems that conflict with no order between them.
  Result<> finish();
  [[nodiscard]] bool finished() const { return finished_; }

  /// All of these are sorted by name.
  [[nodiscard]] const std::deque<ComponentInfo>& components() const { return components_; }
  [[nodiscard]] std::span<const ComponentInfo* const> sparse_components() const { return sparse_; }
  [[nodiscard]] std::span<const SingleInfo> singles() const { return singles_; }
  [[nodiscard]] const std::deque<SystemInfo>& systems() const { return systems_; }
  [[nodiscard]] std::span<const Wave> waves(Stage stage) const {
    return waves_[std::to_underlying(stage)];
  }

  /// The error suggests the nearest name.
  [[nodiscard]] Result<const ComponentInfo*> component(std::string_view name) const;

  /// Where a type was registered. One that was not is a bug in the caller.
  [[nodiscard]] const ComponentInfo& component(const Type& type) const {
    return components_[number(type, &Numbers::component)];
  }
  [[nodiscard]] std::uint32_t sparse_number(const Type& type) const {
    return number(type, &Numbers::sparse);
  }
  [[nodiscard]] std::uint32_t resource_number(const Type& type) const {
    return number(type, &Numbers::resource);
  }
  /// Of the readable buffer; the sent one follows it.
  [[nodiscard]] std::uint32_t event_number(const Type& type) const {
    return number(type, &Numbers::event);
  }

 private:
  static constexpr std::uint32_t none = UINT32_MAX;

  struct Numbers {
    std::uint32_t component = none;
    std::uint32_t sparse = none;
    std::uint32_t resource = none;
    std::uint32_t event = none;
  };

  [[nodiscard]] std::uint32_t number(const Type& type, std::uint32_t Numbers::* role) const {
    if (type.index >= numbers_.size() || numbers_[type.index].*role == none) [[unlikely]] {
      not_registered(type);
    }
    return numbers_[type.index].*role;
  }
  [[noreturn]] static void not_registered(const Type& type);

  void assign_numbers();
  [[nodiscard]] Result<> check_names() const;
  [[nodiscard]] Result<> check_registered(const Type& type, std::string_view user) const;

  std::deque<ComponentInfo> components_;
  std::vector<const ComponentInfo*> sparse_;
  std::vector<SingleInfo> singles_;
  std::deque<SystemInfo> systems_;
  std::array<std::vector<Wave>, stage_count> waves_;
  std::vector<Numbers> numbers_;  ///< By Type::index.
  Audience default_audience_ = Audience::nobody;
  bool finished_ = false;
};

std::string_view stage_name(Stage stage);

}  // namespace orrery
