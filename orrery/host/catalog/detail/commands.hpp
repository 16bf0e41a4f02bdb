#pragma once

#include <orrery/host/cook/survey.hpp>
#include <orrery/host/session/session_call.hpp>

namespace orrery::detail {

void register_import_commands(Registry& registry);
void register_query_commands(Registry& registry);
void register_repair_commands(Registry& registry);

/// The one spelling of a place where an asset may be. There need be nothing there.
Result<std::string> asset_place(const Session& session, const SharedString& spelling);
/// Likewise for an asset that is there.
Result<std::string> existing_asset(const Session& session, const SharedString& spelling);

template <class Strings>
Value string_list(const Strings& strings) {
  return Value::array(std::vector<Value>(strings.begin(), strings.end()));
}

}  // namespace orrery::detail
