#pragma once

#include <orrery/base/core/function_ref.hpp>
#include <orrery/host/workspace/problem.hpp>

namespace orrery::detail {

struct Faults {
  std::vector<Problem> problems;
  /// The document without its faults, which was the last that `load` was given. Nothing if it could
  /// not be made to load.
  std::optional<Value> rest;
};

/// Every fault of a document, from a loader that stops at its first. The part at fault is taken
/// out, and the rest is loaded again. An error that names a file is about an asset of the document.
Faults find_faults(const Value& document, FunctionRef<Result<>(const Value&)> load);

}  // namespace orrery::detail
