// HeightField::of. What it keeps is no world's state, and never affects a result.

#include <orrery/world/assets/assets.hpp>
#include <orrery/world/assets/source_kind.hpp>
#include <orrery/world/ecs/services.hpp>
#include <orrery/world/terrain/detail/landform.hpp>

#include <bit>
#include <mutex>

namespace orrery {
namespace {

/// Those that nothing else holds are kept until there are this many.
constexpr std::size_t spare_fields = 16;

struct FieldCache {
  struct Entry {
    std::shared_ptr<const detail::Landform> landform;
    std::shared_ptr<const HeightField> field;
    TerrainChunks sculpted;  ///< As last asked for, so that the next time only pointers compare.
  };

  std::mutex mutex;
  std::vector<Entry> entries;  ///< The last used comes first.
};

bool same_landform(const Terrain& a, const Terrain& b) {
  return a.size == b.size && a.resolution == b.resolution && a.source == b.source &&
         a.height == b.height && a.noise == b.noise;
}

Result<std::shared_ptr<const detail::Landform>> make_landform(const Assets* assets,
                                                              const Terrain& form) {
  if (!std::has_single_bit(form.resolution) || form.resolution < 32 || form.resolution > 4096 ||
      !(form.size >= 1 && form.size <= 65536 && form.noise.wavelength >= 0.1F) ||
      form.noise.octaves - 1 >= 10 ||
      !math::is_finite(form.height + form.noise.height + form.noise.ridges +
                       form.noise.steep_height.value_or(0))) {
    return fail("invalid_terrain", "a Terrain's size, resolution, height or noise is out of range")
        .hint("Mend the system that wrote it.");
  }
  const std::string_view path = form.source.path.view();
  if (path.empty()) {
    return std::make_shared<const detail::Landform>(form, nullptr);
  }
  if (source_kind(path) != SourceKind::texture) {
    return fail("invalid_terrain", "Terrain.source is '{}', which is no image", path)
        .hint("Name a height map, such as a 16-bit grey PNG or an EXR.");
  }
  if (assets == nullptr) {
    return fail("no_importer", "a Terrain has a source, and this world has no Assets")
        .hint("Provide them among the world's services.");
  }
  ORRERY_TRY_ASSIGN(const auto image, assets->texture(path));
  return std::make_shared<const detail::Landform>(form, image.get());
}

}  // namespace

Result<std::shared_ptr<const HeightField>> HeightField::of(const Services& services,
                                                           const Terrain& terrain) {
  const auto* assets = services.find<Assets>();
  const auto make_cache = [] { return std::make_shared<FieldCache>(); };
  const std::shared_ptr<FieldCache> cache =
      assets != nullptr ? *assets->derived<std::shared_ptr<FieldCache>>("terrains", make_cache)
                        : make_cache();
  const std::scoped_lock lock(cache->mutex);
  std::vector<FieldCache::Entry>& entries = cache->entries;
  const FieldCache::Entry* kin = nullptr;
  for (auto entry = entries.begin(); entry != entries.end(); ++entry) {
    if (!same_landform(entry->field->form(), terrain)) {
      continue;
    }
    if (entry->sculpted == terrain.sculpted) {
      entry->sculpted = terrain.sculpted;
      std::rotate(entries.begin(), entry, entry + 1);
      return entries.front().field;
    }
    kin = kin != nullptr ? kin : &*entry;
  }
  const Terrain form{.size = terrain.size,
                     .resolution = terrain.resolution,
                     .source = terrain.source,
                     .height = terrain.height,
                     .noise = terrain.noise,
                     .sculpted = terrain.sculpted};
  ORRERY_TRY_ASSIGN(const auto landform,
                    kin != nullptr ? kin->landform : make_landform(assets, form));
  auto field = std::make_shared<const HeightField>(landform, form,
                                                   kin != nullptr ? kin->field.get() : nullptr);
  entries.insert(entries.begin(), {landform, field, terrain.sculpted});
  std::size_t spare = 0;
  std::erase_if(entries, [&](const FieldCache::Entry& entry) {
    return entry.field.use_count() == 1 && ++spare > spare_fields;
  });
  return field;
}

}  // namespace orrery
