#pragma once

#include <orrery/base/core/value.hpp>
#include <orrery/world/reflect/runtime_type.hpp>
#include <orrery/world/scene/detail/declared_names.hpp>

namespace orrery::detail {

/// Reads one member of a component's "fields", and adds it to `type`.
Result<> declare_field(RuntimeStruct& type, std::string_view component, const Member& field,
                       TypeNames& names);

}  // namespace orrery::detail
