#pragma once

#include <orrery/host/transport/detail/connection.hpp>
#include <orrery/host/transport/detail/handshake.hpp>

#include <memory>

namespace orrery::transport {

/// The caller's half of the handshake. It keeps its key from one attempt to the next, which is how
/// a listener knows it again.
class Dialler {
 public:
  Dialler(const Terms& terms, const Token& token);

  void begin(double now);
  /// Since when it has been trying, if it is.
  [[nodiscard]] std::optional<double> since() const { return since_; }
  /// What to send now, which may be nothing.
  std::string due(double now);
  /// Null while the handshake goes on. An error is the listener's refusal.
  Result<std::unique_ptr<Connection>> hear(std::string_view bytes, double now, Drops& drops);

 private:
  KeyPair own_ = KeyPair::make();
  Key secret_;
  Hello hello_;
  std::optional<double> since_;
  double next_ = 0;
};

}  // namespace orrery::transport
