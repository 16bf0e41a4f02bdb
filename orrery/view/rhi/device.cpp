#include <orrery/view/rhi/detail/backend.hpp>
#include <orrery/view/rhi/detail/validate.hpp>
#include <orrery/view/rhi/device.hpp>

namespace orrery::rhi {

Device::Device(std::unique_ptr<detail::Backend> backend)
    : backend_(std::move(backend)), resources_(std::make_unique<detail::Resources>()) {}

Device::~Device() = default;

const AdapterInfo& Device::adapter() const {
  return backend_->adapter();
}

template <class Descriptor>
Result<Owned<Handle<Descriptor>>> Device::create(Descriptor descriptor) {
  const auto named = [&](const Error& error) {
    return fail(error).within(format_text("'{}'", descriptor.label));
  };
  if (const Result<> valid = detail::Validator(*resources_, adapter()).check(descriptor); !valid) {
    return named(valid.error());
  }
  Result<detail::NativePointer> native = backend_->create(&descriptor, *resources_);
  if (!native) {
    return named(native.error());
  }
  return Owned(*this, resources_->add(std::move(descriptor), *std::move(native)));
}

template <class Id>
void Device::destroy(Id id) {
  resources_->remove(id);
}

template void Device::destroy(Buffer);
template void Device::destroy(Texture);
template void Device::destroy(Sampler);
template void Device::destroy(Shader);
template void Device::destroy(Layout);
template void Device::destroy(Bindings);
template void Device::destroy(Pipeline);
template void Device::destroy(Kernel);

Result<Owned<Buffer>> Device::create_buffer(BufferDescriptor descriptor) {
  return create(std::move(descriptor));
}

Result<Owned<Texture>> Device::create_texture(TextureDescriptor descriptor) {
  return create(std::move(descriptor));
}

Result<Owned<Sampler>> Device::create_sampler(SamplerDescriptor descriptor) {
  return create(std::move(descriptor));
}

Result<Owned<Shader>> Device::create_shader(ShaderDescriptor descriptor) {
  return create(std::move(descriptor));
}

Result<Owned<Layout>> Device::create_layout(LayoutDescriptor descriptor) {
  return create(std::move(descriptor));
}

Result<Owned<Bindings>> Device::create_bindings(BindingsDescriptor descriptor) {
  return create(std::move(descriptor));
}

Result<Owned<Pipeline>> Device::create_pipeline(PipelineDescriptor descriptor) {
  return create(std::move(descriptor));
}

Result<Owned<Kernel>> Device::create_kernel(KernelDescriptor descriptor) {
  return create(std::move(descriptor));
}

Result<> Device::write(Buffer buffer, std::uint64_t offset, std::span<const std::byte> bytes) {
  ORRERY_TRY(detail::Validator(*resources_, adapter()).check_write(buffer, offset, bytes.size()));
  return bytes.empty() ? Result<>() : backend_->write((*resources_)[buffer], offset, bytes);
}

Result<> Device::write(Texture texture, const TextureRegion& region,
                       std::span<const std::byte> bytes) {
  ORRERY_TRY(detail::Validator(*resources_, adapter()).check_write(texture, region, bytes.size()));
  return bytes.empty() ? Result<>() : backend_->write((*resources_)[texture], region, bytes);
}

Result<> Device::submit(std::span<const Pass> passes) {
  for (const Pass& pass : passes) {
    if (const Result<> valid = detail::Validator(*resources_, adapter()).check(pass); !valid) {
      return fail(valid.error()).within(format_text("pass '{}'", pass.label));
    }
  }
  return backend_->submit(passes, *resources_);
}

Result<> Device::wait() {
  return backend_->wait();
}

Result<std::vector<std::uint8_t>> Device::read(Texture texture) {
  ORRERY_TRY(detail::Validator(*resources_, adapter()).check_read(texture));
  return backend_->read((*resources_)[texture]);
}

Result<WindowFrame> Device::acquire(Size size) {
  if (window_texture_ && (*resources_)[*window_texture_].descriptor.size != size) {
    ORRERY_TRY(present());
  }
  if (!window_texture_) {
    if (size.width == 0 || size.height == 0) {
      return WindowFrame{};
    }
    TextureDescriptor descriptor{.label = "window", .usage = TextureUsage::target, .size = size};
    ORRERY_TRY(detail::Validator(*resources_, adapter()).check(descriptor));
    ORRERY_TRY_ASSIGN(detail::Acquired acquired, backend_->acquire(size));
    if (!acquired.native) {
      return WindowFrame{};
    }
    descriptor.format = acquired.format;
    window_texture_ = {*this, resources_->add(std::move(descriptor), std::move(acquired.native))};
  }
  return WindowFrame{*window_texture_, (*resources_)[*window_texture_].descriptor.format};
}

Result<> Device::present() {
  if (!window_texture_) {
    return detail::misuse("there is no frame to present");
  }
  const Owned<Texture> presented = std::move(window_texture_);
  return backend_->present();
}

}  // namespace orrery::rhi
