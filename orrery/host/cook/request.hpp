#pragma once

#include <orrery/host/cook/settings.hpp>
#include <orrery/world/assets/assets.hpp>

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

// What the runtime asks of orrery-asset-worker. This is all that the two share.

namespace orrery {

/// Raise it whenever the same sources would cook to something else: it retires every cache entry.
inline constexpr std::uint32_t importer_version = 3;

struct ImportRequest {
  enum class Action : std::uint8_t {
    cook,     ///< Answered with a CookReply.
    inspect,  ///< Answered with a JSON object.
  };

  Action action{};
  std::string root;  ///< The folder that no path may leave, from Folder::encode.
  std::string path;
  ImportSettings settings;
  std::string cache_folder;  ///< Absolute, or empty for none.
  std::uint32_t version = importer_version;
};

struct CookReply {
  std::vector<AssetVersion> sources;  ///< The source, then each other file that was looked for.
  std::vector<Error> warnings;
  /// The cooked asset, only if the worker could not put it in the cache.
  std::string bytes;
};

std::string encode_request(const ImportRequest& request);
/// Refuses a request for another importer_version, whose answer would be cached under a false name.
Result<ImportRequest> decode_request(std::string_view bytes);

std::string encode_reply(const CookReply& reply);
Result<CookReply> decode_reply(std::string_view bytes);

/// Where an asset cooked from these sources is, within the cache folder. The name is a hash of all
/// that the result depends on, so an entry is never out of date, only unwanted.
std::string cache_entry(std::span<const AssetVersion> sources, std::uint64_t settings_hash);

inline constexpr std::string_view cooked_folder = "cooked";

}  // namespace orrery
