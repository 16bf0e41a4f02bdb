#include <orrery/tools/import/detail/gltf/container.hpp>
#include <orrery/tools/import/detail/gltf/document.hpp>

#include <algorithm>
#include <set>

namespace orrery::gltf {
namespace {

constexpr std::array<std::string_view, 10> supported_extensions{
    "KHR_lights_punctual",  "KHR_materials_clearcoat", "KHR_materials_emissive_strength",
    "KHR_materials_ior",    "KHR_materials_sheen",     "KHR_materials_transmission",
    "KHR_materials_unlit",  "KHR_materials_volume",    "KHR_mesh_quantization",
    "KHR_texture_transform"};

Result<> check_version(const Field& root) {
  const Field version = root["asset"].required()["version"];
  if (const std::string_view text = version.text(); !text.starts_with("2.")) {
    version.note(version.place().blame(fail("unsupported_format", "this is glTF {}", text)
                                           .hint("Export the model as glTF 2.0.")
                                           .error()));
  }
  return root.status();
}

Result<> read_extensions(const Field& root, Purpose purpose, Document& document) {
  std::set<std::string_view> unsupported;
  const auto add_if_unsupported = [&](const Field& name) {
    const bool supported = std::ranges::contains(supported_extensions, name.text());
    if (!supported) {
      unsupported.insert(name.text());
    }
    return !supported;
  };
  std::ranges::for_each(root["extensionsUsed"].items(), add_if_unsupported);
  const Field required = root["extensionsRequired"];
  std::string missing;
  for (const Field& name : required.items()) {
    if (add_if_unsupported(name)) {
      missing += format_text("{}{}", missing.empty() ? "" : ", ", name.text());
      document.readable = false;
    }
  }
  document.unsupported_extensions.assign(unsupported.begin(), unsupported.end());
  if (!document.readable && purpose == Purpose::cooking) {
    required.note(
        fail("unsupported_extension", "this model requires {}, which Orrery does not read", missing)
            .hint("Export it again without that; compression is the usual cause.")
            .at_line(required.place().line));
  }
  return root.status();
}

}  // namespace

Result<Document> read_document(detail::Sources& sources, Purpose purpose) {
  ORRERY_TRY_ASSIGN(const Container container, read_container(sources.main()));
  Result<> status;
  const Field root(container.json, status);
  Document document;
  ORRERY_TRY(check_version(root));
  ORRERY_TRY(read_extensions(root, purpose, document));
  ORRERY_TRY(read_views(root, container.binary, sources, document));
  ORRERY_TRY(read_accessors(root, document));
  ORRERY_TRY(read_materials(root, sources, document));
  ORRERY_TRY(read_meshes(root, document));
  ORRERY_TRY(read_nodes(root, document));
  ORRERY_TRY(read_animations(root, document));
  return document;
}

}  // namespace orrery::gltf
