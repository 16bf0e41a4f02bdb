#include <orrery/host/netplay/detail/server/delta.hpp>

namespace orrery::netplay {
namespace {

constexpr int width_order = 3;
constexpr int length_order = 2;
/// A run of equal bytes that is shorter costs more to skip than to send.
constexpr std::size_t shortest_skip = 2;

/// The parts of a record that a clearance lets through.
class ClearedParts {
 public:
  ClearedParts(const Record* record, Clearance clearance)
      : parts_(record != nullptr ? *record : std::span<const PartRef>()), clearance_(clearance) {}

  const Part* next() {
    while (!parts_.empty()) {
      const Part* part = parts_.front().get();
      parts_ = parts_.subspan(1);
      if ((clearance_of(part->to) & clearance_) != 0) {
        return part;
      }
    }
    return nullptr;
  }

 private:
  std::span<const PartRef> parts_;
  Clearance clearance_;
};

/// A small difference of either sign is a small number.
std::uint64_t zigzag(std::int64_t from, std::int64_t to) {
  const std::uint64_t difference =
      static_cast<std::uint64_t>(to) - static_cast<std::uint64_t>(from);
  return difference << 1 ^ (0 - (difference >> 63));
}

std::int64_t unzigzag(std::int64_t from, std::uint64_t code) {
  return static_cast<std::int64_t>(static_cast<std::uint64_t>(from) +
                                   (code >> 1 ^ (0 - (code & 1))));
}

/// They share a width. Much moves in a plane, or turns about one axis, so lanes can be left out.
void write_lanes(BitWriter& writer, std::span<const std::uint64_t> codes, int width) {
  writer.write_small(width - 1, width_order);
  const bool skips = std::ranges::contains(codes, 0U);
  writer.write(skips ? 1 : 0, codes.size() > 1 ? 1 : 0);
  for (const std::uint64_t code : codes) {
    writer.write(skips && code != 0 ? 1 : 0, skips ? 1 : 0);
    writer.write(code, code != 0 ? width : 0);
  }
}

void read_lanes(BitReader& reader, std::span<std::int64_t> numbers) {
  const auto width =
      static_cast<int>(std::min<std::uint64_t>(reader.read_small(width_order), 63) + 1);
  const bool skips = numbers.size() > 1 && reader.read(1) != 0;
  for (std::int64_t& number : numbers) {
    if (!skips || reader.read(1) != 0) {
      number = unzigzag(number, reader.read(width));
    }
  }
}

/// A text is the end that it shares with its base, and before that runs that are kept or replaced.
void write_text(BitWriter& writer, std::string_view base, std::string_view text) {
  const auto tail = static_cast<std::size_t>(
      std::mismatch(text.rbegin(), text.rend(), base.rbegin(), base.rend()).first - text.rbegin());
  text.remove_suffix(tail);
  writer.write_small(tail, length_order);
  writer.write_small(text.size(), length_order);
  const auto kept_from = [&](std::size_t at) {
    std::size_t end = at;
    while (end < std::min(text.size(), base.size()) && text[end] == base[end]) {
      ++end;
    }
    return end - at;
  };
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t kept = kept_from(at);
    std::size_t end = at + kept;
    while (end < text.size() && kept_from(end) < shortest_skip) {
      ++end;
    }
    writer.write_small(kept, length_order);
    writer.write_small(end - at - kept, length_order);
    writer.write_bytes(text.substr(at + kept, end - at - kept));
    at = end;
  }
}

std::string read_text(BitReader& reader, std::string_view base) {
  const std::uint64_t tail = reader.read_small(length_order);
  const std::uint64_t size = reader.read_small(length_order);
  std::string text;
  while (text.size() < size && !reader.failed()) {
    const std::uint64_t kept = reader.read_small(length_order);
    if (kept > base.size() - std::min(text.size(), base.size())) {
      reader.fail();
    } else if (kept > 0) {
      text += base.substr(text.size(), kept);
    }
    text += reader.read_bytes(reader.read_small(length_order));
  }
  if (tail > base.size() || text.size() != size) {
    reader.fail();
    return {};
  }
  return text.append(base.substr(base.size() - tail));
}

}  // namespace

bool same_to_client(const Record* a, Clearance of_a, const Record* b, Clearance of_b) {
  if (a == nullptr || b == nullptr || (a == b && of_a == of_b)) {
    return a == b;
  }
  ClearedParts first(a, of_a);
  ClearedParts second(b, of_b);
  for (const Part* part = first.next(); part == second.next(); part = first.next()) {
    if (part == nullptr) {
      return true;
    }
  }
  return false;
}

// A list of rising numbers goes as the gaps between them, each plus 1, and then a 0.

void write_part(BitWriter& writer, const Form& form, const Part& base, const Part& part) {
  std::size_t next = 0;
  for (std::size_t index = 0; index < form.leaves.size(); ++index) {
    const Leaf& leaf = form.leaves[index];
    std::array<std::uint64_t, 4> codes{};
    std::uint64_t all = 0;
    for (std::size_t lane = 0; lane < leaf.lanes; ++lane) {
      all |= codes[lane] = zigzag(base.numbers[leaf.at + lane], part.numbers[leaf.at + lane]);
    }
    if (leaf.lanes > 0 ? all == 0 : base.texts[leaf.at] == part.texts[leaf.at]) {
      continue;
    }
    writer.write_small(index + 1 - std::exchange(next, index + 1));
    if (leaf.lanes == 0) {
      write_text(writer, base.texts[leaf.at], part.texts[leaf.at]);
      continue;
    }
    write_lanes(writer, std::span(codes).first(leaf.lanes), std::bit_width(all));
  }
  writer.write_small(0);
}

PartRef read_part(BitReader& reader, const Form& form, const Part& base) {
  Part part = base;
  std::uint64_t next = 0;
  for (std::uint64_t gap = reader.read_small(); gap > 0; gap = reader.read_small()) {
    if (gap > form.leaves.size() - next) {
      reader.fail();
      break;
    }
    next += gap;
    const Leaf& leaf = form.leaves[next - 1];
    if (leaf.lanes == 0) {
      part.texts[leaf.at] = read_text(reader, base.texts[leaf.at]);
      continue;
    }
    read_lanes(reader, std::span(part.numbers).subspan(leaf.at, leaf.lanes));
  }
  return std::make_shared<const Part>(std::move(part));
}

void write_record(BitWriter& writer, const Layout& layout, const Record* base, Clearance of_base,
                  const Record& record, Clearance clearance) {
  ClearedParts olds(base, of_base);
  ClearedParts news(&record, clearance);
  const auto form_of = [](const Part* part) { return part != nullptr ? part->form : UINT32_MAX; };
  std::uint32_t next = 0;
  for (const Part *old = olds.next(), *now = news.next(); old != nullptr || now != nullptr;) {
    const std::uint32_t number = std::min(form_of(old), form_of(now));
    const Part* before = form_of(old) == number ? std::exchange(old, olds.next()) : nullptr;
    const Part* after = form_of(now) == number ? std::exchange(now, news.next()) : nullptr;
    if (before == after) {
      continue;
    }
    writer.write_small(number + 1 - std::exchange(next, number + 1));
    writer.write(after != nullptr ? 1 : 0, 1);
    if (after != nullptr) {
      const Form& form = layout.forms()[number];
      write_part(writer, form, before != nullptr ? *before : *form.defaults, *after);
    }
  }
  writer.write_small(0);
}

RecordRef read_record(BitReader& reader, const Layout& layout, const Record* base) {
  Record record = base != nullptr ? *base : Record();
  std::uint64_t next = 0;
  for (std::uint64_t gap = reader.read_small(); gap > 0; gap = reader.read_small()) {
    if (gap > layout.forms().size() - next) {
      reader.fail();
      break;
    }
    next += gap;
    const Form& form = layout.forms()[next - 1];
    auto at = std::ranges::lower_bound(record, next - 1, {}, &Part::form);
    if (at == record.end() || (*at)->form != next - 1) {
      at = record.insert(at, form.defaults);
    }
    if (reader.read(1) != 0) {
      *at = read_part(reader, form, **at);
    } else {
      record.erase(at);
    }
  }
  return std::make_shared<const Record>(std::move(record));
}

}  // namespace orrery::netplay
