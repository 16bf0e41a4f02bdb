// The way from a request to a command's handler.

#include <orrery/host/session/detail/access.hpp>
#include <orrery/host/session/detail/fog_access.hpp>
#include <orrery/host/session/detail/reload.hpp>
#include <orrery/sim/fog/fog.hpp>

namespace orrery::detail {
namespace {

/// Takes out the parameters that every command has.
Result<Value> own_arguments(const Command& command, Value params) {
  if (const Value& whole = params["whole"]; !whole.is_null() && !whole.is_boolean()) {
    return fail("wrong_type", "whole must be true or false, not {}", whole.describe())
        .hint("With true, a long reply is not cut.");
  }
  for (const std::string_view key : {"world", "whole"}) {
    if (params.find(key) != nullptr && command.parameters->find_field(key) == nullptr) {
      params.erase(key);
    }
  }
  return params;
}

/// A scene that did not load is tried again, since its files may have been mended.
Result<> ensure_scene(Request& request) {
  SessionState& state = request.state;
  if (!state.broken || request.edited || request.held(main_world) == nullptr) {
    return {};
  }
  Result<Document> document = request.session.read_scene(state.document.path, true);
  if (!document) {
    state.broken = document.error();
    return fail(document.error());
  }
  state.opened(*document);
  request.start(main_world, *std::move(document));
  return {};
}

Result<Value> edit(Request& request, WorldSlot& slot, const Command& command,
                   const Value& arguments) {
  Timeline& timeline = *slot.timeline;
  const bool admin = request.caller.role == Role::admin;
  if (admin && slot.from_scene && timeline.world().tick() == 0) {
    ORRERY_TRY_ASSIGN(Value result, timeline.edit_start(command, arguments));
    Document edited = request.document();
    edited.world = timeline.start();
    edited.revision = ++request.state.last_revision;
    request.edited = std::move(edited);
    result.set("scope", "scene");
    return result;
  }
  ORRERY_TRY_ASSIGN(Value result, admin ? timeline.edit(command, arguments)
                                        : edit_owned(timeline, command, arguments, request.caller));
  result.set("scope", "world");
  if (admin) {
    result.set("note",
               &slot == request.held(main_world)
                   ? "This changed the running world only, not the scene. To edit the scene, call "
                     "sim.stop first."
                   : "This changed a fork, not the scene. To edit the scene, leave 'world' out.");
  }
  return result;
}

}  // namespace

Result<std::vector<std::string_view>> worlds_named(const Value& params,
                                                   std::string_view default_world) {
  const Value& name = params["world"];
  if (!name.is_null() && !name.is_string()) {
    return fail("wrong_type", "world must be a string, not {}", name.describe())
        .hint("Give the name of a fork, or leave it out.");
  }
  std::vector<std::string_view> names;
  for (const Value& listed : params["worlds"].items()) {
    names.push_back(listed.as_string());
  }
  if (names.empty()) {
    names.push_back(name.is_null() ? default_world : name.as_string());
  }
  return names;
}

Result<Value> dispatch(Request& request, std::string_view method, const Value& params,
                       std::string_view default_world) {
  ORRERY_TRY_ASSIGN(const Command* command, request.session.registry().command(method));
  ORRERY_TRY_ASSIGN(const auto names, worlds_named(params, default_world));
  ORRERY_TRY_ASSIGN(const Value arguments, own_arguments(*command, params));
  const CommandInfo& info = command->info;
  SessionCall call(request, names.front(), &info);
  request.changed |= info.role != Role::observer;
  if (info.effect == Effect::serves) {
    ORRERY_TRY(check_role(request.caller, info));
    // The editor shows the main world without holding it.
    const bool peeks = request.caller.role == Role::player && info.name.starts_with("editor.");
    ORRERY_TRY(peeks ? call.hold({main_world}) : Result<>());
    return command->call(request.state.nowhere, arguments, &call);
  }
  // Refused before it waits, and asked again after, when the world may be somebody else's.
  ORRERY_TRY(check_access(request, info, names));
  ORRERY_TRY(call.hold(names));
  ORRERY_TRY(check_access(request, info, names));
  WorldSlot& slot = *request.held(names.front());
  CommandRouter* const router =
      names.front() == main_world ? request.session.playback().router.load() : nullptr;
  if (router != nullptr && (info.effect == Effect::edits || info.effect == Effect::inputs)) {
    ORRERY_TRY(info.effect == Effect::edits
                   ? check_role(request.caller, {.name = info.name})
                   : check_input(request.caller, slot.timeline->world(), *command, arguments));
    return router->route(call, *command, arguments);
  }
  if (router == nullptr && info.name != "sim.rewind" && info.name != "sim.stop") {
    // A file that has gone bad stops play, but not the commands that look, edit or save.
    const bool plays = info.effect == Effect::inputs ||
                       (info.effect == Effect::steers && info.role != Role::observer);
    const bool follows = plays || info.effect == Effect::hosts || request.state.watcher;
    const Result<> followed = follows ? follow_files(call, slot) : Result<>();
    ORRERY_TRY(plays ? followed : Result<>());
  }
  if (info.effect == Effect::edits) {
    return edit(request, slot, *command, arguments);
  }
  if (info.effect == Effect::inputs) {
    ORRERY_TRY(check_input(request.caller, slot.timeline->world(), *command, arguments));
    return slot.timeline->edit(*command, arguments);
  }
  // Those that steer take the real world from the timeline, and this one only for names.
  return command->call(call.world_seen(), arguments, &call);
}

}  // namespace orrery::detail

namespace orrery {

SessionCall::SessionCall(detail::Request& request, std::string_view world,
                         const CommandInfo* command)
    : session(request.session),
      caller(request.caller),
      world_name(world),
      request_(request),
      command_(command) {}

SessionCall::~SessionCall() = default;

World& SessionCall::world_seen() const {
  World& world = timeline().world();
  if (!detail::is_fogged(caller, world)) {
    return world;
  }
  if (seen_ == nullptr) {
    veil_ = std::make_unique<Veil>();
    seen_ = &veil_->seen_by(world, detail::team_of_agent(world, caller.name));
  }
  return *seen_;
}

Timeline& SessionCall::timeline(std::string_view held) const {
  const detail::WorldSlot* slot = request_.held(held);
  ORRERY_ASSERT(slot != nullptr, "the command holds the world");
  return *slot->timeline;
}

Result<> SessionCall::hold(std::span<const std::string_view> names) {
  ORRERY_TRY(request_.hold(names));
  ORRERY_TRY(detail::ensure_scene(request_));
  for (const std::string_view name : names) {
    if (command_ != nullptr && detail::is_fogged(caller, timeline(name).world())) {
      return detail::check_under_fog(caller, *command_);
    }
  }
  return {};
}

void SessionCall::restart(const Snapshot& start) const {
  request_.state.replace(*request_.held(world_name), start);
  request_.changed = true;
}

Result<Value> SessionCall::call(std::string_view method, const Value& params) {
  return detail::dispatch(request_, method, params, world_name);
}

Result<> SessionCall::check_cancelled() const {
  return caller.cancelled() ? detail::cancellation() : Result<>();
}

std::mutex& SessionCall::lock() const {
  return request_.state.mutex;
}

void describe(Describer<NoParameters>& type) {
  type.name("this command", "");
}

}  // namespace orrery
