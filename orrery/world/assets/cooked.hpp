#pragma once

#include <orrery/world/assets/assets.hpp>

#include <cstdint>
#include <string>
#include <string_view>

// Cooked assets as bytes: their fields, in a sealed file of a format for each type. Nothing in one
// says where it came from, so equal sources share it.

namespace orrery {

inline constexpr std::uint32_t cooked_format_version = 5;
/// Before compression.
inline constexpr std::uint64_t max_cooked_size = std::uint64_t{2} << 30;

/// For a ModelAsset, a TextureAsset, a SoundAsset or a TextAsset.
template <class Asset>
Result<std::string> encode_cooked(const Asset& asset);

/// Trusts nothing: whatever the bytes, an asset that comes back keeps the promises of its header.
template <class Asset>
Result<Asset> decode_cooked(std::string_view bytes);

// A sound is in blocks, as sound_blocks.hpp says.
template <>
Result<std::string> encode_cooked(const SoundAsset& asset);
template <>
Result<SoundAsset> decode_cooked(std::string_view bytes);

}  // namespace orrery
