#include <orrery/base/core/bytes.hpp>
#include <orrery/base/json/json.hpp>
#include <orrery/base/math/bounds.hpp>
#include <orrery/sim/streaming/proxy.hpp>
#include <orrery/world/reflect/convert.hpp>

namespace orrery {
namespace {

// glTF's numbers for the types of components.
constexpr int gltf_unsigned_short = 5123;
constexpr int gltf_float = 5126;

class GlbParts {
 public:
  /// Gives the accessor's number.
  std::size_t add(std::span<const std::byte> data, Value accessor) {
    views.push(
        Value::object({{"buffer", 0}, {"byteOffset", bytes.size()}, {"byteLength", data.size()}}));
    bytes.append(reinterpret_cast<const char*>(data.data()), data.size());
    bytes.resize((bytes.size() + 3) / 4 * 4);
    accessor.set("bufferView", accessors.items().size());
    accessors.push(std::move(accessor));
    return accessors.items().size() - 1;
  }

  std::string bytes;
  Value views = Value::array();
  Value accessors = Value::array();
};

Value glb_accessor(std::string_view type, int component, std::size_t count) {
  return Value::object({{"type", type}, {"componentType", component}, {"count", count}});
}

Value add_glb_mesh(GlbParts& parts, const ProxyMesh& mesh) {
  const std::size_t count = mesh.positions.size();
  Bounds bounds;
  std::vector<std::uint16_t> colors;
  for (std::size_t vertex = 0; vertex < count; ++vertex) {
    bounds.include(mesh.positions[vertex]);
    const Vec3 color = mesh.colors[vertex];
    for (const float channel : {color.x, color.y, color.z, 1.0F}) {
      colors.push_back(static_cast<std::uint16_t>(std::clamp(channel, 0.0F, 1.0F) * 65535));
    }
  }
  Value positions = glb_accessor("VEC3", gltf_float, count);
  positions.set("min", to_value(bounds.low));
  positions.set("max", to_value(bounds.high));
  Value shades = glb_accessor("VEC4", gltf_unsigned_short, count);
  shades.set("normalized", true);
  const Value attributes =
      Value::object({{"POSITION", parts.add(std::as_bytes(std::span(mesh.positions)), positions)},
                     {"NORMAL", parts.add(std::as_bytes(std::span(mesh.normals)),
                                          glb_accessor("VEC3", gltf_float, count))},
                     {"COLOR_0", parts.add(std::as_bytes(std::span(colors)), shades)}});
  const std::size_t indices =
      parts.add(std::as_bytes(std::span(mesh.indices)),
                glb_accessor("SCALAR", gltf_unsigned_short, mesh.indices.size()));
  const Value primitive =
      Value::object({{"attributes", attributes}, {"indices", indices}, {"material", 0}});
  return Value::object({{"primitives", Value::array({primitive})}});
}

}  // namespace

std::string write_proxies(std::span<const ProxyMesh> meshes) {
  GlbParts parts;
  Value listed = Value::array();
  Value nodes = Value::array();
  Value roots = Value::array();
  for (std::size_t number = 0; number < meshes.size(); ++number) {
    listed.push(add_glb_mesh(parts, meshes[number]));
    nodes.push(Value::object({{"mesh", number}, {"translation", to_value(meshes[number].origin)}}));
    roots.push(number);
  }
  // Merging leaves sheets, which have two sides.
  const Value material = Value::object(
      {{"doubleSided", true},
       {"pbrMetallicRoughness", Value::object({{"metallicFactor", 0}, {"roughnessFactor", 0.8}})}});
  std::string json = write_json(Value::object(
      {{"asset", Value::object({{"version", "2.0"}, {"generator", "Orrery"}})},
       {"scene", 0},
       {"scenes", Value::array({Value::object({{"nodes", roots}})})},
       {"nodes", nodes},
       {"meshes", listed},
       {"materials", Value::array({material})},
       {"accessors", parts.accessors},
       {"bufferViews", parts.views},
       {"buffers", Value::array({Value::object({{"byteLength", parts.bytes.size()}})})}}));
  json.resize((json.size() + 3) / 4 * 4, ' ');

  constexpr std::size_t header_bytes = 12 + 2 * 8;
  ByteWriter file;
  file.write_raw("glTF");
  file.write(std::uint32_t{2});
  file.write(static_cast<std::uint32_t>(header_bytes + json.size() + parts.bytes.size()));
  file.write(static_cast<std::uint32_t>(json.size()));
  file.write_raw("JSON");
  file.write_raw(json);
  file.write(static_cast<std::uint32_t>(parts.bytes.size()));
  file.write_raw(std::string_view("BIN\0", 4));
  file.write_raw(parts.bytes);
  return std::move(file).take();
}

}  // namespace orrery
