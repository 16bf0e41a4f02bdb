#include <orrery/base/core/bytes.hpp>
#include <orrery/base/files/files.hpp>
#include <orrery/tools/import/detail/assimp/assimp.hpp>
#include <orrery/tools/import/detail/assimp/convert.hpp>
#include <orrery/tools/import/detail/assimp/fbx_mend.hpp>

#include <assimp/BaseImporter.h>
#include <assimp/Importer.hpp>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/ProgressHandler.hpp>
#include <assimp/config.h>
#include <assimp/postprocess.h>

#include <algorithm>

namespace orrery::assimp {
namespace {

using detail::Sources;

std::string_view last_name(std::string_view path) {
  return path.substr(path.find_last_of("/\\") + 1);
}

std::vector<std::string_view> material_libraries(std::string_view obj) {
  constexpr std::string_view keyword = "mtllib";
  std::vector<std::string_view> names;
  for (std::size_t at = obj.find(keyword); at != std::string_view::npos; at = obj.find(keyword)) {
    obj.remove_prefix(std::min(obj.find_first_not_of(" \t", at + keyword.size()), obj.size()));
    const std::string_view line = obj.substr(0, obj.find_first_of("\r\n"));
    names.push_back(line.substr(0, line.find_last_not_of(" \t") + 1));
    obj.remove_prefix(line.size());
  }
  return names;
}

/// All that Assimp sees of the disk: the model under a plain name, and its material libraries.
class Files final : public Assimp::IOSystem {
 public:
  Files(Sources& sources, std::string_view main) : sources_(sources), main_(main) {}

  [[nodiscard]] std::string main_name() const { return "model" + file_extension(sources_.path()); }

  bool Exists(const char* name) const override { return find(name).has_value(); }
  [[nodiscard]] char getOsSeparator() const override { return '/'; }

  Assimp::IOStream* Open(const char* name, const char* /*mode*/) override {
    const std::optional<std::string_view> bytes = find(name);
    return bytes ? new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(bytes->data()),
                                              bytes->size())
                 : nullptr;
  }
  void Close(Assimp::IOStream* stream) override { delete stream; }

 private:
  [[nodiscard]] std::optional<std::string_view> find(std::string_view name) const {
    if (name == main_name()) {
      return main_;
    }
    // Assimp tries many spellings of a library that is missing. Only the file's own is looked for.
    const auto library = std::ranges::find(libraries_, last_name(name), last_name);
    return library != libraries_.end() ? sources_.find_near(*library) : std::nullopt;
  }

  Sources& sources_;
  std::string_view main_;
  std::vector<std::string_view> libraries_ = material_libraries(main_);
};

class Progress final : public Assimp::ProgressHandler {
 public:
  explicit Progress(Sources& sources) : sources_(sources) {}

  bool Update(float fraction) override {
    sources_.report(fraction / 2);
    return true;
  }

 private:
  Sources& sources_;
};

/// As 7400 for 7.4; 0 if the file does not say.
std::uint32_t fbx_version(std::string_view bytes) {
  constexpr std::string_view field = "FBXVersion:";
  if (bytes.starts_with("Kaydara FBX Binary")) {
    ByteReader header(bytes);
    header.read_raw(23);
    return header.read<std::uint32_t>();
  }
  bytes = bytes.substr(0, 4096);
  bytes.remove_prefix(std::min(bytes.find(field), bytes.size()));
  bytes.remove_prefix(std::min(bytes.find_first_not_of(' ', field.size()), bytes.size()));
  return static_cast<std::uint32_t>(parse_unsigned(bytes.substr(0, 4)).value_or(0));
}

Result<const aiScene*> parse(Assimp::Importer& importer, Sources& sources) {
  const bool is_fbx = file_extension(sources.path()) == ".fbx";
  if (const std::uint32_t version = is_fbx ? fbx_version(sources.main()) : 0;
      version != 0 && version < 7100) {
    return fail("unsupported_format", "this is FBX {}.{}, and Orrery reads 7.1 and later",
                version / 1000, version % 1000 / 100)
        .hint("Export it again as FBX 2011 or later, or as glTF.");
  }
  // Left to itself, Assimp would offer a file that it cannot place to dozens of other parsers.
  Assimp::BaseImporter* wanted = importer.GetImporter(is_fbx ? "fbx" : "obj");
  for (std::size_t i = importer.GetImporterCount(); i-- > 0;) {
    if (Assimp::BaseImporter* other = importer.GetImporter(i); other != wanted) {
      importer.UnregisterLoader(other);
      delete other;
    }
  }
  std::string buffer = is_fbx ? mend_fbx(sources.main()) : "";
  auto files = std::make_unique<Files>(sources, !is_fbx ? decode_text(sources.main(), buffer)
                                                : buffer.empty() ? sources.main()
                                                                 : buffer);
  const std::string name = files->main_name();
  importer.SetIOHandler(files.release());
  importer.SetProgressHandler(new Progress(sources));
  importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_IGNORE_UP_DIRECTION, true);
  importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
  importer.SetPropertyBool(AI_CONFIG_IMPORT_REMOVE_EMPTY_BONES, true);
  const aiScene* scene = importer.ReadFile(name, aiProcess_Triangulate | aiProcess_SortByPType);
  if (scene == nullptr || scene->mRootNode == nullptr) {
    return invalid(importer.GetErrorString());
  }
  if (!is_fbx && !scene->HasMeshes()) {
    return invalid("it has no faces, lines or points");
  }
  return scene;
}

/// From what an FBX file says of itself. OBJ says nothing, and is taken as metres with +Y up.
Result<> convert_units_and_axes(const aiScene& scene, ModelAsset& model) {
  const auto setting = [&](const std::string& key, auto value) {
    if (scene.mMetaData != nullptr) {
      scene.mMetaData->Get(key, value);
    }
    return value;
  };
  const auto axis = [&](const std::string& key, std::int32_t usual) {
    const std::int32_t index = setting(key, usual);
    const float sign = setting(key + "Sign", std::int32_t{1}) < 0 ? -1 : 1;
    return Vec3{index == 0 ? sign : 0, index == 1 ? sign : 0, index == 2 ? sign : 0};
  };
  const Affine to_file{axis("CoordAxis", 0), axis("UpAxis", 1), axis("FrontAxis", 2)};
  const float centimetres = setting("UnitScaleFactor", 100.0F);
  if (to_file.determinant() == 0 || !(centimetres > 0)) {
    return invalid("its axes or its unit make no sense");
  }
  return detail::convert_space(model, inverse(to_file), centimetres / 100);
}

Result<ModelAsset> convert(const aiScene& scene, Sources& sources) {
  ORRERY_TRY_ASSIGN(ModelAsset model, convert_scene(scene, sources));
  ORRERY_TRY(convert_units_and_axes(scene, model));
  return model;
}

std::size_t count_skins(const aiScene& scene, const aiNode& node) {
  std::size_t count = std::ranges::any_of(std::span(node.mMeshes, node.mNumMeshes),
                                          [&](unsigned i) { return scene.mMeshes[i]->HasBones(); });
  for (const aiNode* child : std::span(node.mChildren, node.mNumChildren)) {
    count += count_skins(scene, *child);
  }
  return count;
}

}  // namespace

Result<ModelAsset> cook(Sources& sources) {
  Assimp::Importer importer;
  ORRERY_TRY_ASSIGN(const aiScene* scene, parse(importer, sources));
  return convert(*scene, sources);
}

Result<Value> inspect(Sources& sources) {
  Assimp::Importer importer;
  ORRERY_TRY_ASSIGN(const aiScene* scene, parse(importer, sources));
  ORRERY_TRY_ASSIGN(const ModelAsset model, convert(*scene, sources));
  std::uint64_t triangles = 0;
  for (const Mesh& mesh : model.meshes) {
    for (const Primitive& primitive : mesh.primitives) {
      triangles += primitive.topology == Topology::triangles ? primitive.index_count / 3 : 0;
    }
  }
  const auto materials = std::ranges::count_if(
      std::span(scene->mMaterials, scene->mNumMaterials),
      [](const aiMaterial* it) { return it->GetName() != aiString(AI_DEFAULT_MATERIAL_NAME); });
  return Value::object({{"nodes", model.nodes.size()},
                        {"meshes", model.meshes.size()},
                        {"materials", materials},
                        {"animations", scene->mNumAnimations},
                        {"skins", count_skins(*scene, *scene->mRootNode)},
                        {"triangles", triangles},
                        {"unsupported_extensions", Value::array()}});
}

}  // namespace orrery::assimp
