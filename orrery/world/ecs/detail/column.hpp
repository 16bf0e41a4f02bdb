#pragma once

// A Column is a growable array in copy-on-write pages, and everything in a world is kept in them.
// Copying one copies a pointer. Its invariants:
//
// - A page table and a page are each reference-counted, and are written only while unshared.
// - Columns that share a page agree on how many rows it has, because changing that is a write.
// - A slot whose stamp equals the world's current stamp is unshared, and has no cached hash. The
//   world takes a fresh stamp whenever it is copied or hashed. So a write costs one comparison, and
//   only the first write to a page after that does any work.
// - Stamps are never reused, by any world. Equal stamps at the same place mean equal contents.
// - Rows move with memcpy. Components allow it: they hold nothing that points into themselves.

#include <orrery/base/core/assert.hpp>
#include <orrery/world/reflect/type.hpp>

#include <algorithm>
#include <cstring>

namespace orrery::detail {

inline constexpr std::uint32_t page_shift = 10;
inline constexpr std::uint32_t page_rows = 1U << page_shift;
inline constexpr std::uint64_t versions_per_tick = 1 << 16;

/// What a write leaves on a page.
struct WriteMark {
  std::uint64_t stamp = 0;    ///< For caches. It differs from run to run.
  std::uint64_t version = 0;  ///< For Changed: the tick and the place in it. It is world state.
};

struct PageSlot {
  std::byte* rows = nullptr;
  WriteMark mark;
};

/// memcpy for one row, which may be moved onto itself. It makes no call, so the loops around it
/// keep their values in registers.
[[gnu::always_inline]] inline void move_row(std::byte* to, const std::byte* from,
                                            std::size_t size) {
  const auto move = [&]<class Word>(Word word, std::size_t at) {
    std::memcpy(&word, from + at, sizeof word);
    std::memcpy(to + at, &word, sizeof word);
  };
  if (size >= 8) [[likely]] {
    // The last word overlaps the one before it, unless the size is a multiple of eight.
    move(std::uint64_t(), 0);
    move(std::uint64_t(), size - 8);
    for (std::size_t at = 8; at + 8 < size; at += 8) [[unlikely]] {
      move(std::uint64_t(), at);
    }
  } else if (size >= 4) {
    move(std::uint32_t(), 0);
    move(std::uint32_t(), size - 4);
  } else {
    move(std::byte(), 0);
    move(std::byte(), size / 2);
    move(std::byte(), size - 1);
  }
}

class Column {
 public:
  using PageHash = std::uint64_t (*)(const Type& type, const void* rows, std::size_t count);

  explicit Column(const Type& type) : type_(&type), stride_(type.size), type_index_(type.index) {}
  Column(const Column& other);
  Column(Column&& other) noexcept;
  Column& operator=(Column other) noexcept;
  ~Column() { release_table(); }

  [[nodiscard]] const Type& type() const { return *type_; }
  [[nodiscard]] std::uint32_t type_index() const { return type_index_; }
  [[nodiscard]] std::uint32_t size() const { return size_; }
  [[nodiscard]] std::uint32_t stride() const { return stride_; }
  [[nodiscard]] std::uint32_t page_count() const { return (size_ + page_rows - 1) >> page_shift; }
  [[nodiscard]] std::uint32_t rows_in(std::uint32_t page) const {
    return std::min(size_ - std::min(size_, page << page_shift), page_rows);
  }

  [[nodiscard]] const PageSlot& page(std::uint32_t index) const {
    ORRERY_DEBUG_ASSERT(index << page_shift < capacity_, "the page exists");
    return slots_[index];
  }

  [[nodiscard]] const std::byte* read(std::uint32_t row) const {
    return page(row >> page_shift).rows + std::size_t{row % page_rows} * stride_;
  }

  template <class T>
  [[nodiscard]] const T& read(std::uint32_t row) const {
    return reinterpret_cast<const T*>(page(row >> page_shift).rows)[row % page_rows];
  }

  std::byte* write_page(std::uint32_t index, const WriteMark& mark) {
    if (page(index).mark.stamp != mark.stamp) [[unlikely]] {
      claim(index, mark);
    }
    return slots_[index].rows;
  }

  std::byte* write(std::uint32_t row, const WriteMark& mark) {
    return write_page(row >> page_shift, mark) + std::size_t{row % page_rows} * stride_;
  }

  template <class T>
  T& write(std::uint32_t row, const WriteMark& mark) {
    return reinterpret_cast<T*>(write_page(row >> page_shift, mark))[row % page_rows];
  }

  /// Adds a row, and returns its storage for the caller to construct.
  std::byte* push(const WriteMark& mark) {
    if (size_ == capacity_) [[unlikely]] {
      grow(size_ + 1);
    }
    std::byte* row = write(size_, mark);
    ++size_;
    return row;
  }

  /// Adds up to `count` rows, as many as fit in one page, for the caller to construct.
  std::span<std::byte> push_run(std::uint32_t count, const WriteMark& mark);
  /// Adds `count` copies of `prototype`, or of the type's default.
  void append(std::uint32_t count, const void* prototype, const WriteMark& mark);

  /// Destroys a row, and moves the last one into its place.
  void erase(std::uint32_t row, const WriteMark& mark) {
    std::byte* hole = write(row, mark);
    if (!type_->trivial) {
      type_->destroy(hole, 1);
    }
    move_row(hole, write(size_ - 1, mark), stride_);
    --size_;
    shrink();
  }

  /// Frees what is no longer needed. One empty page stays, so that a size that wavers does not
  /// allocate.
  void shrink() {
    while (size_ + 2 * page_rows <= capacity_) [[unlikely]] {
      drop_last_page();
    }
  }

  // For an Archetype, which checks once for all of its columns.

  [[nodiscard]] bool is_open(std::uint32_t row, const WriteMark& mark) const {
    return page(row >> page_shift).mark.stamp == mark.stamp;
  }
  /// Makes `row`, which may be one past the end, writable. Returns where the writable rows end.
  std::uint32_t open(std::uint32_t row, const WriteMark& mark);
  [[nodiscard]] std::byte* opened(std::uint32_t row) const {
    return const_cast<std::byte*>(read(row));
  }
  template <class T>
  [[nodiscard]] T& opened(std::uint32_t row) const {
    return const_cast<T&>(read<T>(row));
  }
  /// The caller constructs or destroys the rows that come or go.
  void set_size(std::uint32_t size) { size_ = size; }

  void clear() { *this = Column(*type_); }

  /// If so, and either is a snapshot's, they hold the same rows.
  [[nodiscard]] bool shares_table(const Column& other) const { return slots_ == other.slots_; }

  /// After this, different threads may write to different pages.
  void unshare_table();
  void set_version(std::uint32_t index, std::uint64_t version);
  /// No page has a later one.
  [[nodiscard]] std::uint64_t newest_version() const;

  /// Pages keep their hashes until they are written, so a column is always hashed with one
  /// function.
  [[nodiscard]] std::uint64_t hash(PageHash hash_page) const;

  [[nodiscard]] std::size_t page_bytes(std::uint32_t index) const;

 private:
  [[gnu::cold]] void claim(std::uint32_t index, const WriteMark& mark);
  void grow(std::uint32_t rows);
  void drop_last_page();
  void replace_page(std::uint32_t index, std::uint32_t capacity);
  void replace_table(std::uint32_t capacity);
  void release_page(std::uint32_t index) const;
  void release_table() const;
  [[nodiscard]] std::uint32_t allocated_pages() const {
    return (capacity_ + page_rows - 1) >> page_shift;
  }

  PageSlot* slots_ = nullptr;  ///< The table's header is just before them.
  const Type* type_;
  std::uint32_t size_ = 0;
  std::uint32_t capacity_ = 0;
  std::uint32_t stride_;
  std::uint32_t type_index_;
};

}  // namespace orrery::detail
