#include <orrery/host/transport/conditioner.hpp>
#include <orrery/world/reflect/convert.hpp>

#include <charconv>
#include <ranges>

namespace orrery::transport {
namespace {

constexpr std::size_t most_delayed = 16'384;
/// What a router in front of a narrow link holds, before it drops.
constexpr double seconds_queued = 0.25;
constexpr double seconds_overtaken = 0.04;

}  // namespace

void describe(Describer<LinkConditions>& type) {
  using Self = LinkConditions;
  type.name("LinkConditions", "A bad link, to be acted out.");
  type.field("delay", &Self::delay, "Added to each round trip.").unit("ms").range(0, 4000);
  type.field("jitter", &Self::jitter, "Each way takes up to this much more, or less.")
      .unit("ms")
      .range(0, 1000);
  type.field("loss", &Self::loss, "Of the datagrams, each way.").unit("%").range(0, 100);
  type.field("duplication", &Self::duplication, "Those that come twice.").unit("%").range(0, 100);
  type.field("reordering", &Self::reordering, "Those that are overtaken.").unit("%").range(0, 100);
  type.field("bandwidth", &Self::bandwidth, "Each way; with 0, no limit.").unit("KB/s").at_least(0);
  type.field("seed", &Self::seed, "Of its random numbers.");
}

Result<LinkConditions> parse_conditions(std::string_view text) {
  Value given = Value::object();
  for (const auto piece : std::views::split(text, ',')) {
    const std::string_view setting(piece);
    const std::size_t sign = std::min(setting.find('='), setting.size());
    const char* const end = setting.data() + setting.size();
    double number = 0;
    if (sign == setting.size() ||
        std::from_chars(setting.data() + sign + 1, end, number) != std::from_chars_result{end}) {
      return fail("wrong_type", "'{}' is not a name, '=' and a number", setting)
          .hint("Write it like delay=150,loss=10: milliseconds and percent, with no units.");
    }
    given.set(setting.substr(0, sign), number);
  }
  return from_value<LinkConditions>(given);
}

void Conditioner::set(const LinkConditions& conditions, std::string_view direction) {
  conditions_ = conditions;
  perfect_ = conditions == LinkConditions{.seed = conditions.seed};
  random_ = Random::stream(conditions.seed, direction);
}

void Conditioner::add(Datagram datagram, double now) {
  // All are drawn each time, so that one setting does not change whom another picks.
  const bool lost = happens(conditions_.loss);
  const bool doubled = happens(conditions_.duplication);
  const bool overtaken = happens(conditions_.reordering);
  const double wobble = random_.range(-conditions_.jitter, conditions_.jitter);
  if (lost || waiting_.size() >= most_delayed || busy_until_ > now + seconds_queued) {
    return;
  }
  if (conditions_.bandwidth > 0) {
    busy_until_ = std::max(busy_until_, now) +
                  static_cast<double>(datagram.bytes.size()) / (conditions_.bandwidth * 1000.0);
  }
  // Jitter alone keeps the order, as a queue does.
  last_arrival_ = std::max(last_arrival_, std::max(now, busy_until_) +
                                              std::max(conditions_.delay / 2 + wobble, 0.0) / 1000);
  const double arrival = last_arrival_ + (overtaken ? seconds_overtaken : 0);
  if (doubled) {
    waiting_.emplace(arrival, datagram);
  }
  waiting_.emplace(arrival, std::move(datagram));
}

std::optional<Datagram> Conditioner::take(double now) {
  if (waiting_.empty() || waiting_.begin()->first > now) {
    return std::nullopt;
  }
  return std::move(waiting_.extract(waiting_.begin()).mapped());
}

}  // namespace orrery::transport
