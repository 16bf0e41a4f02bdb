#include <orrery/sim/input/action_mapper.hpp>
#include <orrery/sim/input/detail/capture.hpp>
#include <orrery/sim/input/detail/wiring.hpp>
#include <orrery/world/reflect/convert.hpp>

#include <deque>
#include <set>

namespace orrery {
namespace {

using detail::Devices;
using detail::Wiring;

/// Stands in the queue for a loss of focus.
constexpr std::string_view everything = "";

/// The devices, and what they make of each player's actions.
struct Standing {
  Devices devices;
  std::vector<Wiring> players;

  void apply(const DeviceEvent& event) {
    event.control == everything ? devices.release_all() : devices.apply(event);
  }
  void update() {
    for (Wiring& player : players) {
      player.update(devices);
    }
  }
};

/// What has changed in the tick that is being put together. Nothing may change back within it.
class Changes {
 public:
  /// Whether going from `before` to `after` by `event` can still be part of this tick.
  bool admit(const InputMap& map, const DeviceEvent& event, const Standing& before,
             const Standing& after) {
    if (event.control == everything || event.control == gamepad_plug) {
      if (event.value == 0 && !(controls_.empty() && buttons_.empty())) {
        return false;
      }
    } else if (is_flipped(event, before, after) &&
               !controls_.emplace(event.control, event.device).second) {
      return false;
    }
    for (std::size_t player = 0; player < after.players.size(); ++player) {
      for (std::size_t i = 0; i < map.actions.size(); ++i) {
        if (map.actions[i].type == ActionType::button &&
            before.players[player].values()[i] != after.players[player].values()[i] &&
            !buttons_.emplace(player, i).second) {
          return false;
        }
      }
    }
    return true;
  }

 private:
  /// Whether it presses or lets go of a key or a button that is bound.
  static bool is_flipped(const DeviceEvent& event, const Standing& before, const Standing& after) {
    const std::uint32_t owner = after.devices.owner_of(event.device);
    return control_kind(event.control) == ControlKind::button &&
           before.devices.read(event.control, {}, owner) !=
               after.devices.read(event.control, {}, owner) &&
           std::ranges::any_of(after.players,
                               [&](const Wiring& player) { return player.uses(event.control); });
  }

  std::set<std::pair<std::string_view, std::uint64_t>> controls_;
  std::set<std::pair<std::size_t, std::size_t>> buttons_;
};

}  // namespace

class ActionMapper::State {
 public:
  void rewire() {
    now.devices.set_players(map);
    now.players.clear();
    for (std::uint32_t player = 1; player <= map.players; ++player) {
      now.players.emplace_back(map, rebindings, player);
    }
  }

  void add(const DeviceEvent& event) {
    waiting.push_back(event);
    if (event.control != "mouse:wheel") {
      return;
    }
    // A touchpad turns the wheel by fractions of a notch.
    for (wheel_ += event.value; math::abs(wheel_) >= 1; wheel_ -= wheel_ > 0 ? 1.0F : -1.0F) {
      const std::string_view notch = wheel_ > 0 ? "mouse:wheel_up" : "mouse:wheel_down";
      waiting.push_back({notch, 1, event.time});
      waiting.push_back({notch, 0, event.time});
    }
  }

  std::vector<InputCommand> next_tick(const Input& input, double until) {
    answered_.clear();
    for (std::uint32_t player = 1; player <= map.players; ++player) {
      if (const PlayerInput asked = input.player(player); asked.request == BindingRequest::reset) {
        rebindings.reset(player, asked.request_action);
        answer(player, true);
      }
    }
    now.devices.forget_movements();
    follow_contexts(input);
    take_events(input, until);
    now.update();
    std::vector<InputCommand> commands;
    for (std::uint32_t player = 1; player <= map.players; ++player) {
      report(input, player, commands);
      set_actions(player, commands);
    }
    resend = false;
    return commands;
  }

  InputMap map;
  Rebindings rebindings;
  bool rebindings_changed = false;
  Standing now;
  std::deque<DeviceEvent> waiting;
  bool resend = false;

 private:
  void follow_contexts(const Input& input) {
    for (std::uint32_t player = 1; player <= map.players; ++player) {
      const PlayerInput state = input.player(player);
      now.players[player - 1].set_contexts(map, state.contexts.view(),
                                           state.request == BindingRequest::rebind);
    }
    now.update();
  }

  void take_events(const Input& input, double until) {
    Changes changes;
    for (; !waiting.empty() && waiting.front().time <= until; waiting.pop_front()) {
      const DeviceEvent& event = waiting.front();
      if (capture(input, event)) {
        now.apply(event);
        follow_contexts(input);
        waiting.pop_front();
        return;
      }
      if (const auto kind = control_kind(event.control);
          kind == ControlKind::movement || kind == ControlKind::position) {
        now.apply(event);
        continue;
      }
      Standing next = now;
      next.apply(event);
      next.update();
      if (!changes.admit(map, event, now, next)) {
        return;
      }
      now = std::move(next);
    }
  }

  /// Returns whether a player who is rebinding took the event.
  bool capture(const Input& input, const DeviceEvent& event) {
    for (std::uint32_t player = 1; player <= map.players; ++player) {
      const PlayerInput asked = input.player(player);
      const auto control = asked.request == BindingRequest::rebind
                               ? detail::pressed_control(event, now.devices, player)
                               : std::nullopt;
      if (!control) {
        continue;
      }
      const Result<const Action*> action = map.action(asked.request_action.view());
      if (*control == "key:escape" || !action) {
        answer(player, false);
        return true;
      }
      if (auto bindings =
              detail::with_control(rebindings.of(**action, player), asked.request_slot, *control)) {
        rebindings.set(player, asked.request_action, std::move(*bindings));
        answer(player, true);
        return true;
      }
    }
    return false;
  }

  void answer(std::uint32_t player, bool changed) {
    answered_.insert(player);
    rebindings_changed |= changed;
    now.players[player - 1] = Wiring(map, rebindings, player);
    now.players[player - 1].mute_held();
  }

  void report(const Input& input, std::uint32_t player, std::vector<InputCommand>& commands) const {
    std::vector<ReboundAction> rebound;
    for (const Action& action : map.actions) {
      if (const Rebindings::Entry* own = rebindings.find(action, player)) {
        std::vector<SharedString> controls;
        std::ranges::transform(own->bindings, std::back_inserter(controls), &Binding::control);
        rebound.push_back({action.name, std::move(controls)});
      }
    }
    const PlayerInput known = input.player(player);
    const bool has_gamepad = !now.devices.gamepads_of(player).empty();
    if (answered_.contains(player) || has_gamepad != known.has_gamepad ||
        !std::ranges::equal(rebound, known.rebound)) {
      commands.push_back(
          {"input.report", Value::object({{"player", player},
                                          {"has_gamepad", has_gamepad},
                                          {"rebound", to_value(SharedArray(std::move(rebound)))},
                                          {"answered", answered_.contains(player)}})});
    }
  }

  /// Only what has changed is sent, so that an agent can play beside the player.
  void set_actions(std::uint32_t player, std::vector<InputCommand>& commands) {
    for (std::size_t i = 0; i < map.actions.size(); ++i) {
      const Action& action = map.actions[i];
      const Vec2 value = now.players[player - 1].values()[i];
      Vec2& sent = sent_[{player, std::string(action.name.view())}];
      if (std::exchange(sent, value) != value || (resend && value != Vec2())) {
        commands.push_back({"input.set", Value::object({{"action", action.name},
                                                        {"value", action.type == ActionType::vector
                                                                      ? to_value(value)
                                                                      : Value(value.x)},
                                                        {"player", player}})});
      }
    }
  }

  std::map<std::pair<std::uint32_t, std::string>, Vec2> sent_;
  std::set<std::uint32_t> answered_;  ///< The players whose requests this tick has ended.
  float wheel_ = 0;
};

ActionMapper::ActionMapper(InputMap map) : state_(std::make_unique<State>()) {
  set_map(std::move(map));
}

ActionMapper::~ActionMapper() = default;

void ActionMapper::set_map(InputMap map) {
  state_->map = std::move(map);
  state_->resend = true;
  state_->rewire();
}

void ActionMapper::set_rebindings(Rebindings rebindings) {
  state_->rebindings = std::move(rebindings);
  state_->rewire();
}

std::optional<Rebindings> ActionMapper::take_changed_rebindings() {
  return std::exchange(state_->rebindings_changed, false) ? std::optional(state_->rebindings)
                                                          : std::nullopt;
}

void ActionMapper::add(const DeviceEvent& event) {
  state_->add(event);
}

void ActionMapper::release_all() {
  state_->waiting.push_back({everything});
}

void ActionMapper::skip_events() {
  for (const DeviceEvent& event : std::exchange(state_->waiting, {})) {
    state_->now.apply(event);
  }
}

std::vector<InputCommand> ActionMapper::next_tick(const Input& input, double until) {
  return state_->next_tick(input, until);
}

std::vector<std::uint64_t> ActionMapper::gamepads_of(std::uint32_t player) const {
  return state_->now.devices.gamepads_of(player);
}

}  // namespace orrery
