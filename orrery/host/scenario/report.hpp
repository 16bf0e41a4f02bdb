#pragma once

#include <orrery/host/scenario/run.hpp>

namespace orrery {

/// {"path", "name", "passed", "tick", "hash"}; a failure adds "error", "replay", "screenshot",
/// "notes" and "log", where it has them.
Value outcome_value(const ScenarioOutcome& outcome);

/// A line for a pass, and several for a failure.
std::string outcome_text(const ScenarioOutcome& outcome);

/// Fails with `scenarios_failed`, whose message has as many of the failures as fit in a reply.
Result<> check_all_passed(std::span<const ScenarioOutcome> outcomes);

/// For an element or an attribute. What XML cannot hold becomes U+FFFD.
std::string xml_text(std::string_view text);

/// A JUnit report.
std::string junit_xml(std::string_view suite, std::span<const ScenarioOutcome> outcomes);

}  // namespace orrery
