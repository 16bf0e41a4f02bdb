#include <orrery/base/files/files.hpp>
#include <orrery/tools/import/detail/gltf/gltf.hpp>
#include <orrery/tools/import/detail/images.hpp>
#include <orrery/tools/import/detail/sources.hpp>
#include <orrery/tools/import/import.hpp>

#include <algorithm>

namespace orrery {
namespace {

using detail::Sources;

Result<Value> inspect_image(Sources& sources) {
  ORRERY_TRY_ASSIGN(const Image image, detail::decode_image(sources.main()));
  return Value::object({{"width", image.width}, {"height", image.height}});
}

struct Format {
  std::string_view extension;
  Result<Value> (*inspect)(Sources&);
  Result<ModelAsset> (*cook_model)(Sources&) = nullptr;
};

constexpr std::array<Format, 5> formats{{
    {".glb", gltf::inspect, gltf::cook},
    {".gltf", gltf::inspect, gltf::cook},
    {".jpeg", inspect_image},
    {".jpg", inspect_image},
    {".png", inspect_image},
}};

Result<const Format*> find_format(std::string_view path, bool models_only) {
  std::string known;
  for (const Format& format : formats) {
    if (models_only && format.cook_model == nullptr) {
      continue;
    }
    if (format.extension == file_extension(path)) {
      return &format;
    }
    known += format_text("{}{}", known.empty() ? "" : ", ", format.extension);
  }
  return fail("unsupported_format", "this is no kind of {} that Orrery reads",
              models_only ? "model" : "file")
      .hint(format_text("Export it as one of: {}.", known))
      .in_file(path);
}

}  // namespace

Result<CookedModel> import_model(const Folder& root, std::string_view path) {
  ORRERY_TRY_ASSIGN(const Format* format, find_format(path, true));
  ORRERY_TRY_ASSIGN(Sources sources, Sources::open(root, path));
  Result<ModelAsset> model = format->cook_model(sources);
  if (!model) {
    return fail(model.error()).in_file(path);
  }
  return CookedModel{*std::move(model), sources.versions()};
}

Result<Value> inspect_asset(const Folder& root, std::string_view path) {
  ORRERY_TRY_ASSIGN(const Format* format, find_format(path, false));
  ORRERY_TRY_ASSIGN(Sources sources, Sources::open(root, path));
  Result<Value> summary = format->inspect(sources);
  if (!summary) {
    return fail(summary.error()).in_file(path);
  }
  return summary;
}

}  // namespace orrery
