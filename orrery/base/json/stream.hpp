#pragma once

#include <orrery/base/core/function_ref.hpp>
#include <orrery/base/json/json.hpp>

namespace orrery {

/// Like parse_json, for an object whose member `key` is a long array. Each item goes to `take` as
/// soon as it is parsed, and the array comes back empty, so memory is reused while it is still in
/// the processor's cache. If `take` returns false, it fails with `cancelled`.
Result<Value> parse_json_items(std::string_view text, std::string_view key,
                               FunctionRef<bool(const Value&)> take);

}  // namespace orrery
