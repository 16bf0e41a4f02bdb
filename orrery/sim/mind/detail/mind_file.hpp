#pragma once

#include <orrery/sim/logic/language.hpp>
#include <orrery/sim/logic/variables.hpp>

// A .mind file, as it is written. mind_file.cpp documents each field.

namespace orrery::mind {

struct Senses {
  float sight = 12;
  float angle = 2.1F;
  float near = 1;
  float eye_height = 1.6F;
  float hearing = 1;
  float muffling = 0.5F;
  std::uint32_t attention = 6;
  SharedArray<SharedString> mask;
  bool flat = false;
};

struct Temperament {
  float mood = 0;
  float trust = 0.5F;
  float emotion_half_life = 10;
  float mood_half_life = 60;
  float fear_half_life = 120;
};

struct InferenceEntry {
  SharedString name;
  SharedString from;
  Verbatim condition;
  SharedString infer;
  Verbatim subject{"subject"};
  Verbatim object;
  Verbatim value;
  float certainty = 1;
};

struct AppraisalEntry {
  SharedString name;
  SharedString fact;
  Verbatim condition;
  SharedString goal;
  Verbatim helps;
  bool prospect = false;
  Verbatim by{"subject"};
  Verbatim thing{"object"};
};

struct NeedEntry {
  SharedString name;
  Verbatim rate;
  Verbatim start;
};

struct GoalEntry {
  SharedString name;
  SharedArray<SharedString> wants;
  float importance = 1;
  float commitment = 0.15F;
  float patience = 60;
  float retry = 2;
  float rest = 0;
};

struct MotiveEntry {
  SharedString name;
  SharedString goal;
  SharedString about;
  Verbatim condition;
  Verbatim strength;
};

struct InhibitionEntry {
  SharedString name;
  SharedArray<SharedString> of;
  Verbatim strength;
};

struct Relief {
  SharedString need;
  float by = 1;
};

struct ActionEntry {
  SharedString name;
  SharedArray<SharedString> needs;
  SharedArray<SharedString> gives;
  Verbatim condition;
  Verbatim cost;
  Verbatim at;
  float within = 1;
  Verbatim seconds;
  float turn = 0;
  Verbatim begin;
  Verbatim finish;
  SharedArray<Relief> relieves;
};

struct MindFile {
  SharedArray<logic::Variable> traits;
  float think_seconds = 0.1F;
  Senses senses;
  float memory = 1;
  std::uint32_t capacity = 64;
  SharedArray<SharedString> knows;
  SharedArray<InferenceEntry> inferences;
  Temperament temperament;
  SharedArray<AppraisalEntry> appraisals;
  SharedArray<NeedEntry> needs;
  SharedArray<GoalEntry> goals;
  SharedArray<MotiveEntry> motives;
  SharedArray<InhibitionEntry> inhibitions;
  SharedArray<ActionEntry> actions;
};

void describe(Describer<Senses>& type);
void describe(Describer<Temperament>& type);
void describe(Describer<InferenceEntry>& type);
void describe(Describer<AppraisalEntry>& type);
void describe(Describer<NeedEntry>& type);
void describe(Describer<GoalEntry>& type);
void describe(Describer<MotiveEntry>& type);
void describe(Describer<InhibitionEntry>& type);
void describe(Describer<Relief>& type);
void describe(Describer<ActionEntry>& type);
void describe(Describer<MindFile>& type);

}  // namespace orrery::mind
