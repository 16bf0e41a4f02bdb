#pragma once

#include <orrery/base/core/result.hpp>

#include <cstdint>
#include <string>
#include <string_view>

// What the runtime asks of orrery-asset-worker. This is all that the two share.

namespace orrery {

/// Raise it whenever the same sources would cook to something else: it retires every cache entry.
inline constexpr std::uint32_t importer_version = 1;

struct ImportRequest {
  enum class Action : std::uint8_t {
    cook_model,  ///< Answered with the bytes of a cooked model.
    inspect,     ///< Answered with a JSON object.
  };

  Action action{};
  std::string root;  ///< The folder that no path may leave, from Folder::encode.
  std::string path;
  std::uint32_t version = importer_version;
};

std::string encode_request(const ImportRequest& request);
/// Refuses a request for another importer_version, whose answer would be cached under a false name.
Result<ImportRequest> decode_request(std::string_view bytes);

}  // namespace orrery
