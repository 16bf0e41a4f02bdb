#pragma once

#include <orrery/world/assets/assets.hpp>

#include <cstdint>
#include <string>
#include <string_view>

// A cooked model as bytes, for the cache and for the way back from the importer:
//
//     "ORCM" | format version, 32 bits | hash of the rest, 64 bits | one zstd frame of fields

namespace orrery {

inline constexpr std::uint32_t cooked_format_version = 1;
/// Before compression.
inline constexpr std::uint64_t max_cooked_size = std::uint64_t{2} << 30;

Result<std::string> encode_cooked_model(const CookedModel& cooked);

/// Trusts nothing: whatever the bytes, a model that comes back keeps the promises of model.hpp.
Result<CookedModel> decode_cooked_model(std::string_view bytes);

}  // namespace orrery
