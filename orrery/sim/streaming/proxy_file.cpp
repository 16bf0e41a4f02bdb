#include <orrery/base/math/bounds.hpp>
#include <orrery/sim/streaming/proxy.hpp>
#include <orrery/world/assets/gltf_writer.hpp>
#include <orrery/world/reflect/convert.hpp>

namespace orrery {
namespace {

Value add_glb_mesh(GltfWriter& parts, const ProxyMesh& mesh) {
  using enum GltfWriter::Number;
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
  Value positions = GltfWriter::accessor("VEC3", float32, count);
  positions.set("min", to_value(bounds.low));
  positions.set("max", to_value(bounds.high));
  Value shades = GltfWriter::accessor("VEC4", uint16, count);
  shades.set("normalized", true);
  const Value attributes =
      Value::object({{"POSITION", parts.add(std::as_bytes(std::span(mesh.positions)), positions)},
                     {"NORMAL", parts.add(std::as_bytes(std::span(mesh.normals)),
                                          GltfWriter::accessor("VEC3", float32, count))},
                     {"COLOR_0", parts.add(std::as_bytes(std::span(colors)), shades)}});
  const std::size_t indices =
      parts.add(std::as_bytes(std::span(mesh.indices)),
                GltfWriter::accessor("SCALAR", uint16, mesh.indices.size()));
  const Value primitive =
      Value::object({{"attributes", attributes}, {"indices", indices}, {"material", 0}});
  return Value::object({{"primitives", Value::array({primitive})}});
}

}  // namespace

std::string write_proxies(std::span<const ProxyMesh> meshes) {
  GltfWriter parts;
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
  return parts.glb(Value::object({{"scene", 0},
                                  {"scenes", Value::array({Value::object({{"nodes", roots}})})},
                                  {"nodes", nodes},
                                  {"meshes", listed},
                                  {"materials", Value::array({material})}}));
}

}  // namespace orrery
