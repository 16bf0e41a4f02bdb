#include <orrery/base/core/entity.hpp>
#include <orrery/base/files/folder.hpp>
#include <orrery/base/json/json.hpp>
#include <orrery/host/play/screen.hpp>
#include <orrery/host/runtime/game_process.hpp>
#include <orrery/host/session/session.hpp>
#include <orrery/tools/editor/detail/actions.hpp>
#include <orrery/tools/editor/detail/panel.hpp>
#include <orrery/tools/editor/detail/window/agent_link.hpp>
#include <orrery/tools/editor/detail/window/locate.hpp>
#include <orrery/tools/editor/detail/window/main_window.hpp>
#include <orrery/tools/widgets/application.hpp>
#include <orrery/tools/widgets/text.hpp>
#include <orrery/tools/workbench/guides.hpp>
#include <orrery/tools/workbench/run.hpp>
#include <orrery/tools/workbench/workbench.hpp>
#include <orrery/world/ecs/identity.hpp>
#include <orrery/world/reflect/convert.hpp>

#include <QAction>
#include <QApplication>
#include <QEvent>
#include <QLabel>
#include <QWidget>
#include <utility>

namespace orrery::editor::detail {
namespace {

Value run_state(const Run& run) {
  const GameStatus& status = run.status();
  const char* running = status.playing ? "playing" : "paused";
  const char* started = status.loaded && status.waiting.empty() ? running : "starting";
  Value game = Value::object({{"state", run.game() != nullptr ? started : "ended"},
                              {"mode", to_value(run.mode())},
                              {"process", status.process},
                              {"tick", status.tick},
                              {"last_tick", status.last_tick}});
  game.set("building", run.game() != nullptr && status.building);
  if (const std::optional<GameEnding>& ending = run.ending();
      ending && ending->cause != GameEnding::Cause::closed) {
    game.set("error", error_to_value(ending->error));
    game.set("replay", ending->replay);
  }
  return game;
}

Value game_state(const Workbench& bench) {
  Value game = bench.run() != nullptr ? run_state(*bench.run()) : Value();
  if (bench.guests() != nullptr) {
    Value guests = Value::array();
    for (const std::unique_ptr<Run>& run : bench.guests()->runs()) {
      Value guest = run_state(*run);
      guest.set("player", run->player());
      guests.push(std::move(guest));
    }
    game.set("guests", std::move(guests));
  }
  return game;
}

Result<Run*> run_of_player(const Workbench& bench, std::uint64_t player) {
  if (!bench.playing()) {
    return fail("game_ended", "the editor is playing no game")
        .hint("Start one with editor.do play.start.");
  }
  if (player > 1 && bench.guests() == nullptr) {
    return fail("unknown_player", "the editor is playing a game with one player")
        .hint("Ask for more with editor.players, and play again.");
  }
  return player > 1 ? bench.guests()->find(static_cast<std::uint32_t>(player)) : bench.run();
}

Value editor_state(MainWindow& window) {
  Workbench& bench = window.desk().bench;
  Value scenes = Value::array();
  for (const OpenScene& scene : bench.scenes()) {
    scenes.push(Value::object({{"path", scene.document.path}, {"unsaved", scene.unsaved}}));
  }
  Value selection = Value::array();
  for (const Entity entity : bench.selection().entities()) {
    selection.push(Value::object({{"entity", entity}, {"name", title_of(bench.world(), entity)}}));
  }
  Value notices = Value::array();
  for (const QLabel* label : window.findChildren<QLabel*>()) {
    if (label->accessibleName() == "Notice") {
      notices.push(utf8(label->text()));
    }
  }
  const QWidget* dialog = QApplication::activeModalWidget();
  const QWidget* focus = QApplication::focusWidget();
  return Value::object(
      {{"process", QApplication::applicationPid()},
       {"scenes", scenes},
       {"selection", selection},
       {"notices", notices},
       {"dialog", dialog != nullptr ? Value(utf8(dialog->windowTitle())) : Value()},
       {"focus", focus != nullptr ? Value(utf8(focus->accessibleName())) : Value()},
       {"game", game_state(bench)},
       {"autosaved", bench.recovery().up_to_date()},
       {"settled", window.settled()}});
}

Result<Value> select_named(MainWindow& window, const Value& params) {
  Desk& desk = window.desk();
  std::vector<Entity> entities;
  for (const Value& reference : params["entities"].items()) {
    ORRERY_TRY_ASSIGN(entities.emplace_back(), find_entity(desk.bench.world(), reference));
  }
  desk.bench.select(entities);
  if (params["frame"].as_boolean()) {
    ORRERY_TRY(desk.actions.trigger("view.frame"));
  }
  return Value::object({{"selected", desk.bench.selection().entities().size()}});
}

Result<Value> do_action(MainWindow& window, std::string_view id) {
  const Actions& actions = window.desk().actions;
  if (id.empty()) {
    Value list = Value::array();
    for (const Actions::Entry& entry : actions.entries()) {
      list.push(Value::object({{"action", entry.id},
                               {"text", utf8(entry.action->text())},
                               {"keys", utf8(entry.action->shortcut().toString())},
                               {"enabled", entry.action->isEnabled()}}));
    }
    return Value::object({{"actions", list}});
  }
  if (const QWidget* dialog = QApplication::activeModalWidget()) {
    return fail("editor_busy", "the editor is asking its user: {}", utf8(dialog->windowTitle()))
        .hint("Try again when editor.state has no dialog.");
  }
  ORRERY_TRY(actions.trigger(id));
  return editor_state(window);
}

Result<Value> shoot_window(MainWindow& window, std::string_view path) {
  ORRERY_TRY(check_picture_path(path));
  ORRERY_TRY_ASSIGN(const std::string png, photograph(window));
  const Folder& folder = window.desk().bench.project().folder;
  ORRERY_TRY(folder.write(path, png));
  ORRERY_TRY_ASSIGN(const std::string whole, folder.resolve(path));
  return Value::object({{"path", whole}});
}

void serve_letter(MainWindow& window, std::string_view method, const Value& params, Reply reply) {
  Workbench& bench = window.desk().bench;
  if (method == "editor.state") {
    reply(editor_state(window));
  } else if (method == "editor.select") {
    reply(select_named(window, params));
  } else if (method == "editor.do") {
    reply(do_action(window, params["action"].as_string()));
  } else if (method == "editor.locate") {
    reply(locate_widget(qt(params["name"].as_string()), qt(params["item"].as_string())));
  } else if (method == "editor.screenshot") {
    reply(shoot_window(window, params["path"].as_string()));
  } else if (method == "editor.players") {
    reply(bench.set_players(params).transform(
        [&] { return to_value(bench.preferences().several_players); }));
  } else if (const auto run = run_of_player(bench, params["player"].to_unsigned().value_or(1))) {
    (*run)->send(params["method"].as_string(), params["params"], std::move(reply));
  } else {
    reply(fail(run.error()));
  }
}

}  // namespace

Result<Value> AgentLink::call(std::string_view method, const Value& params) {
  const auto letter = std::make_shared<Letter>(std::string(method), params);
  std::unique_lock lock(mutex_);
  unread_.push_back(letter);
  answered_.wait(lock, [&] { return closed_ || letter->reply; });
  return letter->reply.value_or(
      fail("no_editor", "the editor has closed").hint("Start it again with 'orrery edit DIR'."));
}

void AgentLink::answer(MainWindow& window) {
  std::unique_lock lock(mutex_);
  const std::vector<std::shared_ptr<Letter>> letters = std::exchange(unread_, {});
  lock.unlock();
  for (const std::shared_ptr<Letter>& letter : letters) {
    // The answer must show all that the caller did before it asked.
    window.pump();
    QApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
    serve_letter(window, letter->method, letter->params,
                 [this, letter](const Result<Value>& reply) {
                   const std::scoped_lock held(mutex_);
                   letter->reply = reply;
                   answered_.notify_all();
                 });
  }
}

void AgentLink::close() {
  const std::scoped_lock lock(mutex_);
  closed_ = true;
  answered_.notify_all();
}

}  // namespace orrery::editor::detail
