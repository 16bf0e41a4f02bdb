#pragma once

#include <orrery/base/core/function_ref.hpp>
#include <orrery/world/reflect/describe.hpp>

// Hashing and comparing by description. Both see fields and never padding, and both go by bits: 0
// and -0 differ, as they can lead to different results.

namespace orrery {

/// The hash of `count` objects that stand in a row.
std::uint64_t hash_objects(const Type& type, const void* objects, std::size_t count = 1);

bool same_object(const Type& type, const void* a, const void* b);

/// Is told the path to a field, such as "state.items[2]", and its two values.
using DifferenceVisitor = FunctionRef<void(std::string_view field, const Value& a, const Value& b)>;

/// Visits each innermost field in which two objects differ, in the order of the description.
void visit_differences(const Type& type, const void* a, const void* b, DifferenceVisitor visit);

/// Roughly the memory that the strings, arrays and values in `count` objects take.
std::size_t owned_bytes(const Type& type, const void* objects, std::size_t count = 1);

/// Visits each AssetRef in an object, with the field that holds it, until the visitor fails.
Result<> visit_assets(const Type& type, const void* object,
                      FunctionRef<Result<>(const Field&, const AssetRef&)> visit);

}  // namespace orrery
