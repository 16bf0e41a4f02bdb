#pragma once

#include <orrery/sim/logic/actions.hpp>
#include <orrery/sim/rules/rules.hpp>

namespace orrery::rules {

/// As a .rules file has it.
struct RuleEntry {
  SharedString name;
  Verbatim when;
  SharedString of;
  Verbatim condition;
  Verbatim actions;
  bool once = false;
  float cooldown = 0;
};

struct RulesFile {
  SharedArray<logic::Variable> variables;
  SharedArray<SharedString> messages;
  SharedArray<RuleEntry> rules;
};

void describe(Describer<RuleEntry>& type);
void describe(Describer<RulesFile>& type);

const FileKind& rules_file_kind();

struct Rule {
  enum class Cause : std::uint8_t { start, tick, change, event };

  RuleEntry entry;
  Cause cause = Cause::event;
  const Type* event = nullptr;
  SharedString message;       ///< If the event is a Message.
  const Field* of = nullptr;  ///< The event's field that must be `self`.
  logic::Formula condition;
  logic::Actions actions;
};

struct RuleBook {
  logic::Book book;
  std::vector<Rule> rules;

  static Result<std::shared_ptr<const RuleBook>> compile(const Registry& registry,
                                                         const Assets& assets,
                                                         std::string_view path,
                                                         const RulesFile& file);
};

Result<std::shared_ptr<const RuleBook>> load_rules(const WorldView& world, std::string_view path);

/// By the rule's name, so that it outlasts a change to the file.
struct RuleRecord {
  SharedString rule;
  std::uint32_t fired = 0;
  double last = 0;
  bool held = false;
};

struct RulesProgress {
  bool started = false;
  SharedArray<RuleRecord> records;
};

/// Rules hear at once of the events that they cause. These are how many of each kind they have had,
/// so that they do not hear them again when those become readable.
struct HeardEvents {
  Value counts;
};

void describe(Describer<RuleRecord>& type);
void describe(Describer<RulesProgress>& type);
void describe(Describer<HeardEvents>& type);

/// Fires all that is due for these entities.
Result<> run_rules(World& world, std::vector<Entity> owners);

}  // namespace orrery::rules
