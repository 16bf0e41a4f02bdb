// One tick of the rules.
//
// An event that a rule causes is heard in the same tick, so a chain of rules settles before
// anything else runs. Each such event remembers the firing that caused it, and that is how a chain
// with no end can be named.

#include <orrery/sim/rules/detail/rule_book.hpp>
#include <orrery/sim/script/script.hpp>
#include <orrery/world/ecs/game_time.hpp>
#include <orrery/world/ecs/identity.hpp>

#include <deque>
#include <ranges>

namespace orrery::rules {
namespace {

constexpr std::uint32_t longest_chain = 200;
constexpr std::size_t most_caused_firings = 100'000;
constexpr std::size_t no_firing = SIZE_MAX;

struct Listener {
  Entity owner;
  const RuleBook* rules = nullptr;
};

struct Firing {
  Listener listener;
  const Rule* rule = nullptr;
  std::size_t cause = no_firing;
  std::uint32_t depth = 0;
};

class Round {
 public:
  explicit Round(World& world) : world_(world), books_(world) {}

  Result<> run(std::span<const Entity> owners) {
    for (const Entity owner : owners) {
      ORRERY_TRY(enlist(owner));
    }
    const Value heard = world_.resource<HeardEvents>().counts;
    for (const Kind& kind : kinds_) {
      const auto first = static_cast<std::size_t>(heard[kind.type->name].as_number());
      for (std::size_t index = first; index < world_.events(*kind.type).count; ++index) {
        waiting_.push_back({&kind, index, true});
      }
    }
    notice_sent(no_firing);
    for (const Listener& listener : timed_) {
      ORRERY_TRY(fire_timed(listener));
    }
    for (; !waiting_.empty(); waiting_.pop_front()) {
      ORRERY_TRY(deliver(Waiting(waiting_.front())));
    }
    Value counts;
    for (const Kind& kind : kinds_) {
      if (kind.sent > 0) {
        counts = counts.is_null() ? Value::object() : counts;
        counts.set(kind.type->name, kind.sent);
      }
    }
    if (counts != heard) {
      world_.edit_resource<HeardEvents>().counts = counts;
    }
    return {};
  }

 private:
  /// A type of event that some rule waits for.
  struct Kind {
    const Type* type = nullptr;
    std::vector<Listener> listeners;  ///< Those with a rule for it that has no 'of'.
    std::size_t sent = 0;             ///< How many of those sent in this stage have been noticed.
  };

  struct Waiting {
    const Kind* kind = nullptr;
    std::size_t index = 0;
    bool readable = false;
    std::size_t cause = no_firing;
  };

  Result<> enlist(Entity owner) {
    const SharedString& path = world_.get<Rules>(owner)->source.path;
    if (path.empty()) {
      return {};
    }
    ORRERY_TRY_ASSIGN(const RuleBook* rules, books_.find(path));
    const Listener listener{owner, rules};
    all_.push_back(listener);
    bool timed = !world_.get<RulesProgress>(owner)->started;
    for (const Rule& rule : rules->rules) {
      timed |= rule.cause == Rule::Cause::tick || rule.cause == Rule::Cause::change;
      if (rule.event == nullptr) {
        continue;
      }
      auto kind = std::ranges::lower_bound(
          kinds_, rule.event->name, {},
          [](const Kind& one) -> const std::string& { return one.type->name; });
      if (kind == kinds_.end() || kind->type != rule.event) {
        kind = kinds_.insert(kind, {rule.event});
      }
      if (rule.of == nullptr &&
          (kind->listeners.empty() || kind->listeners.back().owner != owner)) {
        kind->listeners.push_back(listener);
      }
    }
    if (timed) {
      timed_.push_back(listener);
    }
    return {};
  }

  void notice_sent(std::size_t cause) {
    for (Kind& kind : kinds_) {
      for (const std::size_t count = world_.sent_events(*kind.type).count; kind.sent < count;
           ++kind.sent) {
        waiting_.push_back({&kind, kind.sent, false, cause});
      }
    }
  }

  [[nodiscard]] bool is_listening(const Listener& listener) const {
    const auto* own = world_.get<Rules>(listener.owner);
    return own != nullptr && own->source.path.view() == listener.rules->book.path;
  }

  Result<> fire_timed(const Listener& listener) {
    const auto [owner, rules] = listener;
    const bool starting = is_listening(listener) && !world_.get<RulesProgress>(owner)->started;
    if (starting) {
      ORRERY_TRY(rules->book.check_entities(world_, owner));
      rules->book.variables.fill(world_, owner);
      world_.edit<RulesProgress>(owner)->started = true;
    }
    const bool runs = speed_of(world_, owner) > 0;
    for (const bool first : {true, false}) {
      for (const Rule& rule : rules->rules) {
        if (first
                ? starting && rule.cause == Rule::Cause::start
                : runs && (rule.cause == Rule::Cause::tick || rule.cause == Rule::Cause::change)) {
          ORRERY_TRY(consider(listener, rule, {}, no_firing));
        }
      }
    }
    return {};
  }

  Result<> deliver(const Waiting& waiting) {
    const Type& type = *waiting.kind->type;
    const Items items = waiting.readable ? world_.events(type) : world_.sent_events(type);
    // A rule that sends another moves the rest.
    const Object event(type, items.data + waiting.index * type.size);
    const auto* message =
        &type == &type_of<Message>() ? static_cast<const Message*>(event.data()) : nullptr;
    std::vector<Listener> listeners = waiting.kind->listeners;
    for (const Field& field : type.fields) {
      const Entity named = field.type->kind == TypeKind::entity
                               ? *static_cast<const Entity*>(field.in(event.data()))
                               : Entity();
      const auto known = std::ranges::lower_bound(all_, named, {}, &Listener::owner);
      const auto place = std::ranges::lower_bound(listeners, named, {}, &Listener::owner);
      if (known != all_.end() && known->owner == named &&
          (place == listeners.end() || place->owner != named)) {
        listeners.insert(place, *known);
      }
    }
    logic::Datum data;
    for (const Listener& listener : listeners) {
      for (const Rule& rule : listener.rules->rules) {
        if (rule.event != &type ||
            (rule.of != nullptr &&
             *static_cast<const Entity*>(rule.of->in(event.data())) != listener.owner) ||
            (message != nullptr && ((!rule.message.empty() && rule.message != message->name) ||
                                    (message->to && message->to != listener.owner)))) {
          continue;
        }
        data = data.is_nothing() ? logic::Datum::of(type, event.data()) : data;
        ORRERY_TRY(consider(listener, rule, data, waiting.cause));
      }
    }
    return {};
  }

  [[nodiscard]] RuleRecord record_of(Entity owner, const Rule& rule) const {
    const auto& records = world_.get<RulesProgress>(owner)->records;
    const auto* found = std::ranges::find(records, rule.entry.name, &RuleRecord::rule);
    return found != records.end() ? *found : RuleRecord{rule.entry.name};
  }

  void keep(Entity owner, const RuleRecord& record) {
    std::vector<RuleRecord>& records = world_.edit<RulesProgress>(owner)->records.edit();
    const auto found = std::ranges::find(records, record.rule, &RuleRecord::rule);
    (found != records.end() ? *found : records.emplace_back()) = record;
  }

  Result<> consider(const Listener& listener, const Rule& rule, const logic::Datum& event,
                    std::size_t cause) {
    const Entity owner = listener.owner;
    if (!is_listening(listener)) {
      return {};
    }
    RuleRecord record = record_of(owner, rule);
    const double now =
        world_.has<RealTime>(owner) ? world_.resource<Clock>().seconds() : game_seconds(world_);
    if (record.fired > 0 && (rule.entry.once || now - record.last < rule.entry.cooldown - 1e-4)) {
      return {};
    }
    logic::Context context{world_, owner, {event}, &world_};
    const bool holds = rule.condition.holds(context);
    if (rule.cause == Rule::Cause::change) {
      if (std::exchange(record.held, holds) == holds) {
        return {};
      }
      keep(owner, record);
    }
    if (!holds) {
      return {};
    }
    firings_.push_back(
        {listener, &rule, cause, cause != no_firing ? firings_[cause].depth + 1 : 0});
    caused_ += cause != no_firing ? 1 : 0;
    if (firings_.back().depth > longest_chain || caused_ > most_caused_firings) {
      return endless_chain();
    }
    keep(owner, {record.rule, record.fired + 1, now, record.held});
    if (const Result<bool> ran = rule.actions.run(world_, context); !ran) {
      return fail(ran.error())
          .within(
              format_text("{}, in rule '{}'", entity_label(world_, owner), rule.entry.name.view()));
    }
    notice_sent(firings_.size() - 1);
    return {};
  }

  [[nodiscard]] Failure endless_chain() const {
    std::vector<const Rule*> chain;
    std::size_t at = firings_.size() - 1;
    for (; at != no_firing && !std::ranges::contains(chain, firings_[at].rule);
         at = firings_[at].cause) {
      chain.push_back(firings_[at].rule);
    }
    const Firing& first = firings_[at != no_firing ? at : firings_.size() - 1];
    std::string names = format_text("'{}'", first.rule->entry.name.view());
    for (const Rule* link : std::views::reverse(chain)) {
      names += format_text(" -> '{}'", link->entry.name.view());
      if (link == first.rule) {
        break;
      }
    }
    return fail("rule_loop", "{}: rules set each other off without end: {}",
                entity_label(world_, first.listener.owner), names)
        .hint("Give one of them an 'if' that ends it, a 'cooldown', or an 'after'.")
        .at_line(first.rule->entry.when.value.line())
        .in_file(first.listener.rules->book.path);
  }

  World& world_;
  logic::Programs<RuleBook, load_rules> books_;
  std::vector<Listener> all_;    ///< By rising handle, as each list of them is.
  std::vector<Listener> timed_;  ///< Those with something to do in a tick with no event.
  std::vector<Kind> kinds_;      ///< By name.
  std::deque<Waiting> waiting_;
  std::vector<Firing> firings_;
  std::size_t caused_ = 0;
};

}  // namespace

Result<> run_rules(World& world, std::vector<Entity> owners) {
  if (owners.empty() && world.resource<HeardEvents>().counts.is_null()) {
    return {};
  }
  std::ranges::sort(owners);
  return Round(world).run(owners);
}

}  // namespace orrery::rules
