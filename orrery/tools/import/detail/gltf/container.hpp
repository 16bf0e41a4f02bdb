#pragma once

#include <orrery/base/core/result.hpp>
#include <orrery/base/core/value.hpp>

#include <optional>
#include <string_view>

namespace orrery::gltf {

struct Container {
  Value json;
  std::optional<std::string_view> binary;  ///< A GLB's own buffer.
};

bool is_glb(std::string_view bytes);

/// Takes a .gltf or a .glb, whatever it is called.
Result<Container> read_container(std::string_view bytes);

/// For a file or a buffer that holds fewer bytes than it should.
Failure truncated(std::string_view what, std::size_t size, std::size_t declared);

}  // namespace orrery::gltf
