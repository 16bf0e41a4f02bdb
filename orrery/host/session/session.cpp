#include <orrery/base/jobs/scheduler.hpp>
#include <orrery/base/json/json.hpp>
#include <orrery/host/cook/cooker.hpp>
#include <orrery/host/session/session.hpp>

namespace orrery {
namespace {

Result<> check_request(const Value& request) {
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

}  // namespace

Result<std::unique_ptr<Session>> Session::open(Project project, SessionOptions options) {
  ORRERY_TRY_ASSIGN(auto registry, make_registry(options.modules));
  if (options.scheduler == nullptr) {
    options.scheduler = std::make_shared<Scheduler>();
  }
  const std::string scene = options.scene.empty() ? project.start_scene : options.scene;
  std::unique_ptr<Session> session(
      new Session(std::move(project), std::move(options), std::move(registry)));
  ORRERY_TRY_ASSIGN(Document document, session->read_scene(scene));
  session->start(main_world, std::move(document));
  return session;
}

Session::Session(Project project, SessionOptions options, std::shared_ptr<const Registry> registry)
    : project_(std::move(project)),
      options_(std::move(options)),
      registry_(std::move(registry)),
      cook_(Cooker({.worker_folder = options_.program_folder})
                .cook_for(project_.folder, project_.cache_folder())) {}

Session::~Session() {
  for (const auto& [name, timeline] : worlds_) {
    shut_down(*timeline);
  }
}

Result<Value> Session::call(std::string_view method, const Value& params) {
  ORRERY_TRY_ASSIGN(const Command* command, registry_->command(method));
  const Value& name = params["world"];
  if (!name.is_null() && !name.is_string()) {
    return fail("wrong_type", "world must be a string, not {}", name.describe())
        .hint("Give the name of a fork, or leave it out.");
  }
  const std::string_view world_name = name.is_null() ? main_world : name.as_string();
  ORRERY_TRY_ASSIGN(Timeline* const target, timeline(world_name));
  Value arguments = params;
  arguments.erase("world");
  if (command->info.effect == Effect::edits) {
    return edit(*target, *command, arguments);
  }
  if (command->info.effect == Effect::inputs) {
    return target->edit(*command, arguments);
  }
  SessionCall host(*this, world_name, *target);
  return command->call(target->world(), arguments, &host);
}

Value Session::reply_to(const Value& request) {
  const Result<Value> result = check_request(request).and_then(
      [&] { return call(request["method"].as_string(), request["params"]); });
  Value reply = Value::object({{"ok", result.has_value()}});
  reply.set(result ? "result" : "error", result ? *result : error_to_value(result.error()));
  if (const Value* id = request.find("id")) {
    reply.set("id", *id);
  }
  return reply;
}

Result<Value> Session::edit(Timeline& timeline, const Command& command, const Value& arguments) {
  if (&timeline == &main() && main_is_document_ && timeline.world().tick() == 0) {
    ORRERY_TRY_ASSIGN(Value result, timeline.edit_start(command, arguments));
    document_.world = timeline.start();
    result.set("scope", "scene");
    return result;
  }
  ORRERY_TRY_ASSIGN(Value result, timeline.edit(command, arguments));
  result.set("scope", "world");
  result.set("note",
             "This changed the running world only, not the scene. To edit the scene, call sim.stop "
             "first.");
  return result;
}

Result<Timeline*> Session::timeline(std::string_view name) {
  if (const auto found = worlds_.find(name); found != worlds_.end()) {
    return found->second.get();
  }
  return fail("unknown_world", "there is no world '{}'", name)
      .hint(suggest(name, world_names()) + " world.fork makes one.");
}

std::vector<std::string_view> Session::world_names() const {
  std::vector<std::string_view> names;
  names.reserve(worlds_.size());
  for (const auto& [name, timeline] : worlds_) {
    names.emplace_back(name);
  }
  return names;
}

void Session::start(std::string_view world, Document document) {
  replace(world, document.world);
  if (world == main_world) {
    document_ = std::move(document);
    main_is_document_ = true;
  }
}

Result<> Session::fork(std::string_view name, Timeline& from) {
  if (name.empty() || worlds_.contains(name)) {
    return fail("duplicate_name", "a new world cannot be named '{}'", name)
        .hint("Choose a name that is not empty or in use, or world.drop the old one.");
  }
  worlds_.emplace(name, from.fork());
  return {};
}

Result<> Session::drop(std::string_view name) {
  ORRERY_TRY_ASSIGN(Timeline* const dropped, timeline(name));
  if (name == main_world) {
    return fail("main_world", "the main world cannot be dropped").hint("sim.stop starts it again.");
  }
  shut_down(*dropped);
  worlds_.erase(worlds_.find(name));
  return {};
}

void Session::replace(std::string_view world, const Snapshot& start) {
  std::unique_ptr<Timeline>& slot = worlds_[std::string(world)];
  if (slot != nullptr) {
    shut_down(*slot);
  }
  slot = std::make_unique<Timeline>(
      registry_, start, TimelineOptions{options_.history_bytes, project_.temp_folder()});
}

void Session::shut_down(Timeline& timeline) const {
  // A world that never stepped never started up.
  if (const Result<> ended =
          timeline.world().tick() > 0 ? timeline.world().shut_down() : Result<>();
      !ended) {
    options_.log.write(Severity::error, "session", ended.error());
  }
}

}  // namespace orrery
