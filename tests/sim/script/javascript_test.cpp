#include <orrery/base/math/scalar.hpp>
#include <tests/sim/script/fixture.hpp>

namespace orrery::test {
namespace {

struct JavaScript : Scripts {
  /// Runs a tick with this as a new module, and takes both back.
  Result<> try_module(const std::string& text) {
    const Snapshot before = world.snapshot();
    const std::string path = format_text("try{}.js", ++tries);
    folder.write(path, text);
    spawn(format_text(R"({{"components": {{"Transform": {{}}, "Script": {{"source": "{}"}}}}}})",
                      path)
              .c_str());
    Result<> outcome = world.step();
    world.restore(before);
    return outcome;
  }
  Result<> try_code(const std::string& code) {
    return try_module("export default { state: { n: 0 }, table: { a: 1 }, fixed_update() {\n" +
                      code + "\n} };");
  }
};

TEST_F(JavaScript, NothingThatDependsOnTheMachineIsThere) {
  must(
      try_code("console.log(typeof Date, typeof WeakRef, typeof std, typeof os, typeof Math.sinh, "
               "1.7 ** 0.3)"));
  EXPECT_EQ(take_printed(), format_text("undefined undefined undefined undefined undefined {};",
                                        math::pow(1.7, 0.3)));
}

TEST_F(JavaScript, StateOutsideStateIsRefusedAtItsLine) {
  for (const char* code : {"this.count = 1", "globalThis.count = 1", "this.table.a = 2",
                           "Math.PI2 = 6", "Array.prototype.hoard = 1", "this.entity.mark = 1",
                           "this.entity.Transform.position.x = 1"}) {
    EXPECT_TRUE(fails(try_code(code), "script_error", {".js:2"})) << code;
  }
  must(try_code(
      "class Oops extends Error { constructor() { super('x'); this.name = 'Oops'; } } new Oops()"));
}

TEST_F(JavaScript, ASlipGetsTheRightName) {
  EXPECT_TRUE(fails(try_code("this.entity.Transfrom"), "script_error", {".js:2", "'Transform'"}));
  EXPECT_TRUE(
      fails(try_code("this.entity.Transform.positon = vec3()"), "script_error", {"'position'"}));
  EXPECT_TRUE(fails(try_code("vec3() + vec3()"), "script_error", {"a.add(b)"}));
  EXPECT_TRUE(
      fails(try_module("export default { fixedUpdate() {} }"), "script_error", {"'fixed_update'"}));
  EXPECT_TRUE(fails(try_module("export const a = 1"), "not_a_script", {"export default"}));
  EXPECT_TRUE(fails(try_module("\nimport './gone.js'"), "script_error", {"gone.js"}));
}

TEST_F(JavaScript, WhatWouldNotComeBackIsRefusedByName) {
  EXPECT_TRUE(
      fails(try_code("this.state.n = { f() {} }"), "script_error", {"state.n.f is a function"}));
  EXPECT_TRUE(
      fails(try_code("this.state.n = [new Set()]"), "script_error", {"state.n[0] is a Set"}));
  EXPECT_TRUE(fails(try_code("this.state.n = this.state"), "script_error", {"too deep"}));
  EXPECT_TRUE(fails(try_code("this.state.n = 1n << 64n"), "script_error", {"64 bits"}));
  EXPECT_TRUE(
      fails(try_code("this.state.n = { get a() { throw 1; } }"), "script_error", {"throws"}));
}

TEST_F(JavaScript, NothingOutlivesItsCallbackOrItsLimits) {
  limit({.callback_time = std::chrono::milliseconds(300), .memory = std::size_t{16} << 20});
  EXPECT_TRUE(
      fails(try_module("export default { async fixed_update() {} }"), "script_error", {"outlive"}));
  EXPECT_TRUE(fails(try_code("for (;;) { try { for (;;); } catch {} }"), "script_error",
                    {".js:", "too long"}));
  EXPECT_TRUE(fails(try_code("const f = async () => { await 1; f(); }; f()"), "script_error",
                    {"too long"}));
  EXPECT_TRUE(fails(try_code("const f = () => f() + 1; f()"), "script_error", {"stack overflow"}));
  EXPECT_TRUE(fails(try_code("'x'.repeat(1e8)"), "script_error", {"16 MB"}));
  must(try_code("this.state.n += 1"));
}

}  // namespace
}  // namespace orrery::test
