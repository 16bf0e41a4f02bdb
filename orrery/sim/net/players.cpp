#include <orrery/sim/gameplay/spawner.hpp>
#include <orrery/sim/gameplay/team.hpp>
#include <orrery/sim/input/input.hpp>
#include <orrery/sim/logic/language.hpp>
#include <orrery/sim/net/detail/parts.hpp>
#include <orrery/sim/net/players.hpp>
#include <orrery/world/ecs/identity.hpp>
#include <orrery/world/ecs/system.hpp>
#include <orrery/world/scene/hierarchy.hpp>
#include <orrery/world/scene/owner.hpp>
#include <orrery/world/scene/transform.hpp>

#include <charconv>

namespace orrery::net {
namespace {

constexpr std::string_view agent_prefix = "player";

using Starts = Query<With<PlayerStart>>;

PlayerSeat& edit_seat(World& world, std::uint32_t player) {
  std::vector<PlayerSeat>& seats = world.edit_resource<PlayerSeats>().seats.edit();
  seats.resize(std::max<std::size_t>(seats.size(), player));
  return seats[player - 1];
}

/// So that one prefab serves all: PlayerControl, the cameras and a game's own have such a field.
void hand_over(World& world, Entity root, std::uint32_t player) {
  world.add(root, Owner{agent_of(player)});
  for (const Entity entity : subtree_of(world, root)) {
    for (const Type* type : world.components_of(entity)) {
      const Field* field = type != &type_of<PlayerStart>() ? type->find_field("player") : nullptr;
      if (field != nullptr &&
          (field->type->kind == TypeKind::uint32 || field->type->kind == TypeKind::int32)) {
        std::memcpy(field->in(world.edit(entity, *type)), &player, sizeof player);
      }
    }
  }
}

/// Those that name the player, or else one of those that name nobody.
std::vector<Entity> starts_for(const World& world, std::vector<Entity> all, std::uint32_t player) {
  std::ranges::sort(all, {}, [&](Entity start) {
    const auto* identity = world.get<Identity>(start);
    return std::pair(identity != nullptr ? identity->name.view() : "", start);
  });
  std::vector<Entity> own;
  std::vector<Entity> common;
  for (const Entity start : all) {
    if (const std::uint32_t named = world.get<PlayerStart>(start)->player;
        named == player || named == 0) {
      (named == 0 ? common : own).push_back(start);
    }
  }
  return own.empty() && !common.empty() ? std::vector{common[(player - 1) % common.size()]} : own;
}

Result<Entity> use_start(World& world, Entity start, std::uint32_t player) {
  const PlayerStart& known = *world.get<PlayerStart>(start);
  if (const auto* made = std::ranges::find(known.made, player, &PlayerStart::Made::player);
      made != known.made.end()) {
    return made->entity;
  }
  Entity entity = start;
  if (!known.prefab.path.empty()) {
    const Affine place = world_matrix(world, start);
    const SharedString team = team_of(world, start);
    ORRERY_TRY_ASSIGN(entity, spawn_prefab(world, SharedString(known.prefab.path), place.origin,
                                           place.rotation()));
    world.edit<Identity>(entity)->name = format_text("Player {}", player);
    if (!team.empty()) {
      world.add(entity, Team{team});
    }
  }
  hand_over(world, entity, player);
  world.edit<PlayerStart>(start)->made.edit().push_back({player, entity});
  return entity;
}

/// Gives what the player had, if that stays.
Entity vacate(World& world, Entity start, std::uint32_t player) {
  const PlayerStart known = *world.get<PlayerStart>(start);
  const auto* made = std::ranges::find(known.made, player, &PlayerStart::Made::player);
  if (made == known.made.end() || known.stays) {
    return made != known.made.end() ? made->entity : Entity();
  }
  std::erase_if(world.edit<PlayerStart>(start)->made.edit(),
                [&](const PlayerStart::Made& one) { return one.player == player; });
  if (made->entity == start) {
    world.remove<Owner>(start);
    return start;
  }
  world.despawn(made->entity);
  return {};
}

Result<> seat_players(World& world, Starts& starts) {
  if (world.resource<PlayerSeats>().seats.empty() && starts.count() > 0) {
    edit_seat(world, 1).present = true;
  }
  const PlayerSeats seats = world.resource<PlayerSeats>();
  const std::vector<Entity> all = seats.seats.empty() ? std::vector<Entity>() : starts.entities();
  for (std::uint32_t player = 1; player <= seats.seats.size(); ++player) {
    const PlayerSeat seat = seats.of(player);
    Entity first;
    // Also for one who has long been here, as a new scene has new starts.
    for (const Entity start :
         seat.present || seat.announced ? starts_for(world, all, player) : std::vector<Entity>()) {
      ORRERY_TRY_ASSIGN(const Entity entity, seat.present ? use_start(world, start, player)
                                                          : vacate(world, start, player));
      first = first ? first : entity;
    }
    if (seat.present == seat.announced) {
      continue;
    }
    edit_seat(world, player) = {seat.present, seat.present, seat.joins + (seat.present ? 1 : 0)};
    if (seat.present) {
      world.send(PlayerJoined{player, first, seat.joins > 0});
    } else {
      world.send(PlayerLeft{player, first});
    }
  }
  return {};
}

template <bool Present>
struct SeatChange {
  std::uint32_t player = 1;
};

template <bool Present>
void describe(Describer<SeatChange<Present>>& type) {
  type.name(Present ? "net.join" : "net.leave", "");
  type.field("player", &SeatChange<Present>::player, "From 1.").range(1, max_players).required();
}

template <bool Present>
Result<Value> change_seat(World& world, const SeatChange<Present>& asked) {
  ORRERY_TRY(world.services().get<InputMap>().check_player(asked.player));
  edit_seat(world, asked.player).present = Present;
  const SharedArray<ActionState> held = world.resource<Input>().player(asked.player).active;
  const Command& set = **registry_of(world).command("input.set");
  for (const ActionState& action : Present ? SharedArray<ActionState>() : held) {
    std::ignore = set.call(
        world, Value::object({{"action", action.name}, {"value", 0}, {"player", asked.player}}));
  }
  return Value::object({{"player", asked.player}});
}

struct ListPlayers {};

void describe(Describer<ListPlayers>& type) {
  type.name("net.players", "");
}

Result<Value> list_players(World& world, const ListPlayers& /*asked*/) {
  const PlayerSeats& seats = world.resource<PlayerSeats>();
  Value present = seats.seats.empty() ? Value::array({1}) : Value::array();
  for (std::uint32_t player = 1; player <= seats.seats.size(); ++player) {
    if (seats.of(player).present) {
      present.push(player);
    }
  }
  return Value::object({{"players", present}});
}

struct AskOwner {
  Entity entity;
};

void describe(Describer<AskOwner>& type) {
  type.name("net.owner", "");
  type.field("entity", &AskOwner::entity, "Which.").required();
}

Result<Value> tell_owner(World& world, const AskOwner& asked) {
  return Value::object({{"player", player_of(world, asked.entity)}});
}

}  // namespace

std::string agent_of(std::uint32_t player) {
  return format_text("{}{}", agent_prefix, player);
}

std::uint32_t player_named(std::string_view agent) {
  const char* const end = agent.data() + agent.size();
  std::uint32_t player = 0;
  return agent.starts_with(agent_prefix) &&
                 std::from_chars(agent.data() + agent_prefix.size(), end, player).ptr == end &&
                 player <= max_players
             ? player
             : 0;
}

std::uint32_t player_of(const WorldView& world, Entity entity) {
  return player_named(owner_of(world, entity));
}

SharedString team_of_player(const WorldView& world, std::uint32_t player) {
  std::vector<Entity> owned = Query<With<Owner>>(world).entities();
  std::erase_if(owned, [&](Entity one) { return player == 0 || player_of(world, one) != player; });
  std::ranges::sort(owned);
  for (const Entity root : owned) {
    for (const Entity entity : subtree_of(world, root)) {
      if (SharedString team = team_of(world, entity); !team.empty()) {
        return team;
      }
    }
  }
  return {};
}

void register_players(Registry& registry) {
  registry.add_resource<PlayerSeats>();
  registry.add_component<PlayerStart>().sent_to(Audience::nobody);
  registry.add_event<PlayerJoined>();
  registry.add_event<PlayerLeft>();
  registry.add_system("net.seat_players", Stage::input, seat_players).after("scene.change");
  registry.add_command(
      {"net.join", Effect::inputs,
       "Brings a player into the game, as a host does for one who connects.", R"({"player": 1})"},
      change_seat<true>);
  registry.add_command({"net.leave", Effect::inputs,
                        "Takes a player out, and lets go of its actions.", R"({"player": 1})"},
                       change_seat<false>);
  registry.add_command({"net.players", Effect::reads, "Lists those who are in the game.", "{}"},
                       list_players);
  registry.add_command({"net.owner", Effect::reads, "Gives the player who owns an entity, or 0.",
                        R"({"entity": "Crate"})"},
                       tell_owner);
  logic::add_functions(
      registry,
      {{"player_of(entity) -> number", logic::Reach::own, "The player who owns it, or 0.",
        [](logic::Context& context, std::span<const logic::Datum> of) {
          return logic::Datum(static_cast<double>(player_of(context.world, of[0].entity)));
        }}});
}

}  // namespace orrery::net

namespace orrery {

void describe(Describer<PlayerSeat>& type) {
  type.name("PlayerSeat", "One player's place in the game.");
  type.field("present", &PlayerSeat::present, "Whether somebody is in it.");
  type.field("announced", &PlayerSeat::announced, "What the game was last told of that.");
  type.field("joins", &PlayerSeat::joins, "How often somebody has come.");
  type.field("lag", &PlayerSeat::lag, "How many ticks late it sees the others.");
}

void describe(Describer<PlayerSeats>& type) {
  type.name("PlayerSeats", "Who is in the game.");
  type.field("seats", &PlayerSeats::seats, "From the first player's.");
}

void describe(Describer<PlayerStart::Made>& type) {
  type.name("PlayerStartUse", "What a PlayerStart has given a player.");
  type.field("player", &PlayerStart::Made::player, "Whom.");
  type.field("entity", &PlayerStart::Made::entity, "What.");
}

void describe(Describer<PlayerStart>& type) {
  type.name("PlayerStart", "Gives a player who joins something to play.");
  type.field("prefab", &PlayerStart::prefab, "It is made here. With none, this entity is given.")
      .asset(AssetKind::text);
  type.field("player", &PlayerStart::player, "Whom it is for; with 0, any.").at_most(max_players);
  type.field("stays", &PlayerStart::stays, "What it gave waits for a player who has left.");
  type.field("made", &PlayerStart::made, "What it has given so far.");
}

void describe(Describer<PlayerJoined>& type) {
  type.name("PlayerJoined", "A player has come into the game.");
  type.field("player", &PlayerJoined::player, "Which.");
  type.field("entity", &PlayerJoined::entity, "What a PlayerStart gave it.");
  type.field("again", &PlayerJoined::again, "Whether somebody had that seat before.");
}

void describe(Describer<PlayerLeft>& type) {
  type.name("PlayerLeft", "A player has gone.");
  type.field("player", &PlayerLeft::player, "Which.");
  type.field("entity", &PlayerLeft::entity, "What a PlayerStart gave it, if that is still there.");
}

}  // namespace orrery
