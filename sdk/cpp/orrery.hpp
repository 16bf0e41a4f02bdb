// What a C++ script includes. docs/languages/cpp.md is its manual.

#pragma once

#include "orrery_api.hpp"

#include <span>

/// In a script's class: the members that it remembers. Any others start afresh in each callback.
#define ORRERY_STATE(...)                                       \
  void orrery_state(::orrery::sdk::detail::StateVisit& visit) { \
    visit.each(#__VA_ARGS__, __VA_ARGS__);                      \
  }

/// Ends a script's file: its class, and then pointers to the methods that `after` may name.
/// Two files that give their classes one name would be merged by the linker, so this is an error.
#define ORRERY_SCRIPT(Class, ...)                                                                \
  extern const ::orrery::sdk::detail::Enlisted orrery_script_##Class;                            \
  const ::orrery::sdk::detail::Enlisted orrery_script_##Class(__FILE__, [](const OrCall& call) { \
    return ::orrery::sdk::detail::run<Class>(call, #__VA_ARGS__ __VA_OPT__(, ) __VA_ARGS__);     \
  });

namespace orrery::sdk {

/// One of the events that on_events gets.
class Event {
 public:
  explicit Event(Value fields) : fields_(fields) {}

  /// Nothing if it is another kind of event.
  template <class Kind>
  [[nodiscard]] std::optional<Kind> as() const {
    return fields_["type"].as<std::string>() == Kind::type_name ? std::optional(fields_.as<Kind>())
                                                                : std::nullopt;
  }

 private:
  Value fields_;
};

template <>
struct Convert<Event> {
  static Event from_value(Value value) { return Event(value); }
};

using Events = std::vector<Event>;

/// What a system runs over: fields under `read` and `write`, and components under the others.
struct Query {
  std::vector<std::string> write = {}, read = {}, with = {}, without = {};
};

/// They are good until the callback returns.
class Columns {
 public:
  explicit Columns(size_t rows) : count(rows) {}

  template <class T>
  [[nodiscard]] std::span<const T> read(const char* field) const {
    return {static_cast<const T*>(find(field, scalar<T>, sizeof(T), false)), count};
  }
  template <class T>
  [[nodiscard]] std::span<T> write(const char* field) const {
    return {static_cast<T*>(find(field, scalar<T>, sizeof(T), true)), count};
  }
  [[nodiscard]] Entity entity(size_t row) const;

  const size_t count;

 private:
  template <class T>
  static constexpr const char* scalar = std::is_same_v<T, bool>       ? "bool"
                                        : std::is_same_v<T, int32_t>  ? "int32"
                                        : std::is_same_v<T, uint32_t> ? "uint32"
                                        : std::is_same_v<T, int64_t>  ? "int64"
                                        : std::is_same_v<T, uint64_t> ? "uint64"
                                        : std::is_same_v<T, double>   ? "double"
                                                                      : "float";

  static void* find(const char* field, const char* scalar_name, size_t size, bool writes);
};

/// A script derives from this, and has any of these, none of them virtual:
///
///     void on_create();                      static constexpr int version;
///     void fixed_update(double dt);          static Query query();
///     void system(double dt, const Columns& columns);
///     void on_events(const Events& events);
///     void on_destroy();
///     void update(double dt) const;
///     void migrate(int version, Value old);
struct Script {
  Entity entity;

  /// Calls one of the methods that ORRERY_SCRIPT lists, later.
  static void after(double seconds, std::string_view method, Value argument = {}) {
    detail::call("script.after", {seconds, method, argument});
  }
};

namespace detail {

/// Takes the next from a list of names that a macro has made.
std::string next_name(std::string_view& names);

/// Loads a state's members from a map, or stores them for one.
struct StateVisit {
  Value source;
  std::vector<Value> entries = {};

  template <class... Members>
  void each(std::string_view names, Members&... members) {
    (one(next_name(names), members), ...);
  }

  template <class Member>
  void one(const std::string& name, Member& member) {
    try {
      if (source.is_null()) {
        entries.insert(entries.end(), {Value(name), Value(member)});
      } else if (const Value given = source[name.c_str()]; !given.is_null() || may_be_null(name)) {
        member = given.as<Member>();
      }
    } catch (const Error& error) {
      fail("state." + name + ": " + error.message, error.hint);
    }
  }

  /// Whether the map has this key, as null.
  [[nodiscard]] bool may_be_null(const std::string& name) const;
};

struct Enlisted {
  Enlisted(const char* file, Value (*runner)(const OrCall& call));

  const char* path;
  Value (*run)(const OrCall& call);
  const Enlisted* next;
};

Value description(Value state, const std::vector<Value>& methods, Value version,
                  const std::optional<Query>& query);

template <class Class, class... Parameters>
void call_method(Class& script, void (Class::*method)(Parameters...),
                 [[maybe_unused]] Value argument) {
  (script.*method)(argument.as<std::remove_cvref_t<Parameters>>()...);
}

template <class Class, class... Parameters>
void call_method(Class& script, void (Class::*method)(Parameters...) const,
                 [[maybe_unused]] Value argument) {
  (script.*method)(argument.as<std::remove_cvref_t<Parameters>>()...);
}

template <class Class, class... Methods>
Value run(const OrCall& call, [[maybe_unused]] std::string_view names, Methods... methods) {
  Class script;
  script.entity = Entity(call.entity);
  const auto visit_state = [&]([[maybe_unused]] StateVisit visit) {
    if constexpr (requires { &Class::orrery_state; }) {
      script.orrery_state(visit);
    }
    return visit.entries;
  };
  if (call.method != nullptr) {
    visit_state({Value(call.state)});
  }
  std::vector<Value> offered;
  [[maybe_unused]] const auto is_wanted = [&](std::string_view method) {
    if (call.method == nullptr) {
      offered.emplace_back(method);
    }
    return call.method != nullptr && method == call.method;
  };
  [[maybe_unused]] const Value first(call.arguments[0]);

  // By its name alone, so that one with the wrong parameters is an error, and is not passed over.
#define ORRERY_OFFER(callback, ...)               \
  if constexpr (requires { &Class::callback; }) { \
    if (is_wanted(#callback)) {                   \
      script.callback(__VA_ARGS__);               \
    }                                             \
  }
  ORRERY_OFFER(on_create)
  ORRERY_OFFER(fixed_update, first.as<double>())
  ORRERY_OFFER(system, first.as<double>(), Columns(call.rows))
  ORRERY_OFFER(on_events, first.as<Events>())
  ORRERY_OFFER(on_destroy)
  ORRERY_OFFER(update, first.as<double>())
  ORRERY_OFFER(migrate, first.as<int>(), Value(call.arguments[1]))
#undef ORRERY_OFFER
  ((is_wanted(next_name(names)) ? call_method(script, methods, first) : void()), ...);

  const std::vector<Value> entries = visit_state({});
  const Value state = make(OR_MAP, entries.data(), entries.size());
  if (call.method != nullptr) {
    return state;
  }
  Value version;
  std::optional<Query> query;
  if constexpr (requires { Class::version; }) {
    version = Class::version;
  }
  if constexpr (requires { &Class::query; }) {
    query = Class::query();
  }
  return description(state, offered, version, query);
}

}  // namespace detail
}  // namespace orrery::sdk
