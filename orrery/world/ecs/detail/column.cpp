#include <orrery/base/core/hash.hpp>
#include <orrery/world/ecs/detail/column.hpp>
#include <orrery/world/ecs/detail/page_pool.hpp>

#include <atomic>
#include <bit>
#include <new>

namespace orrery::detail {
namespace {

/// A cache line of its own, so that sharing a page does not disturb a thread that reads its rows.
struct alignas(page_alignment) PageHeader {
  std::atomic<std::uint32_t> references = 1;
  std::size_t bytes = 0;
  std::atomic<std::uint64_t> hash = 0;  ///< 0 until it is asked for.
};

struct TableHeader {
  std::atomic<std::uint32_t> references = 1;
  std::uint32_t capacity = 0;
  std::atomic<std::uint64_t> newest_version = 0;

  /// Threads that write to one column at the same time do so with the same version.
  void note(std::uint64_t version) {
    if (newest_version.load(std::memory_order_relaxed) < version) {
      newest_version.store(version, std::memory_order_relaxed);
    }
  }
};

PageHeader& header_of(std::byte* rows) {
  return reinterpret_cast<PageHeader*>(rows)[-1];
}

TableHeader& header_of(PageSlot* slots) {
  return reinterpret_cast<TableHeader*>(slots)[-1];
}

std::size_t table_bytes(std::uint32_t capacity) {
  return sizeof(TableHeader) + capacity * sizeof(PageSlot);
}

template <class Header>
bool is_shared(const Header& header) {
  return header.references.load(std::memory_order_acquire) != 1;
}

template <class Header>
bool release(Header& header) {
  return !is_shared(header) || header.references.fetch_sub(1, std::memory_order_acq_rel) == 1;
}

std::byte* make_page(std::size_t row_bytes) {
  const std::size_t bytes = sizeof(PageHeader) + row_bytes;
  return reinterpret_cast<std::byte*>(new (allocate_page(bytes)) PageHeader{.bytes = bytes} + 1);
}

}  // namespace

Column::Column(const Column& other)
    : slots_(other.slots_),
      type_(other.type_),
      size_(other.size_),
      capacity_(other.capacity_),
      stride_(other.stride_),
      type_index_(other.type_index_) {
  if (slots_ != nullptr) {
    header_of(slots_).references.fetch_add(1, std::memory_order_relaxed);
  }
}

Column::Column(Column&& other) noexcept
    : slots_(std::exchange(other.slots_, nullptr)),
      type_(other.type_),
      size_(std::exchange(other.size_, 0)),
      capacity_(std::exchange(other.capacity_, 0)),
      stride_(other.stride_),
      type_index_(other.type_index_) {}

Column& Column::operator=(Column other) noexcept {
  std::swap(slots_, other.slots_);
  std::swap(type_, other.type_);
  std::swap(size_, other.size_);
  std::swap(capacity_, other.capacity_);
  std::swap(stride_, other.stride_);
  std::swap(type_index_, other.type_index_);
  return *this;
}

std::span<std::byte> Column::push_run(std::uint32_t count, const WriteMark& mark) {
  count = std::min(count, page_rows - size_ % page_rows);
  if (size_ + count > capacity_) {
    grow(size_ + count);
  }
  std::byte* first = write(size_, mark);
  size_ += count;
  return {first, std::size_t{count} * stride_};
}

void Column::append(std::uint32_t count, const void* prototype, const WriteMark& mark) {
  for (const std::uint32_t end = size_ + count; size_ < end;) {
    const std::span<std::byte> run = push_run(end - size_, mark);
    if (prototype == nullptr) {
      type_->construct(run.data(), run.size() / stride_);
      continue;
    }
    // Doubling what is there already makes long copies of it.
    type_->copy_construct(run.data(), prototype, 1);
    for (std::size_t done = stride_; done < run.size(); done *= 2) {
      type_->copy_construct(&run[done], run.data(), std::min(done, run.size() - done) / stride_);
    }
  }
}

std::uint32_t Column::open(std::uint32_t row, const WriteMark& mark) {
  if (row == capacity_) {
    grow(row + 1);
  }
  write_page(row >> page_shift, mark);
  return std::min(capacity_, (row | (page_rows - 1)) + 1);
}

void Column::unshare_table() {
  if (slots_ != nullptr && is_shared(header_of(slots_))) {
    replace_table(header_of(slots_).capacity);
  }
}

void Column::set_version(std::uint32_t index, std::uint64_t version) {
  unshare_table();
  slots_[index].mark.version = version;
  header_of(slots_).note(version);
}

std::uint64_t Column::newest_version() const {
  return slots_ != nullptr ? header_of(slots_).newest_version.load(std::memory_order_relaxed) : 0;
}

std::uint64_t Column::hash(PageHash hash_page) const {
  std::uint64_t hash = size_;
  for (std::uint32_t index = 0; index < page_count(); ++index) {
    std::atomic<std::uint64_t>& cached = header_of(slots_[index].rows).hash;
    std::uint64_t page_hash = cached.load(std::memory_order_relaxed);
    if (page_hash == 0) {
      page_hash = hash_page(*type_, slots_[index].rows, rows_in(index));
      cached.store(page_hash, std::memory_order_relaxed);
    }
    hash = hash_combine(hash, page_hash);
  }
  return hash;
}

std::size_t Column::page_bytes(std::uint32_t index) const {
  return header_of(slots_[index].rows).bytes;
}

void Column::claim(std::uint32_t index, const WriteMark& mark) {
  unshare_table();
  if (is_shared(header_of(slots_[index].rows))) {
    replace_page(index, std::min(capacity_, page_rows));
  }
  header_of(slots_[index].rows).hash.store(0, std::memory_order_relaxed);
  slots_[index].mark = mark;
  header_of(slots_).note(mark.version);
}

/// Makes room for `rows`, which needs at most one more page.
void Column::grow(std::uint32_t rows) {
  constexpr std::uint32_t fewest_rows = 4;
  const std::uint32_t pages = allocated_pages();
  const std::uint32_t capacity = std::clamp(std::bit_ceil(rows), fewest_rows, page_rows);
  unshare_table();
  if (capacity_ > 0 && capacity_ < page_rows) {
    replace_page(0, capacity);
    capacity_ = capacity;
    return;
  }
  if (slots_ == nullptr || pages == header_of(slots_).capacity) {
    replace_table(std::max(pages * 2, 1U));
  }
  slots_[pages] = {.rows = make_page(std::size_t{capacity} * stride_)};
  capacity_ += capacity;
}

void Column::drop_last_page() {
  unshare_table();
  release_page(allocated_pages() - 1);
  capacity_ -= page_rows;
}

void Column::replace_page(std::uint32_t index, std::uint32_t capacity) {
  std::byte* rows = make_page(std::size_t{capacity} * stride_);
  type_->copy_construct(rows, slots_[index].rows, rows_in(index));
  release_page(index);
  slots_[index].rows = rows;
}

void Column::replace_table(std::uint32_t capacity) {
  auto* slots =
      reinterpret_cast<PageSlot*>(new (::operator new(table_bytes(capacity))) TableHeader{
                                      .capacity = capacity, .newest_version = newest_version()} +
                                  1);
  std::uninitialized_copy_n(slots_, allocated_pages(), slots);
  if (slots_ != nullptr && !is_shared(header_of(slots_))) {
    ::operator delete(&header_of(slots_));
  } else {
    for (std::uint32_t index = 0; index < allocated_pages(); ++index) {
      header_of(slots[index].rows).references.fetch_add(1, std::memory_order_relaxed);
    }
    release_table();
  }
  slots_ = slots;
}

void Column::release_page(std::uint32_t index) const {
  PageHeader& header = header_of(slots_[index].rows);
  if (release(header)) {
    type_->destroy(slots_[index].rows, rows_in(index));
    free_page(&header, header.bytes);
  }
}

void Column::release_table() const {
  if (slots_ != nullptr && release(header_of(slots_))) {
    for (std::uint32_t index = 0; index < allocated_pages(); ++index) {
      release_page(index);
    }
    ::operator delete(&header_of(slots_));
  }
}

}  // namespace orrery::detail
