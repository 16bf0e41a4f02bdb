#include <orrery/base/json/resource.hpp>
#include <orrery/host/session/session.hpp>
#include <orrery/host/workspace/checker.hpp>
#include <orrery/host/workspace/detail/faults.hpp>
#include <orrery/host/workspace/detail/lua_text.hpp>
#include <orrery/host/workspace/detail/missing_media.hpp>
#include <orrery/sim/script/check_script.hpp>
#include <orrery/sim/script/script.hpp>
#include <orrery/world/gui/doubts.hpp>
#include <orrery/world/scene/declared_components.hpp>
#include <orrery/world/scene/scene_file.hpp>
#include <orrery/world/sprites/module.hpp>

namespace orrery {

namespace {

/// For a scene from which a model has been taken out, whose nodes cannot then be overridden.
Value without_idle_overrides(Value scene) {
  std::vector<Value> entries(std::from_range, scene["entities"].items());
  for (Value& entry : entries) {
    if (entry.find("overrides") != nullptr && entry["components"]["Model"]["source"].is_null() &&
        entry["components"]["Prefab"]["source"].is_null()) {
      entry.erase("overrides");
    }
  }
  scene.set("entities", Value::array(std::move(entries)));
  return scene;
}

}  // namespace

Checker::Problems Checker::check_scene(std::string_view kind, std::string_view text) {
  const Result<Resource> resource = parse_resource(text, kind, scene_version);
  if (!resource) {
    return {{resource.error()}};
  }
  World world(registry(), services_);
  world.edit_resource<Clock>().rate = session_.project().tick_rate;
  const Snapshot empty = world.snapshot();
  bool lacks_an_asset = false;
  auto [problems, rest] = detail::find_faults(resource->body, [&](const Value& scene) {
    world.restore(empty);
    Result<> loaded = load_scene(world, lacks_an_asset ? without_idle_overrides(scene) : scene);
    lacks_an_asset |= !loaded && detail::is_about_an_asset(loaded.error());
    std::ignore = world.take_reported();
    return loaded;
  });
  for (Problem& problem : problems) {
    if (!components_load_ && problem.error.code == "unknown_component") {
      problem.error.hint = format_text("Mend {} first, which may declare it.", components_path);
      problem.depends_on_others = true;
    }
  }
  if (!rest) {
    return problems;
  }

  problems.append_range(detail::missing_media(folder_, *rest, world));
  for (const Error& fault : stand_in_faults(world)) {
    problems.push_back({fault, Severity::error, true});
  }
  World scratch(world.snapshot());
  for (const Value& entry : (*rest)["entities"].items()) {
    problems.append_range(check_scripts_of(entry, scratch));
  }
  if (kind == prefab_kind) {
    // It cannot be played by itself: its scripts may need the scene that it is put in.
    if (const Result<const Value*> root = prefab_root(resource->body); !root) {
      problems.push_back({root.error()});
    }
    return problems;
  }
  // Much shows only in combination, such as a Character that has a Collider.
  if (count_errors(problems) == 0 && input_map_loads_ && components_load_) {
    if (const Result<> stepped = world.step(); !stepped) {
      problems.push_back(
          {fail(stepped.error()).within("the first tick fails").error(), Severity::error, true});
    } else {
      for (const Error& doubt : widget_doubts(world)) {
        problems.push_back({doubt, Severity::warning, true});
      }
    }
  }
  return problems;
}

Checker::Problems Checker::check_scripts_of(const Value& entry, World& world) {
  const Value& script = entry["components"]["Script"];
  const std::string source(
      asset_path(folder_, script["source"].as_string()).value_or(std::string()));
  // The load has reported one that is missing, or else has followed it by its id.
  if (source.empty() || !folder_.locate(source)) {
    return {};
  }
  const auto [found, fresh] = script_errors_.try_emplace(source);
  if (fresh) {
    for (const Problem& problem : check_code(source, folder_.read(source).value_or(""), true)) {
      // A hosted file is loaded only here, where it is known to be a script.
      if (problem.error.code == "unknown_callback" && !is_sandboxed(source)) {
        found->second.push_back(problem);
      } else if (problem.severity == Severity::error) {
        found->second.push_back(
            {fail(problem.error).in_file(source).error(), Severity::error, true});
      }
    }
  }
  Problems problems = check_script_state(world, source, script["state"]);
  for (Problem& problem : problems) {
    const std::string_view name = entry["name"].as_string();
    problem.error.message.insert(0, name.empty() ? "" : format_text("entity '{}': ", name));
  }
  for (const Problem& problem : found->second) {
    if (problem.error.code != "missing_toolchain" || !script["optional"].as_boolean()) {
      problems.push_back(problem);
    }
  }
  return problems;
}

std::vector<Problem> check_script_state(World& scratch, std::string_view source, const Value& state,
                                        Entity owner) {
  if (state.members().empty() || !scratch.services().get<ScriptHost>().enabled()) {
    return {};
  }
  const Entity probe = owner ? owner : scratch.spawn();
  scratch.add(probe, Script{{source}});
  const Result<Value> defaults = script_state(scratch, probe);
  if (!defaults) {
    return {};
  }
  const std::string& text = (*scratch.services().get<Assets>().text(source))->text;
  std::vector<std::string_view> declared;
  for (const Member& member : defaults->members()) {
    declared.push_back(member.key.view());
  }

  std::vector<Problem> problems;
  for (const auto& [key, value] : state.members()) {
    if (defaults->find(key.view()) != nullptr) {
      scratch.edit<Script>(probe)->state = Value::object({{key, value}});
      if (const Result<Value> read = script_state(scratch, probe); !read) {
        const Error& error = read.error();
        problems.push_back(
            {{error.code, error.message, error.hint, "", value.line()}, Severity::error, true});
      } else if (const auto fault =
                     mistyped_state(key.view(), (*defaults)[key.view()], (*read)[key.view()])) {
        problems.push_back({fail(*fault).at_line(value.line()).error(), Severity::warning, true});
      }
    } else if (!detail::mentions(text, key.view())) {
      problems.push_back(
          {fail("undeclared_state", "{} declares no state '{}', and never uses it", source,
                key.view())
               .hint(format_text("{}{}Give the script a default for it, or remove it here.",
                                 suggest(key.view(), declared), declared.empty() ? "" : " "))
               .at_line(value.line())
               .error(),
           Severity::warning, true});
    }
  }
  return problems;
}

}  // namespace orrery
