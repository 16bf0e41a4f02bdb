#include <orrery/sim/mind/detail/mind_file.hpp>

namespace orrery::mind {

void describe(Describer<Senses>& type) {
  type.name("Senses", "How a mind perceives.");
  type.field("sight", &Senses::sight, "How far it sees.").unit("m").range(0, 10'000);
  type.field("angle", &Senses::angle, "How wide it sees, about its -Z, in radians.")
      .unit("rad")
      .range(0, 6.3);
  type.field("near", &Senses::near, "Within this, it notices what is behind it too.")
      .unit("m")
      .at_least(0);
  type.field("eye_height", &Senses::eye_height, "Above its origin.").unit("m").range(-1000, 1000);
  type.field("hearing", &Senses::hearing, "Times a signal's loudness is how far it hears that.")
      .range(0, 100);
  type.field("muffling", &Senses::muffling, "The part of that which is left behind a wall.")
      .range(0, 1);
  type.field("attention", &Senses::attention, "How many things it sees at once.").range(0, 64);
  type.field("mask", &Senses::mask, "The physics layers that block sight and sound. Empty is all.");
  type.field("flat", &Senses::flat,
             "It lives in the XY plane among 2D bodies, and looks along its +X.");
}

void describe(Describer<Temperament>& type) {
  type.name("Temperament", "How a mind feels when nothing happens.");
  type.field("mood", &Temperament::mood, "To which it returns.").range(-1, 1);
  type.field("trust", &Temperament::trust, "Of a stranger.").range(0, 1);
  type.field("emotion_half_life", &Temperament::emotion_half_life, "How long emotions last.")
      .unit("s")
      .at_least(0);
  type.field("mood_half_life", &Temperament::mood_half_life, "How long a mood lasts.")
      .unit("s")
      .at_least(0);
  type.field("fear_half_life", &Temperament::fear_half_life, "How long its fear of someone lasts.")
      .unit("s")
      .at_least(0);
}

void describe(Describer<InferenceEntry>& type) {
  type.name("Inference",
            "From one new belief to another. Its formulas have `subject`, `object`, `value`, "
            "`place`, `certainty` and `teller`.");
  type.field("name", &InferenceEntry::name, "For explanations.").required();
  type.field("from", &InferenceEntry::from, "The fact that it starts from.").required();
  type.field("if", &InferenceEntry::condition, "A formula.");
  type.field("infer", &InferenceEntry::infer, "The fact that follows.").required();
  type.field("subject", &InferenceEntry::subject, "A formula: whom that is about.");
  type.field("object", &InferenceEntry::object, "A formula: what else.");
  type.field("value", &InferenceEntry::value, "A formula; 1 by default.");
  type.field("certainty", &InferenceEntry::certainty,
             "The part of the certainty that carries over.")
      .range(0, 1);
}

void describe(Describer<AppraisalEntry>& type) {
  type.name("Appraisal",
            "What a new belief means for a goal. Its formulas have what an inference's have.");
  type.field("name", &AppraisalEntry::name, "For explanations.").required();
  type.field("fact", &AppraisalEntry::fact, "Which is judged.").required();
  type.field("if", &AppraisalEntry::condition, "A formula.");
  type.field("goal", &AppraisalEntry::goal, "Against which.").required();
  type.field("helps", &AppraisalEntry::helps, "A formula: from -1 if it thwarts the goal, to 1.")
      .required();
  type.field("prospect", &AppraisalEntry::prospect,
             "It has yet to happen, so it stirs hope or fear.");
  type.field("by", &AppraisalEntry::by, "A formula: who is responsible.");
  type.field("thing", &AppraisalEntry::thing, "A formula: what gains significance by it.");
}

void describe(Describer<NeedEntry>& type) {
  type.name("Need", "A level from 0 to 1 that rises until an action relieves it.");
  type.field("name", &NeedEntry::name, "For need().").required();
  type.field("rate", &NeedEntry::rate, "A formula: how much it rises in a second.").required();
  type.field("start", &NeedEntry::start, "A formula; 0 by default.");
}

void describe(Describer<GoalEntry>& type) {
  type.name("Goal", "Something that a mind cares about.");
  type.field("name", &GoalEntry::name, "For motives and appraisals.").required();
  type.field("wants", &GoalEntry::wants,
             "Facts, each perhaps after `not `. With none, it is only for appraisals.");
  type.field("importance", &GoalEntry::importance, "Scales what it feels about it.").at_least(0);
  type.field("commitment", &GoalEntry::commitment,
             "By how much another urge must be stronger to take its place.")
      .at_least(0);
  type.field("patience", &GoalEntry::patience, "After which it gives up.").unit("s").above(0);
  type.field("retry", &GoalEntry::retry, "How long it leaves it alone after failing.")
      .unit("s")
      .at_least(0);
  type.field("rest", &GoalEntry::rest, "Likewise after succeeding.").unit("s").at_least(0);
}

void describe(Describer<MotiveEntry>& type) {
  type.name("Motive",
            "A reason to take up a goal. Its formulas have `target`, `object`, `value`, `place` "
            "and `certainty`.");
  type.field("name", &MotiveEntry::name, "For explanations.").required();
  type.field("goal", &MotiveEntry::goal, "Which.").required();
  type.field("about", &MotiveEntry::about,
             "A fact: it stirs once for each belief in that, whose subject is `target`.");
  type.field("if", &MotiveEntry::condition, "A formula.");
  type.field("strength", &MotiveEntry::strength, "A formula. The strongest above 0 wins.")
      .required();
}

void describe(Describer<InhibitionEntry>& type) {
  type.name("Inhibition", "A reason not to. Its formula has what a motive's has.");
  type.field("name", &InhibitionEntry::name, "For explanations.").required();
  type.field(
          "of", &InhibitionEntry::of,
          "The goals that it weakens, and the actions that it bars unless the motive is stronger.")
      .required();
  type.field("strength", &InhibitionEntry::strength, "A formula.").required();
}

void describe(Describer<Relief>& type) {
  type.name("Relief", "What an action does for a need.");
  type.field("need", &Relief::need, "Which.").required();
  type.field("by", &Relief::by, "How far it falls.").range(-1, 1);
}

void describe(Describer<ActionEntry>& type) {
  type.name("MindAction",
            "A step of a plan. Its formulas have what a motive's have, and from `seconds` on also "
            "`there`, which `at` gave.");
  type.field("name", &ActionEntry::name, "For explanations and events.").required();
  type.field("needs", &ActionEntry::needs,
             "Facts that must be believed first, each perhaps after `not `.");
  type.field("gives", &ActionEntry::gives, "Likewise, those that it believes afterwards.")
      .required();
  type.field("if", &ActionEntry::condition, "A formula.");
  type.field("cost", &ActionEntry::cost, "A formula; 1 by default. Each 10 m to go adds 1.");
  type.field("at", &ActionEntry::at,
             "A formula: a vector, or an entity, which it looks for where it believes that is.");
  type.field("within", &ActionEntry::within, "How near it must get.").unit("m").at_least(0);
  type.field("seconds", &ActionEntry::seconds, "A formula: how long it takes there.");
  type.field("turn", &ActionEntry::turn, "How fast it looks round meanwhile.")
      .unit("rad/s")
      .range(-100, 100);
  type.field("begin", &ActionEntry::begin, "Actions for when it sets out.");
  type.field("do", &ActionEntry::finish,
             "Actions for when it is done. If one is refused, it has failed.");
  type.field("relieves", &ActionEntry::relieves, "Its needs.");
}

void describe(Describer<MindFile>& type) {
  type.name("MindFile", "A .mind file: one kind of character, for the component Mind.");
  type.field("traits", &MindFile::traits, "Variables, in which characters of this kind differ.");
  type.field("think_seconds", &MindFile::think_seconds,
             "Between two thoughts. A signal wakes it sooner.")
      .unit("s")
      .range(0, 60);
  type.field("senses", &MindFile::senses, "How it perceives.");
  type.field("memory", &MindFile::memory, "Times a fact's half-life is its own.").above(0);
  type.field("capacity", &MindFile::capacity, "How many beliefs it holds.").range(1, 1024);
  type.field("knows", &MindFile::knows,
             "From the start it knows all that shows one of these facts, and where that is.");
  type.field("inferences", &MindFile::inferences, "What it concludes.");
  type.field("temperament", &MindFile::temperament, "How it feels when nothing happens.");
  type.field("appraisals", &MindFile::appraisals, "What it feels about what happens.");
  type.field("needs", &MindFile::needs, "What grows in it.");
  type.field("goals", &MindFile::goals, "What it cares about.");
  type.field("motives", &MindFile::motives, "Why it takes them up.");
  type.field("inhibitions", &MindFile::inhibitions, "Why it does not.");
  type.field("actions", &MindFile::actions, "What it can do.");
}

}  // namespace orrery::mind
