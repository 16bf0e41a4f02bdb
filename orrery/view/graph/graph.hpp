#pragma once

#include <orrery/base/core/result.hpp>
#include <orrery/base/core/value.hpp>
#include <orrery/view/rhi/descriptors.hpp>

// A frame as passes that say what they read and write. It touches no GPU.
//
// A Resource is one version of a texture or a buffer, and has one writer. A pass that changes
// what is there writes the `next` version. So the order of passes follows from the versions, and
// not from the order in which they were added, which only breaks ties.

namespace orrery::graph {

struct Resource {
  std::uint32_t index = UINT32_MAX;

  explicit operator bool() const { return index != UINT32_MAX; }
  bool operator==(const Resource&) const = default;
};

using Descriptor = std::variant<rhi::TextureDescriptor, rhi::BufferDescriptor>;

struct Pass {
  std::string name;
  std::vector<Resource> reads;
  std::vector<Resource> writes;
};

struct Plan {
  static constexpr std::uint32_t none = UINT32_MAX;

  std::vector<std::uint32_t> order;  ///< Of the passes that count, by the number that `add` gave.
  /// What has to exist. Resources that are alike, and never needed at the same time, share one.
  std::vector<Descriptor> allocations;
  std::vector<std::uint32_t> allocation_of;  ///< By Resource; `none` if imported or never used.
};

class Graph {
 public:
  /// One that lasts for the frame at most. It holds nothing until a pass writes it.
  Resource create(Descriptor descriptor);
  /// One that is kept elsewhere, with whatever it held before the frame.
  Resource import(Descriptor descriptor);
  /// The version after this one, in the same memory. Its writer starts from this one's contents.
  Resource next(Resource resource);
  /// Marks a result of the frame. A pass that leads to none is dropped.
  void keep(Resource resource);
  std::uint32_t add(Pass pass);

  [[nodiscard]] const Pass& pass(std::uint32_t number) const { return passes_[number]; }
  [[nodiscard]] const Descriptor& descriptor(Resource resource) const;
  /// Its first version.
  [[nodiscard]] Resource origin(Resource resource) const;

  /// Fails with `graph_cycle`, `uninitialised_read` or `graph_conflict`.
  [[nodiscard]] Result<Plan> plan() const;
  /// The passes in order, those that were dropped, and the resources with their memory.
  [[nodiscard]] Value dump(const Plan& plan) const;

 private:
  class Planner;

  struct Version {
    std::uint32_t object = 0;
    std::uint32_t number = 0;
    Resource before;
    bool kept = false;
  };

  struct Object {
    Descriptor descriptor;
    Resource first;
    bool imported = false;
  };

  Resource add_object(Descriptor descriptor, bool imported);
  /// "depth", and then "depth+1".
  [[nodiscard]] std::string name_of(Resource resource) const;

  std::vector<Object> objects_;
  std::vector<Version> versions_;
  std::vector<Pass> passes_;
};

std::uint64_t size_in_bytes(const Descriptor& descriptor);
/// Whether one can stand for the other: they differ at most in their labels.
bool are_alike(const Descriptor& a, const Descriptor& b);

}  // namespace orrery::graph
