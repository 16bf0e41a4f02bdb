#include <orrery/view/graph/graph.hpp>
#include <tests/support/results.hpp>

namespace orrery::graph {
namespace {

using test::fails;
using test::must;

class RenderGraph : public ::testing::Test {
 protected:
  static rhi::TextureDescriptor image(std::string label, std::uint32_t side = 4) {
    return {.label = std::move(label), .size = {side, side}};
  }

  Resource create(std::string label, std::uint32_t side = 4) {
    return graph.create(image(std::move(label), side));
  }

  std::string order() {
    std::string names;
    for (const std::uint32_t pass : must(graph.plan()).order) {
      names += graph.pass(pass).name;
    }
    return names;
  }

  Graph graph;
  Resource a = create("a");
  Resource b = create("b");
  Resource c = create("c");
};

TEST_F(RenderGraph, OrdersPassesByWhatTheyReadNotByWhenTheyWereAdded) {
  graph.add({"3", {b}, {c}});
  graph.add({"2", {a}, {b}});
  graph.add({"1", {}, {a}});
  graph.keep(c);
  EXPECT_EQ(order(), "123");
}

TEST_F(RenderGraph, AChangeWaitsForAllWhoReadWhatItChanges) {
  const Resource changed = graph.next(a);
  graph.add({"1", {}, {a}});
  graph.add({"3", {}, {changed}});
  graph.add({"2", {a}, {b}});
  graph.add({"4", {changed, b}, {c}});
  graph.keep(c);
  EXPECT_EQ(order(), "1234");
}

TEST_F(RenderGraph, DropsWhatLeadsToNoResult) {
  graph.add({"kept", {}, {a}});
  graph.add({"first", {a}, {b}});
  graph.add({"second", {b, create("never written")}, {c}});
  graph.keep(a);
  const Value dump = graph.dump(must(graph.plan()));
  EXPECT_EQ(dump["dropped"], Value::array({"first", "second"}));
  EXPECT_EQ(dump["bytes"], Value(64));
}

TEST_F(RenderGraph, NamesThePassesOfACycle) {
  graph.add({"ping", {b}, {a}});
  graph.add({"pong", {a}, {b}});
  graph.keep(a);
  EXPECT_TRUE(fails(graph.plan(), "graph_cycle", {"'ping' waits for 'pong' waits for 'ping'"}));
}

TEST_F(RenderGraph, ReadingAVersionAfterItsChangeIsACycle) {
  const Resource changed = graph.next(a);
  graph.add({"make", {}, {a}});
  graph.add({"change", {}, {changed}});
  graph.add({"compare", {a, changed}, {b}});
  graph.keep(b);
  EXPECT_TRUE(fails(graph.plan(), "graph_cycle", {"change", "compare"}));
}

TEST_F(RenderGraph, OnlyAnImportCanBeReadBeforeItIsWritten) {
  graph.add({"blend", {graph.import(image("history"))}, {a}});
  graph.keep(a);
  EXPECT_EQ(order(), "blend");
  const Resource over = graph.next(b);
  graph.add({"draw over", {}, {over}});
  graph.keep(over);
  EXPECT_TRUE(fails(graph.plan(), "uninitialised_read", {"'draw over' needs 'b'"}));
}

TEST_F(RenderGraph, AVersionHasOneWriterAndOneSuccessor) {
  Graph other = graph;
  graph.add({"one", {}, {a}});
  graph.add({"two", {}, {a}});
  EXPECT_TRUE(fails(graph.plan(), "graph_conflict", {"'one' and 'two'"}));
  other.add({"one", {}, {other.next(a)}});
  other.add({"two", {}, {other.next(a)}});
  EXPECT_TRUE(fails(other.plan(), "graph_conflict", {"a+1"}));
}

TEST_F(RenderGraph, ReusesMemoryOnlyForWhatIsAlikeAndNoLongerNeeded) {
  const Resource large = create("large", 8);
  const Resource last = create("last");
  graph.add({"1", {}, {a}});
  graph.add({"2", {a}, {b}});
  graph.add({"3", {b}, {c}});
  graph.add({"4", {c}, {large}});
  graph.add({"5", {large}, {last}});
  graph.keep(c);
  graph.keep(last);
  const Plan plan = must(graph.plan());
  EXPECT_EQ(plan.allocation_of, (std::vector<std::uint32_t>{0, 1, 0, 2, 1}));
  EXPECT_EQ(graph.dump(plan)["bytes_saved"], Value(128));
}

}  // namespace
}  // namespace orrery::graph
