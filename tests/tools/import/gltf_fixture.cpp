#include <orrery/base/core/bytes.hpp>
#include <orrery/base/json/json.hpp>
#include <tests/tools/import/gltf_fixture.hpp>

namespace orrery {

std::ostream& operator<<(std::ostream& stream, Vec3 vector) {
  return stream << '(' << vector.x << ", " << vector.y << ", " << vector.z << ')';
}

::testing::AssertionResult is_near(Vec3 actual, Vec3 expected) {
  return length(actual - expected) < 1e-4F ? ::testing::AssertionSuccess()
                                           : ::testing::AssertionFailure() << "it is " << actual;
}

Gltf::Gltf() : document(test::json(R"({"asset": {"version": "2.0"}, "nodes": [{"mesh": 0}]})")) {
  add_accessor(3, {0, 0, 0, 1, 0, 0, 0, 1, 0});
  set_primitive(R"({"attributes": {"POSITION": 0}})");
}

int Gltf::add_view(std::string_view bytes, int stride) {
  const int view = add(
      "bufferViews",
      format_text(R"({{"buffer": 0, "byteOffset": {}, "byteLength": {}{}}})", buffer.size(),
                  bytes.size(), stride > 0 ? format_text(R"(, "byteStride": {})", stride) : ""));
  buffer += bytes;
  buffer.resize((buffer.size() + 3) / 4 * 4);
  return view;
}

int Gltf::add(std::string_view array, std::string_view json) {
  Value items = document[array].is_array() ? document[array] : Value::array();
  items.push(test::json(json));
  document.set(array, items);
  return static_cast<int>(items.items().size()) - 1;
}

int Gltf::describe_view(int view, int component, int width, std::size_t count, bool normalized) {
  const std::string type = width == 1    ? "SCALAR"
                           : width == 16 ? "MAT4"
                                         : format_text("VEC{}", width);
  return add("accessors", write_json(Value::object({{"bufferView", view},
                                                    {"componentType", component},
                                                    {"type", type},
                                                    {"count", count},
                                                    {"normalized", normalized}})));
}

void Gltf::set(std::string_view key, std::string_view json) {
  document.set(key, test::json(json));
}

void Gltf::set_primitive(std::string_view json) {
  set("meshes", format_text(R"([{{"primitives": [{}]}}])", json));
}

std::string Gltf::text(std::string_view uri) const {
  Value entry = Value::object({{"byteLength", buffer.size()}});
  if (!uri.empty()) {
    entry.set("uri", uri);
  }
  Value whole = document;
  whole.set("buffers", Value::array({entry}));
  return write_json(whole, JsonStyle::pretty);
}

std::string Gltf::glb() const {
  std::string json = text("");
  json.resize((json.size() + 3) / 4 * 4, ' ');
  ByteWriter writer;
  writer.write_raw("glTF");
  writer.write<std::uint32_t>(2);
  writer.write(static_cast<std::uint32_t>(28 + json.size() + buffer.size()));
  writer.write(static_cast<std::uint32_t>(json.size()));
  writer.write_raw("JSON" + json);
  writer.write(static_cast<std::uint32_t>(buffer.size()));
  writer.write_raw(std::string("BIN") + '\0' + buffer);
  return std::move(writer).take();
}

void Gltf::save() const {
  folder.write("models/model.gltf", text("model.bin"));
  folder.write("models/model.bin", buffer);
}

Result<CookedModel> Gltf::cook() const {
  save();
  return import_model(root, "models/model.gltf");
}

Result<Value> Gltf::inspect() const {
  save();
  return inspect_asset(root, "models/model.gltf");
}

std::vector<Vertex> Gltf::corners() const {
  const Mesh mesh = model().meshes.at(0);
  std::vector<Vertex> corners;
  corners.reserve(mesh.indices.size());
  for (const std::uint32_t index : mesh.indices) {
    corners.push_back(mesh.vertices.at(index));
  }
  return corners;
}

Vertex Gltf::vertex_at(Vec3 position) const {
  for (const Vertex& vertex : corners()) {
    if (is_near(vertex.position, position)) {
      return vertex;
    }
  }
  ADD_FAILURE() << "no vertex is at " << position;
  return {};
}

}  // namespace orrery
