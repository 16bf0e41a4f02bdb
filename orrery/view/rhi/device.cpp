#include <orrery/view/rhi/detail/backend.hpp>
#include <orrery/view/rhi/detail/validate.hpp>
#include <orrery/view/rhi/device.hpp>

namespace orrery::rhi {

Device::Device(std::unique_ptr<detail::Backend> backend)
    : backend_(std::move(backend)), resources_(std::make_unique<detail::Resources>()) {}

Device::~Device() {
  window_texture_ = {};
  std::ignore = wait();
}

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
  resources_->remove(id, submitted_.submissions);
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

std::vector<Result<Owned<Pipeline>>> Device::create_pipelines(
    std::vector<PipelineDescriptor> descriptors, ForEach for_each) {
  std::vector<Result<detail::NativePointer>> natives(descriptors.size());
  for_each(descriptors.size(), [&](std::size_t index) {
    natives[index] =
        detail::Validator(*resources_, adapter()).check(descriptors[index]).and_then([&] {
          return backend_->create(&descriptors[index], *resources_);
        });
  });
  std::vector<Result<Owned<Pipeline>>> pipelines;
  for (std::size_t index = 0; index < natives.size(); ++index) {
    if (Result<detail::NativePointer>& native = natives[index]) {
      pipelines.emplace_back(
          Owned(*this, resources_->add(std::move(descriptors[index]), *std::move(native))));
    } else {
      pipelines.emplace_back(
          fail(native.error()).within(format_text("'{}'", descriptors[index].label)));
    }
  }
  return pipelines;
}

std::uint64_t Device::size_of(Buffer buffer) const {
  return resources_->find(buffer) != nullptr ? (*resources_)[buffer].descriptor.size : 0;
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

Result<Fence> Device::submit(std::span<const Pass> passes, Buffer timestamps) {
  const detail::Validator validator(*resources_, adapter());
  for (const Pass& pass : passes) {
    if (const Result<> valid = validator.check(pass); !valid) {
      return fail(valid.error()).within(format_text("pass '{}'", pass.label));
    }
  }
  ORRERY_TRY(timestamps ? validator.check_timestamps(timestamps, passes.size()) : Result<>());
  ORRERY_TRY(backend_->submit(passes, timestamps, *resources_));
  ++submitted_.submissions;
  return progress().transform([&](Fence) { return submitted_; });
}

double Device::timestamp_seconds() const {
  return backend_->timestamp_seconds();
}

Result<Fence> Device::progress() {
  ORRERY_TRY_ASSIGN(const std::uint64_t finished, backend_->finished());
  resources_->release(finished);
  return Fence{finished};
}

Result<> Device::wait(Fence fence) {
  if (fence > submitted_) {
    return detail::misuse("the fence is not of this device");
  }
  ORRERY_TRY(backend_->wait(fence.submissions));
  return progress().transform([](Fence) {});
}

Result<> Device::wait() {
  return wait(submitted_);
}

std::size_t Device::awaiting_destruction() const {
  return resources_->retired();
}

void Device::lose() {
  backend_->lose();
}

Result<std::vector<std::uint8_t>> Device::read(Buffer buffer) {
  ORRERY_TRY(
      detail::Validator(*resources_, adapter()).check_range(buffer, BufferUsage::readback, 0));
  return backend_->read((*resources_)[buffer]);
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

void Device::set_vsync(bool vsync) {
  backend_->set_vsync(vsync);
}

Result<> Device::present() {
  if (!window_texture_) {
    return detail::misuse("there is no frame to present");
  }
  const Result<> shown = backend_->present();
  resources_->remove_now(*window_texture_);
  window_texture_ = {};
  return shown;
}

}  // namespace orrery::rhi
