#pragma once

#include <orrery/base/core/random.hpp>
#include <orrery/host/transport/socket.hpp>
#include <orrery/world/reflect/describe.hpp>

#include <map>

namespace orrery::transport {

/// A bad link, to be acted out. The default is a perfect one.
struct LinkConditions {
  float delay = 0;
  float jitter = 0;
  float loss = 0;
  float duplication = 0;
  float reordering = 0;
  float bandwidth = 0;
  std::uint64_t seed = 0;

  bool operator==(const LinkConditions&) const = default;
};

void describe(Describer<LinkConditions>& type);

/// Reads "delay=150,loss=10".
Result<LinkConditions> parse_conditions(std::string_view text);

/// One direction of such a link. The same seed treats the same datagrams alike.
class Conditioner {
 public:
  /// `direction` tells its random numbers from those of the other.
  void set(const LinkConditions& conditions, std::string_view direction);
  /// Whether a datagram may as well go around it.
  [[nodiscard]] bool idle() const { return perfect_ && waiting_.empty(); }

  void add(Datagram datagram, double now);
  std::optional<Datagram> take(double now);

 private:
  bool happens(float percent) { return random_.unit() * 100 < percent; }

  LinkConditions conditions_;
  bool perfect_ = true;
  Random random_;
  std::multimap<double, Datagram> waiting_;  ///< By when each arrives.
  double last_arrival_ = 0;
  double busy_until_ = 0;
};

}  // namespace orrery::transport
