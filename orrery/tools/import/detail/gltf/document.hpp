#pragma once

#include <orrery/base/image/image.hpp>
#include <orrery/tools/import/detail/gltf/accessor.hpp>
#include <orrery/tools/import/detail/sources.hpp>
#include <orrery/world/assets/model.hpp>

#include <map>
#include <optional>

// A glTF file that has been checked: every index is in range, every accessor has the shape that its
// user needs, every number is finite, and the nodes form trees. It borrows bytes from its Sources.

namespace orrery::gltf {

inline constexpr std::size_t max_nodes = 1U << 20;

struct BufferView {
  std::uint32_t size = 0;
  std::uint32_t stride = 0;  ///< 0 for tightly packed.
  std::string_view bytes;    ///< Empty if only an unsupported extension could produce them.
};

struct SourceImage {
  Place place;
  std::string name;  ///< Its URI, if it is a file.
  std::string_view bytes;

  [[nodiscard]] Result<Image> decode() const;
};

struct SourceMaterial {
  Place place;
  Material material;  ///< Each slot's `texture` is an index into the document's images.
};

/// Accessors by the name of their attribute.
using Attributes = std::map<std::string, std::uint32_t, std::less<>>;

/// The values are glTF's.
enum class Mode : std::uint8_t {
  points,
  lines,
  line_loop,
  line_strip,
  triangles,
  triangle_strip,
  triangle_fan,
};

struct SourcePrimitive {
  Place place;
  Mode mode = Mode::triangles;
  std::uint32_t vertex_count = 0;
  std::uint32_t index_count = 0;  ///< The vertex count, if there are no indices.
  Attributes attributes;
  std::vector<Attributes> targets;
  std::optional<std::uint32_t> indices;
  std::optional<std::uint32_t> material;
};

struct SourceMesh {
  std::vector<SourcePrimitive> primitives;
  std::vector<float> weights;
  std::vector<std::string> target_names;  ///< One for each morph target.
};

struct SourceNode {
  Place place;
  ModelNode node;  ///< Its `parent` and `mesh` are the file's numbers.
  std::vector<std::uint32_t> children;
  std::optional<std::uint32_t> skin;
  std::vector<float> weights;  ///< Its own, or else its mesh's.
  Affine world;
};

struct SourceSkin {
  std::vector<std::uint32_t> joints;
  std::optional<std::uint32_t> inverse_binds;
};

struct Document {
  /// Used or required, sorted.
  std::vector<std::string> unsupported_extensions;
  /// False if one of them is required: then the counts hold, but the data cannot be read.
  bool readable = true;
  std::vector<BufferView> views;
  std::vector<Accessor> accessors;
  std::map<std::uint32_t, SourceImage> images;  ///< Those that a material uses.
  std::vector<SourceMaterial> materials;
  std::vector<SourceMesh> meshes;
  std::vector<SourceNode> nodes;
  std::vector<SourceSkin> skins;
  std::vector<std::uint32_t> scene;  ///< The default scene's nodes, parents before children.
  std::vector<ModelClip> clips;      ///< Their nodes are the file's numbers.
};

enum class Purpose : std::uint8_t {
  cooking,     ///< What Orrery cannot draw is refused.
  inspecting,  ///< Any valid file passes.
};

Result<Document> read_document(detail::Sources& sources, Purpose purpose);

// The steps of read_document, in order. Each relies on the success of those before it.
Result<> read_views(const Field& root, std::optional<std::string_view> binary,
                    detail::Sources& sources, Document& document);
Result<> read_accessors(const Field& root, Document& document);
Result<> read_materials(const Field& root, detail::Sources& sources, Document& document);
Result<> read_meshes(const Field& root, Document& document);
Result<> read_nodes(const Field& root, Document& document);
Result<> read_animations(const Field& root, Document& document);

/// From glTF's sixteen numbers, column by column.
Affine to_affine(std::span<const float> matrix);

}  // namespace orrery::gltf
