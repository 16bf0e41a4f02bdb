#include <orrery/base/files/files.hpp>
#include <orrery/base/json/json.hpp>
#include <orrery/tools/import/detail/assimp/assimp.hpp>
#include <orrery/tools/import/detail/compress.hpp>
#include <orrery/tools/import/detail/geometry.hpp>
#include <orrery/tools/import/detail/gltf/gltf.hpp>
#include <orrery/tools/import/detail/lods.hpp>
#include <orrery/tools/import/detail/rigging.hpp>
#include <orrery/tools/import/detail/sounds.hpp>
#include <orrery/tools/import/detail/textures.hpp>
#include <orrery/tools/import/detail/tiled/tiled.hpp>
#include <orrery/tools/import/import.hpp>
#include <orrery/world/assets/cooked.hpp>

#include <algorithm>

namespace orrery {
namespace {

using detail::Sources;

bool is_gltf(std::string_view path) {
  const std::string extension = file_extension(path);
  return extension == ".gltf" || extension == ".glb";
}

Result<ModelAsset> cook_model(Sources& sources, const ModelSettings& settings) {
  ORRERY_TRY_ASSIGN(ModelAsset model,
                    is_gltf(sources.path()) ? gltf::cook(sources) : assimp::cook(sources));
  detail::finish_rig(model);
  const Affine z_to_y{{1, 0, 0}, {0, 0, -1}, {0, 1, 0}};
  ORRERY_TRY(detail::convert_space(model, settings.z_up ? z_to_y : Affine(), settings.scale));
  if (settings.lods) {
    std::ranges::for_each(model.meshes, detail::make_lods);
  }
  if (settings.compress) {
    detail::compress_textures(model);
  }
  return model;
}

Result<std::string> cook(Sources& sources, const ImportSettings& settings) {
  const auto encode = [&](const auto& asset) {
    sources.report(0.9F);
    return encode_cooked(asset);
  };
  switch (source_kind(sources.path())) {
    case SourceKind::model:
      return cook_model(sources, settings.model).and_then(encode);
    case SourceKind::texture:
      return detail::cook_texture(sources, settings.texture).and_then(encode);
    case SourceKind::sound:
      return detail::cook_sound(sources, settings.sound).and_then(encode);
    default:
      return tiled::cook(sources).and_then(encode);
  }
}

Result<Value> inspect(Sources& sources) {
  if (may_be_tiled(sources.path())) {
    return tiled::inspect(sources);
  }
  if (source_kind(sources.path()) == SourceKind::model) {
    return is_gltf(sources.path()) ? gltf::inspect(sources) : assimp::inspect(sources);
  }
  if (source_kind(sources.path()) == SourceKind::texture) {
    ORRERY_TRY_ASSIGN(const TextureAsset texture,
                      detail::cook_texture(sources, {.mipmaps = false}));
    return Value::object({{"width", texture.width}, {"height", texture.height}});
  }
  ORRERY_TRY_ASSIGN(const SoundAsset sound, detail::cook_sound(sources, {}));
  return Value::object({{"rate", sound.rate},
                        {"channels", sound.channels},
                        {"frames", sound.frames()},
                        {"seconds", static_cast<double>(sound.frames()) / sound.rate}});
}

Result<Sources> open(const Folder& root, std::string_view path, ImportProgress progress) {
  if (!is_imported(source_kind(path)) && !may_be_tiled(path)) {
    return unsupported_format().in_file(path);
  }
  return Sources::open(root, path, std::move(progress));
}

}  // namespace

Result<CookReply> import_asset(const Folder& root, std::string_view path,
                               const ImportSettings& settings, ImportProgress progress) {
  ORRERY_TRY_ASSIGN(Sources sources, open(root, path, std::move(progress)));
  Result<std::string> bytes = cook(sources, settings);
  if (!bytes) {
    return fail(bytes.error()).in_file(path);
  }
  return CookReply{sources.versions(), sources.warnings(), *std::move(bytes)};
}

Result<Value> inspect_asset(const Folder& root, std::string_view path) {
  ORRERY_TRY_ASSIGN(Sources sources, open(root, path, {}));
  Result<Value> summary = inspect(sources);
  if (!summary) {
    return fail(summary.error()).in_file(path);
  }
  Value warnings = Value::array();
  for (const Error& warning : sources.warnings()) {
    warnings.push(error_to_value(warning));
  }
  if (!warnings.items().empty()) {
    summary->set("warnings", std::move(warnings));
  }
  return summary;
}

}  // namespace orrery
