#include <orrery/base/jobs/scheduler.hpp>

#include <gtest/gtest.h>

#include <array>
#include <latch>
#include <thread>

namespace orrery::test {
namespace {

TEST(Jobs, ParallelForCoversEachIndexOnceAlsoWhenNested) {
  for (const unsigned threads : {1U, 2U, 5U}) {
    Scheduler scheduler(threads);
    std::vector<int> visits(1003);
    scheduler.parallel_for("outer", visits.size(), 100, [&](std::size_t begin, std::size_t end) {
      scheduler.parallel_for("inner", end - begin, 7, [&](std::size_t from, std::size_t to) {
        for (std::size_t i = from; i < to; ++i) {
          ++visits[begin + i];
        }
      });
    });
    EXPECT_EQ(visits, std::vector(1003, 1));
  }
}

TEST(Jobs, ParallelForUsesEveryThread) {
  Scheduler scheduler(3);
  std::latch together(3);
  scheduler.parallel_for("meet", 3, 1,
                         [&](std::size_t, std::size_t) { together.arrive_and_wait(); });
  EXPECT_TRUE(together.try_wait());
}

TEST(Jobs, UrgentOnesRunFirst) {
  Scheduler scheduler(1);
  std::string order;
  JobScope scope(scheduler);
  scope.submit([&] { order += 'l'; }, {.priority = Priority::low});
  scope.submit([&] { order += 'n'; });
  scope.submit([&] { order += 'h'; }, {.priority = Priority::high});
  scope.join();
  EXPECT_EQ(order, "hnl");
}

TEST(Jobs, DependenciesFinishFirst) {
  Scheduler scheduler(4);
  for (int round = 0; round < 200; ++round) {
    int left = 0;
    int right = 0;
    int sum = 0;
    JobScope scope(scheduler);
    const std::array parts = {scope.submit([&] { left = 1; }), scope.submit([&] { right = 2; })};
    const Job total =
        scope.submit([&] { sum = left + right; }, {.priority = Priority::high, .after = parts});
    scope.join();
    ASSERT_EQ(sum, 3);
    ASSERT_EQ(total.status(), Job::Status::finished);
  }
}

TEST(Jobs, CancellingAJobCancelsItsDependants) {
  Scheduler scheduler(1);
  int runs = 0;
  JobScope scope(scheduler);
  const Job first = scope.submit([&] { ++runs; });
  const Job second = scope.submit([&] { ++runs; }, {.after = {&first, 1}});
  first.cancel();
  scope.join();
  const Job late = scope.submit([&] { ++runs; }, {.after = {&second, 1}});
  scope.join();
  EXPECT_EQ(runs, 0);
  EXPECT_EQ(second.status(), Job::Status::cancelled);
  EXPECT_EQ(late.status(), Job::Status::cancelled);
}

TEST(Jobs, CancellingAScopeReachesARunningJobBelowIt) {
  Scheduler scheduler(2);
  std::latch started(1);
  JobScope outer(scheduler);
  JobScope inner(&outer);
  const Job running = inner.submit([&] {
    started.count_down();
    while (!inner.cancelled()) {
      std::this_thread::yield();
    }
  });
  started.wait();
  const Job waiting = inner.submit([] {});
  outer.cancel();
  outer.join();
  EXPECT_EQ(running.status(), Job::Status::finished);
  EXPECT_EQ(waiting.status(), Job::Status::cancelled);
}

void branch(JobScope& scope, std::atomic<int>& leaves, int depth) {
  leaves += depth == 0 ? 1 : 0;
  for (int i = 0; i < 2 && depth > 0; ++i) {
    scope.submit([&scope, &leaves, depth] { branch(scope, leaves, depth - 1); });
  }
}

TEST(Jobs, AScopeJoinsItsDescendantsEvenThroughAFullQueue) {
  for (const unsigned threads : {1U, 3U}) {
    Scheduler scheduler(threads, 4);
    std::atomic<int> leaves = 0;
    {
      JobScope scope(scheduler);
      branch(scope, leaves, 8);
    }
    EXPECT_EQ(leaves, 256);
  }
}

TEST(Jobs, JoiningRunsAForeignJobOnlyIfItIsNeeded) {
  Scheduler scheduler(1);
  JobScope other(scheduler);
  const Job unrelated = other.submit([] {}, {.priority = Priority::high});
  const Job needed = other.submit([] {});
  JobScope scope(scheduler);
  scope.submit([] {}, {.after = {&needed, 1}});
  scope.join();
  EXPECT_EQ(needed.status(), Job::Status::finished);
  EXPECT_EQ(unrelated.status(), Job::Status::waiting);
}

TEST(Jobs, SubmissionIsBounded) {
  Scheduler scheduler(1, 2);
  JobScope scope(scheduler);
  const Job first = scope.submit([] {});
  EXPECT_TRUE(scope.try_submit([] {}));
  EXPECT_FALSE(scope.try_submit([] {}));
  scope.submit([] {});
  EXPECT_EQ(first.status(), Job::Status::finished);
}

TEST(Jobs, MainThreadJobsWaitForTheMainThread) {
  Scheduler scheduler(3);
  std::thread::id ran_on;
  JobScope scope(scheduler);
  const Job pinned =
      scope.submit([&] { ran_on = std::this_thread::get_id(); }, {.main_thread = true});
  const Job later = scope.submit([] {});
  while (later.status() != Job::Status::finished) {
    std::this_thread::yield();
  }
  EXPECT_EQ(pinned.status(), Job::Status::waiting);
  scheduler.run_main_thread_jobs();
  EXPECT_EQ(ran_on, std::this_thread::get_id());
}

TEST(Jobs, TheProfilerCountsThemWhileItIsStarted) {
  Scheduler scheduler(2);
  for (const bool started : {false, true}) {
    if (started) {
      scheduler.profiler().start();
    }
    JobScope scope(scheduler);
    scope.submit([] {}, {.name = "cook"});
    scope.submit([] {}, {.name = "cook"});
  }
  const std::vector<ZoneTotal> totals = scheduler.profiler().totals();
  ASSERT_EQ(totals.size(), 1U);
  EXPECT_EQ(totals[0].name, "cook");
  EXPECT_EQ(totals[0].count, 2U);
}

}  // namespace
}  // namespace orrery::test
