#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

// The only fields of a component that own memory. Each is one pointer, so copying a page copies no
// contents, and each can be moved with memcpy, which the ECS relies on. They compare and hash by
// content, and copies may be used on different threads.

namespace orrery {

namespace detail {

/// A reference-counted container that is copied on its first write. Null stands for empty.
template <class Container>
class Shared {
 public:
  Shared() = default;
  explicit Shared(Container contents)
      : box_(contents.empty() ? nullptr : new Box{1, std::move(contents)}) {}
  Shared(const Shared& other) : box_(other.box_) {
    if (box_ != nullptr) {
      box_->references.fetch_add(1, std::memory_order_relaxed);
    }
  }
  Shared(Shared&& other) noexcept : box_(std::exchange(other.box_, nullptr)) {}
  Shared& operator=(Shared other) noexcept {
    std::swap(box_, other.box_);
    return *this;
  }
  ~Shared() {
    if (box_ != nullptr && box_->references.fetch_sub(1, std::memory_order_acq_rel) == 1) {
      delete box_;
    }
  }

  [[nodiscard]] const Container* get() const { return box_ != nullptr ? &box_->contents : nullptr; }

  Container& edit() {
    if (box_ == nullptr || box_->references.load(std::memory_order_acquire) != 1) {
      Shared own;
      own.box_ = new Box{1, box_ != nullptr ? box_->contents : Container()};
      std::swap(box_, own.box_);
    }
    return box_->contents;
  }

 private:
  struct Box {
    std::atomic<std::uint32_t> references;
    Container contents;
  };
  Box* box_ = nullptr;
};

}  // namespace detail

class SharedString {
 public:
  SharedString() = default;
  SharedString(std::string text) : text_(std::move(text)) {}
  SharedString(std::string_view text) : text_(std::string(text)) {}
  SharedString(const char* text) : text_(text) {}

  /// Followed in memory by a null character.
  [[nodiscard]] std::string_view view() const {
    return text_.get() != nullptr ? std::string_view(*text_.get()) : "";
  }
  [[nodiscard]] bool empty() const { return text_.get() == nullptr; }

  bool operator==(const SharedString& other) const {
    return text_.get() == other.text_.get() || view() == other.view();
  }

 private:
  detail::Shared<std::string> text_;
};

template <class T>
class SharedArray {
 public:
  SharedArray() = default;
  SharedArray(std::vector<T> items) : items_(std::move(items)) {}
  SharedArray(std::initializer_list<T> items) : items_(std::vector<T>(items)) {}

  [[nodiscard]] std::span<const T> view() const {
    return items_.get() != nullptr ? std::span<const T>(*items_.get()) : std::span<const T>();
  }
  [[nodiscard]] std::size_t size() const { return view().size(); }
  [[nodiscard]] bool empty() const { return view().empty(); }
  [[nodiscard]] const T* begin() const { return view().data(); }
  [[nodiscard]] const T* end() const { return begin() + size(); }
  const T& operator[](std::size_t index) const { return view()[index]; }

  bool operator==(const SharedArray& other) const {
    return items_.get() == other.items_.get() || std::ranges::equal(view(), other.view());
  }

  /// The items, copied first if another array shares them. Do not keep the reference.
  std::vector<T>& edit() { return items_.edit(); }

 private:
  detail::Shared<std::vector<T>> items_;
};

using Blob = SharedArray<std::byte>;

}  // namespace orrery
