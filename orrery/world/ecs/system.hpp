#pragma once

#include <orrery/world/ecs/deferred.hpp>
#include <orrery/world/ecs/query.hpp>

// A system is a function, and its parameters declare what it touches:
//
//     void fall(Query<Velocity, Without<Grounded>>& bodies, Read<Clock> clock) {
//       bodies.each([&](Velocity& velocity) { velocity.y -= 9.81F * clock->step(); });
//     }
//     schema.add_system("fall", Stage::rules, fall).before("move");
//
// It may take Query, Read, Write, EventReader, EventWriter, Deferred and Services; or the World,
// which gives it everything and lets nothing run beside it. It returns void or Result<>. It keeps
// no state of its own: what it remembers is in components and resources, or a rewind will not take
// it back.

namespace orrery {

template <class T>
class Read {
 public:
  explicit Read(World& world) : world_(&world) {}
  static void declare(Access& access) { access.add_single(type_of<T>(), false); }

  const T& operator*() const { return world_->resource<T>(); }
  const T* operator->() const { return &**this; }

 private:
  const World* world_;
};

template <class T>
class Write {
 public:
  explicit Write(World& world) : world_(&world) {}
  static void declare(Access& access) { access.add_single(type_of<T>(), true); }

  T& operator*() const { return world_->edit_resource<T>(); }
  T* operator->() const { return &**this; }
  /// Does not count as a write.
  [[nodiscard]] const T& read() const { return world_->resource<T>(); }

 private:
  World* world_;
};

/// Never conflicts with anything: what it reads was sent before the buffers last changed places.
template <class T>
class EventReader {
 public:
  explicit EventReader(World& world) : world_(&world) {}
  static void declare(Access& /*access*/) {}

  [[nodiscard]] auto begin() const { return world_->events<T>().begin(); }
  [[nodiscard]] auto end() const { return world_->events<T>().end(); }

 private:
  const World* world_;
};

template <class T>
class EventWriter {
 public:
  explicit EventWriter(World& world) : world_(&world) {}
  static void declare(Access& access) { access.add_single(type_of<T>(), true); }

  void send(T event) const { world_->send(std::move(event)); }

 private:
  World* world_;
};

namespace detail {

template <class T>
struct Parameter {
  static void declare(Access& access) {
    if constexpr (std::derived_from<T, QueryBase>) {
      access.add_query(T::terms());
    } else {
      T::declare(access);
    }
  }
  static T bind(World& world, Deferred& /*deferred*/) { return T(world); }
};

template <>
struct Parameter<World> {
  static void declare(Access& access) { access.add_world(); }
  static World& bind(World& world, Deferred& /*deferred*/) { return world; }
};

template <>
struct Parameter<Deferred> {
  static void declare(Access& /*access*/) {}
  static Deferred& bind(World& /*world*/, Deferred& deferred) { return deferred; }
};

template <>
struct Parameter<Services> {
  /// A restore can change the world's services, so they are looked up for each call.
  struct Current {
    const World* world;
    operator const Services&() const { return world->services(); }
  };
  static void declare(Access& /*access*/) {}
  static Current bind(World& world, Deferred& /*deferred*/) { return {&world}; }
};

template <class Function, class... Parameters>
class BoundFunction final : public SystemInstance {
 public:
  BoundFunction(const Function& function, [[maybe_unused]] World& world,
                [[maybe_unused]] Deferred& deferred)
      : function_(function), arguments_(Parameter<Parameters>::bind(world, deferred)...) {}

  Result<> run() override {
    if constexpr (std::is_void_v<decltype(std::apply(function_, arguments_))>) {
      std::apply(function_, arguments_);
      return {};
    } else {
      return std::apply(function_, arguments_);
    }
  }

 private:
  const Function& function_;
  std::tuple<decltype(Parameter<Parameters>::bind(std::declval<World&>(),
                                                  std::declval<Deferred&>()))...>
      arguments_;
};

template <class Function, class Return, class... Parameters>
SystemInfo make_system(Function function,
                       const std::function<Return(Parameters...)>* /*signature*/) {
  SystemInfo system;
  (Parameter<std::remove_cvref_t<Parameters>>::declare(system.parameters.emplace_back()), ...);
  system.instantiate = [function = std::move(function)](
                           World& world, Deferred& deferred) -> std::unique_ptr<SystemInstance> {
    return std::make_unique<BoundFunction<Function, std::remove_cvref_t<Parameters>...>>(
        function, world, deferred);
  };
  return system;
}

}  // namespace detail

template <class Function>
SystemInfo& Schema::add_system(std::string_view name, Stage stage, Function function) {
  using Signature = decltype(std::function(function));
  SystemInfo system =
      detail::make_system(std::move(function), static_cast<const Signature*>(nullptr));
  system.name = name;
  system.stage = stage;
  return add_system(std::move(system));
}

}  // namespace orrery
