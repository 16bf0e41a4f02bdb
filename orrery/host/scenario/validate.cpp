#include <orrery/host/scenario/detail/scenario.hpp>
#include <orrery/host/scenario/validate.hpp>
#include <orrery/host/session/session.hpp>

namespace orrery {
namespace {

Result<> validate(const Session& session, std::string_view text) {
  ORRERY_TRY_ASSIGN(const detail::Scenario scenario, detail::parse_scenario(text));
  const Result<Document> document =
      session.read_scene(scenario.scene.empty() ? session.project().start_scene : scenario.scene);
  if (!document) {
    return detail::scene_failure(scenario, document.error());
  }
  ORRERY_TRY(detail::parse_conditions(scenario, session.registry()));
  return detail::check_orders(scenario, session.registry(), document->world);
}

}  // namespace

Result<> validate_scenario(const Session& session, std::string_view path, std::string_view text) {
  const Result<> valid = validate(session, text);
  return valid ? valid : fail(valid.error()).in_file(path);
}

}  // namespace orrery
