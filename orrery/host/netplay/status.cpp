// What a game over a network tells of itself, and the commands that steer it.

#include <orrery/host/netplay/detail/side.hpp>
#include <orrery/host/netplay/netplay.hpp>
#include <orrery/world/reflect/convert.hpp>

namespace orrery {
namespace {

Result<Netplay*> netplay_of(const SessionCall& call) {
  Netplay* netplay = call.world_name == main_world ? Netplay::of(call.session) : nullptr;
  if (netplay == nullptr) {
    return fail("not_networked", "this world is not in a game over a network")
        .hint("Start one with 'orrery run --host --serve', or with --join.");
  }
  return netplay;
}

Result<Value> tell_status(SessionCall& call, const NoParameters& /*asked*/) {
  const Result<Netplay*> netplay = netplay_of(call);
  return netplay ? (*netplay)->status() : Value::object({{"role", "none"}});
}

Result<Value> set_link(SessionCall& call, const transport::LinkConditions& conditions) {
  ORRERY_TRY_ASSIGN(const Netplay* netplay, netplay_of(call));
  netplay->table().options.link = conditions;
  netplay->table().wire->set_conditions(conditions);
  return to_value(conditions);
}

struct ShowFigures {
  bool visible = true;
};

void describe(Describer<ShowFigures>& type) {
  type.name("net.overlay", "");
  type.field("visible", &ShowFigures::visible, "Whether they are shown.");
}

Result<Value> show_figures(SessionCall& call, const ShowFigures& asked) {
  ORRERY_TRY_ASSIGN(const Netplay* netplay, netplay_of(call));
  netplay->table().shows_figures = asked.visible;
  return to_value(asked);
}

struct Kick {
  std::uint32_t player = 0;
};

void describe(Describer<Kick>& type) {
  type.name("net.kick", "");
  type.field("player", &Kick::player, "Whom.").range(1, max_players).required();
}

Result<Value> kick_player(SessionCall& call, const Kick& asked) {
  ORRERY_TRY_ASSIGN(const Netplay* netplay, netplay_of(call));
  ORRERY_TRY(netplay->side().kick(call, asked.player));
  return to_value(asked);
}

Result<Value> tell_token(SessionCall& call, const TokenOrder& asked) {
  ORRERY_TRY_ASSIGN(const Netplay* netplay, netplay_of(call));
  const std::optional<transport::Key>& key = netplay->table().key;
  if (!key) {
    return fail("invalid_key", "this process hosts no game with a key").hint("Give it --key FILE.");
  }
  return make_token(*key, asked);
}

std::string link_line(std::string_view name, const Value& link) {
  return format_text("{}: {:.0f} ms, jitter {:.0f} ms, loss {:.0f}%, {:.1f} KB/s in, {:.1f} out\n",
                     name, link["round_trip_ms"].as_number(), link["jitter_ms"].as_number(),
                     link["loss_percent"].as_number(), link["kb_per_second_in"].as_number(),
                     link["kb_per_second_out"].as_number());
}

}  // namespace

void describe(Describer<TokenOrder>& type) {
  type.name("net.token", "");
  type.field("seat", &TokenOrder::seat, "Which player its holder is; with 0, any.")
      .at_most(max_players);
  type.field("spectate", &TokenOrder::spectate, "Its holder may only watch.");
  type.field("minutes", &TokenOrder::minutes, "For how long it admits.").range(1, 525'600);
}

Value make_token(const transport::Key& key, const TokenOrder& order) {
  const std::uint64_t expires = transport::seconds_since_1970() + std::uint64_t{60} * order.minutes;
  const transport::Token token =
      transport::issue_token(key, order.spectate ? spectators_seat : order.seat, expires);
  return Value::object({{"token", to_string(token)}, {"expires", expires}});
}

Value Netplay::status() const {
  netplay::Table& table = *table_;
  const transport::Drops drops = table.wire->drops();
  Value status = Value::object(
      {{"role", to_value(table.options.role)},
       {"mode", to_value(table.mode)},
       {"address", table.options.address},
       {"player", table.player},
       {"state", !table.ended.empty() ? "ended"
                 : running()          ? "running"
                                      : "waiting"},
       {"dropped", Value::object({{"malformed", drops.malformed + table.malformed_messages},
                                  {"forged", drops.forged},
                                  {"stray", drops.stray},
                                  {"replayed", drops.replayed},
                                  {"oversized", drops.oversized},
                                  {"flooding", drops.flooding},
                                  {"refused", drops.refused},
                                  {"commands", table.refused_commands}})}});
  if (!running()) {
    status.set("why", table.ended.empty() ? table.waiting : table.ended);
  }
  if (!table.desyncs.empty()) {
    status.set("desyncs", Value::array(table.desyncs));
  }
  side_->add_status(status);
  return status;
}

std::string Netplay::caption(bool detailed) const {
  constexpr std::size_t most_peers_shown = 8;
  std::string text =
      running() ? "" : (table_->ended.empty() ? table_->waiting : table_->ended) + '\n';
  if ((!detailed && !table_->shows_figures) || !table_->mode) {
    return text;
  }
  const Value all = status();
  text +=
      format_text("{}, with {}\n", player() != 0 ? format_text("Player {}", player()) : "Watching",
                  table_->mode == net::Mode::server ? "a server" : "rollback");
  if (all["host"].is_object()) {
    text += link_line("host", all["host"]);
  }
  const std::span<const Value> peers = all["peers"].items();
  for (const Value& peer : peers.first(std::min(peers.size(), most_peers_shown))) {
    text +=
        link_line(peer["player"] == Value(0) ? "spectator"
                                             : format_text("player {}", peer["player"].as_number()),
                  peer);
  }
  if (const Value& rollback = all["rollback"]; rollback.is_object()) {
    text += format_text("{} ticks ahead, {} rollbacks, {} stalls\n", rollback["ahead"].as_number(),
                        rollback["rollbacks"].as_number(), rollback["stalls"].as_number());
  }
  if (const Value& prediction = all["prediction"]; prediction.is_object()) {
    text += format_text("{} ticks ahead, {} corrections\n", prediction["ahead"].as_number(),
                        prediction["corrections"].as_number());
  }
  return text;
}

void register_netplay_commands(Registry& registry) {
  add_session_command<NoParameters>(
      registry,
      {"net.status", Effect::hosts,
       "Gives the peers, their links, and what was dropped or rolled back.", "{}", Role::observer},
      tell_status);
  add_session_command<transport::LinkConditions>(
      registry,
      {"net.link", Effect::hosts, "Acts out a bad link, in place of the last.",
       R"({"delay": 150, "loss": 10})"},
      set_link);
  add_session_command<ShowFigures>(
      registry, {"net.overlay", Effect::hosts, "Shows the link's figures over the game.", "{}"},
      show_figures);
  add_session_command<Kick>(registry,
                            {"net.kick", Effect::hosts, "Sends a guest away.", R"({"player": 2})"},
                            kick_player);
  add_session_command<TokenOrder>(
      registry,
      {"net.token", Effect::hosts, "Makes a join token with the host's key.", R"({"seat": 2})"},
      tell_token);
}

}  // namespace orrery
