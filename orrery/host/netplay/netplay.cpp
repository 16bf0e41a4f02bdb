#include <orrery/base/files/files.hpp>
#include <orrery/host/netplay/detail/content.hpp>
#include <orrery/host/netplay/detail/guest.hpp>
#include <orrery/host/netplay/detail/rollback/hosting_peer.hpp>
#include <orrery/host/netplay/detail/server/server.hpp>
#include <orrery/host/netplay/netplay.hpp>
#include <orrery/world/gui/semantics.hpp>
#include <orrery/world/player/player_data.hpp>
#include <orrery/world/reflect/compare.hpp>
#include <orrery/world/reflect/convert.hpp>
#include <orrery/world/sound/volumes.hpp>

namespace orrery {
namespace {

using netplay::Table;

/// They are about this machine, and so stay out of the world that is shared.
constexpr std::string_view personal_commands[] = {"audio.set_volume", "settings.set",
                                                  "storage.set"};
constexpr std::string_view harmless_groups[] = {"audio.", "input.", "net.",
                                                "ui.",    "view.",  "profile."};
constexpr std::string_view harmless_commands[] = {"world.fork", "world.save", "replay.save"};
constexpr std::size_t most_peers_beside_players = 16;
constexpr std::size_t most_unseen = 256;

Result<std::unique_ptr<Table>> set_table(SessionCall& call, const NetOptions& options,
                                         NetSetup setup) {
  const World& world = call.timeline().world();
  const bool hosts = options.role == NetRole::host;
  ORRERY_TRY_ASSIGN(const net::NetworkSettings* settings, net::settings_of(world));
  ORRERY_TRY_ASSIGN(const transport::Address address, transport::resolve(options.address.view()));
  const auto& actions = world.services().get<InputMap>();
  transport::EndpointOptions terms{
      .terms = {netplay::protocol_version, netplay::content_hash(call.session, world)},
      .timeout = options.timeout,
      .most_peers = actions.players + settings->spectators + most_peers_beside_players};
  if (hosts && !options.key_file.empty()) {
    ORRERY_TRY_ASSIGN(terms.key, load_net_key(std::string(options.key_file.view()), false));
  }
  if (!hosts && !options.token.empty()) {
    ORRERY_TRY_ASSIGN(terms.token, transport::parse_token(options.token.view()));
  }
  if (setup.socket == nullptr) {
    ORRERY_TRY_ASSIGN(setup.socket,
                      hosts ? transport::open_udp(address) : transport::open_udp_towards(address));
  }
  transport::Endpoint endpoint =
      hosts ? transport::Endpoint::listen(std::move(setup.socket), terms)
            : transport::Endpoint::call(std::move(setup.socket), address, terms);
  endpoint.set_conditions(options.link);
  auto table = std::make_unique<Table>(call.session, std::move(endpoint), std::move(setup.clock));
  table->options = options;
  table->options.address = to_string(hosts ? table->wire->address() : address);
  table->key = terms.key;
  table->last_tick = setup.last_tick;
  table->settings = *settings;
  table->actions = actions;
  table->rate = world.resource<Clock>().rate;
  table->records = setup.records;
  return table;
}

}  // namespace

struct Netplay::Own {
  explicit Own(const Snapshot& start) : personal(start) {}

  World personal;  ///< Only its settings, volumes and storage count.
  net::PlayerView view;
  World* shown = nullptr;
};

Netplay::Netplay(std::unique_ptr<Table> table)
    : table_(std::move(table)), own_(std::make_unique<Own>(table_->session.document().world)) {}

Netplay::~Netplay() {
  if (CommandRouter* self = this;
      table_->session.playback().router.compare_exchange_strong(self, nullptr)) {
    table_->wire.pump();
  }
}

Netplay* Netplay::of(Session& session) {
  return static_cast<Netplay*>(session.playback().router.load());
}

Result<std::unique_ptr<Netplay>> Netplay::open(SessionCall& call, const NetOptions& options,
                                               NetSetup setup) {
  ORRERY_ASSERT(options.role != NetRole::none && of(call.session) == nullptr, "it is the only one");
  ORRERY_TRY_ASSIGN(std::unique_ptr<Table> made, set_table(call, options, std::move(setup)));
  std::unique_ptr<Netplay> netplay(new Netplay(std::move(made)));
  Table& table = *netplay->table_;
  if (options.role == NetRole::guest) {
    netplay->side_ = netplay::make_guest(table);
  } else {
    table.mode = options.mode.value_or(table.settings.mode);
    const bool serves = table.mode == net::Mode::server;
    // A desync comes with a replay, whether or not one was asked for.
    if (table.records || !serves) {
      ORRERY_TRY_ASSIGN(
          table.recorder,
          Recorder::start(call.session, table.records ? Recorder::default_detail_bytes : 0));
    }
    std::unique_ptr<netplay::Host> host = serves
                                              ? netplay::host_clients(table, call.timeline())
                                              : netplay::host_peers(table, call.timeline().world());
    ORRERY_TRY(host->begin(call));
    netplay->side_ = std::move(host);
    table.log(Severity::info, "hosting",
              Value::object({{"address", table.options.address},
                             {"mode", to_value(*table.mode)},
                             {"seats", table.actions.players}}));
  }
  call.session.playback().router = netplay.get();
  return netplay;
}

Result<> Netplay::advance(SessionCall& call) {
  const std::vector<transport::Arrival> arrivals = table_->wire->take();
  for (const transport::Arrival& arrival : arrivals) {
    ORRERY_TRY(table_->ended.empty() ? side_->hear(call, arrival) : Result<>());
  }
  return table_->ended.empty() ? side_->tick(call) : Result<>();
}

Result<> Netplay::tick(SessionCall& call) {
  own_->shown = nullptr;
  table_->cues.clear();
  std::vector<Value>& received = table_->received;
  received.erase(received.begin(), received.end() - static_cast<std::ptrdiff_t>(
                                                        std::min(received.size(), most_unseen)));
  table_->wire.pump();
  Result<> advanced = advance(call);
  if (!advanced) {
    table_->ended = advanced.error().message;
    std::ignore = table_->recorder && advanced.error().code != "desync"
                      ? table_->recorder->record_failure()
                      : Result<>();
    table_->wire->part_with(
        table_->options.role == NetRole::host
            ? Error{"host_failed", "the host's game has failed: " + table_->ended, "See its log."}
            : advanced.error());
  }
  table_->wire.pump();
  return advanced;
}

double Netplay::pace() const {
  return table_->pace;
}

bool Netplay::over() const {
  return !table_->ended.empty() && !table_->wire->closing();
}

bool Netplay::running() const {
  return table_->waiting.empty() && table_->ended.empty();
}

std::uint32_t Netplay::player() const {
  return table_->player;
}

World& Netplay::shown(SessionCall& call) {
  if (own_->shown == nullptr) {
    World& world = own_->view.of(side_->present(call.timeline().world()), table_->player);
    world.show_events(SharedArray<SoundCue>(table_->cues));
    own_->shown = &world;
  }
  for (const Type* type :
       {&type_of<Settings>(), &type_of<BusVolumes>(), &type_of<PlayerStorage>()}) {
    if (!same_object(*type, own_->shown->resource(*type), own_->personal.resource(*type))) {
      type->assign(own_->shown->edit_resource(*type), own_->personal.resource(*type));
    }
  }
  return *own_->shown;
}

std::vector<Value> Netplay::take_received() {
  return std::exchange(table_->received, {});
}

Result<std::string> Netplay::recording() const {
  if (!table_->recorder) {
    return fail("nothing_to_do", "no game was played, so there is no replay").hint("Join one.");
  }
  return table_->recorder->finish();
}

Result<> Netplay::check(const CommandInfo& command) const {
  const std::string_view name = command.name;
  const bool is_partial = name == "replay.save" && table_->mode == net::Mode::server &&
                          table_->options.role == NetRole::guest;
  if (!is_partial &&
      (command.role == Role::observer || std::ranges::contains(harmless_commands, name) ||
       std::ranges::any_of(harmless_groups,
                           [&](std::string_view group) { return name.starts_with(group); }))) {
    return {};
  }
  return netplay::networked_refusal(name, "It can be used in a copy, which world.fork makes.");
}

Result<Value> Netplay::route(SessionCall& call, const Command& command, const Value& arguments) {
  const std::string_view name = command.info.name;
  if (std::ranges::contains(personal_commands, name)) {
    return command.call(own_->personal, arguments);
  }
  if (!table_->ended.empty()) {
    return netplay::networked_refusal(name, "The game has ended.");
  }
  Value given = arguments.is_null() ? Value::object() : arguments;
  const bool is_the_games =
      name == "net.call" && table_->settings.call(given["name"].as_string())
                                .transform([](const net::CallKind* kind) {
                                  return kind->from == net::CallSource::server;
                                })
                                .value_or(false);
  if (given.is_object() && command.parameters->find_field("player") != nullptr && !is_the_games) {
    if (given["player"].is_null() && table_->player != 0) {
      given.set("player", table_->player);
    } else if (table_->options.role == NetRole::guest && table_->player != 0 &&
               given["player"].to_unsigned() != table_->player) {
      return fail("not_owner", "this is player {}, who cannot act for another", table_->player)
          .hint("Leave 'player' out.");
    }
  }
  // Each player may have a widget of that name.
  if (name.starts_with("ui.") && given["widget"].is_string()) {
    given.set("widget", find_widget(shown(call), given["widget"])
                            .transform([](Entity own) { return Value(own); })
                            .value_or(given["widget"]));
  }
  return side_->give(call, command, given);
}

Result<transport::Key> load_net_key(const std::string& path, bool makes) {
  Result<std::string> bytes = read_file(path);
  if (!bytes && bytes.error().code == "missing_file" && makes) {
    bytes = "";
    for (const std::uint8_t byte : transport::random_key()) {
      *bytes += format_text("{:02x}", byte);
    }
    ORRERY_TRY(write_secret_file(path, *bytes += '\n'));
  }
  if (!bytes) {
    return fail(bytes.error()).hint("'orrery token FILE' makes a key, and tokens for it.");
  }
  const Result<transport::Key> key = transport::key_from(*bytes);
  return key ? key : fail(key.error()).in_file(path);
}

}  // namespace orrery
