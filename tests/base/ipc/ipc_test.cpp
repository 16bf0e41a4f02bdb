#include <orrery/base/ipc/child.hpp>
#include <orrery/base/platform/system.hpp>
#include <tests/support/results.hpp>

#include <thread>

namespace orrery::ipc {
namespace {

using namespace std::chrono_literals;
using test::fails;
using test::must;

constexpr Role role = Role::asset_worker;

Deadline patient() {
  return Deadline::after(60s);
}

Result<Child> start(std::vector<std::string> arguments = {}) {
  return Child::start({executable_folder() + "/test-child", std::move(arguments)}, role, patient());
}

TEST(Child, AnswersRequestsOfAnySizeInTurn) {
  Child child = must(start());
  for (const std::size_t size : {0, 5, 3'000'000}) {
    const std::string request(size, 'x');
    EXPECT_TRUE(must(child.call(request, patient())) == request) << size;
  }
}

TEST(Child, AnErrorArrivesWholeAndTheChildStays) {
  Child child = must(start());
  EXPECT_TRUE(fails(child.call("fail", patient()), "refused", {"a.glb:3: as asked", "nicely"}));
  EXPECT_EQ(must(child.call("again", patient())), "again");
}

TEST(Child, ACrashIsReportedAndLaterCallsRaiseNoSignal) {
  Child child = must(start());
  EXPECT_TRUE(
      fails(child.call("crash.glb", patient()), "child_crashed", {"test-child", "signal 9"}));
  EXPECT_FALSE(child.running());
  EXPECT_TRUE(fails(child.call("hello", patient()), "child_crashed"));
}

TEST(Child, OneThatHangsIsKilledAtTheDeadline) {
  Child child = must(start());
  EXPECT_TRUE(fails(child.call("hang.glb", Deadline::after(50ms)), "timed_out"));
  EXPECT_FALSE(child.running());
}

TEST(Child, AnotherThreadCanCancelACall) {
  Child child = must(start());
  const std::stop_source source;
  const std::jthread canceller([stop = source]() mutable {
    std::this_thread::sleep_for(50ms);
    stop.request_stop();
  });
  EXPECT_TRUE(fails(child.call("hang.glb", {.cancel = source.get_token()}), "cancelled"));
  EXPECT_FALSE(child.running());
}

TEST(Child, AnotherMajorVersionIsRefusedAndAnotherMinorIsNot) {
  EXPECT_TRUE(fails(start({"newer-major"}), "version_mismatch", {"2.2", "1.2"}));
  EXPECT_EQ(must(must(start({"newer-minor"})).call("", patient())), "hello");
}

TEST(Child, TheTokenTheRoleAndTheRequestIdMustBeRight) {
  EXPECT_TRUE(fails(start({"wrong-token"}), "protocol_error", {"token"}));
  EXPECT_TRUE(fails(start({"wrong-role"}), "protocol_error", {"role"}));
  EXPECT_TRUE(fails(must(start({"wrong-id"})).call("", patient()), "protocol_error"));
}

TEST(Child, AProgramThatNeverConnectsIsReported) {
  EXPECT_TRUE(fails(Child::start({"/bin/sh", {"-c", "exit 3"}}, role, patient()), "child_crashed",
                    {"status 3"}));
  EXPECT_TRUE(
      fails(Child::start({"/bin/sleep", {"300"}}, role, Deadline::after(50ms)), "timed_out"));
}

TEST(Child, OneThatIsRunByHandSaysSo) {
  const auto echo = [](std::string_view request, Progress) -> Result<std::string> {
    return std::string(request);
  };
  EXPECT_TRUE(fails(serve_parent(role, echo), "no_parent"));
}

TEST(Frame, NoiseAndOversizedFramesAreRefused) {
  LocalListener listener = must(LocalListener::open());
  LocalSocket near = must(LocalSocket::connect(listener.address()));
  LocalSocket far = must(listener.accept(patient()));
  ASSERT_TRUE(near.send("GET / HT", patient()));
  EXPECT_TRUE(fails(receive_frame(far, patient()), "protocol_error", {"not a frame"}));
  ASSERT_TRUE(send_frame(near, {role, FrameKind::reply, 1}, "12345", patient()));
  EXPECT_TRUE(fails(receive_frame(far, patient(), 4), "protocol_error", {"5 bytes"}));
}

}  // namespace
}  // namespace orrery::ipc
