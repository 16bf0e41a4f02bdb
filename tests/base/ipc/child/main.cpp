// A child that misbehaves on request, for the tests of ipc::Child and of Cooker.

#include <orrery/base/ipc/child.hpp>
#include <orrery/base/platform/system.hpp>

#include <csignal>
#include <cstdlib>
#include <thread>

namespace orrery {
namespace {

using namespace std::chrono_literals;

constexpr ipc::Role role = ipc::Role::asset_worker;

Result<std::string> answer(std::string_view request) {
  if (request.ends_with("crash.glb")) {
    std::raise(SIGKILL);
  } else if (request.ends_with("hang.glb")) {
    std::this_thread::sleep_for(5min);
  } else if (request == "fail") {
    return fail("refused", "as asked").hint("Ask nicely.").at_line(3).in_file("a.glb");
  }
  return std::string(request);
}

Result<> greet_oddly(std::string_view how) {
  ORRERY_TRY_ASSIGN(LocalSocket socket,
                    LocalSocket::connect(environment_variable(ipc::address_variable)));
  ipc::FrameHeader header{role, ipc::FrameKind::hello};
  if (how == "newer-major") {
    ++header.major;
  } else if (how == "newer-minor") {
    ++header.minor;
  } else if (how == "wrong-role") {
    header.role = {};
  }
  const std::string token = how == "wrong-token" ? "0" : environment_variable(ipc::token_variable);
  ORRERY_TRY(ipc::send_frame(socket, header, token, {}));
  ORRERY_TRY_ASSIGN(const ipc::Frame request, ipc::receive_frame(socket, {}));
  header.kind = ipc::FrameKind::reply;
  header.request = request.header.request + (how == "wrong-id" ? 1 : 0);
  return ipc::send_frame(socket, header, "hello", {});
}

}  // namespace
}  // namespace orrery

int main(int count, char** arguments) {
  using namespace orrery;
  const Result<> served =
      count > 1 ? greet_oddly(arguments[1])
                : ipc::serve_parent(role, [](std::string_view request, ipc::Progress) {
                    return answer(request);
                  });
  return served ? 0 : 1;
}
