#include <orrery/base/core/assert.hpp>
#include <orrery/world/ecs/detail/plan.hpp>
#include <orrery/world/ecs/game_time.hpp>
#include <orrery/world/ecs/identity.hpp>
#include <orrery/world/ecs/resources.hpp>
#include <orrery/world/ecs/schema.hpp>
#include <orrery/world/reflect/compare.hpp>

#include <algorithm>

namespace orrery {
namespace {

std::string_view name_of(const ComponentInfo& component) {
  return component.type->name;
}

template <class List, class Name>
Result<> check_unique(const List& sorted, Name name) {
  const auto repeated = std::ranges::adjacent_find(sorted, {}, name);
  if (repeated != sorted.end()) {
    return fail("duplicate_name", "'{}' is registered twice", std::invoke(name, *repeated))
        .hint("Register it once, or rename one of the two.");
  }
  return {};
}

}  // namespace

void describe(Describer<Audience>& type) {
  type.name("Audience", "To whom a server sends something of an entity's.");
  type.values({"nobody", "owner", "predictor", "team", "everyone"});
}

ComponentInfo& ComponentInfo::sent_to(Audience whom) {
  audience = whom;
  return *this;
}

ComponentInfo& ComponentInfo::is_derived() {
  derived = true;
  return *this;
}

ComponentInfo& ComponentInfo::on_set(SetHook hook) {
  set_hook = std::move(hook);
  return *this;
}

ComponentInfo& ComponentInfo::on_remove(RemoveHook hook) {
  ORRERY_ASSERT(!sparse, "removing a sparse component runs no hook");
  remove_hook = std::move(hook);
  return *this;
}

SystemInfo& SystemInfo::after(std::string_view other) {
  runs_after.emplace_back(other);
  return *this;
}

SystemInfo& SystemInfo::before(std::string_view other) {
  runs_before.emplace_back(other);
  return *this;
}

Schema::Schema() {
  add_component<Identity>().is_derived().sent_to(Audience::everyone);
  add_resource<Clock>();
  add_resource<GameTime>();
  add_resource<RandomStreams>();
}

Schema::~Schema() = default;

ComponentInfo& Schema::add_component(const Type& type, bool sparse) {
  ORRERY_ASSERT(!finished_, "worlds may be sharing a finished schema");
  ORRERY_ASSERT(type.kind == TypeKind::structure, "a component is a struct");
  return components_.emplace_back(&type, sparse).sent_to(default_audience_);
}

SystemInfo& Schema::add_system(SystemInfo system) {
  ORRERY_ASSERT(!finished_, "worlds may be sharing a finished schema");
  return systems_.emplace_back(std::move(system));
}

void Schema::add_single(std::string name, SingleInfo::Role role, const Type& type) {
  ORRERY_ASSERT(!finished_, "worlds may be sharing a finished schema");
  ORRERY_ASSERT(type.size > 0, "a resource has a field");
  singles_.push_back({std::move(name), role, &type, hash_objects(type, Object(type).data())});
}

Result<> Schema::finish() {
  std::ranges::sort(components_, {}, name_of);
  std::ranges::sort(singles_, {}, &SingleInfo::name);
  std::ranges::sort(systems_, {}, &SystemInfo::name);
  ORRERY_TRY(check_names());
  assign_numbers();
  for (const ComponentInfo& component : components_) {
    ORRERY_ASSERT(!component.sparse || component.needed.empty(),
                  "a sparse component moves no entity");
    for (const Type* needed : component.needed) {
      ORRERY_TRY(check_registered(*needed, component.type->name));
    }
  }
  for (const SystemInfo& system : systems_) {
    for (const Type* subject : system.subjects) {
      ORRERY_TRY(check_registered(*subject, system.name));
    }
    for (const Access& parameter : system.parameters) {
      for (const Type* used : parameter.types()) {
        ORRERY_TRY(check_registered(*used, system.name));
      }
    }
  }
  ORRERY_TRY_ASSIGN(waves_, detail::plan_waves(systems_));
  finished_ = true;
  return {};
}

Result<const ComponentInfo*> Schema::component(std::string_view name) const {
  const auto found = std::ranges::lower_bound(components_, name, {}, name_of);
  if (found != components_.end() && name_of(*found) == name) {
    return &*found;
  }
  std::vector<std::string_view> names;
  for (const ComponentInfo& known : components_) {
    if (!known.derived) {
      names.push_back(name_of(known));
    }
  }
  return fail("unknown_component", "there is no component '{}'", name).hint(suggest(name, names));
}

void Schema::not_registered(const Type& type) {
  ORRERY_UNREACHABLE(format_text("{} must be added to the schema for this use", type.name).c_str());
}

void Schema::assign_numbers() {
  const auto numbers_of = [&](const Type& type) -> Numbers& {
    numbers_.resize(std::max<std::size_t>(numbers_.size(), type.index + 1));
    return numbers_[type.index];
  };
  sparse_.clear();
  for (std::uint32_t i = 0; i < components_.size(); ++i) {
    numbers_of(*components_[i].type).component = i;
    if (components_[i].sparse) {
      numbers_of(*components_[i].type).sparse = static_cast<std::uint32_t>(sparse_.size());
      sparse_.push_back(&components_[i]);
    }
  }
  for (std::uint32_t i = 0; i < singles_.size(); ++i) {
    if (singles_[i].role == SingleInfo::Role::resource) {
      numbers_of(*singles_[i].type).resource = i;
    } else if (singles_[i].role == SingleInfo::Role::readable_events) {
      ORRERY_ASSERT(singles_[i + 1].type == singles_[i].type,
                    "no name sorts between an event's buffers");
      numbers_of(*singles_[i].type->element).event = i;
    }
  }
}

Result<> Schema::check_names() const {
  ORRERY_TRY(check_unique(components_, name_of));
  ORRERY_TRY(check_unique(singles_, &SingleInfo::name));
  return check_unique(systems_, &SystemInfo::name);
}

Result<> Schema::check_registered(const Type& type, std::string_view user) const {
  const Numbers numbers = type.index < numbers_.size() ? numbers_[type.index] : Numbers();
  if (numbers.component == none && numbers.resource == none && numbers.event == none) {
    return fail("unregistered_type", "'{}' uses {}, which no module has added", user, type.name)
        .hint("Call add_component, add_resource or add_event for it.");
  }
  return {};
}

std::string_view stage_name(Stage stage) {
  constexpr std::array<std::string_view, stage_count> names = {
      "startup",   "input",   "scripts", "rules",      "gameplay",
      "animation", "physics", "events",  "transforms", "shutdown"};
  return names[std::to_underlying(stage)];
}

}  // namespace orrery
