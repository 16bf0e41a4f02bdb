#include <orrery/sim/mind/components.hpp>

namespace orrery {
namespace {

Result<> check_shown(const Noticeable& noticeable) {
  const auto fits = [](const Member& one) {
    return one.value.is_number() || one.value.is_boolean();
  };
  if (!noticeable.shows.is_object() || !std::ranges::all_of(noticeable.shows.members(), fits)) {
    return fail("wrong_type", "Noticeable.shows must give each fact a number, or true or false")
        .hint(R"(Write it like {"intruder": true}.)");
  }
  return {};
}

}  // namespace

void describe(Describer<Faculty>& type) {
  type.name("Faculty", "A part of a mind that can be switched off.");
  type.values({"sight", "hearing", "memory", "hearsay", "inference", "planning", "affect",
               "commitment", "inhibition"});
}

void describe(Describer<GivenBelief>& type) {
  type.name("GivenBelief", "What a mind believes from the start. It need not be true.");
  type.field("fact", &GivenBelief::fact, "One of the game's.").names("fact").required();
  type.field("subject", &GivenBelief::subject, "Whom it is about; by default, the mind itself.");
  type.field("object", &GivenBelief::object, "What else it is about.");
  type.field("value", &GivenBelief::value, "0 is that it is not so.");
  type.field("certainty", &GivenBelief::certainty, "How sure it is.").range(0, 1);
}

void describe(Describer<GivenBond>& type) {
  type.name("GivenBond", "How a mind feels from the start about someone, something or somewhere.");
  type.field("entity", &GivenBond::entity, "About which.").required();
  type.field("trust", &GivenBond::trust, "By default, as for a stranger.").range(0, 1);
  type.field("fear", &GivenBond::fear, "It fades.").range(0, 1);
  type.field("attachment", &GivenBond::attachment, "From hate to love.").range(-1, 1);
  type.field("significance", &GivenBond::significance, "Of a thing: from dreaded to treasured.")
      .range(-1, 1);
  type.field("atmosphere", &GivenBond::atmosphere, "Of a Venue, on top of its own.").range(-1, 1);
}

void describe(Describer<Mind>& type) {
  type.name("Mind", "Perceives, believes, feels and wants, and acts on its beliefs alone.");
  type.field("source", &Mind::source, "A .mind file.").asset(AssetKind::text);
  type.field("traits", &Mind::traits, "Values for the traits that the file declares.");
  type.field("off", &Mind::off, "The faculties that it lacks.");
  type.field("beliefs", &Mind::beliefs, "Those that it starts with. They do not fade.");
  type.field("bonds", &Mind::bonds, "Those that it starts with.");
}

void describe(Describer<Noticeable>& type) {
  type.name("Noticeable", "Minds can see it.");
  type.field("shows", &Noticeable::shows,
             R"(The facts that it seems to have: {"armed": true}. They need not be true.)")
      .names("fact");
  type.field("salience", &Noticeable::salience, "How strongly it draws attention.").range(0, 1000);
  type.field("visibility", &Noticeable::visibility,
             "The part of a mind's range in which it is seen.")
      .range(0, 1);
  type.field("height", &Noticeable::height, "Of the point that must be in view.")
      .unit("m")
      .range(-1000, 1000);
  type.check<check_shown>();
}

void describe(Describer<Venue>& type) {
  type.name("Venue",
            "A place that minds have feelings about, for what they believe happened there.");
  type.field("radius", &Venue::radius, "How far it reaches.").unit("m").at_least(0);
  type.field("atmosphere", &Venue::atmosphere, "How it sways any mind's mood.").range(-1, 1);
}

void describe(Describer<Signal>& type) {
  type.name("Signal", "Something has happened that minds may see or hear. mind.signal sends it.");
  type.field("fact", &Signal::fact, "What happened.").names("fact");
  type.field("subject", &Signal::subject, "Who did it.");
  type.field("object", &Signal::object, "To whom, or what.");
  type.field("value", &Signal::value, "How much.");
  type.field("position", &Signal::position, "Where.").unit("m");
  type.field("loudness", &Signal::loudness, "How far it is heard.").unit("m");
  type.field("visible", &Signal::visible, "Whether it can be seen.");
  type.field("recognisable", &Signal::recognisable,
             "Whether those who only hear it know who did it.");
}

void describe(Describer<Told>& type) {
  type.name("Told", "A mind has been told something.");
  type.field("teller", &Told::teller, "By whom.");
  type.field("hearer", &Told::hearer, "It has the Mind.");
  type.field("fact", &Told::fact, "What.").names("fact");
  type.field("subject", &Told::subject, "Whom that is about.");
  type.field("text", &Told::text, "The same, in words.");
}

void describe(Describer<GoalChosen>& type) {
  type.name("GoalChosen", "A mind has taken up a goal, or is left with none.");
  type.field("entity", &GoalChosen::entity, "It has the Mind.");
  type.field("goal", &GoalChosen::goal, "Empty for none.");
  type.field("target", &GoalChosen::target, "Whom it is about.");
}

void describe(Describer<DeedStage>& type) {
  type.name("DeedStage", "How far a mind's action has got.");
  type.values({"began", "finished", "failed"});
}

void describe(Describer<MindActed>& type) {
  type.name("MindActed", "A mind has begun an action, or ended one.");
  type.field("entity", &MindActed::entity, "It has the Mind.");
  type.field("action", &MindActed::action, "Its name.");
  type.field("stage", &MindActed::stage, "One that is given up has failed.");
  type.field("target", &MindActed::target, "Of its goal.");
}

}  // namespace orrery
