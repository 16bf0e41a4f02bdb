// The part of Workbench that sends commands, to the session or to the game.

#include <orrery/base/core/base64.hpp>
#include <orrery/base/files/files.hpp>
#include <orrery/host/project/trust.hpp>
#include <orrery/tools/workbench/requests.hpp>
#include <orrery/tools/workbench/workbench.hpp>
#include <orrery/world/ecs/identity.hpp>

namespace orrery::editor {
namespace {

/// Those that the results of a transaction name.
std::vector<Entity> returned_entities(const WorldView& world, const Value& reply) {
  std::vector<Entity> entities;
  const auto add = [&](const Value& reference) {
    entities.push_back(reference.is_null() ? Entity()
                                           : find_entity(world, reference).value_or(Entity()));
  };
  for (const Value& result : reply["results"].items()) {
    add(result["entity"]);
    std::ranges::for_each(result["entities"].items(), add);
  }
  return entities;
}

}  // namespace

void Workbench::follow_command(std::uint64_t before) {
  // Callers expect world() to show what they did, also when a look at the disk got the world first.
  const std::chrono::seconds patience(session_->changes() == before ? 0 : 2);
  Changes changes;
  follow_session(changes, patience);
  announce(std::move(changes));
}

Result<Value> Workbench::call(std::string_view method, const Value& params,
                              std::string_view expected) {
  const std::uint64_t before = session_->changes();
  Result<Value> result = session_->call(method, params);
  if (!result && result.error().code != expected) {
    report(result.error());
  }
  follow_command(before);
  return result;
}

Reply Workbench::reporting(Reply done, std::string_view expected) {
  return [this, done = std::move(done),
          expected = std::string(expected)](const Result<Value>& result) {
    if (!result && result.error().code != expected) {
      report(result.error());
    }
    if (done) {
      done(result);
    }
  };
}

void Workbench::call_later(std::string_view method, Value params, Reply done,
                           std::string_view expected) {
  worker_.add(
      [this, method = std::string(method), params = std::move(params),
       done = reporting(std::move(done), expected)](const std::stop_token& stop) -> Worker::Sequel {
        const Caller self{.cancelled = [&] { return stop.stop_requested(); }};
        const std::uint64_t before = session_->changes();
        return [this, done, before, result = session_->call(method, params, self)] {
          follow_command(before);
          done(result);
        };
      });
}

void Workbench::call_shown(std::string_view method, Value params, Reply done) {
  if (playing()) {
    run_->send(method, std::move(params), reporting(std::move(done), "game_ended"));
  } else {
    call_later(method, std::move(params), std::move(done));
  }
}

void Workbench::edit(std::string_view label, std::vector<Value> commands, std::string_view gesture,
                     Reply done) {
  if (commands.empty()) {
    return;
  }
  note_touched(commands);
  if (playing() && run_->networked()) {
    edit_shared(commands, done);
    return;
  }
  const Value params = Value::object({{"commands", Value::array(std::move(commands))},
                                      {"label", label},
                                      {"gesture", gesture},
                                      {"whole", true}});
  if (playing()) {
    call_shown("transaction", params, std::move(done));
  } else if (const Result<Value> result = call("transaction", params); done) {
    done(result);
  }
}

/// A shared world has no transactions, so the commands go one by one.
void Workbench::edit_shared(std::span<const Value> commands, const Reply& done) {
  const auto results = std::make_shared<Result<std::vector<Value>>>();
  for (const Value& command : commands) {
    call_shown(command["method"].as_string(), command["params"],
               [results,
                last = &command == &commands.back() ? done : Reply()](const Result<Value>& reply) {
                 if (*results && reply) {
                   (*results)->push_back(*reply);
                 } else if (*results) {
                   *results = fail(reply.error());
                 }
                 if (last) {
                   last(results->transform([](const std::vector<Value>& all) {
                     return Value::object({{"results", Value::array(all)}});
                   }));
                 }
               });
  }
}

void Workbench::edit_and_select(std::string_view label, std::vector<Value> commands) {
  edit(label, std::move(commands), {}, [this](const Result<Value>& reply) {
    if (reply) {
      const std::vector<Entity> entities = returned_entities(world(), *reply);
      select(entities);
      for (const Entity entity : playing() ? selection_.entities() : std::span<const Entity>()) {
        // One that a C++ game has spawned may have none.
        if (const auto* identity = world().get<Identity>(entity)) {
          run_->touched.emplace(identity->id.view(), "");
        }
      }
    }
  });
}

void Workbench::note_touched(std::span<const Value> commands) {
  for (const Value& command : playing() ? commands : std::span<const Value>()) {
    const Value& params = command["params"];
    if (const auto* identity = world().get<Identity>(params["entity"].as_entity())) {
      const std::string id(identity->id.view());
      run_->touched.emplace(id, "");
      for (const auto& [component, fields] : params["components"].members()) {
        run_->touched.emplace(id, component.view());
        for (const Member& field : fields.members()) {
          run_->touched.emplace(id, format_text("{}.{}", component.view(), field.key.view()));
        }
      }
    }
  }
}

Result<> Workbench::trust_project() {
  ORRERY_TRY(grant_trust(project()));
  say("This project is now trusted.");
  if (run_ != nullptr && !std::exchange(run_->distrust, {}).empty() && playing()) {
    call_shown("sim.play", {});
  }
  announce({.play = true, .files = true});
  return {};
}

Result<> Workbench::keep_run(const std::string& path, std::string_view method, Value params,
                             std::function<Result<Member>(const Value&)> contents) {
  if (!playing()) {
    return fail("game_ended", "the game has ended").hint("Play it again.");
  }
  // The game may not change a source, so this session writes the file.
  call_shown(method, std::move(params),
             [=, this, contents = std::move(contents)](const Result<Value>& reply) {
               if (!reply) {
                 return;
               }
               const Result<Member> made = contents(*reply);
               if (!made) {
                 report(made.error());
               } else if (call("file.write", Value::object({{"path", path}, *made}))) {
                 say(format_text("Saved {}. {}", path, (*reply)["note"].as_string()));
               }
             });
  return {};
}

Result<> Workbench::save_replay(const std::string& path) {
  return keep_run(
      path, "replay.save", Value::object({{"path", "temp/last_run.replay"}}),
      [](const Value& reply) {
        return read_file(std::string(reply["path"].as_string()))
            .transform([](const std::string& bytes) { return Member{"base64", to_base64(bytes)}; });
      });
}

Result<> Workbench::save_scenario(const std::string& path) {
  const std::string_view name = file_name(path).substr(0, file_name(path).find('.'));
  return keep_run(path, "scenario.capture",
                  Value::object({{"name", name}, {"entities", entity_list(selection_.entities())}}),
                  [](const Value& reply) { return Member{"json", reply["scenario"]}; });
}

void Workbench::restore(const std::string& scene) {
  // A scene whose file is gone cannot be opened, but can be loaded from its copy.
  if (scene != document().path) {
    std::ignore = call("scene.open", Value::object({{"path", scene}}), "missing_file");
  }
  if (call("scene.load",
           Value::object({{"path", scene}, {"from", Recovery::offered_copy(scene)}}))) {
    recovery_.withdraw(scene);
  }
}

}  // namespace orrery::editor
