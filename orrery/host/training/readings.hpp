#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace orrery {

/// What an environment's agents last got. Each array has a row for each agent of each world, world
/// by world. None moves while its batch lives.
struct Readings {
  std::vector<std::vector<std::byte>> observations;  ///< In the order of the file.
  std::vector<double> rewards;
  std::vector<std::uint8_t> terminated;
  std::vector<std::uint8_t> truncated;
  std::vector<double> info;
  std::vector<std::int8_t> masks;  ///< For each choice of each action that has any: 1 if allowed.
};

}  // namespace orrery
