#include <orrery/base/json/resource.hpp>
#include <orrery/sim/input/rebindings.hpp>
#include <orrery/world/reflect/convert.hpp>

namespace orrery {
namespace {

constexpr std::string_view kind = "bindings";
constexpr int version = 1;

}  // namespace

const Rebindings::Entry* Rebindings::find(const Action& action, std::uint32_t player) const {
  const auto* found = std::ranges::find_if(entries, [&](const Entry& entry) {
    return entry.player == player && entry.action == action.name;
  });
  return found != entries.end() && check_bindings(action, found->bindings.view()) ? found : nullptr;
}

std::vector<Binding> Rebindings::of(const Action& action, std::uint32_t player) const {
  if (const Entry* own = find(action, player)) {
    return {std::from_range, own->bindings};
  }
  std::vector<Binding> bindings(std::from_range, action.bindings);
  std::erase_if(bindings, [&](const Binding& binding) { return !binding.belongs_to(player); });
  return bindings;
}

void Rebindings::set(std::uint32_t player, const SharedString& action,
                     std::vector<Binding> bindings) {
  reset(player, action);
  entries.edit().push_back({player, action, std::move(bindings)});
}

void Rebindings::reset(std::uint32_t player, const SharedString& action) {
  std::erase_if(entries.edit(), [&](const Entry& entry) {
    return entry.player == player && (action.empty() || entry.action == action);
  });
}

void describe(Describer<Rebindings::Entry>& type) {
  type.name("Rebinding", "One player's own bindings for one action.");
  type.field("player", &Rebindings::Entry::player, "From 1.").range(1, max_players);
  type.field("action", &Rebindings::Entry::action, "A name from config/input.json.").required();
  type.field("bindings", &Rebindings::Entry::bindings, "They replace all of the map's.").required();
}

void describe(Describer<Rebindings>& type) {
  type.name("Rebindings", "The bindings that players have put in place of the map's.");
  type.field("rebound", &Rebindings::entries, "One for each player and action.");
}

Result<Rebindings> parse_rebindings(std::string_view text) {
  ORRERY_TRY_ASSIGN(const Resource resource, parse_resource(text, kind, version));
  return from_value<Rebindings>(resource.body);
}

std::string write_rebindings(const Rebindings& rebindings) {
  return write_resource({.body = to_value(rebindings)}, kind, version);
}

}  // namespace orrery
