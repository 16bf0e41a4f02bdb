#include <orrery/base/core/base64.hpp>
#include <orrery/base/core/bytes.hpp>
#include <orrery/base/json/json.hpp>
#include <orrery/world/assets/gltf_writer.hpp>

namespace orrery {

Value GltfWriter::accessor(std::string_view type, Number number, std::size_t count) {
  return Value::object(
      {{"type", type}, {"componentType", std::to_underlying(number)}, {"count", count}});
}

std::size_t GltfWriter::add_view(std::span<const std::byte> data, Target target) {
  Value view =
      Value::object({{"buffer", 0}, {"byteOffset", bytes_.size()}, {"byteLength", data.size()}});
  if (target != Target::unsaid) {
    view.set("target", std::to_underlying(target));
  }
  views_.push(std::move(view));
  bytes_.append(reinterpret_cast<const char*>(data.data()), data.size());
  bytes_.resize((bytes_.size() + 3) / 4 * 4);
  return views_.items().size() - 1;
}

std::size_t GltfWriter::add(std::span<const std::byte> data, Value accessor, Target target) {
  accessor.set("bufferView", add_view(data, target));
  accessors_.push(std::move(accessor));
  return accessors_.items().size() - 1;
}

Value GltfWriter::document(const Value& members, const Value& buffer) const {
  Value whole =
      Value::object({{"asset", Value::object({{"version", "2.0"}, {"generator", "Orrery"}})}});
  for (const auto& [key, value] : members.members()) {
    whole.set(key.view(), value);
  }
  whole.set("accessors", accessors_);
  whole.set("bufferViews", views_);
  whole.set("buffers", Value::array({buffer}));
  return whole;
}

std::string GltfWriter::glb(const Value& members) const {
  std::string json = write_json(document(members, Value::object({{"byteLength", bytes_.size()}})));
  json.resize((json.size() + 3) / 4 * 4, ' ');

  constexpr std::size_t header_bytes = 12 + 2 * 8;
  ByteWriter file;
  file.write_raw("glTF");
  file.write(std::uint32_t{2});
  file.write(static_cast<std::uint32_t>(header_bytes + json.size() + bytes_.size()));
  file.write(static_cast<std::uint32_t>(json.size()));
  file.write_raw("JSON");
  file.write_raw(json);
  file.write(static_cast<std::uint32_t>(bytes_.size()));
  file.write_raw(std::string_view("BIN\0", 4));
  file.write_raw(bytes_);
  return std::move(file).take();
}

std::string GltfWriter::gltf(const Value& members) const {
  const std::string uri = "data:application/octet-stream;base64," + to_base64(bytes_);
  return write_json(
      document(members, Value::object({{"byteLength", bytes_.size()}, {"uri", uri}})));
}

}  // namespace orrery
