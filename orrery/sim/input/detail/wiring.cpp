#include <orrery/sim/input/detail/wiring.hpp>

namespace orrery::detail {
namespace {

// Between these a button stays as it is, so that a trigger that trembles presses it once.
constexpr float press_at = 0.5F;
constexpr float let_go_below = 0.4F;

}  // namespace

Wiring::Wiring(const InputMap& map, const Rebindings& rebindings, std::uint32_t player)
    : player_(player), values_(map.actions.size()) {
  for (std::size_t i = 0; i < map.actions.size(); ++i) {
    for (const Binding& binding : rebindings.of(map.actions[i], player)) {
      Wire wire = {i, map.actions[i].type, binding, parts_of(binding.control.view())};
      wire.kind = *control_kind(wire.parts.back());
      wires_.push_back(std::move(wire));
    }
  }
}

void Wiring::set_contexts(const InputMap& map, std::span<const SharedString> stack, bool deaf) {
  const std::vector<InputContext> in_force = map.in_force(stack);
  std::vector<std::optional<std::size_t>> depths;
  for (const Action& action : map.actions) {
    depths.push_back(deaf ? std::nullopt : depth_of(action, in_force));
  }
  for (Wire& wire : wires_) {
    const std::optional<std::size_t> depth = depths[wire.action];
    wire.heard = depth && std::ranges::none_of(wires_, [&](const Wire& other) {
                   return depths[other.action] && *depths[other.action] < *depth &&
                          std::ranges::is_permutation(other.parts, wire.parts, {}, whole_control,
                                                      whole_control);
                 });
  }
}

void Wiring::read(Wire& wire, const Devices& devices) const {
  const bool ready = std::ranges::all_of(
      std::span(wire.parts).first(wire.parts.size() - 1),
      [&](std::string_view part) { return devices.read(part, Binding(), player_).x >= press_at; });
  const Vec2 raw = ready ? devices.read(wire.parts.back(), wire.binding, player_) : Vec2();
  const bool vector = wire.kind >= ControlKind::stick;
  const Vec2 scale = wire.binding.scale.value_or(Vec2{1, vector ? 1.0F : 0.0F});
  wire.value = {raw.x * scale.x,
                wire.type == ActionType::vector ? (vector ? raw.y : raw.x) * scale.y : 0};
  if (wire.type == ActionType::button) {
    wire.engaged = wire.kind == ControlKind::button
                       ? wire.value.x != 0
                       : wire.value.x >= (wire.engaged ? let_go_below : press_at);
    wire.value = {wire.engaged ? 1.0F : 0.0F, 0};
  } else {
    wire.engaged = wire.kind == ControlKind::movement ? ready : raw != Vec2();
  }
}

bool Wiring::is_part_of_a_chord(const Wire& wire) const {
  return std::ranges::any_of(wires_, [&](const Wire& chord) {
    return chord.parts.size() > wire.parts.size() && chord.heard && chord.engaged &&
           std::ranges::all_of(wire.parts, [&](std::string_view part) {
             return std::ranges::contains(chord.parts, part);
           });
  });
}

void Wiring::update(const Devices& devices) {
  for (Wire& wire : wires_) {
    read(wire, devices);
  }
  struct Sum {
    Vec2 held;
    Vec2 moved;
    float strongest = 0;
  };
  std::vector<Sum> sums(values_.size());
  for (Wire& wire : wires_) {
    const bool in_chord = is_part_of_a_chord(wire);
    wire.muted = wire.engaged && (wire.muted || (in_chord && wire.kind == ControlKind::button) ||
                                  (!wire.heard && wire.type == ActionType::button));
    if (!wire.heard || wire.muted || in_chord) {
      continue;
    }
    Sum& sum = sums[wire.action];
    if (wire.kind == ControlKind::movement && wire.type != ActionType::button) {
      sum.moved = sum.moved + wire.value;
    } else {
      sum.held = sum.held + wire.value;
      sum.strongest = std::max(sum.strongest, length(wire.value));
    }
  }
  std::ranges::transform(sums, values_.begin(), [](const Sum& sum) {
    // Two keys together are no stronger than one, so a diagonal is no faster.
    const float strength = length(sum.held);
    return sum.held * (strength > sum.strongest ? sum.strongest / strength : 1) + sum.moved;
  });
}

void Wiring::mute_held() {
  for (Wire& wire : wires_) {
    wire.muted = wire.kind != ControlKind::movement && wire.kind != ControlKind::position;
  }
}

bool Wiring::uses(std::string_view control) const {
  return std::ranges::any_of(wires_, [&](const Wire& wire) {
    return std::ranges::contains(wire.parts, control) ||
           (control == "touch:press" && wire.parts.back().starts_with("touch:"));
  });
}

}  // namespace orrery::detail
