#include <orrery/base/platform/console.hpp>

#include <poll.h>
#include <unistd.h>

#include <array>
#include <cerrno>

namespace orrery {

std::optional<std::string> read_standard_input(std::chrono::milliseconds patience) {
  pollfd input{.fd = STDIN_FILENO, .events = POLLIN};
  if (::poll(&input, 1, static_cast<int>(patience.count())) <= 0) {
    return "";
  }
  std::array<char, std::size_t{64} << 10> buffer{};
  const ssize_t count = ::read(STDIN_FILENO, buffer.data(), buffer.size());
  if (count < 0 && (errno == EINTR || errno == EAGAIN)) {
    return "";
  }
  return count > 0 ? std::optional(std::string(buffer.data(), count)) : std::nullopt;
}

bool standard_output_closed() {
  pollfd output{.fd = STDOUT_FILENO};
  return ::poll(&output, 1, 0) > 0;
}

}  // namespace orrery
