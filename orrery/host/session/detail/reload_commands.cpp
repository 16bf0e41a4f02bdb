#include <orrery/base/json/json.hpp>
#include <orrery/host/session/detail/commands.hpp>
#include <orrery/host/session/detail/reload.hpp>
#include <orrery/sim/animation/module.hpp>
#include <orrery/sim/script/script.hpp>
#include <orrery/world/model/model.hpp>
#include <orrery/world/sprites/module.hpp>

namespace orrery::detail {
namespace {

const std::array<std::string, 1> every_file;

struct Swap {
  std::uint64_t generation = 0;
};

void describe(Describer<Swap>& type) {
  type.name("asset.swap", "");
  type.field("generation", &Swap::generation, "The session's number for the new files.").required();
}

Result<Value> swap(World& world, const Swap& parameters) {
  auto* generations = world.services().find<Generations>();
  auto fresh = generations != nullptr ? generations->find(parameters.generation) : nullptr;
  if (fresh == nullptr) {
    return Value::object({{"swapped", false}});
  }
  const Snapshot old = world.snapshot_of({});
  world.set_services(std::move(fresh));
  ORRERY_TRY(reload_models(world, old.services().get<Assets>()));
  ORRERY_TRY(check_reloaded_animators(world, old.services().get<Assets>()));
  ORRERY_TRY(reload_tile_maps(world, old.services().get<Assets>()));
  ORRERY_TRY(reload_scripts(world, old));
  return Value::object({{"swapped", true}});
}

void announce(Request& request, const Reload& reload) {
  const Log& log = request.session.options().log;
  for (const std::string& path : reload.paths) {
    log.write(Severity::info, "assets", format_text("reloaded {}", path));
    request.reloaded.emplace_back(path);
  }
  for (const Error& error : reload.failures) {
    const Error kept = fail(error).within("the last good version stays").error();
    log.write(Severity::error, "assets", kept);
    request.reload_errors.push_back(error_to_value(kept));
  }
  if (const std::optional<Error> stale = request.state.components_file.notice_change()) {
    request.reload_errors.push_back(error_to_value(*stale));
  }
}

bool is_editing(const WorldSlot& slot) {
  return slot.from_scene && slot.timeline->last_tick() == 0;
}

/// Input that was given at tick 0 is given again.
Result<> restart(Request& request, WorldSlot& slot, const Reload& reload) {
  ORRERY_TRY_ASSIGN(Document fresh,
                    with_changes(request.state.registry, request.document(), reload));
  if (&fresh.world.services() == &request.document().world.services()) {
    return {};
  }
  ORRERY_TRY_ASSIGN(const auto input, slot.timeline->position().commands_applied
                                          ? slot.timeline->commands_at(0)
                                          : std::vector<std::string>());
  request.start(main_world, std::move(fresh));
  for (const std::string& text : input) {
    ORRERY_TRY_ASSIGN(const Value logged, parse_json(text));
    ORRERY_TRY_ASSIGN(const Command* command,
                      request.session.registry().command(logged.items()[0].as_string()));
    // One that the new files refuse, such as input for an action that is gone, is dropped.
    std::ignore = slot.timeline->edit(*command, logged.items()[1]);
  }
  return {};
}

Result<> apply(Request& request, WorldSlot& slot, Reload reload) {
  if (is_editing(slot)) {
    ORRERY_TRY(restart(request, slot, reload));
  } else if (reload.services != nullptr) {
    ORRERY_TRY_ASSIGN(const Command* command, request.session.registry().command("asset.swap"));
    const std::uint64_t number = reload.services->get<Generations>().add(reload.services);
    const Result<Value> swapped =
        slot.timeline->edit(*command, Value::object({{"generation", std::to_string(number)}}));
    if (swapped) {
      slot.generations.edit().push_back(reload.services);
    } else {
      reload.failures.push_back(swapped.error());
      reload.paths.clear();
    }
  }
  announce(request, reload);
  return {};
}

Result<> reload_now(SessionCall& call, WorldSlot& slot, std::span<const std::string> suspects) {
  const Moment moment = is_editing(slot) ? Moment::editing : Moment::playing;
  ORRERY_TRY_ASSIGN(Reload reload, call.unlocked([&] {
    return read_changes(call.session, slot.timeline->world().services(), suspects, moment);
  }));
  return apply(call.request(), slot, std::move(reload));
}

/// Needs the session's lock. A world that was rewound keeps its future, and so its files.
std::vector<std::string> take_suspects(SessionState& state, WorldSlot& slot) {
  if (!state.watcher) {
    return is_editing(slot) ? std::vector<std::string>(1) : std::vector<std::string>();
  }
  state.notice_changes();
  const bool at_the_end = slot.timeline->world().tick() == slot.timeline->last_tick();
  return at_the_end ? std::exchange(state.suspects, {}) : std::vector<std::string>();
}

Result<Value> reload(SessionCall& call, NoParameters /*none*/) {
  Request& request = call.request();
  ORRERY_TRY(reload_now(call, *request.held(call.world_name), every_file));
  if (request.reloaded.empty() && !request.reload_errors.empty()) {
    return fail(error_from_value(request.reload_errors.front()));
  }
  Value reply = moment_of(call.timeline().world());
  reply.set("reloaded", Value::array());
  return reply;
}

}  // namespace

Result<> follow_files(SessionCall& call, WorldSlot& slot) {
  SessionState& state = call.state();
  // In real time, follow_changes does the reading, so that the game does not wait for an import.
  if (&slot != call.request().held(main_world) ||
      (call.request().method.empty() && !is_editing(slot))) {
    return {};
  }
  const std::vector<std::string> suspects = take_suspects(state, slot);
  Result<> followed = suspects.empty() ? Result<>() : reload_now(call, slot, suspects);
  if (!followed && state.watcher) {
    state.suspects.append_range(suspects);
  }
  return followed;
}

void register_reload_commands(Registry& registry) {
  add_session_command<NoParameters>(
      registry,
      {"asset.reload", Effect::hosts,
       "Gives a world the files as they are now; one that fails stays as it was. A served or batch "
       "session does this for main by itself.",
       "{}"},
      reload);
  registry.add_command({"asset.swap", Effect::edits,
                        "What a world's log holds for a reload. There is no need to send it.",
                        R"({"generation": 0})"},
                       swap);
}

}  // namespace orrery::detail

namespace orrery {

void Session::follow_changes() {
  using namespace std::chrono_literals;
  {
    const std::scoped_lock lock(state_->mutex);
    if (!state_->notice_changes()) {
      return;
    }
    state_->unannounced = false;
  }
  std::vector<std::string> suspects;
  Services base;
  detail::Moment moment{};
  const Result<> looked = with_world(main_world, 10s, [&](SessionCall& call) {
    detail::WorldSlot& slot = *call.request().held(main_world);
    suspects = detail::take_suspects(*state_, slot);
    state_->unannounced = suspects.empty() && !state_->suspects.empty();
    base = slot.timeline->world().services();
    moment = detail::is_editing(slot) ? detail::Moment::editing : detail::Moment::playing;
    // They stay suspects, so that a step which comes meanwhile does not run the old files.
    state_->suspects = suspects.empty() ? state_->suspects : suspects;
    return Result<>();
  });
  if (!looked || suspects.empty()) {
    return;
  }
  const Result<> followed =
      detail::read_changes(*this, base, suspects, moment)
          .and_then([&](const detail::Reload& reload) {
            return with_world(main_world, 10s, [&](SessionCall& call) {
              detail::WorldSlot& slot = *call.request().held(main_world);
              const bool unchanged =
                  !state_->notice_changes() && state_->suspects == suspects &&
                  slot.timeline->world().services().find<Assets>() == base.find<Assets>();
              if (!unchanged) {
                state_->unannounced = true;
                return Result<>();
              }
              return detail::take_suspects(*state_, slot).empty()
                         ? Result<>()
                         : detail::apply(call.request(), slot, reload);
            });
          });
  if (!followed) {
    options_.log.write(Severity::error, "assets", followed.error());
  }
}

}  // namespace orrery
