#pragma once

#include <orrery/sim/mind/detail/nature.hpp>
#include <orrery/sim/mind/detail/state.hpp>

namespace orrery::mind {

void add_mind_system(Registry& registry);
void add_mind_functions(Registry& registry);
void add_mind_commands(Registry& registry);

/// What it would tell `hearer` first, if it has any news for that one. It gossips about neither of
/// the two.
const Belief* news_for(const MindState& state, const Facts& facts, Entity teller, Entity hearer,
                       float now);

/// "Bob stole the bread"
std::string belief_in_words(const WorldView& world, const Facts& facts, const Belief& belief);
/// Its name, or else its handle. Null for no entity.
Value name_value(const WorldView& world, Entity entity);
/// To two places.
Value rounded(float number);
Value rounded(Vec3 point);

}  // namespace orrery::mind
