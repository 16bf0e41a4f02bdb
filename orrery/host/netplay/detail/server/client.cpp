// A client lives at three times. What it predicts is ahead of the server, by as long as its input
// takes to get there. Its main world is behind, by as long as an update took to come. All else is
// shown further behind still, so that the next update is there before it is needed.

#include <orrery/host/netplay/detail/metronome.hpp>
#include <orrery/host/netplay/detail/server/client.hpp>
#include <orrery/host/netplay/detail/server/interpolation.hpp>
#include <orrery/host/netplay/detail/server/mirror.hpp>
#include <orrery/host/netplay/detail/server/prediction.hpp>
#include <orrery/world/ecs/game_time.hpp>
#include <orrery/world/ecs/identity.hpp>
#include <orrery/world/gui/semantics.hpp>
#include <orrery/world/particles/emitter.hpp>
#include <orrery/world/reflect/convert.hpp>

namespace orrery::netplay {
namespace {

/// Input is early enough for one message to be lost.
constexpr double ticks_to_spare = 2;
constexpr std::size_t most_notices_kept = 2048;

class Client final : public Stay {
 public:
  Client(Table& table, World& main, PeerId host)
      : table_(table),
        host_(host),
        layout_(main.schema(), table.settings),
        mirror_(layout_, main),
        prediction_(table, layout_, main),
        view_(main.snapshot()) {
    ByteWriter writer = begin_message(Topic::ready);
    writer.write(mirror_.start_hash());
    table.wire->send(host, Channel::reliable, writer.bytes());
  }

  Result<> hear(SessionCall& call, Topic topic, ByteReader& reader) override {
    World& world = call.timeline().world();
    if (topic == Topic::start && !std::exchange(started_, true)) {
      mirror_.begin(world, reader.read<std::uint8_t>() != 0);
      hosts_last_tick_ = reader.read_count() - 1;
    } else if (topic == Topic::update) {
      hear_update(world, reader);
    } else if (topic == Topic::call && started_) {
      hear_call(reader);
    } else if (topic == Topic::ending && started_) {
      world.edit_resource<Clock>().tick = reader.read_count();
      converged_ = reader.read<std::uint64_t>() == mirror_.hash();
      table_.ended = "the last tick has been played";
    } else {
      reader.fail();
    }
    return {};
  }

  Result<> tick(SessionCall& call) override {
    World& world = call.timeline().world();
    if (update_ == 0) {
      return {};
    }
    if (running_) {
      now_ += metronome_.advance();
      table_.pace = metronome_.pace();
    }
    call.unlocked([&] {
      if (std::exchange(unseen_, false)) {
        interpolation_.add(world, std::exchange(moved_, {}));
      }
      if (const Snapshot leading = std::exchange(leading_, {})) {
        prediction_.reconcile(leading, outbox_.batches());
      }
      prediction_.play_to(running_ ? now_ : 0, outbox_.batches());
      follow_lag();
      shown_ = std::max(shown_, running_ ? now_ - std::min(now_, lag_) : world.tick());
      has_view_ = interpolation_.show(view_, shown_);
      prediction_.show(view_);
    });
    release_notices();
    send_inputs();
    if (table_.last_tick && *table_.last_tick < hosts_last_tick_ &&
        world.tick() >= *table_.last_tick) {
      table_.ended = "the last tick has been played";
    }
    return {};
  }

  World& present(World& main) override { return has_view_ ? view_ : main; }

  Result<> give(World& shown, const Command& command, const Value& arguments) override {
    Value sent = arguments;
    // An order may need what only the server has.
    if (!command.info.is_order) {
      World trial(shown.snapshot());
      ORRERY_TRY(command.call(trial, arguments));
    }
    if (!command.info.name.starts_with("input.")) {
      ORRERY_TRY_ASSIGN(sent, in_servers_handles(shown, command, arguments));
    }
    return outbox_.add(now_, encode_order(table_.actions, command.info.name, sent),
                       encode_order(table_.actions, command.info.name, arguments));
  }

  void add_status(Value& status) const override {
    prediction_.add_status(status);
    status.set("lag_ticks", lag_);
    status.set("view_hash", to_hex(mirror_.hash()));
    if (converged_) {
      status.set("converged", *converged_);
    }
  }

 private:
  struct Pending {
    std::uint64_t tick = 0;
    PartRef part;
  };

  Result<Value> in_servers_handles(const World& shown, const Command& command,
                                   Value arguments) const {
    const auto find = [&](const Value& reference) { return find_entity(shown, reference); };
    const auto translate = [&](const Type& type, const Value& given) -> Result<Value> {
      Object parsed(type);
      ORRERY_TRY(from_value(type, parsed.data(), given, find));
      return to_value(type, parsed.data(),
                      [&](Entity own) { return Value(mirror_.servers_entity(own)); });
    };
    if (command.info.name.starts_with("ui.") && !arguments["widget"].is_null()) {
      ORRERY_TRY_ASSIGN(const Entity widget, find_widget(shown, arguments["widget"]));
      arguments.set("widget", mirror_.servers_entity(widget));
      return arguments;
    }
    Value fields;
    if (command.info.name == "net.call" && arguments["arguments"].is_object()) {
      ORRERY_TRY_ASSIGN(const net::CallKind* kind,
                        table_.settings.call(arguments["name"].as_string()));
      ORRERY_TRY_ASSIGN(fields, translate(*kind->arguments, arguments["arguments"]));
      arguments.erase("arguments");
    }
    ORRERY_TRY_ASSIGN(Value translated, translate(*command.parameters, arguments));
    if (!fields.is_null()) {
      translated.set("arguments", fields);
    }
    return translated;
  }

  void hear_update(World& world, ByteReader& reader) {
    const UpdateHeader header = UpdateHeader::read(reader);
    if (!started_ || reader.failed() || (header.update < update_ && !header.is_long)) {
      return;
    }
    if (std::exchange(unseen_, false) && header.tick > world.tick()) {
      interpolation_.add(world, std::exchange(moved_, {}));
    }
    BitReader bits(reader.rest());
    const std::optional<Mirror::Applied> applied = mirror_.apply(world, header.update, bits);
    if (!applied) {
      reader.fail();
      return;
    }
    acknowledge(header);
    moved_.append_range(applied->moved);
    unseen_ = true;
    for (const auto& [serial, part] : applied->notices) {
      if (notices_heard_.insert(serial).second && notices_.size() < most_notices_kept) {
        notices_.push_back({header.tick, part});
      }
      if (notices_heard_.size() > most_notices_kept) {
        notices_heard_.erase(notices_heard_.begin());
      }
    }
    if (header.update > update_) {
      follow_clock(world, header);
    }
    if (header.leads) {
      outbox_.settle(header.batches_applied);
      leading_ = world.snapshot();
    }
  }

  void acknowledge(const UpdateHeader& header) {
    if (header.is_long) {
      ByteWriter writer = begin_message(Topic::applied);
      writer.write_count(header.serial);
      table_.wire->send(host_, Channel::reliable, writer.bytes());
    } else if (header.serial > latest_) {
      const std::uint64_t gap = header.serial - latest_;
      before_ = gap > 64 ? 0 : (before_ << 1 | (latest_ > 0 ? 1U : 0U)) << (gap - 1);
      latest_ = header.serial;
    } else if (const std::uint64_t age = latest_ - header.serial; age > 0 && age <= 64) {
      before_ |= std::uint64_t{1} << (age - 1);
    }
  }

  void follow_clock(World& world, const UpdateHeader& header) {
    const transport::LinkStatistics link = table_.wire->statistics(host_);
    const double lead = (link.round_trip + 2 * link.jitter) * table_.rate + ticks_to_spare;
    const std::uint32_t between = std::max(table_.rate / table_.settings.send_rate, 1U);
    wanted_lag_ = lead + 2 * between + link.jitter * table_.rate + 1;
    if (!running_) {
      now_ = std::max(now_, header.tick + static_cast<std::uint64_t>(lead));
      lag_ = static_cast<std::uint64_t>(wanted_lag_);
    } else if (header.running) {
      // An update comes only every few ticks, and so counts for as many.
      for (std::uint32_t tick = 0; tick < between; ++tick) {
        metronome_.observe(static_cast<double>(header.tick) + lead - static_cast<double>(now_ + 1));
      }
    }
    update_ = header.update;
    received_ = header.batches_received;
    running_ = header.running;
    table_.waiting = running_ || header.tick >= hosts_last_tick_ ? "" : "Waiting for players";
    world.edit_resource<Clock>().tick = std::max(header.tick, world.tick());
  }

  /// Each change shows as a tick that is repeated or skipped, so it is made seldom.
  void follow_lag() {
    constexpr std::uint64_t ticks_between_changes = 20;
    if (const double gap = wanted_lag_ - static_cast<double>(lag_);
        std::abs(gap) > 1.5 && (now_ % ticks_between_changes == 0 || std::abs(gap) > 6)) {
      lag_ = gap > 0 ? lag_ + 1 : lag_ - 1;
    }
  }

  void hear_call(ByteReader& reader) {
    const std::uint64_t tick = reader.read_count();
    const Form& form = layout_.form_of<RemoteCall>();
    BitReader bits(reader.rest());
    PartRef part = read_part(bits, form, *form.defaults);
    if (bits.failed()) {
      reader.fail();
    } else {
      notices_.push_back({std::min(tick, now_), std::move(part)});
    }
  }

  /// Each comes when the view reaches its tick, and so has the entities that it names.
  void release_notices() {
    std::erase_if(notices_, [&](const Pending& notice) {
      const Form& form = layout_.forms()[notice.part->form];
      Object object(*form.type);
      if (notice.tick > shown_ && running_) {
        return false;
      }
      if (!form.restore(*notice.part, object.data(),
                        [&](Entity servers) { return mirror_.own_entity(servers); })) {
        ++table_.malformed_messages;
      } else if (form.type == &type_of<SoundCue>()) {
        table_.cues.push_back(*static_cast<const SoundCue*>(object.data()));
      } else if (form.type == &type_of<RemoteCall>()) {
        table_.received.push_back(
            net::received_value(view_, *static_cast<const RemoteCall*>(object.data())));
      } else if (effects_.size() < ParticleCues::capacity) {
        effects_.edit().push_back(*static_cast<const ParticleCues::Cue*>(object.data()));
      }
      return true;
    });
    const auto is_over = [&](const ParticleCues::Cue& cue) {
      return !(cue.end >= game_seconds(view_));
    };
    if (std::ranges::any_of(effects_, is_over)) {
      std::erase_if(effects_.edit(), is_over);
    }
    view_.edit_resource<ParticleCues>().cues = effects_;
  }

  void send_inputs() {
    ByteWriter writer = begin_message(Topic::inputs);
    outbox_.write(writer, received_, 0);
    writer.write_count(lag_);
    writer.write_count(latest_);
    writer.write(before_);
    table_.wire->send(host_, Channel::unreliable, writer.bytes());
  }

  Table& table_;
  PeerId host_;
  Layout layout_;
  Mirror mirror_;
  Prediction prediction_;
  Interpolation interpolation_;
  World view_;
  bool started_ = false;
  bool has_view_ = false;
  std::uint64_t hosts_last_tick_ = UINT64_MAX;
  std::optional<bool> converged_;

  Metronome metronome_;
  bool running_ = false;
  std::uint64_t now_ = 0;
  std::uint64_t shown_ = 0;
  std::uint64_t lag_ = 0;  ///< From `shown_` to `now_`.
  double wanted_lag_ = 0;

  Outbox outbox_;
  std::uint64_t received_ = 0;

  std::uint64_t update_ = 0;
  std::uint64_t latest_ = 0;  ///< Of the messages that were applied, with a bit for each before it.
  std::uint64_t before_ = 0;
  bool unseen_ = false;  ///< The interpolation has yet to get what was applied.
  std::vector<Entity> moved_;
  Snapshot leading_;  ///< The world after the last message that led, until the prediction has it.

  std::vector<Pending> notices_;
  std::set<std::uint64_t> notices_heard_;
  SharedArray<ParticleCues::Cue> effects_;
};

}  // namespace

std::unique_ptr<Stay> join_server(Table& table, SessionCall& call, PeerId host,
                                  std::string_view scene) {
  const Document& own = table.session.document();
  const Result<Document> start = scene == own.path ? own : table.session.read_scene(scene);
  call.restart(start ? start->world : own.world);
  return std::make_unique<Client>(table, call.timeline().world(), host);
}

}  // namespace orrery::netplay
