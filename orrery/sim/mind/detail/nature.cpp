#include <orrery/sim/mind/components.hpp>
#include <orrery/sim/mind/detail/nature.hpp>

namespace orrery::mind {
namespace {

using logic::Scope;
using logic::Sort;
using logic::word_of;

constexpr std::size_t most_plan_facts = 64;

template <class Entry>
std::vector<SharedString> names_in(const SharedArray<Entry>& entries) {
  std::vector<SharedString> names;
  std::ranges::transform(entries, std::back_inserter(names), &Entry::name);
  return names;
}

class Compiler {
 public:
  Compiler(Nature& nature, const Scope& scope)
      : nature_(nature),
        file_(nature.file),
        plain_(scope),
        of_news_(scope.with({{"subject", {Sort::entity}},
                             {"object", {Sort::entity}},
                             {"value", {Sort::number}},
                             {"place", {Sort::vector}},
                             {"certainty", {Sort::number}},
                             {"teller", {Sort::entity}}})),
        of_motive_(scope.with({{"target", {Sort::entity}},
                               {"object", {Sort::entity}},
                               {"value", {Sort::number}},
                               {"place", {Sort::vector}},
                               {"certainty", {Sort::number}}})) {}

  Result<> run() {
    for (const SharedString& known : file_.knows) {
      ORRERY_TRY(fact(known));
    }
    ORRERY_TRY(each("need", file_.needs, &Compiler::add_need));
    ORRERY_TRY(each("inference", file_.inferences, &Compiler::add_inference));
    ORRERY_TRY(each("action", file_.actions, &Compiler::add_deed));
    ORRERY_TRY(each("goal", file_.goals, &Compiler::add_goal));
    ORRERY_TRY(each("appraisal", file_.appraisals, &Compiler::add_appraisal));
    ORRERY_TRY(each("motive", file_.motives, &Compiler::add_motive));
    return each("inhibition", file_.inhibitions, &Compiler::add_inhibition);
  }

 private:
  template <class Entry>
  Result<> each(std::string_view what, const SharedArray<Entry>& entries,
                Result<> (Compiler::*add)(const Entry&)) {
    ORRERY_TRY(check_distinct(format_text("the {}", what), names_in(entries)));
    for (const Entry& entry : entries) {
      nature_.names.emplace_back(word_of(entry.name.view()), entry.name);
      if (const Result<> added = (this->*add)(entry); !added) {
        return fail(added.error()).within(format_text("{} '{}'", what, entry.name.view()));
      }
    }
    return {};
  }

  Result<Word> fact(const SharedString& name) const {
    ORRERY_TRY(plain_.check_name("fact", name.view()));
    return word_of(name.view());
  }

  Result<std::size_t> goal(const SharedString& name) const {
    const auto* found = std::ranges::find(file_.goals, name, &GoalEntry::name);
    if (found == file_.goals.end()) {
      return logic::unknown_name("goal", name.view(), names_in(file_.goals),
                                 "Declare it under 'goals'.");
    }
    return static_cast<std::size_t>(found - file_.goals.begin());
  }

  Result<Literals> literals(const SharedArray<SharedString>& texts) {
    Literals made;
    for (const SharedString& text : texts) {
      const bool denied = text.view().starts_with("not ");
      ORRERY_TRY_ASSIGN(const Word word, fact(text.view().substr(denied ? 4 : 0)));
      std::vector<Word>& all = nature_.plan_facts;
      const auto bit = static_cast<std::size_t>(std::ranges::find(all, word) - all.begin());
      if (bit == most_plan_facts) {
        return fail("too_large", "a mind's plans may use {} facts", most_plan_facts)
            .hint("Put conditions that no action changes under 'if'.");
      }
      all.resize(std::max(all.size(), bit + 1), word);
      nature_.momentary |= (*nature_.facts)[word].momentary ? std::uint64_t{1} << bit : 0;
      (denied ? made.not_so : made.so) |= std::uint64_t{1} << bit;
    }
    return made;
  }

  /// Each of these is a formula to compile into its place.
  struct Slot {
    Formula& formula;
    const Verbatim& source;
    Sort sort;
  };

  static Result<> fill(const Scope& scope, std::initializer_list<Slot> slots) {
    for (const Slot& slot : slots) {
      ORRERY_TRY_ASSIGN(slot.formula, Formula::compile(slot.source.value, scope, slot.sort));
    }
    return {};
  }

  Result<> add_need(const NeedEntry& entry) {
    Need& made = nature_.needs.emplace_back(word_of(entry.name.view()));
    return fill(plain_,
                {{made.rate, entry.rate, Sort::number}, {made.start, entry.start, Sort::number}});
  }

  Result<> add_inference(const InferenceEntry& entry) {
    Inference& made = nature_.inferences.emplace_back(word_of(entry.name.view()));
    ORRERY_TRY_ASSIGN(made.from, fact(entry.from));
    ORRERY_TRY_ASSIGN(made.infer, fact(entry.infer));
    made.certainty = entry.certainty;
    return fill(of_news_, {{made.condition, entry.condition, Sort::flag},
                           {made.subject, entry.subject, Sort::entity},
                           {made.object, entry.object, Sort::entity},
                           {made.value, entry.value, Sort::number}});
  }

  Result<> add_appraisal(const AppraisalEntry& entry) {
    Appraisal& made = nature_.appraisals.emplace_back(word_of(entry.name.view()));
    ORRERY_TRY_ASSIGN(made.fact, fact(entry.fact));
    ORRERY_TRY_ASSIGN(made.goal, goal(entry.goal));
    made.prospect = entry.prospect;
    return fill(of_news_, {{made.condition, entry.condition, Sort::flag},
                           {made.helps, entry.helps, Sort::number},
                           {made.by, entry.by, Sort::entity},
                           {made.thing, entry.thing, Sort::entity}});
  }

  Result<> add_deed(const ActionEntry& entry) {
    Deed& made = nature_.deeds.emplace_back(&entry, word_of(entry.name.view()));
    ORRERY_TRY_ASSIGN(made.needs, literals(entry.needs));
    ORRERY_TRY_ASSIGN(made.gives, literals(entry.gives));
    for (const Relief& relief : entry.relieves) {
      ORRERY_TRY(plain_.check_name("need", relief.need.view()));
    }
    ORRERY_TRY(fill(of_motive_, {{made.condition, entry.condition, Sort::flag},
                                 {made.cost, entry.cost, Sort::number}}));
    ORRERY_TRY_ASSIGN(made.at, Formula::compile_place(entry.at.value, of_motive_));
    const Scope there = of_motive_.with({{"there", made.at.shape()}});
    ORRERY_TRY_ASSIGN(made.begin, logic::Actions::compile(entry.begin.value, there));
    ORRERY_TRY_ASSIGN(made.finish, logic::Actions::compile(entry.finish.value, there));
    return fill(there, {{made.seconds, entry.seconds, Sort::number}});
  }

  Result<> add_goal(const GoalEntry& entry) {
    Goal& made = nature_.goals.emplace_back(&entry, word_of(entry.name.view()));
    ORRERY_TRY_ASSIGN(made.wants, literals(entry.wants));
    // Backwards from what it wants, through what those actions need.
    for (Literals useful = made.wants;;) {
      const auto helps = std::ranges::find_if(nature_.deeds, [&](const Deed& deed) {
        return ((deed.gives.so & useful.so) != 0 || (deed.gives.not_so & useful.not_so) != 0) &&
               !std::ranges::contains(made.deeds, &deed);
      });
      if (helps == nature_.deeds.end()) {
        std::ranges::sort(made.deeds);
        return {};
      }
      made.deeds.push_back(&*helps);
      useful = {useful.so | helps->needs.so, useful.not_so | helps->needs.not_so};
    }
  }

  Result<> add_motive(const MotiveEntry& entry) {
    Motive& made = nature_.motives.emplace_back(&entry, word_of(entry.name.view()));
    ORRERY_TRY_ASSIGN(made.about, fact(entry.about));
    ORRERY_TRY_ASSIGN(const std::size_t number, goal(entry.goal));
    made.goal = &nature_.goals[number];
    if (made.goal->deeds.empty()) {
      return fail("missing_field", "no action gives what the goal '{}' wants", entry.goal.view())
          .hint("List a fact under the goal's 'wants', and under an action's 'gives'.");
    }
    return fill(of_motive_, {{made.condition, entry.condition, Sort::flag},
                             {made.strength, entry.strength, Sort::number}});
  }

  Result<> add_inhibition(const InhibitionEntry& entry) {
    Inhibition made{word_of(entry.name.view())};
    ORRERY_TRY(fill(of_motive_, {{made.strength, entry.strength, Sort::number}}));
    for (const SharedString& name : entry.of) {
      if (const Result<std::size_t> number = goal(name)) {
        nature_.goals[*number].inhibitions.push_back(made);
      } else if (const Deed* deed = nature_.deed(name)) {
        nature_.deeds[deed - nature_.deeds.data()].inhibitions.push_back(made);
      } else {
        std::vector<SharedString> known = names_in(file_.goals);
        known.append_range(names_in(file_.actions));
        return logic::unknown_name("goal or action", name.view(), known,
                                   "Declare it in this file.");
      }
    }
    return {};
  }

  Nature& nature_;
  const MindFile& file_;
  Scope plain_;
  Scope of_news_;
  Scope of_motive_;
};

}  // namespace

const Deed* Nature::deed(const SharedString& name) const {
  const auto found =
      std::ranges::find_if(deeds, [&](const Deed& one) { return one.entry->name == name; });
  return found != deeds.end() ? &*found : nullptr;
}

SharedString Nature::name_of(Word word) const {
  const auto found = std::ranges::find(names, word, &std::pair<Word, SharedString>::first);
  return found != names.end() ? found->second : word != 0 ? (*facts)[word].name : SharedString();
}

Result<std::shared_ptr<const Nature>> Nature::compile(const Registry& registry,
                                                      const Assets& assets, std::string_view path,
                                                      const MindFile& file) {
  auto made = std::make_shared<Nature>();
  made->file = file;
  made->book.path = path;
  made->book.variables = {type_of<Mind>(), "traits"};
  made->least_cosine = file.senses.angle < 6.28F ? math::cos(file.senses.angle / 2) : -2;
  ORRERY_TRY(made->book.variables.declare(file.traits.view()));
  ORRERY_TRY_ASSIGN(made->facts, load_facts(assets));
  const auto own = std::make_shared<std::vector<Scope::OwnNames>>();
  own->push_back({"need", names_in(file.needs), "Declare it under 'needs'."});
  own->push_back({"goal", names_in(file.goals), "Declare it under 'goals'."});
  ORRERY_TRY(Compiler(*made, {registry, assets, made->book, made->book.path, {}, own, true}).run());
  return made;
}

const FileKind& mind_file_kind() {
  static const FileKind kind{"mind", 1, &type_of<MindFile>(), nullptr,
                             logic::check_program<Nature, MindFile>};
  return kind;
}

Result<std::shared_ptr<const Nature>> load_nature(const WorldView& world, std::string_view path) {
  return logic::load_program<Nature, MindFile>(world, mind_file_kind(), path);
}

Result<std::shared_ptr<const Nature>> nature_of(const WorldView& world, Entity entity) {
  ORRERY_TRY_ASSIGN(const Mind* mind, logic::need<Mind>(world, entity));
  return load_nature(world, mind->source.path.view());
}

}  // namespace orrery::mind
