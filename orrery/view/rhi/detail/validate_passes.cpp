// The part of Validator that checks what is submitted.

#include <orrery/view/rhi/detail/validate.hpp>

#include <algorithm>

namespace orrery::rhi::detail {

namespace {

bool is_inside(const Rect& rect, Size whole) {
  return rect.size.width > 0 && rect.size.height > 0 &&
         std::uint64_t{rect.x} + rect.size.width <= whole.width &&
         std::uint64_t{rect.y} + rect.size.height <= whole.height;
}

}  // namespace

Result<> Validator::check_targets(const Pass& pass) const {
  const TextureDescriptor* color = nullptr;
  if (pass.color.texture || !pass.depth.texture) {
    ORRERY_TRY_ASSIGN(color, describe(pass.color.texture, "colour target"));
    if (!takes_draws(color->usage) || is_depth(color->format)) {
      return misuse("'{}' is not a colour target", color->label);
    }
  }
  for (const auto& [texture, clear] : pass.more_colors) {
    ORRERY_TRY_ASSIGN(const TextureDescriptor* more, describe(texture, "colour target"));
    if (color == nullptr || !takes_draws(more->usage) || is_depth(more->format) ||
        more->size != color->size || more->samples != color->samples) {
      return misuse("'{}' is not a colour target like the first", more->label);
    }
  }
  if (pass.depth.texture) {
    ORRERY_TRY_ASSIGN(const TextureDescriptor* depth, describe(pass.depth.texture, "depth target"));
    if (!is_depth(depth->format)) {
      return misuse("'{}' is not a depth target", depth->label);
    }
    if (color != nullptr && (color->size != depth->size || color->samples != depth->samples)) {
      return misuse("'{}' and '{}' differ in size or samples", color->label, depth->label);
    }
  }
  return {};
}

Result<> Validator::check_fit(const PipelineDescriptor& pipeline, const Pass& pass) const {
  const auto fits = [&](Texture target, std::optional<Format> format) {
    if (!target) {
      return !format;
    }
    const TextureDescriptor& texture = resources_[target].descriptor;
    return format == texture.format && pipeline.samples == texture.samples;
  };
  if (!fits(pass.color.texture, pipeline.color) ||
      !std::ranges::equal(pass.more_colors, pipeline.more_colors, fits, &ColorTarget::texture) ||
      !fits(pass.depth.texture,
            pipeline.depth.transform([](auto depth) { return depth.format; }))) {
    return misuse("pipeline '{}' is for targets of other formats or samples", pipeline.label);
  }
  return {};
}

Result<> Validator::check_group(Bindings group, Layout layout, const Pass& pass) const {
  ORRERY_TRY_ASSIGN(const BindingsDescriptor* bindings, describe(group, "group of bindings"));
  if (bindings->layout != layout) {
    return misuse("bindings '{}' do not have the pipeline's layout", bindings->label);
  }
  for (const Binding& binding : bindings->resources) {
    const auto* texture = std::get_if<Texture>(&binding);
    if (texture != nullptr &&
        (*texture == pass.color.texture || *texture == pass.depth.texture ||
         std::ranges::contains(pass.more_colors, *texture, &ColorTarget::texture))) {
      return misuse("bindings '{}' read a texture that the pass draws to", bindings->label);
    }
  }
  return check(*bindings);
}

Result<> Validator::check_range(Buffer buffer, BufferUsage usage, std::uint64_t end) const {
  const std::string_view role =
      std::array{"vertex buffer", "index buffer", "uniform buffer", "storage buffer",
                 "readback buffer"}[std::to_underlying(usage)];
  ORRERY_TRY_ASSIGN(const BufferDescriptor* found, describe(buffer, role));
  const bool feeds_draws = usage == BufferUsage::vertex || usage == BufferUsage::index;
  if (found->usage != usage && (!feeds_draws || found->usage != BufferUsage::storage)) {
    return misuse("'{}' was not made as the {} that it is used as", found->label, role);
  }
  if (end > found->size) {
    return misuse("it needs {} bytes of '{}', which has {}", end, found->label, found->size);
  }
  return {};
}

Result<> Validator::check_timestamps(Buffer buffer, std::size_t passes) const {
  ORRERY_TRY(need(adapter_.timestamps, "timestamps"));
  return check_range(buffer, BufferUsage::readback,
                     std::min<std::size_t>(passes, max_timed_passes) * 2 * sizeof(std::uint64_t));
}

Result<> Validator::check_draw(const Draw& draw, const Draw& before, const Pass& pass) const {
  ORRERY_TRY_ASSIGN(const PipelineDescriptor* pipeline, describe(draw.pipeline, "pipeline"));
  const bool known = draw.pipeline == before.pipeline;
  ORRERY_TRY(known ? Result<>() : check_fit(*pipeline, pass));
  for (std::size_t group = 0; group < pipeline->layouts.size(); ++group) {
    if (!known || draw.bindings[group] != before.bindings[group]) {
      ORRERY_TRY(check_group(draw.bindings[group], pipeline->layouts[group], pass));
    }
  }
  if (draw.viewport && draw.viewport != before.viewport) {
    const Size whole =
        resources_[pass.depth.texture ? pass.depth.texture : pass.color.texture].descriptor.size;
    if (!is_inside(draw.viewport->area, whole) || !is_inside(draw.viewport->scissor, whole)) {
      return misuse("a viewport is empty, or reaches outside the target");
    }
  }
  const std::uint64_t end = std::uint64_t{draw.first} + draw.count;
  if (draw.arguments) {
    ORRERY_TRY(check_range(draw.arguments, BufferUsage::storage, end * sizeof(DrawArguments)));
  }
  // The GPU keeps reads through an index or through arguments in bounds by itself.
  if (draw.indices || draw.arguments) {
    ORRERY_TRY(check_range(draw.indices, BufferUsage::index,
                           draw.arguments ? 0 : end * sizeof(std::uint32_t)));
  }
  const std::uint64_t vertices = draw.indices ? 0 : end;
  const std::uint64_t instances =
      draw.arguments ? 0 : std::uint64_t{draw.first_instance} + draw.instance_count;
  for (std::size_t index = 0; index < pipeline->streams.size(); ++index) {
    const VertexStream& stream = pipeline->streams[index];
    ORRERY_TRY(check_range(draw.streams[index], BufferUsage::vertex,
                           (stream.per_instance ? instances : vertices) * stream.stride));
  }
  return {};
}

Result<> Validator::check_dispatch(const Dispatch& dispatch, const Pass& pass) const {
  if (pass.color.texture || pass.depth.texture || !pass.draws.empty()) {
    return misuse("a pass with dispatches has no targets and no draws");
  }
  if (std::max(dispatch.workgroups.width, dispatch.workgroups.height) > 65535) {
    return misuse("a dispatch has at most 65535 workgroups a side");
  }
  ORRERY_TRY_ASSIGN(const KernelDescriptor* kernel, describe(dispatch.kernel, "kernel"));
  for (std::size_t group = 0; group < kernel->layouts.size(); ++group) {
    ORRERY_TRY(check_group(dispatch.bindings[group], kernel->layouts[group], pass));
  }
  return {};
}

Result<> Validator::check(const Pass& pass) const {
  for (const Dispatch& dispatch : pass.dispatches) {
    ORRERY_TRY(check_dispatch(dispatch, pass));
  }
  if (pass.dispatches.empty()) {
    ORRERY_TRY(check_targets(pass));
  }
  const Draw none;
  for (const Draw* before = &none; const Draw& draw : pass.draws) {
    ORRERY_TRY(check_draw(draw, *std::exchange(before, &draw), pass));
  }
  for (const Copy& copy : pass.copies) {
    ORRERY_TRY(check_range(copy.from, BufferUsage::storage, 0));
    ORRERY_TRY(check_range(copy.to, BufferUsage::readback, resources_[copy.from].descriptor.size));
  }
  return {};
}

}  // namespace orrery::rhi::detail
