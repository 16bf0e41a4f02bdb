#include <orrery/host/catalog/detail/commands.hpp>
#include <orrery/host/catalog/module.hpp>
#include <orrery/host/workspace/problem.hpp>

namespace orrery {

void register_catalog(Registry& registry) {
  detail::register_import_commands(registry);
  detail::register_query_commands(registry);
  detail::register_repair_commands(registry);
}

Value import_report_value(const ImportReport& report) {
  Value problems = Value::array();
  for (const AssetFault& fault : report.faults) {
    problems.push(Problem{fault.error, fault.severity}.to_value());
  }
  return Value::object({{"valid", !report.has_errors()},
                        {"imported", report.imported.size()},
                        {"unchanged", report.unchanged},
                        {"failed", report.failed},
                        {"problems", std::move(problems)}});
}

}  // namespace orrery
