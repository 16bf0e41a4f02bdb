#pragma once

#include <orrery/world/ecs/query_base.hpp>

#include <tuple>

namespace orrery {

// The terms of a Query, beside a plain `T` (written) and `const T` (read).

/// Is passed as a pointer, which is null where the entity has no T.
template <class T>
struct Optional {};
/// Only entities that have a T. This is how to ask for a tag.
template <class T>
struct With {};
template <class T>
struct Without {};
/// Only entities whose T may have changed since this system last ran, or, outside a system, since
/// the last tick began. It goes by pages, so an entity's neighbours can come with it.
template <class T>
struct Changed {};

namespace detail {

template <class T, Term::Kind Kind>
struct TermOf {
  using Value = T;
  using Component = std::remove_const_t<T>;
  static constexpr bool optional = Kind == Term::Kind::optional;
  static constexpr bool is_data = Kind == Term::Kind::required || optional;
  static constexpr bool writes = is_data && !std::is_const_v<T>;
  static constexpr bool sparse = SparseComponent<Component>;
  static_assert(!std::is_empty_v<T> || Kind == Term::Kind::with || Kind == Term::Kind::without,
                "a tag has no value: use With or Without");

  static Term term() { return {&type_of<T>(), Kind, writes, sparse}; }
};

template <class T>
struct TermTraits : TermOf<T, Term::Kind::required> {};
template <class T>
struct TermTraits<Optional<T>> : TermOf<T, Term::Kind::optional> {};
template <class T>
struct TermTraits<With<T>> : TermOf<T, Term::Kind::with> {};
template <class T>
struct TermTraits<Without<T>> : TermOf<T, Term::Kind::without> {};
template <class T>
struct TermTraits<Changed<T>> : TermOf<T, Term::Kind::changed> {};

template <class T, class... Terms>
inline constexpr int times_reached =
    (0 + ... +
     (TermTraits<Terms>::is_data && std::is_same_v<T, typename TermTraits<Terms>::Component>));

/// The traits of the terms that are passed to a visitor, as a tuple type.
template <class... Terms>
using DataTerms =
    decltype(std::tuple_cat(std::conditional_t<TermTraits<Terms>::is_data,
                                               std::tuple<TermTraits<Terms>>, std::tuple<>>()...));

}  // namespace detail

/// No component that is written is reached by a second term.
template <class... Terms>
concept Unaliased =
    (... && (!detail::TermTraits<Terms>::writes ||
             detail::times_reached<typename detail::TermTraits<Terms>::Component, Terms...> == 1));

/// The entities that have some components, and those components:
///
///     Query<Position, const Velocity, Without<Frozen>> movers(world);
///     movers.each([](Position& position, const Velocity& velocity) { ... });
///
/// A visitor takes the plain and Optional terms in order, and may take the Entity before them.
/// each() counts as a write to every page of a term that is not const; each_chunk() lets you write
/// only what differs.
template <class... Terms>
  requires Unaliased<Terms...>
class Query : public QueryBase {
  static constexpr bool writes = (... || detail::TermTraits<Terms>::writes);
  static constexpr bool sparse = (... || detail::TermTraits<Terms>::sparse);
  using Data = detail::DataTerms<Terms...>;

 public:
  explicit Query(World& world) : QueryBase(world, &world, terms()) {}
  explicit Query(const WorldView& world)
    requires(!writes)
      : QueryBase(world, nullptr, terms()) {}

  static std::vector<Term> terms() { return {detail::TermTraits<Terms>::term()...}; }

  template <class Visitor>
  void each(Visitor visit) const {
    if constexpr (sparse) {
      each_entity([&](Entity entity) { visit_entity(visit, entity, Data()); });
    } else {
      each_chunk([&](const Chunk& chunk) { visit_chunk(visit, chunk, Data()); });
    }
  }

  /// On the scheduler's threads, each taking about `grain` entities at a time.
  template <class Visitor>
  void parallel_each(std::size_t grain, const Visitor& visit) const {
    run_parallel(grain, nullptr, [&](Deferred&) -> const Visitor& { return visit; });
  }

  /// Likewise, for a visitor that takes a Deferred, the Entity, and then the components. Its
  /// changes reach `deferred` in the order that each() would have made them.
  template <class Visitor>
  void parallel_each(std::size_t grain, Deferred& deferred, const Visitor& visit) const {
    run_parallel(grain, &deferred, [&](Deferred& own) {
      return [&visit, &own](Entity entity, auto&&... components) {
        visit(own, entity, components...);
      };
    });
  }

  /// Null unless the entity matches, and has a T.
  template <class T>
    requires(detail::times_reached<T, Terms...> > 0)
  [[nodiscard]] const T* get(Entity entity) const {
    return contains(entity) ? view().template get<T>(entity) : nullptr;
  }

  /// Not from within a parallel iteration.
  template <class T>
    requires(... || std::is_same_v<T, typename detail::TermTraits<Terms>::Value>) &&
            (detail::times_reached<T, Terms...> > 0)
  [[nodiscard]] T* edit(Entity entity) const {
    return contains(entity) ? world().template edit<T>(entity) : nullptr;
  }

 private:
  template <class Bind>
  void run_parallel(std::size_t grain, Deferred* deferred, const Bind& bind) const {
    if constexpr (sparse) {
      parallel_entities(grain, deferred, [&](Entity entity, Deferred& own) {
        visit_entity(bind(own), entity, Data());
      });
    } else {
      parallel_chunks(grain, deferred, [&](const Chunk& chunk, Deferred& own) {
        visit_chunk(bind(own), chunk, Data());
      });
    }
  }

  template <class Traits>
  static decltype(auto) argument(typename Traits::Value* first, std::size_t row) {
    if constexpr (Traits::optional) {
      return first != nullptr ? first + row : nullptr;
    } else {
      return (first[row]);
    }
  }

  /// The columns are separate pages, which lets the compiler vectorise the loop.
  template <class... Traits, class Visitor>
  static void visit_rows(Visitor& visit, std::span<const Entity> entities,
                         typename Traits::Value* __restrict... columns) {
    for (std::size_t row = 0; row < entities.size(); ++row) {
      if constexpr (std::is_invocable_v<Visitor&, Entity,
                                        decltype(argument<Traits>(columns, row))...>) {
        visit(entities[row], argument<Traits>(columns, row)...);
      } else {
        visit(argument<Traits>(columns, row)...);
      }
    }
  }

  template <class Visitor, class... Traits>
  static void visit_chunk(Visitor&& visit, const Chunk& chunk, std::tuple<Traits...> /*terms*/) {
    [[maybe_unused]] const auto column = [&]<class T>(T) {
      if constexpr (T::writes) {
        return chunk.write<typename T::Component>().data();
      } else {
        return chunk.read<typename T::Component>().data();
      }
    };
    visit_rows<Traits...>(visit, chunk.entities(), column(Traits())...);
  }

  template <class Visitor, class... Traits>
  void visit_entity(Visitor&& visit, Entity entity, std::tuple<Traits...> /*terms*/) const {
    [[maybe_unused]] const auto cell = [&]<class T>(T) {
      if constexpr (T::writes) {
        return this->world().template edit<typename T::Component>(entity);
      } else {
        return this->view().template get<typename T::Component>(entity);
      }
    };
    visit_rows<Traits...>(visit, {&entity, 1}, cell(Traits())...);
  }
};

}  // namespace orrery
