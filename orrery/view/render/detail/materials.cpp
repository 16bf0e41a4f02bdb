#include <orrery/view/render/detail/materials.hpp>
#include <orrery/view/render/detail/texture_upload.hpp>

#include <algorithm>
#include <cmath>

namespace orrery::detail {
namespace {

static_assert(slot_count == material_slot_count);
constexpr std::size_t emissive_slot = 4;

std::array<TextureSlot, slot_count> slots_of(const Material& material) {
  std::array<TextureSlot, slot_count> slots;
  std::ranges::transform(material_slots, slots.begin(), [&](auto slot) { return material.*slot; });
  return slots;
}

void set_layers(GpuMaterial& material, const MaterialLayers& layers) {
  const auto absorption = [&](float left) {
    return layers.attenuation_distance > 0
               ? std::min(-std::log(std::max(left, 1e-4F)) / layers.attenuation_distance, 6e4F)
               : 0;
  };
  const auto [red, green, blue] = layers.attenuation_color;
  material.ior = layers.ior;
  material.transmission = layers.transmission;
  material.thickness = layers.thickness;
  material.clearcoat = layers.clearcoat;
  material.absorption = {absorption(red), absorption(green), absorption(blue)};
  material.clearcoat_roughness = layers.clearcoat_roughness;
  material.sheen_color = layers.sheen_color;
  material.sheen_roughness = layers.sheen_roughness;
  material.clearcoat_normal_scale = layers.clearcoat_normal_scale;
}

GpuMaterial to_gpu(const Material& material) {
  GpuMaterial result{material.base_color,  material.emissive,     material.metallic,
                     material.roughness,   material.normal_scale, material.occlusion_strength,
                     material.alpha_cutoff};
  std::ranges::transform(slots_of(material), result.slots.begin(), [](const TextureSlot& slot) {
    const auto in_set = [&](float u, float v) {
      return slot.uv_set == 0 ? Vec4{u, v, 0, 0} : Vec4{0, 0, u, v};
    };
    return GpuSlot{in_set(slot.uv_x.x, slot.uv_y.x), in_set(slot.uv_x.y, slot.uv_y.y),
                   slot.uv_offset, slot.texture >= 0 ? 1U : 0U};
  });
  set_layers(result, material.layers);
  return result;
}

rhi::Wrap to_rhi(TextureWrap wrap) {
  if (wrap == TextureWrap::repeat) {
    return rhi::Wrap::repeat;
  }
  return wrap == TextureWrap::clamp ? rhi::Wrap::clamp : rhi::Wrap::mirror;
}

TextureStream::Key key_of(const MaterialFile& file, std::size_t slot) {
  const bool is_color = holds_color(material_slots[slot]);
  const bool replaced = slot == 0 && !file.render_texture.empty();
  return {std::string(replaced ? "" : (file.*material_file_slots[slot]).path.view()),
          is_color ? TextureStream::Use::color : TextureStream::Use::data};
}

/// A slot whose texture is not there is empty.
Material material_of(const MaterialFile& file, std::span<const TextureStream::Found> textures) {
  const auto slot = [&](std::int32_t number) {
    // A camera's picture has no mipmaps, and its edges do not meet.
    const bool shows_camera = number == 0 && !file.render_texture.empty();
    const TextureWrap wrap = shows_camera ? TextureWrap::clamp : TextureWrap::repeat;
    return TextureSlot{.texture = textures[number].texture ? number : -1,
                       .wrap_u = wrap,
                       .wrap_v = wrap,
                       .nearest = file.nearest,
                       .uv_x = {file.tiling.x, 0},
                       .uv_y = {0, file.tiling.y},
                       .uv_offset = file.offset};
  };
  const bool awaits_glow = !file.emissive_texture.path.empty() && !textures[emissive_slot].texture;
  Material material{.base_color = textures.front().failed ? Color{1, 0, 1} : file.color,
                    .emissive = awaits_glow ? Vec3() : file.emissive,
                    .metallic = file.metallic,
                    .roughness = file.roughness,
                    .normal_scale = file.normal_scale,
                    .alpha_cutoff = file.alpha_cutoff,
                    .layers = file.layers()};
  for (std::size_t number = 0; number < slot_count; ++number) {
    material.*material_slots[number] = slot(static_cast<std::int32_t>(number));
  }
  return material;
}

/// How many texels across a slot's texture needs, to have one for each of `pixels`.
float texels_for(const TextureSlot& slot, float pixels) {
  const float repeats = std::min(length(slot.uv_x), length(slot.uv_y));
  return slot.uv_set == 0 && repeats > 0 && pixels < full_detail ? pixels / repeats : full_detail;
}

/// `filled` has a bit for each slot with a texture.
void set_features(GpuSurface& surface, const Material& material, std::uint32_t filled,
                  const rhi::AdapterInfo& adapter) {
  const MaterialLayers& layers = material.layers;
  const bool glass = !material.unlit && layers.transmission > 0;
  const bool coated = !material.unlit && (layers.clearcoat > 0 || layers.sheen_color != Vec3());
  const bool layered = glass || coated || (!material.unlit && layers.ior != MaterialLayers().ior);
  surface.features = Features()
                         .with(Feature::masked, material.alpha_mode == AlphaMode::mask)
                         .with(Feature::blended, material.alpha_mode == AlphaMode::blend || glass)
                         .with(Feature::unlit, material.unlit)
                         .with(Feature::textured, filled != 0);
  surface.layers = Features()
                       .with(Feature::layered, layered)
                       .with(Feature::glass, glass)
                       .with(Feature::coated, coated)
                       .with(Feature::layer_textures,
                             layered && filled >> base_slot_count != 0 && adapter.many_bindings);
  surface.is_solid_glass = glass && layers.thickness > 0;
  surface.double_sided = material.double_sided && !surface.is_solid_glass;
}

template <class Slots, class IsFilled>
std::uint32_t filled_slots(const Slots& slots, IsFilled is_filled) {
  std::uint32_t bits = 0;
  for (std::size_t slot = 0; slot < slots.size(); ++slot) {
    bits |= is_filled(slots[slot]) ? 1U << slot : 0;
  }
  return bits;
}

}  // namespace

ShaderParameters pack_parameters(const SharedArray<float>& parameters) {
  ShaderParameters packed{};
  std::ranges::copy_n(parameters.view().begin(),
                      std::min(std::ssize(parameters.view()), std::ssize(packed)), packed.begin());
  return packed;
}

void MaterialCache::forget() {
  wanted_.clear();
  of_files_.clear();
  of_models_.clear();
  model_textures_.clear();
  stream_.doubt_all();
}

void MaterialCache::forget(const ModelAsset& model) {
  of_models_.erase(of_models_.lower_bound({&model, 0}),
                   of_models_.upper_bound({&model, UINT32_MAX}));
}

Result<const GpuSurface*> MaterialCache::of_model(const ModelAsset& model, std::uint32_t index) {
  if (const auto kept = of_models_.find({&model, index}); kept != of_models_.end()) {
    return &kept->second;
  }
  GpuSurface surface;
  const Material& material = surface.material_ = model.materials[index];
  const std::uint32_t filled =
      filled_slots(slots_of(material), [](const TextureSlot& slot) { return slot.texture >= 0; });
  surface.model_ = filled != 0 ? &model : nullptr;
  set_features(surface, material, filled, device_.adapter());
  return &(of_models_[{&model, index}] = std::move(surface));
}

const GpuSurface* MaterialCache::of_file(const Assets& assets, std::string_view path) {
  const auto [found, is_new] = of_files_.try_emplace(std::string(path));
  GpuSurface& surface = found->second;
  if (is_new) {
    const Result<MaterialFile> read = load_material(assets, path);
    if (!read) {
      warnings_.once(fail(read.error()).within("magenta stands in").error(), path);
    }
    const MaterialFile& file =
        surface.file_.emplace(read.value_or(MaterialFile{.color = {1, 0, 1}}));
    const std::uint32_t filled =
        filled_slots(file.textures(), [](const AssetRef& it) { return !it.path.empty(); });
    set_features(surface,
                 {.alpha_mode = file.alpha,
                  .double_sided = file.double_sided,
                  .unlit = file.unlit,
                  .layers = file.layers()},
                 filled | (file.render_texture.empty() ? 0 : 1), device_.adapter());
    surface.shader = file.shader.path.view();
  }
  return &surface;
}

void MaterialCache::want(const Assets& assets, const GpuSurface& surface, float pixels) {
  if (!std::exchange(surface.wanted_, true)) {
    // Every surface is one of this cache's own.
    wanted_.push_back(const_cast<GpuSurface*>(&surface));
  } else if (pixels <= surface.pixels_) {
    return;
  }
  surface.pixels_ = pixels;
  for (std::size_t slot = 0; surface.file_ && slot < slot_count; ++slot) {
    if (const TextureStream::Key key = key_of(*surface.file_, slot); !key.first.empty()) {
      const Vec2 tiling = surface.file_->tiling;
      stream_.want(assets, key, texels_for({.uv_x = {tiling.x, 0}, .uv_y = {0, tiling.y}}, pixels));
    }
  }
  for (std::size_t number = 0; surface.model_ != nullptr && number < slot_count; ++number) {
    if (const TextureSlot& slot = surface.material_.*material_slots[number]; slot.texture >= 0) {
      float& texels = model_textures_[{surface.model_, slot.texture}].texels;
      texels = std::max(texels, texels_for(slot, pixels));
    }
  }
}

Result<> MaterialCache::fit_model_textures(bool wait) {
  constexpr std::size_t most_bytes_a_frame = 8 << 20;
  std::size_t bytes = 0;
  for (auto& [key, kept] : model_textures_) {
    const float texels = std::exchange(kept.texels, 0.0F);
    const Texture& source = key.first->textures[key.second];
    const Mipmaps mipmaps{{source.width, source.height},
                          source.srgb ? rhi::Format::rgba8_srgb : rhi::Format::rgba8,
                          source.compressed,
                          source.levels};
    // One that no mesh has any more shrinks to its smallest.
    const std::uint32_t level =
        level_for(mipmaps.size, static_cast<std::uint32_t>(source.levels.size() - 1), texels);
    if (kept.texture &&
        (!should_change_level(kept.level, level) || (!wait && bytes > most_bytes_a_frame))) {
      continue;
    }
    const std::uint32_t first = std::max(level, mipmaps.first_to_fit(device_.adapter()));
    ORRERY_TRY_ASSIGN(kept.texture, mipmaps.upload(device_, "texture", first));
    kept.level = level;
    bytes += mipmaps.bytes_from(first, device_.adapter());
  }
  return {};
}

GpuSurface::Textures MaterialCache::find_model_textures(const GpuSurface& surface) {
  GpuSurface::Textures textures;
  std::ranges::transform(
      slots_of(surface.material_), textures.begin(), [&](const TextureSlot& slot) {
        return TextureStream::Found{
            slot.texture >= 0 ? *model_textures_.at({surface.model_, slot.texture}).texture
                              : rhi::Texture()};
      });
  return textures;
}

Result<> MaterialCache::bind_wanted(const Conditions& conditions) {
  const std::vector<GpuSurface*> wanted = std::exchange(wanted_, {});
  std::ranges::for_each(wanted, [](GpuSurface* surface) { surface->wanted_ = false; });
  ORRERY_TRY(stream_.update(conditions.budget, conditions.wait));
  ORRERY_TRY(fit_model_textures(conditions.wait));
  for (GpuSurface* surface : wanted) {
    bool stale = !surface->bindings || surface->anisotropy_ != conditions.anisotropy;
    if (surface->file_ || surface->model_ != nullptr) {
      const GpuSurface::Textures textures = surface->file_
                                                ? find_textures(*surface->file_, conditions)
                                                : find_model_textures(*surface);
      stale |= std::exchange(surface->textures_, textures) != textures;
    }
    ORRERY_TRY(stale ? bind(*surface, conditions) : Result<>());
  }
  return {};
}

GpuSurface::Textures MaterialCache::find_textures(const MaterialFile& file,
                                                  const Conditions& conditions) {
  GpuSurface::Textures textures;
  for (std::size_t slot = 0; slot < slot_count; ++slot) {
    if (const TextureStream::Key key = key_of(file, slot); !key.first.empty()) {
      textures[slot] = stream_.find(key);
    }
  }
  if (const std::string_view name = file.render_texture.view(); !name.empty()) {
    const auto found = conditions.render_textures.find(name);
    if (found != conditions.render_textures.end()) {
      textures[0].texture = found->second;
    } else {
      textures[0].failed = true;
      warnings_.once(fail("no_camera", "a material shows '{}', and no camera draws that", name)
                         .hint("Give a camera a RenderTexture with that name.")
                         .error(),
                     name);
    }
  }
  return textures;
}

Result<> MaterialCache::bind(GpuSurface& surface, const Conditions& conditions) {
  surface.bindings = {};
  const Material material =
      surface.file_ ? material_of(*surface.file_, surface.textures_) : surface.material_;
  GpuMaterial factors = to_gpu(material);
  factors.parameters =
      surface.file_ ? pack_parameters(surface.file_->parameters) : ShaderParameters();
  ORRERY_TRY_ASSIGN(surface.factors_,
                    device_.create_buffer({"material", rhi::BufferUsage::uniform, sizeof factors}));
  ORRERY_TRY(device_.write(*surface.factors_, 0, std::as_bytes(std::span(&factors, 1))));
  const std::array slots = slots_of(material);
  const auto bind_slots =
      [&](std::size_t first, std::size_t end, std::vector<rhi::BindingType> types,
          std::vector<rhi::Binding> resources) -> Result<rhi::Owned<rhi::Bindings>> {
    for (std::size_t slot = first; slot < end; ++slot) {
      types.insert(types.end(), {rhi::BindingType::texture, rhi::BindingType::sampler});
      const rhi::Texture texture = surface.textures_[slot].texture;
      resources.emplace_back(texture ? texture : conditions.blank);
      ORRERY_TRY_ASSIGN(resources.emplace_back(), sampler(slots[slot], conditions.anisotropy));
    }
    ORRERY_TRY_ASSIGN(const rhi::Layout layout, pipelines_.layout(types));
    return device_.create_bindings({"material", layout, std::move(resources)});
  };
  if (surface.layers.has(Feature::layer_textures)) {
    ORRERY_TRY_ASSIGN(surface.layer_bindings, bind_slots(base_slot_count, slot_count, {}, {}));
  }
  ORRERY_TRY_ASSIGN(
      surface.bindings,
      bind_slots(0, base_slot_count, {rhi::BindingType::uniform_buffer}, {*surface.factors_}));
  surface.anisotropy_ = conditions.anisotropy;
  return {};
}

Result<rhi::Sampler> MaterialCache::sampler(const TextureSlot& slot, std::uint16_t anisotropy) {
  rhi::Owned<rhi::Sampler>& kept =
      samplers_[{slot.wrap_u, slot.wrap_v, slot.nearest ? 0 : anisotropy}];
  if (!kept) {
    ORRERY_TRY_ASSIGN(
        kept,
        device_.create_sampler({.label = "material",
                                .filter = slot.nearest ? rhi::Filter::nearest : rhi::Filter::linear,
                                .wrap_u = to_rhi(slot.wrap_u),
                                .wrap_v = to_rhi(slot.wrap_v),
                                .anisotropy = slot.nearest ? std::uint16_t{1} : anisotropy}));
  }
  return *kept;
}

}  // namespace orrery::detail
