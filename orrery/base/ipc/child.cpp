#include <orrery/base/core/bytes.hpp>
#include <orrery/base/ipc/child.hpp>
#include <orrery/base/platform/file.hpp>
#include <orrery/base/platform/system.hpp>

namespace orrery::ipc {
namespace {

using namespace std::chrono_literals;

constexpr std::uint32_t max_hello_size = 1024;

/// Ends a child that can no longer be relied on, and says what became of it.
Failure abandon(Process& process, std::string_view name, const Error& error) {
  // A dying process closes its socket a moment before its status can be had.
  const std::optional<ProcessEnd> end =
      error.code == "disconnected" ? process.wait(Deadline::after(2s)) : std::nullopt;
  process.kill();
  if (end) {
    return fail("child_crashed", "{} {}", name, end->describe())
        .hint("Look for its last words on standard error.");
  }
  return fail(error).within(name);
}

Result<LocalSocket> accept_while_running(LocalListener& listener, const Process& process,
                                         const Deadline& deadline) {
  while (true) {
    ORRERY_TRY(deadline.check());
    // Asked first, so that a child that spoke and then left is still heard.
    const bool running = process.running();
    Result<LocalSocket> socket = listener.accept(Deadline::after(20ms));
    if (socket || socket.error().code != "timed_out") {
      return socket;
    }
    if (!running) {
      return fail("disconnected", "it ended before it connected");
    }
  }
}

Result<LocalSocket> greet(LocalListener& listener, const Process& process, Role role,
                          std::string_view token, const Deadline& deadline) {
  ORRERY_TRY_ASSIGN(LocalSocket socket, accept_while_running(listener, process, deadline));
  ORRERY_TRY_ASSIGN(const Frame hello, receive_frame(socket, deadline, max_hello_size));
  if (hello.header.kind != FrameKind::hello || hello.payload != token) {
    return protocol_error("the wrong token");
  }
  if (hello.header.role != role) {
    return protocol_error("the wrong role");
  }
  return socket;
}

}  // namespace

Child::Child(std::string name, Role role, Process process, LocalSocket socket)
    : name_(std::move(name)),
      role_(role),
      process_(std::move(process)),
      socket_(std::move(socket)) {}

Result<Child> Child::start(ProcessOptions options, Role role, const Deadline& deadline) {
  ORRERY_TRY_ASSIGN(LocalListener listener, LocalListener::open());
  // Other users can read a command line, but not an environment.
  const std::string token = to_hex(system_entropy()) + to_hex(system_entropy());
  options.environment.push_back(format_text("{}={}", address_variable, listener.address()));
  options.environment.push_back(format_text("{}={}", token_variable, token));
  ORRERY_TRY_ASSIGN(Process process, Process::start(options));

  std::string name = options.program.substr(options.program.rfind('/') + 1);
  Result<LocalSocket> socket = greet(listener, process, role, token, deadline);
  if (!socket) {
    return abandon(process, name, socket.error());
  }
  return Child(std::move(name), role, std::move(process), *std::move(socket));
}

Result<std::string> Child::call(std::string_view request, const Deadline& deadline,
                                Progress progress) {
  Result<Frame> frame = exchange(request, deadline, progress);
  if (!frame) {
    return abandon(process_, name_, frame.error());
  }
  if (frame->header.kind == FrameKind::failure) {
    return fail(decode_error(frame->payload));
  }
  return std::move(frame->payload);
}

Result<Frame> Child::exchange(std::string_view request, const Deadline& deadline,
                              Progress progress) {
  ORRERY_TRY(send_frame(socket_, {role_, FrameKind::request, ++last_request_}, request, deadline));
  socket_.linger(lingering_);
  ORRERY_TRY_ASSIGN(Frame frame, receive_frame(socket_, deadline));
  while (frame.header.kind == FrameKind::progress && frame.header.request == last_request_) {
    progress(ByteReader(frame.payload).read<float>());
    ORRERY_TRY(deadline.check());
    ORRERY_TRY_ASSIGN(frame, receive_frame(socket_, deadline));
  }
  const FrameHeader& header = frame.header;
  if (header.role != role_ || header.request != last_request_ ||
      (header.kind != FrameKind::reply && header.kind != FrameKind::failure)) {
    return protocol_error("a frame that does not answer the request");
  }
  return frame;
}

Result<Parent> Parent::connect(Role role) {
  const std::string address = environment_variable(address_variable);
  if (address.empty()) {
    return fail("no_parent", "this program is a helper that Orrery starts for itself")
        .hint("Run `orrery` instead.");
  }
  ORRERY_TRY_ASSIGN(LocalSocket socket, LocalSocket::connect(address));
  ORRERY_TRY(
      send_frame(socket, {role, FrameKind::hello}, environment_variable(token_variable), {}));
  return Parent(role, std::move(socket));
}

Result<std::string> Parent::next_request() {
  ORRERY_TRY_ASSIGN(Frame frame, receive_frame(socket_, {}));
  if (frame.header.kind != FrameKind::request || frame.header.role != role_) {
    return protocol_error("a frame that is not a request for this role");
  }
  request_ = frame.header.request;
  return std::move(frame.payload);
}

Result<> Parent::report_progress(float fraction) {
  ByteWriter payload;
  payload.write(fraction);
  return send_frame(socket_, {role_, FrameKind::progress, request_}, payload.bytes(), {});
}

Result<> Parent::reply(const Result<std::string>& answer) {
  return answer ? send_frame(socket_, {role_, FrameKind::reply, request_}, *answer, {})
                : send_frame(socket_, {role_, FrameKind::failure, request_},
                             encode_error(answer.error()), {});
}

Result<> serve_parent(Role role, Answer answer) {
  ORRERY_TRY_ASSIGN(Parent parent, Parent::connect(role));
  Result<> served;
  while (served) {
    served = parent.next_request().and_then([&](const std::string& request) {
      // If the parent has gone, sending the reply finds that out.
      return parent.reply(
          answer(request, [&](float fraction) { std::ignore = parent.report_progress(fraction); }));
    });
  }
  return served.error().code == "disconnected" ? Result<>() : served;
}

}  // namespace orrery::ipc
