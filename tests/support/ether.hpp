#pragma once

#include <orrery/host/transport/socket.hpp>

#include <deque>
#include <functional>
#include <map>

namespace orrery::test {

/// A network in memory, with a clock that the test turns.
class Ether {
 public:
  struct Crossing {
    transport::Address from;
    transport::Address to;
    std::string bytes;
  };

  /// Each has a machine of its own.
  static transport::Address address(std::uint16_t number) {
    return {{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xff, 0xff, 127, 0,
             static_cast<std::uint8_t>(number >> 8), static_cast<std::uint8_t>(number)},
            transport::default_port};
  }

  std::unique_ptr<transport::Socket> socket(std::uint16_t number) {
    queues_[address(number)].clear();
    return std::make_unique<Plug>(*this, address(number));
  }

  void carry(const Crossing& crossing) {
    if (const auto found = queues_.find(crossing.to);
        found != queues_.end() && (!lets_through || lets_through(crossing))) {
      found->second.push_back({crossing.from, crossing.bytes});
    }
  }

  double now = 100;
  /// It sees each datagram.
  std::function<bool(const Crossing&)> lets_through;

 private:
  class Plug final : public transport::Socket {
   public:
    Plug(Ether& ether, const transport::Address& own) : ether_(ether), own_(own) {}

    [[nodiscard]] transport::Address address() const override { return own_; }
    void send(const transport::Address& to, std::string_view bytes) override {
      ether_.carry({own_, to, std::string(bytes)});
    }
    std::optional<transport::Datagram> receive() override {
      std::deque<transport::Datagram>& queue = ether_.queues_[own_];
      if (queue.empty()) {
        return std::nullopt;
      }
      transport::Datagram datagram = std::move(queue.front());
      queue.pop_front();
      return datagram;
    }

   private:
    Ether& ether_;
    transport::Address own_;
  };

  std::map<transport::Address, std::deque<transport::Datagram>> queues_;
};

}  // namespace orrery::test
