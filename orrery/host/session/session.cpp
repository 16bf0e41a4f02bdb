#include <orrery/base/jobs/scheduler.hpp>
#include <orrery/base/json/json.hpp>
#include <orrery/host/cook/library.hpp>
#include <orrery/host/session/detail/commands.hpp>
#include <orrery/host/session/feed.hpp>
#include <orrery/host/session/project_scripts.hpp>
#include <orrery/world/commands/paging.hpp>

namespace orrery {
namespace {

/// The last guard, for what did not page itself.
Value shortened(const Value& result) {
  constexpr std::size_t most_cuts_named = 5;
  constexpr std::size_t room_for_them = 1200;
  std::vector<Value> cuts;
  std::ignore = shorten(result, reply_bytes, cuts);
  if (cuts.empty()) {
    return result;
  }
  cuts.clear();
  Value reply = shorten(result, reply_bytes - room_for_them, cuts);
  cuts.resize(std::min(cuts.size(), most_cuts_named));
  std::vector<Value> unnamed;
  reply.set("truncated", true);
  reply.set("cut", shorten(Value::array(cuts), room_for_them - 200, unnamed));
  reply.set("cut_hint", R"(Add "whole": true to the parameters to get all of it.)");
  return reply;
}

void give_feed(SessionOptions& options) {
  if (options.feed == nullptr) {
    options.feed = std::make_shared<Feed>();
    options.log = log_to(options.feed, options.log);
  }
}

}  // namespace

Result<> detail::check_request(const Value& request) {
  static constexpr std::string_view keys[] = {"method", "params", "id"};
  for (const Member& member : request.members()) {
    if (!std::ranges::contains(keys, member.key.view())) {
      return fail("unknown_field", "a request has no field '{}'", member.key.view())
          .hint(suggest(member.key.view(), keys));
    }
  }
  if (!request["method"].is_string()) {
    return fail("invalid_request", "a request must be an object with a string for its method")
        .hint(R"(Write it like {"method": "sim.step", "params": {"ticks": 60}}.)");
  }
  return {};
}

Result<std::unique_ptr<Session>> Session::open(Project project, SessionOptions options) {
  give_feed(options);
  const auto library = std::make_shared<AssetLibrary>(
      project.folder, Cooker({.worker_folder = options.program_folder, .log = options.log}),
      LibraryOptions{.cache_folder = project.cache_folder(),
                     .writes_metas = true,
                     .keeps_last_good = options.open_broken});
  ORRERY_TRY_ASSIGN(auto session, open_cooked(std::move(project), library, std::move(options)));
  session->library_ = library.get();
  return session;
}

Result<std::unique_ptr<Session>> Session::open_cooked(Project project,
                                                      std::shared_ptr<const AssetStore> store,
                                                      SessionOptions options) {
  ORRERY_TRY_ASSIGN(const ProjectRegistry made, make_project_registry(project, options.modules));
  if (made.fault && !options.open_broken) {
    return fail(*made.fault);
  }
  if (options.scheduler == nullptr) {
    options.scheduler = std::make_shared<Scheduler>();
  }
  options.keep_faults |= options.open_broken;
  give_feed(options);
  const std::string scene = options.scene.empty() ? project.start_scene : options.scene;
  std::unique_ptr<Session> session(
      new Session(std::move(project), std::move(options), made.registry));
  detail::SessionState& state = *session->state_;
  session->store_ = std::move(store);
  state.components_file.open(*session, made, session->store_);
  std::optional<Error> fault;
  state.scripts =
      std::make_unique<ScriptHost>(script_setup(session->project_, session->options_, &fault));
  if (fault && !session->options_.open_broken) {
    return fail(*fault);
  }
  if (fault) {
    session->options_.log.write(Severity::error, "session", *fault);
  }
  if (session->options_.watch) {
    state.watcher.emplace(session->project_.folder.path());
  }
  if (!session->options_.start.empty()) {
    state.document.path = scene;
    ORRERY_TRY_ASSIGN(state.document.world,
                      session->read_game(std::exchange(session->options_.start, {})));
  } else if (Result<Document> document =
                 session->read_scene(scene, session->options_.keep_faults)) {
    state.document = *std::move(document);
    state.opened(state.document);
  } else if (session->options_.open_broken) {
    session->options_.log.write(Severity::error, "session", document.error());
    state.broken = document.error();
    state.document = {.path = scene, .world = state.nowhere.snapshot()};
  } else {
    return fail(document.error());
  }
  detail::WorldSlot& main = state.worlds[std::string(main_world)];
  state.replace(main, state.document.world);
  main.from_scene = !state.broken;
  return session;
}

Session::Session(Project project, SessionOptions options, std::shared_ptr<const Registry> registry)
    : project_(std::move(project)),
      options_(std::move(options)),
      registry_(std::move(registry)),
      state_(std::make_unique<detail::SessionState>(*this, registry_)) {}

Session::~Session() {
  for (const auto& [name, slot] : state_->worlds) {
    state_->shut_down(*slot.timeline);
  }
}

Result<Value> Session::call(std::string_view method, const Value& params, const Caller& caller) {
  detail::Request request(*this, *state_, method, caller);
  const auto explain = [&](const Error& error) { return state_->components_file.explain(error); };
  ORRERY_TRY_ASSIGN(Value result,
                    detail::dispatch(request, method, params).transform_error(explain));
  if (!request.reloaded.empty()) {
    result.set("reloaded", Value::array(request.reloaded));
  }
  if (!request.reload_errors.empty()) {
    result.set("reload_errors", Value::array(request.reload_errors));
  }
  return result;
}

Value Session::reply_to(const Value& request, const Caller& caller) {
  const Value& params = request["params"];
  const Result<Value> result = detail::check_request(request).and_then(
      [&] { return call(request["method"].as_string(), params, caller); });
  Value reply = Value::object({{"ok", result.has_value()}});
  if (!result) {
    reply.set("error", shortened(error_to_value(result.error())));
  } else {
    const bool whole = params["whole"].as_boolean() || !params["limit"].is_null();
    reply.set("result", whole ? *result : shortened(*result));
  }
  if (const Value* id = request.find("id")) {
    reply.set("id", *id);
  }
  return reply;
}

Result<> Session::with_world(std::string_view name, std::chrono::milliseconds patience,
                             FunctionRef<Result<>(SessionCall&)> work) {
  const Caller self;
  detail::Request request(*this, *state_, "", self);
  request.patience = patience;
  SessionCall call(request, name);
  return call.hold({name}).and_then([&] { return work(call); });
}

const AssetLibrary& Session::library() const {
  ORRERY_ASSERT(library_ != nullptr, "the commands that import are not in a shipped game");
  return *library_;
}

std::uint64_t Session::changes() const {
  return state_->changes;
}

const Document& Session::document() const {
  return state_->document;
}

bool Session::unsaved() const {
  return state_->document.revision != state_->saved_revision;
}

Timeline& Session::main() {
  return *state_->worlds.find(main_world)->second.timeline;
}

Result<Timeline*> Session::timeline(std::string_view name) {
  return state_->slot(name).transform([](detail::WorldSlot* slot) { return slot->timeline.get(); });
}

Result<> Session::load_game(std::string_view world, std::string_view bytes) {
  ORRERY_TRY_ASSIGN(const Snapshot game, read_game(bytes));
  return with_world(world, std::chrono::seconds(10), [&](SessionCall& call) {
    state_->replace(*call.request().held(world), game);
    return Result<>();
  });
}

}  // namespace orrery
