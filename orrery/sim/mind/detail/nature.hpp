#pragma once

#include <orrery/sim/logic/actions.hpp>
#include <orrery/sim/mind/detail/facts.hpp>
#include <orrery/sim/mind/detail/mind_file.hpp>

// A .mind file, compiled.

namespace orrery::mind {

using logic::Formula;
using logic::Word;

/// Some of the facts that plans are made of, each by its bit.
struct Literals {
  std::uint64_t so = 0;
  std::uint64_t not_so = 0;

  [[nodiscard]] bool hold_in(std::uint64_t state) const {
    return (state & so) == so && (state & not_so) == 0;
  }
  [[nodiscard]] std::uint64_t applied_to(std::uint64_t state) const {
    return (state | so) & ~not_so;
  }
};

struct Inference {
  Word name = 0;
  Word from = 0;
  Word infer = 0;
  Formula condition;
  Formula subject;
  Formula object;
  Formula value;
  float certainty = 1;
};

struct Appraisal {
  Word name = 0;
  Word fact = 0;
  std::size_t goal = 0;
  Formula condition;
  Formula helps;
  Formula by;
  Formula thing;
  bool prospect = false;
};

struct Need {
  Word name = 0;
  Formula rate;
  Formula start;
};

struct Inhibition {
  Word name = 0;
  Formula strength;
};

struct Deed {
  const ActionEntry* entry = nullptr;
  Word name = 0;
  Literals needs;
  Literals gives;
  Formula condition;
  Formula cost;
  Formula at;
  Formula seconds;
  logic::Actions begin;
  logic::Actions finish;
  std::vector<Inhibition> inhibitions;
};

struct Goal {
  const GoalEntry* entry = nullptr;
  Word name = 0;
  Literals wants;
  std::vector<Inhibition> inhibitions;
  std::vector<const Deed*> deeds;  ///< Those that can help towards it.
};

struct Motive {
  const MotiveEntry* entry = nullptr;
  Word name = 0;
  Word about = 0;
  const Goal* goal = nullptr;
  Formula condition;
  Formula strength;
};

/// Its parts point to each other, so it stays put.
struct Nature {
  logic::Book book;
  MindFile file;
  std::shared_ptr<const Facts> facts;
  float least_cosine = 0;  ///< Of the angle between its gaze and what it sees.
  std::vector<Word> plan_facts;
  std::uint64_t momentary = 0;  ///< Of those.
  std::vector<Inference> inferences;
  std::vector<Appraisal> appraisals;
  std::vector<Need> needs;
  std::vector<Deed> deeds;
  std::vector<Goal> goals;
  std::vector<Motive> motives;
  std::vector<std::pair<Word, SharedString>> names;  ///< Of all of those.

  /// Null if a reload has taken it away.
  [[nodiscard]] const Deed* deed(const SharedString& name) const;
  /// Of one of its parts, or else of a fact.
  [[nodiscard]] SharedString name_of(Word word) const;

  static Result<std::shared_ptr<const Nature>> compile(const Registry& registry,
                                                       const Assets& assets, std::string_view path,
                                                       const MindFile& file);
};

const FileKind& mind_file_kind();
Result<std::shared_ptr<const Nature>> load_nature(const WorldView& world, std::string_view path);
/// Of an entity, which must have a Mind.
Result<std::shared_ptr<const Nature>> nature_of(const WorldView& world, Entity entity);

}  // namespace orrery::mind
