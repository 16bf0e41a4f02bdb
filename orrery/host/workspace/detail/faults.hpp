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

/// Of a loader's error: whether the fault is in a file that the document names.
inline bool is_about_an_asset(const Error& error) {
  return !error.file.empty() || error.code == "missing_file";
}

/// Every fault of a document, from a loader that stops at its first. The part at fault is taken
/// out, and the rest is loaded again.
Faults find_faults(const Value& document, FunctionRef<Result<>(const Value&)> load);

}  // namespace orrery::detail
