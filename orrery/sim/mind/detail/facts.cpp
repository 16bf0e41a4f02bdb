#include <orrery/sim/logic/variables.hpp>
#include <orrery/sim/mind/detail/facts.hpp>
#include <orrery/world/scene/data_file.hpp>

namespace orrery::mind {
namespace {

std::vector<Fact> with_the_engines(const FactsFile& file) {
  std::vector<Fact> all(std::from_range, file.facts);
  for (const Fact& own :
       {Fact{"at", "{subject} is there"}, Fact{"missing", "{subject} is not where it was"}}) {
    if (!std::ranges::contains(file.facts, own.name, &Fact::name)) {
      all.push_back(own);
    }
  }
  return all;
}

Result<> check_fact(const Fact& fact) {
  constexpr std::string_view gaps[] = {"{subject}", "{object}", "{value}"};
  const std::string_view text = fact.says.view();
  for (std::size_t at = text.find('{'); at != std::string_view::npos; at = text.find('{', at + 1)) {
    const std::size_t end = text.find('}', at);
    const std::string_view gap = end != std::string_view::npos ? text.substr(at, end + 1 - at) : "";
    if (!gap.empty() && !std::ranges::contains(gaps, gap)) {
      return fail("unknown_name", "nothing fills in {}", gap).hint(suggest(gap, gaps));
    }
  }
  return {};
}

Result<> check_facts(const FactsFile& file) {
  std::vector<SharedString> names;
  for (const Fact& fact : with_the_engines(file)) {
    names.push_back(fact.name);
  }
  return check_distinct("a fact", std::move(names));
}

}  // namespace

void describe(Describer<Fact>& type) {
  type.name("Fact", "Something that minds can believe of a subject, and perhaps an object.");
  type.field("name", &Fact::name,
             "`at` and `missing` are the engine's, and may be listed to change them.")
      .required();
  type.field("says", &Fact::says, "For explanations, with {subject}, {object} and {value}.");
  type.field("half_life", &Fact::half_life,
             "In which a belief in it loses half of its certainty. 0 is never.")
      .unit("s")
      .at_least(0);
  type.field("interest", &Fact::interest,
             "Draws attention, is kept when memory is full, and is told first.")
      .range(0, 100);
  type.field("news", &Fact::news, "Minds pass it on.");
  type.field("own", &Fact::own,
             "In a plan it is about the mind itself, and not about the goal's target.");
  type.field(
      "momentary", &Fact::momentary,
      "It is only for plans, and is never believed, so a goal that wants it can come again.");
  type.check<check_fact>();
}

void describe(Describer<FactsFile>& type) {
  type.name("FactsFile", "config/game.facts: what the minds of a game can believe.");
  type.field("facts", &FactsFile::facts, "All of them.");
  type.check<check_facts>();
}

const FileKind& facts_file_kind() {
  static const FileKind kind{"facts", 1, &type_of<FactsFile>()};
  return kind;
}

Facts::Facts(const FactsFile& file) : facts_(with_the_engines(file)) {
  constexpr auto word = [](const Fact& fact) { return logic::word_of(fact.name.view()); };
  std::ranges::sort(facts_, {}, word);
  std::ranges::transform(facts_, std::back_inserter(words_), word);
}

const Fact& Facts::operator[](logic::Word word) const {
  const auto found = std::ranges::lower_bound(words_, word);
  return found != words_.end() && *found == word ? facts_[found - words_.begin()] : unknown_;
}

std::vector<SharedString> Facts::names() const {
  std::vector<SharedString> all;
  std::ranges::transform(facts_, std::back_inserter(all), &Fact::name);
  std::ranges::sort(all, {}, &SharedString::view);
  return all;
}

Result<std::shared_ptr<const Facts>> load_facts(const Assets& assets) {
  using Loaded = Result<std::shared_ptr<const Facts>>;
  const auto file = load_data_file<FactsFile>(assets, facts_file_kind(), facts_path);
  if (!file) {
    return file.error().code == "missing_file" ? Loaded(std::make_shared<const Facts>(FactsFile()))
                                               : fail(file.error());
  }
  return assets.derived<Facts>("facts", [&] { return Facts(**file); });
}

Result<> check_distinct(std::string_view what, std::vector<SharedString> names) {
  constexpr auto word = [](const SharedString& name) { return logic::word_of(name.view()); };
  for (const SharedString& name : names) {
    ORRERY_TRY(logic::check_identifier(what, name.view()));
  }
  std::ranges::stable_sort(names, {}, word);
  if (const auto twin = std::ranges::adjacent_find(names, {}, word); twin != names.end()) {
    return fail("duplicate_name", "{} cannot be called '{}', since there is '{}'", what,
                twin[1].view(), twin[0].view())
        .hint("Give each its own name.");
  }
  return {};
}

}  // namespace orrery::mind
