#pragma once

#include <orrery/view/rhi/detail/resources.hpp>
#include <orrery/view/rhi/device.hpp>

namespace orrery::rhi::detail {

template <class... Arguments>
Failure misuse(std::format_string<const Arguments&...> format, const Arguments&... arguments) {
  return fail("gpu_misuse", format, arguments...)
      .hint("Mend the code that draws: the headers of orrery/view/rhi give the rules.");
}

/// The rules of the RHI. wgpu ends the process on some misuse, so none may reach it.
class Validator {
 public:
  Validator(const Resources& resources, const AdapterInfo& adapter)
      : resources_(resources), adapter_(adapter) {}

  [[nodiscard]] Result<> check(const BufferDescriptor& buffer) const;
  [[nodiscard]] Result<> check(const TextureDescriptor& texture) const;
  [[nodiscard]] Result<> check(const BindingsDescriptor& bindings) const;
  [[nodiscard]] Result<> check(const PipelineDescriptor& pipeline) const;
  [[nodiscard]] Result<> check(const KernelDescriptor& kernel) const;
  [[nodiscard]] Result<> check(const SamplerDescriptor& sampler) const;
  [[nodiscard]] Result<> check(const LayoutDescriptor& layout) const;
  // Only a compiler can judge a shader.
  [[nodiscard]] Result<> check(const ShaderDescriptor& /*shader*/) const { return {}; }

  [[nodiscard]] Result<> check(const Pass& pass) const;
  [[nodiscard]] Result<> check_write(Buffer buffer, std::uint64_t offset, std::size_t size) const;
  [[nodiscard]] Result<> check_write(Texture texture, const TextureRegion& region,
                                     std::size_t size) const;
  [[nodiscard]] Result<> check_read(Texture texture) const;
  [[nodiscard]] Result<> check_timestamps(Buffer buffer, std::size_t passes) const;
  [[nodiscard]] Result<> check_range(Buffer buffer, BufferUsage usage, std::uint64_t end) const;

 private:
  template <class Descriptor>
  Result<const Descriptor*> describe(Handle<Descriptor> handle, std::string_view role) const {
    if (const Resource<Descriptor>* resource = resources_.find(handle)) {
      return &resource->descriptor;
    }
    return fail("stale_gpu_handle", "the {} {}", role, handle ? "was destroyed" : "is null")
        .hint("Keep a resource's Owned for as long as its handle is in use.");
  }

  [[nodiscard]] Result<> check_binding(BindingType type, const Binding& binding) const;
  [[nodiscard]] Result<> check_program(Shader shader, std::span<const Layout> layouts) const;
  [[nodiscard]] Result<> check_dispatch(const Dispatch& dispatch, const Pass& pass) const;
  [[nodiscard]] Result<> check_targets(const Pass& pass) const;
  [[nodiscard]] Result<> check_fit(const PipelineDescriptor& pipeline, const Pass& pass) const;
  [[nodiscard]] Result<> check_group(Bindings group, Layout layout, const Pass& pass) const;
  [[nodiscard]] Result<> check_draw(const Draw& draw, const Draw& before, const Pass& pass) const;
  [[nodiscard]] Result<> need(bool feature, std::string_view what) const;

  const Resources& resources_;
  const AdapterInfo& adapter_;
};

}  // namespace orrery::rhi::detail
