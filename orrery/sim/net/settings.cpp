#include <orrery/base/json/resource.hpp>
#include <orrery/sim/net/settings.hpp>
#include <orrery/world/assets/assets.hpp>
#include <orrery/world/commands/registry.hpp>
#include <orrery/world/ecs/world_view.hpp>
#include <orrery/world/reflect/convert.hpp>
#include <orrery/world/reflect/verbatim.hpp>
#include <orrery/world/scene/declared_components.hpp>

namespace orrery::net {
namespace {

constexpr double finest_precision = 1e-9;

/// The members that are not in a Tuning.
constexpr std::string_view groups[] = {"components", "calls"};

struct WrittenRule {
  Audience to = Audience::everyone;
  Verbatim precision;
};

void describe(Describer<WrittenRule>& type) {
  type.name("a component's rule", "");
  type.field("to", &WrittenRule::to, "Who is sent it.");
  type.field("precision", &WrittenRule::precision, "By field.");
}

struct WrittenCall {
  CallSource from = CallSource::owner;
  std::optional<Audience> to;
  Verbatim fields;
};

void describe(Describer<WrittenCall>& type) {
  type.name("a call", "");
  type.field("from", &WrittenCall::from, "Who may make it.");
  type.field("to", &WrittenCall::to, "Who gets it.");
  type.field("fields", &WrittenCall::fields, "Its arguments.");
}

Result<> check_object(std::string_view key, const Value& value, std::string_view example) {
  if (!value.is_null() && !value.is_object()) {
    return fail("wrong_type", "{} must be an object, not {}", key, value.describe())
        .hint(format_text("Write it like {}.", example))
        .at_line(value.line());
  }
  return {};
}

bool has_fractions(const Type& type) {
  return type.kind >= TypeKind::float32 && type.kind <= TypeKind::color;
}

Result<ComponentRule> read_rule(const Registry& registry, const Member& member) {
  ORRERY_TRY_ASSIGN(const ComponentInfo* component, registry.component(member.key.view()));
  ORRERY_TRY_ASSIGN(const auto written, from_value<WrittenRule>(member.value));
  ORRERY_TRY(check_object("precision", written.precision.value, R"({"litres": 0.1})"));
  const bool keeps = member.value["to"].is_null() && component->audience != Audience::nobody;
  ComponentRule rule{component->type, keeps ? component->audience : written.to};
  for (const auto& [name, step] : written.precision.value.members()) {
    const Result<const Field*> field = component->type->field(name.view());
    if (!field) {
      return fail(field.error()).at_line(step.line());
    }
    if (!has_fractions(*(*field)->type) || !step.is_number() ||
        !(step.as_number() == 0 || step.as_number() >= finest_precision)) {
      return fail("out_of_range", "{} cannot have the precision {}", name.view(), step.describe())
          .hint("Give a field of floats the step that it is rounded to, or 0 to send it exactly.")
          .at_line(step.line());
    }
    rule.precisions.emplace_back(*field, step.as_number());
  }
  return rule;
}

Result<CallKind> read_call(const Registry& registry, const Member& member) {
  ORRERY_TRY_ASSIGN(const auto written, from_value<WrittenCall>(member.value));
  constexpr std::string_view callbacks[] = {"fixed_update", "migrate", "on_create", "on_destroy",
                                            "on_events",    "system",  "update"};
  if (std::ranges::contains(callbacks, member.key.view())) {
    return fail("duplicate_name", "that is the name of a script's callback")
        .hint("Give the call another.");
  }
  if (written.to && written.from != CallSource::server) {
    return fail("conflicting_fields", "a player's call goes to the server, so it has no 'to'")
        .hint(R"(Leave it out, or add "from": "server".)");
  }
  if (written.fields.value.find("player") != nullptr && written.from != CallSource::server) {
    return fail("duplicate_name", "the engine adds 'player' to a player's call")
        .hint("Give the field another name.");
  }
  ORRERY_TRY_ASSIGN(const Type* arguments,
                    declare_parameters(registry, member.key.view(), written.fields.value));
  return CallKind{member.key, written.from, written.to.value_or(Audience::everyone), arguments};
}

Result<> check_orders(const Registry& registry, const Value& orders) {
  for (const Value& name : orders.items()) {
    const Result<const Command*> command = registry.command(name.as_string());
    if (!command) {
      return fail(command.error()).at_line(name.line());
    }
    if (!(*command)->info.is_order) {
      return fail("wrong_kind", "{} is not an order to an entity", name.as_string())
          .hint("List only such as nav.go and ability.cast. For anything else, declare a call.")
          .at_line(name.line());
    }
  }
  return {};
}

Result<NetworkSettings> read_settings(const Registry& registry, const Value& body) {
  Value plain = body;
  std::vector<std::string_view> known(std::from_range, groups);
  for (const Field& field : type_of<Tuning>().fields) {
    known.emplace_back(field.name);
  }
  for (const auto& [key, value] : body.members()) {
    if (!std::ranges::contains(known, key.view())) {
      return fail("unknown_field", "this file has no field '{}'", key.view())
          .hint(suggest(key.view(), known))
          .at_line(value.line());
    }
    if (std::ranges::contains(groups, key.view())) {
      ORRERY_TRY(check_object(key.view(), value, R"({"Name": {}}, with each by its name)"));
      plain.erase(key.view());
    }
  }
  ORRERY_TRY_ASSIGN(const auto tuning, from_value<Tuning>(plain));
  ORRERY_TRY(check_orders(registry, body["orders"]));
  NetworkSettings settings{tuning};
  const auto read_all = [&](std::string_view group, auto read, auto& into) -> Result<> {
    for (const Member& member : body[group].members()) {
      auto one = read(registry, member);
      if (!one) {
        return fail(one.error()).within(member.key.view()).at_line(member.value.line());
      }
      into.push_back(*std::move(one));
    }
    return {};
  };
  ORRERY_TRY(read_all("components", read_rule, settings.components));
  ORRERY_TRY(read_all("calls", read_call, settings.calls));
  return settings;
}

}  // namespace

void describe(Describer<Tuning>& type) {
  type.name("NetworkSettings", "What config/network.json holds.");
  type.field("mode", &Tuning::mode, "How the game is hosted, unless --mode says.");
  type.field("spectators", &Tuning::spectators, "How many may watch.").at_most(256);
  type.field("orders", &Tuning::orders, "Commands that a player may give to what it owns.");
  type.field("input_delay", &Tuning::input_delay, "With rollback: ticks until input counts.")
      .at_most(30);
  type.field("prediction", &Tuning::prediction, "With rollback: the most ticks that are guessed.")
      .range(2, 120);
  type.field("send_rate", &Tuning::send_rate, "A server's updates a second.").range(1, 240);
  type.field("budget", &Tuning::budget, "For each client.").unit("KB/s").range(4, 10'000);
  type.field("range", &Tuning::range, "How far a client sees; with 0, no limit.")
      .unit("m")
      .range(0, 1e7);
  type.field("rewind", &Tuning::rewind, "How far back net.raycast may look.").unit("s").range(0, 2);
}

void describe(Describer<Mode>& type) {
  type.name("NetMode", "How a game is played over a network.");
  type.values({"rollback", "server"});
}

void describe(Describer<CallSource>& type) {
  type.name("CallSource", "Who may make a remote call.");
  type.values({"owner", "anyone", "server"});
}

Result<const CallKind*> NetworkSettings::call(std::string_view name) const {
  std::vector<std::string_view> names;
  for (const CallKind& kind : calls) {
    if (kind.name.view() == name) {
      return &kind;
    }
    names.push_back(kind.name.view());
  }
  return fail("unknown_name", "there is no call '{}'", name)
      .hint(format_text(R"({}Calls are declared under "calls" in {}.)",
                        names.empty() ? "" : suggest(name, names) + " ", settings_path));
}

Result<NetworkSettings> parse_settings(const Registry& registry, std::string_view text) {
  Result<NetworkSettings> settings =
      parse_resource(text, "network", 1).and_then([&](const Resource& file) {
        return read_settings(registry, file.body);
      });
  return settings ? settings : fail(settings.error()).in_file(settings_path);
}

Result<const NetworkSettings*> settings_of(const WorldView& world) {
  static const NetworkSettings defaults;
  const auto* assets = world.services().find<Assets>();
  if (assets == nullptr) {
    return &defaults;
  }
  const auto read =
      assets->derived<Result<NetworkSettings>>(settings_path, [&] -> Result<NetworkSettings> {
        const auto file = assets->text(settings_path);
        if (!file) {
          return file.error().code == "missing_file" ? Result<NetworkSettings>()
                                                     : fail(file.error());
        }
        return parse_settings(registry_of(world), (*file)->text);
      });
  return read->transform([](const NetworkSettings& settings) { return &settings; });
}

}  // namespace orrery::net
