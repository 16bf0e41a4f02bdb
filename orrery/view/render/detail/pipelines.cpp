#include <orrery/base/core/hash.hpp>
#include <orrery/base/jobs/scheduler.hpp>
#include <orrery/view/render/detail/gpu_types.hpp>
#include <orrery/view/render/detail/pipelines.hpp>
#include <orrery/view/render/detail/sprite_quads.hpp>

#include <algorithm>
#include <cstddef>

namespace orrery::detail {
namespace {

/// In the order of Feature.
constexpr std::array feature_names{
    "COMPUTE",  "FLOAT_OUTPUT", "MULTISAMPLED",   "TEXTURED", "COLORED",   "MASKED",     "BLENDED",
    "UNLIT",    "BROKEN",       "SHADOW",         "MOTION",   "OCCLUSION", "BLOOM",      "UPWARD",
    "FXAA",     "DECODE",       "LISTED",         "SKINNED",  "SOFT",      "TRAILS",     "PENUMBRA",
    "DECALS",   "REFLECTORS",   "IRRADIANCE",     "MIST",     "CAUSTICS",  "REFRACTION", "GLOSS",
    "DEFERRED", "LAYERED",      "LAYER_TEXTURES", "COATED",   "GLASS",     "CUT",        "WINDING",
    "LENS",     "NEAREST"};

std::vector<rhi::VertexStream> streams_of(Vertices vertices) {
  using enum rhi::VertexFormat;
  switch (vertices) {
    case Vertices::none:
      break;
    case Vertices::mesh:
      return {{sizeof(Vertex),
               false,
               {{float3, offsetof(Vertex, position)},
                {float3, offsetof(Vertex, normal)},
                {float4, offsetof(Vertex, tangent)},
                {float4, offsetof(Vertex, uv)},
                {unorm16x4, offsetof(Vertex, color)}}}};
    case Vertices::positions:
      return {{sizeof(Vertex), false, {{float3, offsetof(Vertex, position)}}}};
    case Vertices::lines:
      return {{sizeof(GpuLine),
               true,
               {{float3, offsetof(GpuLine, start)},
                {float3, offsetof(GpuLine, end)},
                {float4, offsetof(GpuLine, color)},
                {uint1, offsetof(GpuLine, on_top)}}}};
    case Vertices::sprites:
      return {{sizeof(GpuSprite),
               true,
               {{float3, 0},
                {float3, sizeof(Vec3)},
                {float3, 2 * sizeof(Vec3)},
                {float3, 3 * sizeof(Vec3)},
                {unorm16x4, offsetof(GpuSprite, area)},
                {unorm16x4, offsetof(GpuSprite, color)},
                {uint1, offsetof(GpuSprite, paint)}}}};
    case Vertices::glyphs:
      return {{sizeof(GpuQuad),
               true,
               {{float4, offsetof(GpuQuad, area)},
                {float4, offsetof(GpuQuad, clip)},
                {float4, offsetof(GpuQuad, region)},
                {float4, offsetof(GpuQuad, color)},
                {float4, offsetof(GpuQuad, border_color)},
                {float4, offsetof(GpuQuad, shape)}}}};
  }
  return {};
}

rhi::PipelineDescriptor describe_pipeline(const Program& program, const Raster& raster) {
  std::vector<rhi::VertexStream> streams = streams_of(raster.vertices);
  if (raster.streams_order) {
    streams.insert(streams.begin(), {sizeof(std::uint32_t), true, {{rhi::VertexFormat::uint1, 0}}});
  }
  return {
      .label = program.source.files.front(),
      .shader = *program.shader,
      .fragment_entry = program.source.text.contains("@fragment") ? "fragment" : "",
      .layouts = program.layouts,
      .streams = std::move(streams),
      .topology = raster.topology,
      .cull_back_faces = raster.cull_back_faces,
      .clockwise = raster.clockwise,
      .color = raster.color,
      .blend = raster.blend,
      .depth = raster.depth,
      .samples = raster.samples,
      .more_colors = {more_color_formats.begin(), more_color_formats.begin() + raster.more_colors}};
}

ShaderRequest request_for(const ProgramKey& key) {
  ShaderRequest request{.file = key.file, .custom = key.custom};
  for (std::size_t index = 0; index < feature_names.size(); ++index) {
    if (key.features.has(static_cast<Feature>(index))) {
      request.defines[feature_names[index]];
    }
  }
  if (!key.custom.empty()) {
    request.defines["CUSTOM"];
  }
  return request;
}

}  // namespace

void Pipelines::use(const Assets& assets, bool changed) {
  assets_ = &assets;
  if (changed) {
    problems_.clear();
    for (auto& [key, entry] : entries_) {
      entry.current &= key.custom.empty();
    }
  }
}

Result<rhi::Layout> Pipelines::layout(const std::vector<rhi::BindingType>& types) {
  rhi::Owned<rhi::Layout>& kept = layouts_[types];
  if (!kept) {
    ORRERY_TRY_ASSIGN(kept, device_.create_layout({"layout", types}));
  }
  return *kept;
}

Result<std::shared_ptr<Program>> Pipelines::compile(const ProgramKey& key) {
  ORRERY_TRY_ASSIGN(
      ShaderSource source, preprocess(request_for(key), [&](const std::string& path) {
        return assets_->text(path).transform([](const auto& asset) { return asset->text; });
      }));
  std::weak_ptr<Program>& known = by_hash_[hash_text(source.text)];
  if (!known.expired()) {
    return known.lock();
  }
  ++compilations_;
  auto shader = device_.create_shader({std::string(key.file), source.text});
  if (!shader) {
    return fail(shader.error().code == "gpu_error" ? source.locate(shader.error())
                                                   : shader.error());
  }
  auto program = std::make_shared<Program>(std::move(source), *std::move(shader));
  for (const ShaderSource::Group& group : program->source.groups) {
    ORRERY_TRY_ASSIGN(program->layouts.emplace_back(), layout(group.types));
  }
  known = program;
  return program;
}

Result<Program*> Pipelines::program(const ProgramKey& key) {
  Entry& entry = entries_[key];
  if (entry.current) {
    return entry.program.get();
  }
  Result<std::shared_ptr<Program>> compiled = compile(key);
  if (!compiled && !key.custom.empty() && compiled.error().code != "gpu_lost") {
    const Error& error = problems_[key.custom] = compiled.error();
    warnings_.once(error, error.located_message());
    compiled =
        entry.program ? entry.program : compile({key.file, key.features.with(Feature::broken)});
  }
  ORRERY_TRY_ASSIGN(entry.program, std::move(compiled));
  entry.current = true;
  return entry.program.get();
}

Result<rhi::Pipeline> Pipelines::pipeline(Program& program, const Raster& raster) {
  rhi::Owned<rhi::Pipeline>& kept = program.pipelines[raster];
  if (!kept) {
    ++compilations_;
    ORRERY_TRY_ASSIGN(kept, device_.create_pipeline(describe_pipeline(program, raster)));
  }
  return *kept;
}

Result<rhi::Kernel> Pipelines::kernel(Program& program, std::string_view entry) {
  rhi::Owned<rhi::Kernel>& kept = program.kernels[entry];
  if (!kept) {
    ++compilations_;
    ORRERY_TRY_ASSIGN(kept, device_.create_kernel({program.source.files.front(), *program.shader,
                                                   std::string(entry), program.layouts}));
  }
  return *kept;
}

Result<> Pipelines::prepare(std::span<const PipelineKey> keys, Scheduler* scheduler) {
  std::vector<rhi::Owned<rhi::Pipeline>*> places;
  std::vector<rhi::PipelineDescriptor> descriptors;
  for (const PipelineKey& key : keys) {
    ORRERY_TRY_ASSIGN(Program* const found, program(key.program));
    if (const auto [place, is_new] = found->pipelines.try_emplace(key.raster); is_new) {
      places.push_back(&place->second);
      descriptors.push_back(describe_pipeline(*found, key.raster));
    }
  }
  compilations_ += places.size();
  auto made = device_.create_pipelines(
      std::move(descriptors), [&](std::size_t count, FunctionRef<void(std::size_t)> work) {
        const auto run = [&](std::size_t begin, std::size_t end) {
          for (; begin < end; ++begin) {
            work(begin);
          }
        };
        // A GL context serves one thread at a time, and wgpu gives up on a long wait for it.
        if (scheduler != nullptr && device_.adapter().api != rhi::Api::gl) {
          scheduler->parallel_for("compile pipelines", count, 1, run);
        } else {
          run(0, count);
        }
      });
  for (std::size_t index = 0; index < places.size(); ++index) {
    ORRERY_TRY_ASSIGN(*places[index], std::move(made[index]));
  }
  return {};
}

std::vector<Error> Pipelines::problems() const {
  std::vector<Error> errors;
  errors.reserve(problems_.size());
  for (const auto& [file, error] : problems_) {
    errors.push_back(error);
  }
  return errors;
}

}  // namespace orrery::detail
