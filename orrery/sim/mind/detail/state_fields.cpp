#include <orrery/sim/mind/detail/state.hpp>

namespace orrery::mind {

void describe(Describer<StepKind>& type) {
  type.name("MindStepKind", "What an entry of a mind's trace is.");
  type.values({"knew", "saw", "witnessed", "heard", "told", "inferred", "assumed", "lost", "forgot",
               "said", "doubted", "felt", "wanted", "inhibited", "planned", "began", "finished",
               "achieved", "failed"});
}

void describe(Describer<Setback>& type) {
  type.name("MindSetback", "Why a goal failed.");
  type.values({"none", "no_plan", "no_way", "not_there", "refused", "impatient", "outweighed",
               "faded", "overtaken"});
}

void describe(Describer<Emotion>& type) {
  type.name("MindEmotion", "What an appraisal stirs.");
  type.values({"joy", "distress", "hope", "fear", "gratitude", "anger", "pride", "shame"});
}

void describe(Describer<Phase>& type) {
  type.name("MindPhase", "How far an action has got.");
  type.values({"choosing", "going", "doing", "finished", "refused"});
}

void describe(Describer<Belief>& type) {
  type.name("MindBelief", "What a mind takes to be so.");
  type.field("subject", &Belief::subject, "Whom it is about.");
  type.field("object", &Belief::object, "What else it is about.");
  type.field("teller", &Belief::teller, "Who said so.");
  type.field("fact", &Belief::fact, "A hash of its name.");
  type.field("value", &Belief::value, "0 is that it is not so.");
  type.field("certainty", &Belief::certainty, "As it was at `time`.");
  type.field("time", &Belief::time, "When it was last borne out.").unit("s");
  type.field("half_life", &Belief::half_life, "0 if it does not fade.").unit("s");
  type.field("place", &Belief::place, "Where it was so.").unit("m");
  type.field("heading", &Belief::heading, "How its subject was moving.").unit("m/s");
  type.field("step", &Belief::step, "The entry of the trace that it comes from.");
  type.field("source", &Belief::source, "How it came.");
  type.field("placed", &Belief::placed, "Whether it has a place.");
  type.field("in_sight", &Belief::in_sight, "Whether its subject is seen now.");
  type.field("lasting", &Belief::lasting, "It was known from the start, and never fades.");
}

void describe(Describer<Bond>& type) {
  type.name("MindBond", "How a mind feels about someone, something or somewhere.");
  type.field("entity", &Bond::entity, "About which.");
  type.field("trust", &Bond::trust, "From 0 to 1.");
  type.field("fear", &Bond::fear, "From 0 to 1.");
  type.field("attachment", &Bond::attachment, "From -1 to 1.");
  type.field("significance", &Bond::significance, "From -1 to 1.");
  type.field("atmosphere", &Bond::atmosphere, "From -1 to 1.");
  type.field("step", &Bond::step, "The entry of the trace that last changed it.");
}

void describe(Describer<Feelings>& type) {
  type.name("MindFeelings", "How a mind feels.");
  type.field("mood", &Feelings::mood, "From -1 to 1.");
  type.field("atmosphere", &Feelings::atmosphere, "Of where it is.");
  type.field("step", &Feelings::step, "The last appraisal in the trace.");
  type.field("emotions", &Feelings::emotions, "In the order of MindEmotion, or none.");
}

void describe(Describer<NeedLevel>& type) {
  type.name("MindNeed", "How pressing a need is.");
  type.field("need", &NeedLevel::need, "A hash of its name.");
  type.field("level", &NeedLevel::level, "From 0 to 1.");
}

void describe(Describer<Occasion>& type) {
  type.name("MindOccasion", "The belief that stirred a motive.");
  type.field("target", &Occasion::target, "Its subject.");
  type.field("object", &Occasion::object, "Its object.");
  type.field("value", &Occasion::value, "Its value.");
  type.field("certainty", &Occasion::certainty, "How sure the mind is.");
  type.field("place", &Occasion::place, "Its place.").unit("m");
  type.field("step", &Occasion::step, "Its entry in the trace.");
}

void describe(Describer<Intention>& type) {
  type.name("MindIntention", "What a mind is set on.");
  type.field("goal", &Intention::goal, "Empty for nothing.");
  type.field("motive", &Intention::motive, "What it comes from.");
  type.field("occasion", &Intention::occasion, "What it is about.");
  type.field("strength", &Intention::strength, "Of the motive.");
  type.field("since", &Intention::since, "When it was taken up.").unit("s");
  type.field("plan", &Intention::plan, "The actions that are left, with the present one.");
  type.field("phase", &Intention::phase, "Of that one.");
  type.field("toward", &Intention::toward, "The entity that it is done at.");
  type.field("destination", &Intention::destination, "Where it is done.").unit("m");
  type.field("until", &Intention::until, "When it will be done.").unit("s");
  type.field("turn", &Intention::turn, "How fast it looks round meanwhile.").unit("rad/s");
  type.field("planned", &Intention::planned, "The plan's entry in the trace.");
  type.field("step", &Intention::step, "The last entry about it.");
}

void describe(Describer<Respite>& type) {
  type.name("MindRespite", "A goal that a mind leaves alone for a while.");
  type.field("goal", &Respite::goal, "A hash of its name.");
  type.field("target", &Respite::target, "Whom it was about.");
  type.field("until", &Respite::until, "In game time.").unit("s");
}

void describe(Describer<TraceStep>& type) {
  type.name("MindStep", "An entry of a mind's trace.");
  type.field("id", &TraceStep::id, "They count from 1.");
  type.field("tick", &TraceStep::tick, "When it was.");
  type.field("name", &TraceStep::name, "A hash: of a fact, a motive, a goal or an action.");
  type.field("detail", &TraceStep::detail, "Likewise, of the rule or the goal that it is under.");
  type.field("subject", &TraceStep::subject, "Whom it is about.");
  type.field("object", &TraceStep::object, "What else it is about.");
  type.field("other", &TraceStep::other, "Who told, was told, or is blamed.");
  type.field("value", &TraceStep::value, "A fact's value.");
  type.field("strength", &TraceStep::strength, "A certainty, an intensity or an urge.");
  type.field("place", &TraceStep::place, "Where.").unit("m");
  type.field("first_cause", &TraceStep::first_cause, "An earlier entry.");
  type.field("second_cause", &TraceStep::second_cause, "Likewise.");
  type.field("third_cause", &TraceStep::third_cause, "Likewise.");
  type.field("other_cause", &TraceStep::other_cause, "Likewise, in the teller's trace.");
  type.field("kind", &TraceStep::kind, "What it is.");
  type.field("setback", &TraceStep::setback, "For a failure.");
  type.field("emotion", &TraceStep::emotion, "For a feeling.");
  type.field("placed", &TraceStep::placed, "Whether it has a place.");
}

void describe(Describer<MindState>& type) {
  type.name("MindState", "All that a Mind has in it. mind.inspect shows it with names.");
  type.field("thought", &MindState::thought, "When it last did, in game time.").unit("s");
  type.field("beliefs", &MindState::beliefs, "By subject, fact and object.");
  type.field("inbox", &MindState::inbox, "What it has been told since.");
  type.field("passed_on", &MindState::passed_on, "Hashes of what it has lately told to whom.");
  type.field("bonds", &MindState::bonds, "By entity.");
  type.field("feelings", &MindState::feelings, "Its mood and emotions.");
  type.field("needs", &MindState::needs, "In the order of its file.");
  type.field("intention", &MindState::intention, "What it is set on.");
  type.field("respites", &MindState::respites, "The goals that it leaves alone.");
  type.field("trace", &MindState::trace, "By id.");
  type.field("steps", &MindState::steps, "How many entries there have been.");
}

}  // namespace orrery::mind
