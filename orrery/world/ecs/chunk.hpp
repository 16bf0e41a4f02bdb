#pragma once

#include <orrery/world/ecs/detail/storage.hpp>

namespace orrery {

/// Up to 1,024 entities with the same components, whose values stand in arrays.
class Chunk {
 public:
  [[nodiscard]] std::uint32_t size() const { return archetype_->columns[0].rows_in(page_); }
  [[nodiscard]] std::span<const Entity> entities() const {
    return rows<const Entity>(archetype_->columns[0].page(page_).rows);
  }

  template <class T>
  [[nodiscard]] bool has() const {
    return archetype_->has(type_of<T>());
  }

  /// Empty if the component is optional and absent.
  template <class T>
  [[nodiscard]] std::span<const T> read() const {
    const detail::Column* column = archetype_->find(type_of<T>());
    return column != nullptr ? rows<const T>(column->page(page_).rows) : std::span<const T>();
  }

  /// This call, not the query, is what counts as a write, so put it off until a value differs.
  /// It may move the page: what read() gave for T is then no longer good.
  template <class T>
  [[nodiscard]] std::span<T> write() const {
    std::byte* first = write_page(type_of<T>());
    return first != nullptr ? rows<T>(first) : std::span<T>();
  }

  /// Writes one value, unless it is there already.
  template <class T>
  void set(std::uint32_t row, const T& value) const {
    if (!(read<T>()[row] == value)) {
      write<T>()[row] = value;
    }
  }

  /// Whether T's page was written since the running system last ran.
  template <class T>
  [[nodiscard]] bool changed() const {
    return mark_of(archetype_->find(type_of<T>())).version > query_->since;
  }

  // The same, for types that are known only at run time.
  [[nodiscard]] const std::byte* read(const Type& type) const {
    const detail::Column* column = archetype_->find(type);
    return column != nullptr ? column->page(page_).rows : nullptr;
  }
  [[nodiscard]] std::byte* write(const Type& type) const { return write_page(type); }

  // For caches. While a chunk with the same key has the same stamp for T, its values of T are the
  // same, also across snapshots, rewinds and forks. Stamps must never decide a result.

  /// Stands for the set of components and the chunk's place among theirs.
  [[nodiscard]] std::uint64_t key() const { return archetype_->layout->hash + page_; }
  /// 0 if the component is absent.
  template <class T>
  [[nodiscard]] std::uint64_t stamp() const {
    return stamp(type_of<T>());
  }
  [[nodiscard]] std::uint64_t stamp(const Type& type) const {
    return mark_of(archetype_->find(type)).stamp;
  }
  /// Changes when an entity joins or leaves the chunk.
  [[nodiscard]] std::uint64_t entities_stamp() const {
    return mark_of(archetype_->columns.data()).stamp;
  }

 private:
  friend class QueryBase;

  /// What the chunks of one iteration have in common.
  struct Context {
    std::span<const Type* const> written;
    const detail::WriteMark* mark;
    std::uint64_t since;
  };

  Chunk(const detail::Archetype& archetype, std::uint32_t page, const Context& query)
      : archetype_(&archetype), page_(page), query_(&query) {}

  template <class T>
  [[nodiscard]] std::span<T> rows(std::byte* first) const {
    return {reinterpret_cast<T*>(first), size()};
  }

  [[nodiscard]] detail::WriteMark mark_of(const detail::Column* column) const {
    return column != nullptr ? column->page(page_).mark : detail::WriteMark();
  }

  [[nodiscard]] std::byte* write_page(const Type& type) const {
    ORRERY_ASSERT(std::ranges::find(query_->written, &type) != query_->written.end(),
                  "the query writes this component");
    auto* column = const_cast<detail::Column*>(archetype_->find(type));
    return column != nullptr ? column->write_page(page_, *query_->mark) : nullptr;
  }

  const detail::Archetype* archetype_;
  std::uint32_t page_;
  const Context* query_;
};

}  // namespace orrery
