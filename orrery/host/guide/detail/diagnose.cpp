#include <orrery/base/files/files.hpp>
#include <orrery/host/guide/detail/diagnosis.hpp>
#include <orrery/host/session/session_call.hpp>
#include <orrery/host/workspace/checker.hpp>
#include <orrery/sim/script/script.hpp>
#include <orrery/world/commands/paging.hpp>
#include <orrery/world/ecs/identity.hpp>
#include <orrery/world/ecs/query.hpp>
#include <orrery/world/scene/declared_components.hpp>
#include <orrery/world/scene/scene_file.hpp>

#include <map>

namespace orrery::detail {
namespace {

struct Diagnose {
  std::uint32_t ticks = 60;
  std::optional<std::uint32_t> limit;
  SharedString cursor;
};

void describe(Describer<Diagnose>& type) {
  type.name("diagnose", "");
  type.field("ticks", &Diagnose::ticks, "How far to play ahead in a copy, looking for errors.")
      .at_most(3600);
  type.field("limit", &Diagnose::limit, limit_doc).at_least(1);
  type.field("cursor", &Diagnose::cursor, cursor_doc);
}

/// What is looked at. None of it is the session's, so that needs no lock.
struct Patient {
  Snapshot world;
  Snapshot start;
  bool follows_files = false;           ///< Its next step would read changed files afresh.
  std::optional<Document> saved_scene;  ///< If the scene should be just what its file has.
  std::vector<SceneFault> faults;
};

void diagnose_pinned_files(const Project& project, const WorldView& world, Findings& findings) {
  for (const std::string& path :
       changed_files(project, world.services().get<Assets>().versions())) {
    if (const Result<std::string> found = project.folder.locate(path); !found) {
      findings.error(fail(found.error()).within("the world uses a file that is gone"));
    } else {
      findings.warn(fail("stale_file", "this has changed on disk, and the world has the old one")
                        .hint(path == components_path
                                  ? "Start the session again to use the new one."
                                  : "asset.reload takes up the new one, or says why it cannot.")
                        .in_file(path));
    }
  }
}

void diagnose_scene_file(const Session& session, const Document& document, Findings& findings) {
  const Result<Document> on_disk = session.read_scene(document.path);
  if (!on_disk) {
    findings.error(fail(on_disk.error()));
  } else if (save_scene(on_disk->world) != save_scene(document.world)) {
    findings.warn(
        fail("stale_file", "this has changed on disk, and the session has the old scene")
            .hint("scene.load opens the new one; scene.save needs 'force' to write over it.")
            .in_file(document.path));
  }
}

void diagnose_scripts(Checker& checker, const Snapshot& world, Findings& findings) {
  std::map<std::string, Entity> first_users;
  World scratch(world);
  for (const Entity entity : Query<With<Script>>(world).entities()) {
    const Script& script = *world.get<Script>(entity);
    if (script.source.path.empty()) {
      findings.warn(fail("no_script", "{} has a Script with no source", entity_label(world, entity))
                        .hint("Set Script.source to a script's file, or remove the Script."),
                    entity);
      continue;
    }
    first_users.try_emplace(std::string(script.source.path.view()), entity);
    // A script that has started has found its entities, and would hide its defaults.
    const Entity owner = world.tick() == 0 ? entity : Entity();
    for (Problem problem :
         check_script_state(scratch, script.source.path.view(), script.state, owner)) {
      problem.error = fail(problem.error).within(entity_label(world, entity)).error();
      problem.error.line = 0;
      findings.add(std::move(problem), entity);
    }
  }
  for (const auto& [path, entity] : first_users) {
    for (Problem& problem : checker.check(path).problems) {
      findings.add(std::move(problem), entity);
    }
  }
}

/// Plays ahead, with script machines of its own and no log. It returns the world to judge the view
/// by, which at the start is one tick on, since a script may place the camera.
Result<Snapshot> rehearse(const SessionCall& call, const Snapshot& now, std::uint32_t ticks,
                          Findings& findings) {
  const auto host = now.services().get<ScriptHost>().restarted();
  const auto services = std::make_shared<Services>(now.services());
  services->provide(host);
  services->provide(std::make_shared<Log>());
  World world(now);
  world.set_services(services);
  Snapshot shown = now;
  Result<> played;
  for (std::uint32_t i = 0; played && i < ticks; ++i) {
    ORRERY_TRY(call.check_cancelled());
    played = world.step();
    shown = played && i == 0 && now.tick() == 0 ? world.snapshot() : shown;
  }
  Overlay overlay;
  played = played.and_then([&] { return update_scripts(world, 0, overlay); });
  if (!played) {
    findings.error(fail(played.error()).within("playing on would fail"));
  }
  diagnose_sounds(call.session.library(), now, world, findings);
  for (const std::string& variable : host->hidden_state()) {
    findings.warn(fail("hidden_state", "{} changes in play, but is no part of the world", variable)
                      .hint("Keep it in self.state, or forks, rewinds and saves will go wrong."));
  }
  return shown;
}

Result<> examine(const SessionCall& call, Checker& checker, Patient& patient, std::uint32_t ticks,
                 Findings& findings) {
  for (const SceneFault& fault : patient.faults) {
    findings.add({fault.error, fault.grave ? Severity::error : Severity::warning}, {});
  }
  // All else that is wrong may follow from what did not load.
  if (std::ranges::contains(patient.faults, true, &SceneFault::grave)) {
    return {};
  }
  if (patient.follows_files) {
    const Result<Document> fresh = call.session.refresh({.world = patient.world});
    if (fresh) {
      patient.world = fresh->world;
    } else {
      findings.error(fail(fresh.error()));
    }
  }
  diagnose_pinned_files(call.session.project(), patient.world, findings);
  if (patient.saved_scene && findings.empty()) {
    diagnose_scene_file(call.session, *patient.saved_scene, findings);
  }
  diagnose_scripts(checker, patient.world, findings);
  diagnose_numbers(patient.world, findings);
  // What play spawns, such as bullets, may well share a name.
  diagnose_names(patient.start, findings);
  diagnose_bodies(patient.world, findings);
  ORRERY_TRY_ASSIGN(const Snapshot shown, rehearse(call, patient.world, ticks, findings));
  diagnose_view(shown, findings);
  diagnose_effects(shown, findings);
  diagnose_living(shown, findings);
  diagnose_navigation(shown, findings);
  diagnose_gameplay(shown, findings);
  return {};
}

Patient admit(const SessionCall& call) {
  Timeline& timeline = call.timeline();
  Patient patient{timeline.world().snapshot(), timeline.start()};
  const Document& document = call.session.document();
  if (call.world_name == main_world && &document.world.services() == &patient.start.services()) {
    patient.follows_files = timeline.last_tick() == 0;
    for (const SceneFault& fault :
         has_unread(patient.start) ? document.faults.view() : std::span<const SceneFault>()) {
      patient.faults.push_back({fail(fault.error).in_file(document.path).error(), fault.grave});
    }
    if (!call.session.unsaved()) {
      patient.saved_scene = document;
    }
  }
  return patient;
}

/// Each way of meeting a fault puts its own words before the message.
std::string_view gist(const Error& error) {
  const std::size_t colon = error.message.rfind(": ");
  return std::string_view(error.message).substr(colon == std::string::npos ? 0 : colon + 2);
}

Value finding_value(const Symptom& finding) {
  Value value = finding.problem.to_value();
  value.set("fix", value["hint"]);
  value.erase("hint");
  value.set("entity", finding.entity);
  return value;
}

Result<Value> diagnose(SessionCall& call, const Diagnose& parameters) {
  Checker checker(call.session);
  Findings findings;
  if (const Result<> held = call.hold({call.world_name})) {
    Patient patient = admit(call);
    ORRERY_TRY(
        call.unlocked([&] { return examine(call, checker, patient, parameters.ticks, findings); }));
  } else if (held.error().file.empty() && held.error().code != "missing_file") {
    return fail(held.error());
  } else {
    findings.error(fail(held.error()).within("the scene does not load"));
    const std::string scene = call.session.document().path;
    for (Problem& problem : call.unlocked([&] { return checker.check(scene); }).problems) {
      findings.add(std::move(problem));
    }
  }
  const std::vector<Symptom> sorted = findings.sorted();
  return paged_reply("findings", sorted.size(), parameters.limit, parameters.cursor.view(),
                     [&](std::size_t i) { return finding_value(sorted[i]); });
}

}  // namespace

void Findings::add(Problem problem, Entity entity) {
  const Error& error = problem.error;
  const auto is_the_same = [&](const Symptom& known) {
    const Error& other = known.problem.error;
    return (!entity || !known.entity || entity == known.entity) && other.line == error.line &&
           known.problem.severity == Severity::error && gist(other) == gist(error);
  };
  if (problem.severity != Severity::error || std::ranges::none_of(findings_, is_the_same)) {
    findings_.push_back({std::move(problem), entity});
  }
}

std::vector<Symptom> Findings::sorted() const {
  std::vector<Symptom> sorted = findings_;
  std::ranges::stable_partition(
      sorted, [](const Symptom& finding) { return finding.problem.severity == Severity::error; });
  return sorted;
}

void register_diagnose(Registry& registry) {
  add_session_command<Diagnose>(
      registry,
      {"diagnose", Effect::serves,
       "Lists what is probably wrong with a world, each with a fix. It changes nothing, and also "
       "works when the scene does not load.",
       "{}", Role::observer},
      diagnose);
}

}  // namespace orrery::detail
