#include <orrery/host/condition/condition.hpp>
#include <orrery/host/condition/detail/clause.hpp>

namespace orrery {

struct Condition::State {
  detail::Clause clause;
  detail::Names names;
};

Condition::Condition(std::unique_ptr<State> state) : state_(std::move(state)) {}
Condition::Condition(Condition&& other) noexcept = default;
Condition& Condition::operator=(Condition&& other) noexcept = default;
Condition::~Condition() = default;

Result<Condition> Condition::parse(const Value& json, const Registry& registry) {
  ORRERY_TRY_ASSIGN(detail::Clause clause, detail::parse_clause(json, registry));
  return Condition(std::make_unique<State>(std::move(clause)));
}

Result<Verdict> Condition::check(World& world) {
  ORRERY_TRY_ASSIGN(detail::Finding finding, state_->clause(world, state_->names));
  return Verdict{finding.truth == detail::Truth::yes, std::move(finding.seen)};
}

void Condition::notice_names(World& world) {
  // An error matters only at a tick that is checked.
  std::ignore = state_->clause(world, state_->names);
}

Result<> Condition::check_names_were_seen(const WorldView& world) const {
  return state_->names.check_all_seen(world);
}

}  // namespace orrery
