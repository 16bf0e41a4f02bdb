#include <orrery/host/netplay/detail/server/client_feed.hpp>

#include <cmath>

namespace orrery::netplay {
namespace {

/// So that one on the edge does not come and go.
constexpr float range_to_leave = 1.1F;
/// How much more often the nearest is sent than the furthest, less 1.
constexpr float weight_of_nearness = 0.15F;
constexpr float weight_of_news = 4;
constexpr std::size_t header_bytes = 16;
constexpr std::size_t gap_bits = 10;
constexpr std::size_t bits_of_a_message = 8 * (transport::largest_piece - header_bytes);
/// A longer entry goes reliably, as one of its many fragments would too often be lost.
constexpr std::size_t longest_entry_bits = 8 * 4000;
constexpr std::size_t notice_bits = 8 * 500;
constexpr std::uint64_t updates_in_flight = 128;
constexpr std::uint64_t updates_for_a_long_entry = 1200;
constexpr std::uint32_t sends_to_reach_back = 32;
static_assert(sends_to_reach_back < records_kept);

}  // namespace

std::optional<float> ClientFeed::nearness(const Gate& gate, std::span<const Vec3> viewpoints,
                                          bool has_it) const {
  const PlayerSet self = only(player_);
  if (player_ == 0 ? !gate.spectated : (gate.admitted & self) == 0) {
    return std::nullopt;
  }
  if (gate.range == 0 || player_ == 0 || (gate.owners & self) != 0) {
    return 1;
  }
  const float reach = gate.range * (has_it ? range_to_leave : 1);
  float least = INFINITY;
  for (const Vec3 viewpoint : viewpoints) {
    least = std::min(least, dot(gate.place - viewpoint, gate.place - viewpoint));
  }
  return least <= reach * reach ? std::optional(1 - std::sqrt(least) / reach) : std::nullopt;
}

void ClientFeed::meet_new_subjects(const Source& source) {
  const std::span<const Subject> start = source.census.start();
  for (const Gate& gate : source.interest.gates().subspan(known_.size())) {
    const Subject first = has_scene_ && gate.id < start.size() ? start[gate.id] : Subject();
    known_.push_back({first.entity, {first.record}, {first.record}});
    holds_.push_back(first.record != nullptr ? 1 : 0);
  }
}

void ClientFeed::find_entries(const Source& source, std::uint64_t update, std::uint64_t patience) {
  const std::span<const Gate> gates = source.interest.gates();
  const std::span<const Vec3> viewpoints = source.interest.viewpoints(player_);
  entries_.clear();
  visible_ = 0;
  settled_ = true;
  for (std::uint32_t place = 0; place < gates.size(); ++place) {
    const Gate& gate = gates[place];
    const bool holds = holds_[place] != 0;
    const std::optional<float> near =
        nearness(gate, viewpoints, holds && known_[place].sent.record != nullptr);
    if (!near && !holds) {
      continue;
    }
    const Subject& subject = source.census.subjects()[gate.id];
    Known& known = known_[place];
    const Record* wanted = near ? subject.record.get() : nullptr;
    const Clearance clearance = wanted != nullptr ? gate.clearance_for(only(player_)) : 0;
    visible_ += wanted != nullptr && subject.entity ? 1 : 0;
    const bool is_sent =
        (wanted == nullptr || subject.entity == known.entity) &&
        same_to_client(known.sent.record.get(), known.sent.clearance, wanted, clearance);
    if (is_sent && known.acknowledged_in >= known.sent_since) {
      holds_[place] = wanted != nullptr ? 1 : 0;
      continue;
    }
    settled_ = false;
    const bool forced = wanted != nullptr && (gate.predictors & only(player_)) != 0;
    if (update < known.frozen_until || (is_sent && !forced && update <= known.sent_in + patience)) {
      continue;
    }
    const bool is_news = wanted == nullptr || known.sent.record == nullptr;
    known.urgency += gate.priority * (1 + weight_of_nearness * near.value_or(1)) *
                     (is_news ? weight_of_news : 1);
    entries_.push_back({place, clearance, forced, known.urgency});
  }
}

void ClientFeed::encode(const Source& source, Entry& entry, std::uint64_t update) {
  const std::uint32_t id = source.interest.gates()[entry.place].id;
  const Subject& subject = source.census.subjects()[id];
  const Known& known = known_[entry.place];
  entry.from = bodies_.size();
  if (entry.clearance == 0) {
    bodies_.write_small(removal_kind, kind_order);
  } else if (known.entity == subject.entity && known.acknowledged.record != nullptr &&
             known.acknowledged_in > 0 &&
             known.sends - known.acknowledged_send < sends_to_reach_back) {
    bodies_.write_small(fresh_kind + update - known.acknowledged_in, kind_order);
    write_record(bodies_, source.layout, known.acknowledged.record.get(),
                 known.acknowledged.clearance, *subject.record, entry.clearance);
  } else {
    bodies_.write_small(fresh_kind, kind_order);
    bodies_.write_small(subject.entity.generation);
    write_record(bodies_, source.layout,
                 has_scene_ ? source.census.at_start(id, subject.entity).get() : nullptr,
                 full_clearance, *subject.record, entry.clearance);
  }
  entry.to = bodies_.size();
}

void ClientFeed::write_notices(const Source& source, BitWriter& writer,
                               std::uint64_t update) const {
  const std::span<const Vec3> viewpoints = source.interest.viewpoints(player_);
  // Each goes twice, and those that have not gone yet come first.
  for (const std::uint64_t age : {0, 1}) {
    for (const Notice& notice : source.notices) {
      if (notice.update + age == update && writer.size() < notice_bits &&
          nearness(notice.gate, viewpoints, false)) {
        const Form& form = source.layout.forms()[notice.part->form];
        writer.write(1, 1);
        writer.write_small(notice.serial, 8);
        writer.write(notice.is_sound ? 1 : 0, 1);
        write_part(writer, form, *form.defaults, *notice.part);
      }
    }
  }
}

ClientFeed::Outgoing ClientFeed::pack(const Source& source, UpdateHeader header,
                                      std::span<Entry> entries, BitWriter bits) {
  const std::span<const Gate> gates = source.interest.gates();
  const std::uint64_t update = header.update;
  std::ranges::sort(entries, {}, [&](const Entry& entry) { return gates[entry.place].id; });
  header.serial = ++last_serial_;
  const std::uint64_t forget_in =
      update + (header.is_long ? updates_for_a_long_entry : updates_in_flight);
  Flight& flight = flights_.emplace_back(header.serial, update, forget_in);
  flight.items.reserve(entries.size());
  bits.write(0, 1);
  std::uint32_t next = 0;
  for (const Entry& entry : entries) {
    const std::uint32_t id = gates[entry.place].id;
    const Subject& subject = source.census.subjects()[id];
    bits.write_small(id + 1 - std::exchange(next, id + 1), gap_order);
    bits.append(bodies_, entry.from, entry.to);
    Known& known = known_[entry.place];
    Cleared state{entry.clearance != 0 ? subject.record : nullptr, entry.clearance};
    const bool is_another = state.record != nullptr && known.entity != subject.entity;
    if (is_another || !same_to_client(known.sent.record.get(), known.sent.clearance,
                                      state.record.get(), state.clearance)) {
      known.sent_since = update;
      if (is_another || state.record == nullptr) {
        known.acknowledged = {};
        known.reset_in = update;
      }
    }
    known.entity = state.record != nullptr ? subject.entity : known.entity;
    known.sent = state;
    known.sent_in = update;
    known.frozen_until = header.is_long ? forget_in : 0;
    known.urgency = 0;
    holds_[entry.place] = 1;
    flight.items.push_back({entry.place, ++known.sends, std::move(state)});
  }
  bits.write_small(0, gap_order);
  entries_sent_ += entries.size();
  ByteWriter writer = begin_message(Topic::update);
  header.write(writer);
  writer.write_raw(bits.bytes());
  credit_ -= static_cast<double>(writer.bytes().size() + transport::datagram_overhead);
  return {header.is_long ? transport::Channel::reliable : transport::Channel::unreliable,
          std::move(writer).take()};
}

std::vector<ClientFeed::Outgoing> ClientFeed::compose(const Source& source, UpdateHeader header,
                                                      double bytes, std::uint64_t patience) {
  credit_ = std::min(credit_ + bytes, 2 * bytes);
  std::erase_if(flights_, [&](const Flight& flight) { return flight.forget_in < header.update; });
  meet_new_subjects(source);
  find_entries(source, header.update, patience);
  std::ranges::sort(entries_, std::greater(),
                    [](const Entry& entry) { return std::pair(entry.forced, entry.urgency); });
  bodies_.clear();
  std::vector<Outgoing> messages;
  std::span<Entry> left = entries_;
  std::vector<Entry> too_long;
  BitWriter bits;
  write_notices(source, bits, header.update);
  constexpr double overhead = header_bytes + transport::datagram_overhead;
  // What a client predicts goes whatever the budget, and in one message, to be of one tick.
  for (header.leads = true; header.leads || (!left.empty() && credit_ > 2 * overhead);
       header.leads = false) {
    std::size_t count = 0;
    std::size_t size = bits.size();
    for (; count < left.size(); ++count) {
      Entry& entry = left[count];
      if (entry.to == 0) {
        encode(source, entry, header.update);
      }
      const std::size_t own = entry.to - entry.from + gap_bits;
      const bool has_credit = static_cast<double>(size) / 8 + overhead < credit_;
      if (own > longest_entry_bits && (has_credit || entry.forced)) {
        too_long.push_back(entry);
        std::swap(entry, left.front());
        left = left.subspan(1);
        --count;
        continue;
      }
      const std::size_t most =
          entry.forced || count == 0 ? 8 * transport::largest_unreliable / 2 : bits_of_a_message;
      if (size + own > most || (!has_credit && !entry.forced)) {
        break;
      }
      size += own;
    }
    messages.push_back(pack(source, header, left.first(count), std::exchange(bits, {})));
    left = left.subspan(count);
  }
  header.is_long = true;
  for (Entry& entry : too_long) {
    messages.push_back(pack(source, header, {&entry, 1}, {}));
  }
  waiting_ = left.size();
  return messages;
}

void ClientFeed::acknowledge(std::uint64_t latest, std::uint64_t before) {
  std::erase_if(flights_, [&](Flight& flight) {
    const std::uint64_t age = latest - flight.serial;
    if (age > 64 || (age > 0 && (before >> (age - 1) & 1U) == 0)) {
      return false;
    }
    for (Flight::Item& item : flight.items) {
      Known& known = known_[item.place];
      if (flight.update > known.acknowledged_in && flight.update >= known.reset_in) {
        known.acknowledged = std::move(item.state);
        known.acknowledged_in = flight.update;
        known.acknowledged_send = item.send;
        known.frozen_until = flight.update == known.sent_in ? 0 : known.frozen_until;
      }
    }
    return true;
  });
}

std::uint64_t ClientFeed::hash(const Source& source) const {
  std::uint64_t hash = 0;
  const std::span<const Subject> subjects = source.census.subjects();
  for (std::uint32_t id = first_entity_id; id < subjects.size(); ++id) {
    if (subjects[id].record != nullptr && has(source.interest, subjects[id].entity)) {
      hash += hash_record(subjects[id].entity, *subjects[id].record);
    }
  }
  return hash;
}

bool ClientFeed::has(const Interest& interest, Entity entity) const {
  const Gate* gate = interest.gate_of(first_entity_id + entity.index);
  const std::size_t place = gate != nullptr ? gate - interest.gates().data() : SIZE_MAX;
  return place < known_.size() ? known_[place].sent.record != nullptr : has_scene_;
}

void ClientFeed::add_status(Value& status) const {
  status.set("changing_in_sight", visible_);
  status.set("entities_sent", entries_sent_);
  status.set("entities_waiting", waiting_);
}

}  // namespace orrery::netplay
