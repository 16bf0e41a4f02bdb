#pragma once

#include <orrery/host/cook/survey.hpp>
#include <orrery/host/session/modules.hpp>

namespace orrery {

/// The asset.* commands. They need those of register_workspace.
void register_catalog(Registry& registry);

/// {"valid", "imported", "unchanged", "failed", "problems"}, as `orrery import` and asset.import
/// give it. The first four are true or false, and counts.
Value import_report_value(const ImportReport& report);

}  // namespace orrery
