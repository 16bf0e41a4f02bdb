#pragma once

#include <orrery/base/core/assert.hpp>

#include <memory>
#include <vector>

namespace orrery {

namespace detail {
/// Its address stands for T.
template <class T>
inline constexpr char type_key = 0;
}  // namespace detail

/// What a world borrows from its host: the Scheduler, the Log, the Assets. None of it is state, and
/// worlds on different threads use it at once.
class Services {
 public:
  /// Replaces the T that is there.
  template <class T>
  void provide(std::shared_ptr<T> service) {
    std::erase_if(entries_, [](const Entry& entry) { return entry.key == &detail::type_key<T>; });
    entries_.push_back({&detail::type_key<T>, std::move(service)});
  }

  template <class T>
  [[nodiscard]] T* find() const {
    for (const Entry& entry : entries_) {
      if (entry.key == &detail::type_key<T>) {
        return static_cast<T*>(entry.service.get());
      }
    }
    return nullptr;
  }

  template <class T>
  [[nodiscard]] T& get() const {
    T* service = find<T>();
    ORRERY_ASSERT(service != nullptr, "the host provides this service");
    return *service;
  }

 private:
  struct Entry {
    const void* key;
    std::shared_ptr<void> service;
  };
  std::vector<Entry> entries_;
};

}  // namespace orrery
