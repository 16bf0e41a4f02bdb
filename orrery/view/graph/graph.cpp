#include <orrery/view/graph/graph.hpp>

#include <algorithm>

namespace orrery::graph {

Resource Graph::add_object(Descriptor descriptor, bool imported) {
  const Resource first{static_cast<std::uint32_t>(versions_.size())};
  versions_.push_back({.object = static_cast<std::uint32_t>(objects_.size())});
  objects_.push_back({std::move(descriptor), first, imported});
  return first;
}

Resource Graph::create(Descriptor descriptor) {
  return add_object(std::move(descriptor), false);
}

Resource Graph::import(Descriptor descriptor) {
  return add_object(std::move(descriptor), true);
}

Resource Graph::next(Resource resource) {
  const Version before = versions_[resource.index];
  versions_.push_back({before.object, before.number + 1, resource});
  return {static_cast<std::uint32_t>(versions_.size() - 1)};
}

void Graph::keep(Resource resource) {
  versions_[resource.index].kept = true;
}

std::uint32_t Graph::add(Pass pass) {
  passes_.push_back(std::move(pass));
  return static_cast<std::uint32_t>(passes_.size() - 1);
}

const Descriptor& Graph::descriptor(Resource resource) const {
  return objects_[versions_[resource.index].object].descriptor;
}

Resource Graph::origin(Resource resource) const {
  return objects_[versions_[resource.index].object].first;
}

std::string Graph::name_of(Resource resource) const {
  const std::string label = std::visit([](auto& it) { return it.label; }, descriptor(resource));
  const std::uint32_t number = versions_[resource.index].number;
  return number == 0 ? label : format_text("{}+{}", label, number);
}

Value Graph::dump(const Plan& plan) const {
  const auto names = [&](const std::vector<Resource>& resources) {
    Value list = Value::array();
    std::ranges::for_each(resources, [&](Resource resource) { list.push(name_of(resource)); });
    return list;
  };
  Value passes = Value::array();
  for (const std::uint32_t number : plan.order) {
    const auto& [name, reads, writes] = passes_[number];
    passes.push(
        Value::object({{"name", name}, {"reads", names(reads)}, {"writes", names(writes)}}));
  }
  Value dropped = Value::array();
  for (std::uint32_t number = 0; number < passes_.size(); ++number) {
    if (!std::ranges::contains(plan.order, number)) {
      dropped.push(passes_[number].name);
    }
  }
  Value resources = Value::array();
  std::uint64_t unshared = 0;
  for (const Object& object : objects_) {
    const std::uint32_t allocation = plan.allocation_of[object.first.index];
    if (allocation != Plan::none) {
      unshared += size_in_bytes(object.descriptor);
      resources.push(Value::object({{"name", name_of(object.first)},
                                    {"bytes", size_in_bytes(object.descriptor)},
                                    {"allocation", allocation}}));
    }
  }
  std::uint64_t bytes = 0;
  for (const Descriptor& allocation : plan.allocations) {
    bytes += size_in_bytes(allocation);
  }
  return Value::object({{"passes", passes},
                        {"dropped", dropped},
                        {"transient", resources},
                        {"bytes", bytes},
                        {"bytes_saved", unshared - bytes}});
}

std::uint64_t size_in_bytes(const Descriptor& descriptor) {
  if (const auto* texture = std::get_if<rhi::TextureDescriptor>(&descriptor)) {
    return std::uint64_t{texture->size.width} * texture->size.height * texture->samples *
           rhi::bytes_per_pixel(texture->format);
  }
  return std::get<rhi::BufferDescriptor>(descriptor).size;
}

bool are_alike(const Descriptor& a, const Descriptor& b) {
  if (a.index() != b.index()) {
    return false;
  }
  if (const auto* buffer = std::get_if<rhi::BufferDescriptor>(&a)) {
    const auto& other = std::get<rhi::BufferDescriptor>(b);
    return buffer->usage == other.usage && buffer->size == other.size;
  }
  const auto shape = [](const Descriptor& descriptor) {
    const auto& it = std::get<rhi::TextureDescriptor>(descriptor);
    return std::tie(it.usage, it.format, it.size, it.levels, it.samples);
  };
  return shape(a) == shape(b);
}

}  // namespace orrery::graph
