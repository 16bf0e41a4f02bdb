#include <orrery/base/files/file_watcher.hpp>
#include <orrery/base/files/files.hpp>
#include <orrery/base/time/fixed_step.hpp>
#include <orrery/host/control/server.hpp>
#include <orrery/host/diagnostics/project_log.hpp>
#include <orrery/host/runtime/game_mirror.hpp>
#include <orrery/host/session/feed.hpp>
#include <orrery/host/session/session_call.hpp>
#include <orrery/tools/workbench/workbench.hpp>
#include <orrery/world/reflect/convert.hpp>

namespace orrery::editor {
namespace {

constexpr double seconds_between_looks = 0.1;

ScreenOptions screen_options_for(bool safe_mode, const Preferences& preferences) {
  return {.quality = safe_mode ? Quality::compatibility : preferences.fixed_quality()};
}

}  // namespace

Result<std::unique_ptr<Workbench>> Workbench::open(WorkbenchOptions options) {
  ORRERY_TRY_ASSIGN(
      Project project,
      open_project(options.folder, options.read_only ? Locking::never : Locking::at_once));
  project.uses_cache = !options.safe_mode;
  const Result<Preferences> loaded = load_preferences();
  const Preferences preferences = loaded.value_or(Preferences());

  SessionOptions setup{.scene = options.scene,
                       .feed = std::make_shared<Feed>(),
                       .program_folder = options.program_folder,
                       .watch = true,
                       .undo_bytes = std::size_t{preferences.undo_memory} << 20,
                       .open_broken = true};
  setup.log = log_to(setup.feed, both_logs(options.log, start_project_log(project)));
  setup.script_limits.enabled = !options.safe_mode;
  log_project_warnings(project, !options.read_only, setup.log);
  if (!loaded) {
    setup.log.write(Severity::warning, "editor", loaded.error());
  }
  auto screen =
      std::make_shared<Screen>(setup.log, screen_options_for(options.safe_mode, Preferences()));
  setup.modules = toolkit_modules(screen, options.link);
  if (!options.safe_mode) {
    setup.modules.push_back(mirror_native_game(project, {options.program_folder, setup.log}));
  }
  ORRERY_TRY_ASSIGN(auto session, Session::open(std::move(project), std::move(setup)));
  return std::unique_ptr<Workbench>(
      new Workbench(std::move(options), preferences, std::move(screen), std::move(session)));
}

Workbench::Workbench(WorkbenchOptions options, Preferences preferences,
                     std::shared_ptr<Screen> screen, std::unique_ptr<Session> session)
    : options_(std::move(options)),
      preferences_(std::move(preferences)),
      screen_(std::move(screen)),
      session_(std::move(session)),
      watcher_(std::make_unique<FileWatcher>(project().folder.path())),
      main_(session_->document().world),
      scenes_{{session_->document(), true}},
      debugging_(project(), session_->options().log),
      recovery_(project(), session_->options().log) {
  if (options_.serves && !project().read_only()) {
    if (auto server = ControlServer::start(*session_)) {
      server_ = *std::move(server);
    } else {
      report(fail(server.error()).within("agents cannot join").error(), Severity::warning);
    }
  }
}

Workbench::~Workbench() = default;

ScreenOptions Workbench::screen_options() const {
  return screen_options_for(options_.safe_mode, preferences_);
}

void Workbench::listen(std::function<void(const Changes&)> listener) {
  listeners_.push_back(std::move(listener));
}

void Workbench::set_preferences(const Preferences& preferences) {
  preferences_ = preferences;
  if (const Result<> saved = save_preferences(preferences); !saved) {
    report(saved.error());
  }
  if (playing() && guests_ != nullptr) {
    guests_->obey(preferences.several_players, *run_);
  }
  announce({.preferences = true});
}

Result<> Workbench::set_players(const Value& fields) {
  Preferences changed = preferences_;
  Value all = to_value(changed.several_players);
  for (const auto& [key, value] : fields.members()) {
    if (!value.is_null()) {
      all.set(key.view(), value);
    }
  }
  ORRERY_TRY_ASSIGN(changed.several_players, from_value<SeveralPlayers>(all));
  set_preferences(changed);
  return {};
}

void Workbench::report(const Error& error, Severity severity) const {
  // Every edit is a transaction, and which of its commands failed means nothing to a person.
  constexpr std::string_view preamble = "so none ran: ";
  Error plain = error;
  if (const std::size_t end = error.message.find(preamble); end != std::string::npos) {
    plain.message.erase(0, end + preamble.size());
  }
  session_->options().log.write(severity, "editor", plain);
}

void Workbench::say(std::string_view message) const {
  session_->options().log.write(Severity::info, "editor", message);
}

bool Workbench::idle() const {
  return worker_.idle() && !disk_changed_ && !listing_ && (run_ == nullptr || !run_->busy());
}

void Workbench::poll() {
  Changes changes;
  std::vector<std::function<void()>> replies;
  follow_session(changes);
  follow_game(changes, replies);
  follow_guests(changes, replies);
  for (const Feed::Entry& entry :
       session_->feed().read(std::array{Feed::Channel::log}, seen_log_).entries) {
    seen_log_ = entry.number;
    changes.log.emplace_back(entry.data).set("process", "editor");
  }
  const bool stirred = changes.play || changes.world;
  announce(std::move(changes));
  for (const std::function<void()>& reply : replies) {
    reply();
  }
  debugging_.follow_game(stirred);
  announce({});
  worker_.finish();
  reaper_.finish();
  follow_disk();
  recovery_.follow(scenes_, preferences_.autosave_after);
}

void Workbench::follow_session(Changes& changes, std::chrono::milliseconds patience) {
  const std::uint64_t count = session_->changes();
  if (seen_changes_ == count) {
    return;
  }
  const std::string path = document().path;
  const Result<> looked = session_->with_world(main_world, patience, [&](SessionCall& held) {
    main_ = held.timeline().world().snapshot();
    scenes_ = held.open_scenes();
    history_ = held.call("scene.history", Value::object()).value_or(Value());
    return Result<>();
  });
  if (!looked && looked.error().code == "world_busy") {
    return;
  }
  seen_changes_ = count;
  broken_ = looked ? std::nullopt : std::optional(looked.error());
  changes.world |= !playing();
  changes.scenes = true;
  if (document().path != path) {
    stop();
    run_.reset();
    guests_.reset();
    selection_ = {};
    changes.world = changes.other_scene = changes.selection = changes.play = true;
  }
  disk_changed_ |= !changed_on_disk_.empty();
}

void Workbench::follow_disk() {
  watchman_.finish();
  disk_changed_ |= !watcher_->take_changes().empty();
  if (!watchman_.idle() || wall_seconds() < next_look_) {
    return;
  }
  next_look_ = wall_seconds() + seconds_between_looks;
  watchman_.add([this, lists = disk_changed_](const std::stop_token&) -> Worker::Sequel {
    session_->follow_changes();
    if (!lists) {
      return nullptr;
    }
    const Value scenes = session_->call("scene.list").value_or(Value());
    const Value listed =
        session_->call("file.list", Value::object({{"limit", UINT32_MAX}})).value_or(Value());
    return [this, scenes, listed] {
      changed_on_disk_.clear();
      for (const Value& scene : scenes["scenes"].items()) {
        if (scene["changed_on_disk"].as_boolean()) {
          changed_on_disk_.emplace_back(scene["path"].as_string());
        }
      }
      files_.clear();
      for (const Value& file : listed["files"].items()) {
        if (const std::string_view path = file["path"].as_string(); !path.ends_with(".meta")) {
          files_.emplace_back(path);
        }
      }
      std::ranges::sort(files_);
      listing_ = false;
      debugging_.follow_files();
      // A scene that did not load may have been mended.
      seen_changes_ = broken_ ? std::nullopt : seen_changes_;
      announce({.scenes = true, .files = true});
    };
  });
  listing_ = std::exchange(disk_changed_, false);
}

void Workbench::announce(Changes changes) {
  changes.selection |= changes.world && selection_.follow(world());
  changes.debugging |= debugging_.take_change();
  if (changes.world || changes.scenes || changes.selection || changes.play || changes.files ||
      changes.preferences || changes.debugging || !changes.log.empty()) {
    for (const auto& listener : listeners_) {
      listener(changes);
    }
  }
}

void Workbench::select(std::span<const Entity> entities) {
  announce({.selection = selection_.set(world(), entities)});
}

}  // namespace orrery::editor
