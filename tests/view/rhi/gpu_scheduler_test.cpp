#include <orrery/view/rhi/gpu_scheduler.hpp>
#include <tests/support/results.hpp>

namespace orrery::rhi {
namespace {

class GpuTasks : public ::testing::Test {
 protected:
  GpuTask task(char name) {
    return {.done = [this, name](const TaskResult&) { finished += name; }};
  }

  Recording recording{.stalled = true};
  std::unique_ptr<Device> device = open_null_device(recording);
  GpuScheduler scheduler{*device};
  std::string finished;
};

TEST_F(GpuTasks, CompleteInOrderOnceTheirFenceIsPassed) {
  GpuScope scope(scheduler);
  ASSERT_TRUE(scope.submit(task('a')));
  const Fence second = test::must(scope.submit(task('b')));
  ASSERT_TRUE(scope.submit(task('c')));
  ASSERT_TRUE(scheduler.poll());
  EXPECT_EQ(finished, "");
  ASSERT_TRUE(scheduler.wait(second));
  EXPECT_EQ(finished, "ab");
  EXPECT_EQ(scope.unfinished(), 1U);
}

TEST_F(GpuTasks, AScopeJoinsItsOwnAndNoLaterOnes) {
  GpuScope outer(scheduler);
  {
    GpuScope inner(scheduler);
    ASSERT_TRUE(inner.submit(task('a')));
    ASSERT_TRUE(outer.submit(task('b')));
  }
  EXPECT_EQ(finished, "a");
}

TEST_F(GpuTasks, AFullScopeWaitsForItsOldest) {
  GpuScope scope(scheduler, 2);
  for (const char name : {'a', 'b', 'c'}) {
    ASSERT_TRUE(scope.submit(task(name)));
  }
  EXPECT_EQ(finished, "a");
}

TEST_F(GpuTasks, OfALostDeviceAreDropped) {
  {
    GpuScope scope(scheduler);
    ASSERT_TRUE(scope.submit(task('a')));
    device->lose();
    EXPECT_TRUE(test::fails(scope.join(), "gpu_lost"));
  }
  EXPECT_EQ(finished, "");
}

TEST(GpuTask, BringsBackItsCopiesAndTimes) {
  const auto device = test::must(open_device());
  const auto shader = test::must(device->create_shader({"count", R"(
    @group(0) @binding(0) var<storage, read_write> count: u32;
    @compute @workgroup_size(1) fn compute() { count += 7; })"}));
  const auto count = test::must(device->create_buffer({"count", BufferUsage::storage, 4}));
  const auto layout = test::must(device->create_layout({"count", {BindingType::writable_buffer}}));
  const auto bindings = test::must(device->create_bindings({"count", *layout, {*count}}));
  const auto kernel = test::must(device->create_kernel({.shader = *shader, .layouts = {*layout}}));
  const Pass pass{
      .label = "add", .dispatches = {{*kernel, {*bindings}, {1, 1}}}, .copies = {{*count}}};
  TaskResult result;
  GpuScheduler scheduler(*device);
  GpuScope scope(scheduler);
  ASSERT_TRUE(scope.submit({{pass, pass}, true, [&](TaskResult it) { result = std::move(it); }}));
  ASSERT_TRUE(scope.join());
  EXPECT_EQ(result.copies, (std::vector<std::vector<std::uint8_t>>{{7, 0, 0, 0}, {14, 0, 0, 0}}));
  ASSERT_EQ(result.passes.size(), device->adapter().timestamps ? 2U : 0U);
  EXPECT_EQ(result.seconds > 0, device->adapter().timestamps);
}

}  // namespace
}  // namespace orrery::rhi
