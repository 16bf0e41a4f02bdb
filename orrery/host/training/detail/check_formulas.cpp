// What only a world can tell about a task's formulas.

#include <orrery/host/training/detail/senses.hpp>
#include <orrery/view/render/viewpoint.hpp>
#include <orrery/world/scene/prefab.hpp>

namespace orrery::training {
namespace {

using logic::Datum;
using logic::Sort;

Result<> check_formula(Standpoint& standpoint, const Measure& measure, bool numeric) {
  const std::string_view& lacked = standpoint.context.lacked_key = {};
  const Datum value = measure.formula ? standpoint.value(measure) : Datum(0.0);
  if (value.is_nothing() || !lacked.empty()) {
    return fail("unknown_field", "`{}` {} at the start of an episode", measure.formula.text(),
                lacked.empty() ? "gives nothing" : format_text("finds no '{}'", lacked))
        .hint(format_text(
            "Check its names{}. For what comes later, write `... or 0`, or raise 'settle'.",
            standpoint.context.self ? "" : ", and give the agent an 'entity' for `self`"))
        .at_line(measure.line)
        .in_file(standpoint.task.book.path);
  }
  if (numeric && measure.width == 1 && value.sort != Sort::number && value.sort != Sort::flag) {
    return fail("wrong_type", "`{}` must be a number or a flag, not {}", measure.formula.text(),
                in_words(value.sort))
        .hint("What is in a script's state counts as one number, so list a vector's .x, .y and .z.")
        .at_line(measure.line)
        .in_file(standpoint.task.book.path);
  }
  return {};
}

/// One that asks for a component may give nothing, and only a missing key is a slip.
Result<> check_condition(Standpoint& standpoint, const Measure& measure) {
  standpoint.context.lacked_key = {};
  standpoint.holds(measure);
  return standpoint.context.lacked_key.empty() ? Result<>()
                                               : check_formula(standpoint, measure, false);
}

/// A value of `it` must be something for at least one of the entities, if there are any.
Result<> check_about(Standpoint& standpoint, const Measure& entities, const Measure& measure) {
  Result<> checked;
  for (const Datum all = standpoint.value(entities); const Value& item : all.items()) {
    standpoint.set_subject(item.as_entity());
    if (checked = check_formula(standpoint, measure, true); checked) {
      break;
    }
  }
  return checked;
}

}  // namespace

Result<> check_formulas(Standpoint& standpoint) {
  const Task& task = standpoint.task;
  for (const logic::Book::Mention& mention : task.book.entities) {
    if (const auto found =
            find_entity_near(standpoint.world, standpoint.context.self, mention.name);
        !found) {
      return fail(found.error()).at_line(mention.line).in_file(mention.file);
    }
  }
  ORRERY_TRY(check_formula(standpoint, task.agents[standpoint.agent].entity, false));
  for (const Sensor& sensor : task.sensors) {
    if (!sensor.agents[standpoint.agent]) {
      continue;
    }
    ORRERY_TRY(check_formula(standpoint, sensor.subject, false));
    for (const Measure& measure : sensor.values) {
      if (!sensor.entry.rays && !sensor.entry.image) {
        ORRERY_TRY(sensor.subject.formula ? check_about(standpoint, sensor.subject, measure)
                                          : check_formula(standpoint, measure, true));
      }
    }
    for (const Channel& channel : sensor.channels) {
      ORRERY_TRY(check_about(standpoint, channel.of, channel.value));
    }
    if (sensor.entry.image &&
        !standpoint.world.has<Camera>(sensor.subject.formula
                                          ? standpoint.value(sensor.subject).as_entity()
                                          : scene_camera(standpoint.world))) {
      return fail("no_camera", "the observation '{}' has no camera", sensor.entry.name.view())
          .hint("Give an entity the component Camera, and name it under 'camera'.")
          .at_line(sensor.subject.line)
          .in_file(task.book.path);
    }
  }
  for (const Term& term : task.terms) {
    if (term.agents[standpoint.agent] && term.kind != Term::Kind::event) {
      ORRERY_TRY(check_formula(standpoint, term.condition, false));
      ORRERY_TRY(standpoint.holds(term.condition) ? check_formula(standpoint, term.value, true)
                                                  : Result<>());
    }
  }
  for (const Control& control : task.controls) {
    for (const Choice& choice : control.choices) {
      ORRERY_TRY(control.agents[standpoint.agent] ? check_condition(standpoint, choice.allowed)
                                                  : Result<>());
    }
  }
  for (const auto& [name, measure] : task.info) {
    ORRERY_TRY(check_formula(standpoint, measure, true));
  }
  return check_formula(standpoint, task.terminated, false);
}

}  // namespace orrery::training
