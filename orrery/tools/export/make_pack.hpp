#pragma once

#include <orrery/base/core/value.hpp>
#include <orrery/base/log/log.hpp>

namespace orrery {

struct PackRequest {
  std::string source;  ///< A folder of files, each at the path that it is to have in the game.
  std::string game;    ///< The folder of the exported game.
  std::string out;
};

/// Compiles a content pack, has the game load all of it, and gives the report. It changes nothing
/// in `source`, and after a failure `out` is as it was.
Result<Value> make_pack(const PackRequest& request, const Log& log);

}  // namespace orrery
