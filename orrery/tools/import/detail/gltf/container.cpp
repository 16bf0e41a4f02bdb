#include <orrery/base/core/bytes.hpp>
#include <orrery/base/json/json.hpp>
#include <orrery/tools/import/detail/gltf/container.hpp>

namespace orrery::gltf {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view magic = "glTF";
constexpr std::size_t header_size = 12;

Failure damaged(std::string_view reason) {
  return fail("invalid_model", "this GLB is damaged: {}", reason)
      .hint("Copy or export the model again.");
}

Result<Container> read_chunks(ByteReader chunks) {
  Container container;
  for (bool first = true; first || !chunks.rest().empty(); first = false) {
    const auto size = chunks.read<std::uint32_t>();
    const std::string_view type = chunks.read_raw(4);
    const std::string_view data = chunks.read_raw(size);
    if (chunks.failed()) {
      return damaged("a chunk runs past the end");
    }
    if (first != (type == "JSON")) {
      return damaged("its first chunk, and no other, must be JSON");
    }
    if (first) {
      // The padding should be spaces, but some exporters use zeros.
      ORRERY_TRY_ASSIGN(container.json,
                        parse_json(data.substr(0, data.find_last_not_of('\0') + 1)));
    } else if (type == "BIN\0"sv && !container.binary) {
      container.binary = data;
    }
  }
  return container;
}

}  // namespace

bool is_glb(std::string_view bytes) {
  return bytes.starts_with(magic);
}

Result<Container> read_container(std::string_view bytes) {
  if (!is_glb(bytes)) {
    Result<Value> json = parse_json(bytes);
    if (!json) {
      return fail(json.error())
          .hint("The file is cut short, damaged or not glTF. Copy or export the model again.");
    }
    return Container{*std::move(json)};
  }
  ByteReader header(bytes.substr(magic.size()));
  const auto version = header.read<std::uint32_t>();
  const auto size = header.read<std::uint32_t>();
  if (header.failed() || size > bytes.size()) {
    return truncated("this GLB", bytes.size(), header.failed() ? header_size : size);
  }
  if (version != 2) {
    return fail("unsupported_format", "this is GLB version {}", version)
        .hint("Export the model as glTF 2.0.");
  }
  if (size < header_size) {
    return damaged("its length is less than its header");
  }
  return read_chunks(ByteReader(bytes.substr(header_size, size - header_size)));
}

Failure truncated(std::string_view what, std::size_t size, std::size_t declared) {
  return fail("invalid_model", "{} is truncated: it has {} bytes of {}", what, size, declared)
      .hint("Copy or export the model again.");
}

}  // namespace orrery::gltf
