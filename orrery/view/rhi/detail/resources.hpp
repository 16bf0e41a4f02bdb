#pragma once

#include <orrery/base/core/assert.hpp>
#include <orrery/view/rhi/descriptors.hpp>

#include <deque>
#include <memory>
#include <tuple>

namespace orrery::rhi::detail {

/// A back end's own part of a resource.
struct Native {
  virtual ~Native() = default;
};

using NativePointer = std::unique_ptr<Native>;

template <class Descriptor>
struct Resource {
  Descriptor descriptor;
  NativePointer native;
  std::uint32_t generation = 1;
};

/// All that a device has made, by handle.
class Resources {
 public:
  template <class Descriptor>
  Handle<Descriptor> add(Descriptor descriptor, NativePointer native) {
    auto& [slots, free] = std::get<Table<Descriptor>>(tables_);
    if (free.empty()) {
      free.push_back(static_cast<std::uint32_t>(slots.size()));
      slots.emplace_back();
    }
    const std::uint32_t index = free.back();
    free.pop_back();
    slots[index].descriptor = std::move(descriptor);
    slots[index].native = std::move(native);
    return {index, slots[index].generation};
  }

  /// The back end's part lives on until `release` is told of that many submissions.
  template <class Descriptor>
  void remove(Handle<Descriptor> handle, std::uint64_t submissions) {
    auto& [slots, free] = std::get<Table<Descriptor>>(tables_);
    ORRERY_ASSERT(slots[handle.index].generation == handle.generation, "a resource has one owner");
    if (submissions > finished_ && slots[handle.index].native) {
      retired_.emplace_back(submissions, std::move(slots[handle.index].native));
    }
    slots[handle.index] = {.generation = handle.generation + 1};
    free.push_back(handle.index);
  }

  /// For a window's texture, which must be gone before the window gives another.
  void remove_now(Texture texture) {
    std::get<Table<TextureDescriptor>>(tables_).slots[texture.index].native.reset();
  }

  void release(std::uint64_t finished) {
    finished_ = finished;
    while (!retired_.empty() && retired_.front().first <= finished) {
      retired_.pop_front();
    }
  }

  [[nodiscard]] std::size_t retired() const { return retired_.size(); }

  /// Null for a handle that is null or stale.
  template <class Descriptor>
  [[nodiscard]] const Resource<Descriptor>* find(Handle<Descriptor> handle) const {
    const auto& slots = std::get<Table<Descriptor>>(tables_).slots;
    if (handle.index >= slots.size()) {
      return nullptr;
    }
    const Resource<Descriptor>& slot = slots[handle.index];
    return slot.generation == handle.generation && slot.native ? &slot : nullptr;
  }

  /// For a handle that has been validated.
  template <class Descriptor>
  const Resource<Descriptor>& operator[](Handle<Descriptor> handle) const {
    ORRERY_DEBUG_ASSERT(find(handle) != nullptr, "the handle was validated");
    return std::get<Table<Descriptor>>(tables_).slots[handle.index];
  }

 private:
  template <class Descriptor>
  struct Table {
    std::vector<Resource<Descriptor>> slots;
    std::vector<std::uint32_t> free;
  };

  std::tuple<Table<BufferDescriptor>, Table<TextureDescriptor>, Table<SamplerDescriptor>,
             Table<ShaderDescriptor>, Table<LayoutDescriptor>, Table<BindingsDescriptor>,
             Table<PipelineDescriptor>, Table<KernelDescriptor>>
      tables_;
  std::deque<std::pair<std::uint64_t, NativePointer>> retired_;
  std::uint64_t finished_ = 0;
};

}  // namespace orrery::rhi::detail
