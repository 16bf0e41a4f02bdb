#pragma once

#include <orrery/world/reflect/describe.hpp>

// docs/minds.md is the manual. components.cpp documents each field.

namespace orrery {

enum class Faculty : std::uint8_t {
  sight,
  hearing,
  memory,
  hearsay,
  inference,
  planning,
  affect,
  commitment,
  inhibition,
};

struct GivenBelief {
  SharedString fact;
  Entity subject;
  Entity object;
  float value = 1;
  float certainty = 1;
};

struct GivenBond {
  Entity entity;
  std::optional<float> trust;
  float fear = 0;
  float attachment = 0;
  float significance = 0;
  float atmosphere = 0;
};

/// A character that acts on what it believes.
struct Mind {
  AssetRef source;
  Value traits = Value::object();
  SharedArray<Faculty> off;
  SharedArray<GivenBelief> beliefs;
  SharedArray<GivenBond> bonds;
};

/// Minds can see it.
struct Noticeable {
  Value shows = Value::object();
  float salience = 1;
  float visibility = 1;
  float height = 1;
};

/// A place that minds have feelings about.
struct Venue {
  float radius = 5;
  float atmosphere = 0;
};

/// Something has happened that minds may see or hear.
struct Signal {
  SharedString fact;
  Entity subject;
  Entity object;
  float value = 1;
  Vec3 position;
  float loudness = 0;
  bool visible = true;
  bool recognisable = false;
};

struct Told {
  Entity teller;
  Entity hearer;
  SharedString fact;
  Entity subject;
  SharedString text;
};

struct GoalChosen {
  Entity entity;
  SharedString goal;
  Entity target;
};

enum class DeedStage : std::uint8_t { began, finished, failed };

struct MindActed {
  Entity entity;
  SharedString action;
  DeedStage stage = DeedStage::began;
  Entity target;
};

void describe(Describer<Faculty>& type);
void describe(Describer<GivenBelief>& type);
void describe(Describer<GivenBond>& type);
void describe(Describer<Mind>& type);
void describe(Describer<Noticeable>& type);
void describe(Describer<Venue>& type);
void describe(Describer<Signal>& type);
void describe(Describer<Told>& type);
void describe(Describer<GoalChosen>& type);
void describe(Describer<DeedStage>& type);
void describe(Describer<MindActed>& type);

}  // namespace orrery
