#pragma once

#include <orrery/world/assets/rig.hpp>
#include <orrery/world/commands/registry.hpp>

// A .clip file. clip_file.cpp documents each field.

namespace orrery {

struct ClipEvent {
  float time = 0;
  SharedString name;
  Value data;
};

struct ClipKey {
  float time = 0;
  Value value;
  Value slope_in;
  Value slope_out;
};

struct ClipTrack {
  SharedString entity;
  SharedString joint;
  SharedString field;
  Interpolation interpolation = Interpolation::linear;
  SharedArray<ClipKey> keys;
};

struct ClipFile {
  AssetRef source;
  SharedString clip;
  float seconds = 0;
  SharedArray<ClipTrack> tracks;
  SharedArray<ClipEvent> events;
};

void describe(Describer<Interpolation>& type);
void describe(Describer<ClipEvent>& type);
void describe(Describer<ClipKey>& type);
void describe(Describer<ClipTrack>& type);
void describe(Describer<ClipFile>& type);

const FileKind& clip_file_kind();

/// The numbers of a key's value. None if it is neither a number nor a list of them.
std::vector<float> key_numbers(const Value& value);

}  // namespace orrery
