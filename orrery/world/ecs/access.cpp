#include <orrery/world/ecs/access.hpp>

#include <algorithm>

namespace orrery {
namespace {

/// Whether the first needs a component that the second refuses, so that they share no archetype.
bool excludes(std::span<const Term> first, std::span<const Term> second) {
  for (const Term& needed : first) {
    for (const Term& refused : second) {
      if (needed.type == refused.type && !needed.sparse && needed.demands() &&
          refused.kind == Term::Kind::without) {
        return true;
      }
    }
  }
  return false;
}

}  // namespace

void Access::add_query(std::span<const Term> terms) {
  for (const Term& term : terms) {
    if (term.is_data() || term.kind == Term::Kind::changed) {
      uses_.push_back(
          {term.type, term.writes,
           term.sparse ? std::vector<Term>() : std::vector(terms.begin(), terms.end())});
    }
  }
}

void Access::add_single(const Type& type, bool writes) {
  uses_.push_back({&type, writes, {}});
}

void Access::add(const Access& other) {
  uses_.insert(uses_.end(), other.uses_.begin(), other.uses_.end());
  whole_world_ |= other.whole_world_;
}

std::optional<std::string_view> Access::conflict_with(const Access& other) const {
  if (whole_world_ || other.whole_world_) {
    return "the world";
  }
  for (const Use& mine : uses_) {
    for (const Use& theirs : other.uses_) {
      if (mine.type == theirs.type && (mine.writes || theirs.writes) &&
          !excludes(mine.filter, theirs.filter) && !excludes(theirs.filter, mine.filter)) {
        return mine.type->name;
      }
    }
  }
  return std::nullopt;
}

bool Access::writes(std::string_view type_name) const {
  return whole_world_ || std::ranges::any_of(uses_, [&](const Use& use) {
           return use.writes && use.type->name == type_name;
         });
}

std::vector<const Type*> Access::types() const {
  std::vector<const Type*> types;
  types.reserve(uses_.size());
  for (const Use& use : uses_) {
    types.push_back(use.type);
  }
  return types;
}

}  // namespace orrery
