#include <orrery/tools/import/detail/gltf/container.hpp>
#include <orrery/tools/import/detail/gltf/cook_model.hpp>
#include <orrery/tools/import/detail/gltf/gltf.hpp>

namespace orrery::gltf {
namespace {

/// Each mesh counts once, however many nodes show it.
std::uint64_t count_triangles(const Document& document) {
  std::uint64_t triangles = 0;
  for (const SourceMesh& mesh : document.meshes) {
    for (const SourcePrimitive& primitive : mesh.primitives) {
      if (primitive.mode == Mode::triangles) {
        triangles += primitive.index_count / 3;
      } else if (primitive.mode > Mode::triangles && primitive.index_count > 2) {
        triangles += primitive.index_count - 2;
      }
    }
  }
  return triangles;
}

Result<Value> summarize(const Document& document) {
  for (const auto& [index, image] : document.images) {
    if (document.readable) {
      ORRERY_TRY(image.decode());
    }
  }
  const std::vector<std::string>& unsupported = document.unsupported_extensions;
  return Value::object({
      {"nodes", document.nodes.size()},
      {"meshes", document.meshes.size()},
      {"materials", document.materials.size()},
      {"animations", document.clips.size()},
      {"skins", document.skins.size()},
      {"triangles", count_triangles(document)},
      {"unsupported_extensions",
       Value::array(std::vector<Value>(unsupported.begin(), unsupported.end()))},
  });
}

/// The JSON inside a GLB has no lines that a person could go to.
template <class T>
Result<T> without_glb_line(const detail::Sources& sources, Result<T> result) {
  if (!result && is_glb(sources.main())) {
    result.error().line = 0;
  }
  return result;
}

}  // namespace

Result<ModelAsset> cook(detail::Sources& sources) {
  const auto cook_document = [&](const Document& document) {
    return cook_model(document, sources);
  };
  return without_glb_line(sources,
                          read_document(sources, Purpose::cooking).and_then(cook_document));
}

Result<Value> inspect(detail::Sources& sources) {
  return without_glb_line(sources, read_document(sources, Purpose::inspecting).and_then(summarize));
}

}  // namespace orrery::gltf
