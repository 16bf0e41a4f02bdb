#pragma once

#include <orrery/sim/logic/language.hpp>

namespace orrery::mind {

inline constexpr std::string_view facts_path = "config/game.facts";

struct Fact {
  SharedString name;
  SharedString says;
  float half_life = 60;
  float interest = 0;
  bool news = false;
  bool own = false;
  bool momentary = false;
};

struct FactsFile {
  SharedArray<Fact> facts;
};

void describe(Describer<Fact>& type);
void describe(Describer<FactsFile>& type);

const FileKind& facts_file_kind();

/// What the minds of one game can believe: the file's facts, and the engine's two.
class Facts {
 public:
  explicit Facts(const FactsFile& file);

  const logic::Word at = logic::word_of("at");
  const logic::Word missing = logic::word_of("missing");

  /// One with the defaults, if a reload has taken it away.
  [[nodiscard]] const Fact& operator[](logic::Word word) const;
  [[nodiscard]] std::vector<SharedString> names() const;

 private:
  std::vector<logic::Word> words_;  ///< Sorted.
  std::vector<Fact> facts_;         ///< In that order.
  Fact unknown_{"?"};
};

/// A project need not have the file.
Result<std::shared_ptr<const Facts>> load_facts(const Assets& assets);

/// Fails if two are the same, or one cannot be spelt in a formula.
Result<> check_distinct(std::string_view what, std::vector<SharedString> names);

}  // namespace orrery::mind
