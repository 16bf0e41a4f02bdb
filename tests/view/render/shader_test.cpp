#include <orrery/view/render/detail/shader_source.hpp>
#include <tests/view/render/studio.hpp>

namespace orrery::test {
namespace {

class Preprocessing : public ::testing::Test {
 protected:
  Result<detail::ShaderSource> run(std::string main) {
    files["fx/main.wgsl"] = std::move(main);
    return detail::preprocess(
        {"post.wgsl", {{"CUSTOM", ""}, {"COMPUTE", ""}}, "fx/main.wgsl"},
        [&](const std::string& path) -> Result<std::string> {
          if (!files.contains(path)) {
            return fail("missing_file", "there is no '{}'", path).hint("Add it.");
          }
          return files[path];
        });
  }

  std::string fault(std::string main) {
    return run(std::move(main)).error_or(Error()).located_message();
  }

  std::map<std::string, std::string> files;
};

TEST_F(Preprocessing, IncludesEachFileOnceAndFollowsDefines) {
  files["lib/a.wgsl"] = "#include \"../fx/./main.wgsl\"\n#define SIZE 4\nonce\n";
  const std::string text = must(run(R"(#include "../lib/a.wgsl"
#include "../lib/a.wgsl" // again
#if SIZE && !OTHER || NEVER
  taken SIZE SIZES
  #if COMPUTE
    leaked
  #endif
#else
  skipped
#endif
/* #endif */)"))
                               .text;
  EXPECT_EQ(text.find("\nonce"), text.rfind("\nonce"));
  EXPECT_TRUE(text.contains("\nonce") && text.contains("taken 4 SIZES"));
  EXPECT_FALSE(text.contains("leaked") || text.contains("skipped"));
}

TEST_F(Preprocessing, NumbersBindingsAndNotesTheirTypes) {
  const detail::ShaderSource source = must(run(""));
  ASSERT_EQ(source.groups.size(), 1U);
  EXPECT_EQ(source.groups[0].names.at(1), "result");
  EXPECT_EQ(source.groups[0].types.at(1), rhi::BindingType::storage_texture);
  EXPECT_TRUE(source.text.contains("@binding(1) @group(0) var result"));
}

TEST_F(Preprocessing, AFaultNamesItsFileAndLine) {
  files["fx/open.wgsl"] = "\n\n#if A\n";
  EXPECT_TRUE(fault("\n#include \"open.wgsl\"").starts_with("fx/open.wgsl:3"));
  EXPECT_TRUE(fault("\n#include \"gone.wgsl\"").starts_with("fx/main.wgsl:2"));
  for (const char* line : {"#endif", "#pragma once", "#if", "#if A == 1", "#define",
                           "#include CUSTOM", "@group(0) var x: sampler;"}) {
    EXPECT_TRUE(fault(format_text("\n\n{}", std::string_view(line))).starts_with("fx/main.wgsl:3"))
        << line;
  }
}

struct ProjectShaders : RealStudio {
  ProjectShaders() {
    project.write("paint.material", R"({"kind": "material", "version": 1, "unlit": true,
                                        "shader": "paint.wgsl", "parameters": [0, 0, 0, 0, 0, 1]})");
  }

  Pixel reload(std::string_view file, std::string_view text) {
    project.write(file, text);
    assets = make_assets();
    return pixel_at(shoot(), 32, 32);
  }

  static std::string painting(std::string_view color) {
    return format_text(
        "fn surface(in: Fragment, base: Surface) -> Surface {{\n  var result = base;\n"
        "  result.color = {};\n  return result;\n}}\n",
        color);
  }
};

TEST_F(ProjectShaders, AFailedReloadKeepsTheLastGoodOneAndNamesTheLine) {
  world.spawn(MeshRenderer{.material = {"paint.material"}});
  EXPECT_EQ(reload("paint.wgsl", painting("vec4f(0, parameter(5), 0, 1)")), (Pixel{0, 255, 0}));
  for (const char* broken : {"vec4f(nonsense)", "vec3f(1)", "1 +"}) {
    EXPECT_EQ(reload("paint.wgsl", "// A comment.\n" + painting(broken)), (Pixel{0, 255, 0}));
    const Error problem = renderer.shader_problems().at(0);
    EXPECT_EQ(std::tie(problem.code, problem.file, problem.line),
              std::tuple("shader_error", "paint.wgsl", 4))
        << problem.message;
  }
  EXPECT_TRUE(warnings.at(0).contains("nonsense")) << warnings[0];
  EXPECT_EQ(reload("paint.wgsl", painting("vec4f(0, 0, 1, 1)")), (Pixel{0, 0, 255}));
  EXPECT_TRUE(renderer.shader_problems().empty());
}

TEST_F(ProjectShaders, OneThatWasNeverGoodIsMagentaAndSaysWhatItLacks) {
  world.spawn(MeshRenderer{.material = {"paint.material"}});
  EXPECT_EQ(reload("paint.wgsl", "fn other() {}"), (Pixel{255, 0, 255}));
  EXPECT_EQ(renderer.shader_problems().at(0).file, "paint.wgsl");
  EXPECT_TRUE(renderer.shader_problems()[0].hint.contains("fn surface"));
}

TEST_F(ProjectShaders, MayUseNamesThatTheEngineHasToo) {
  world.spawn(MeshRenderer{.material = {"paint.material"}});
  const std::string own =
      "const pi = 1.0;\nstruct View { unit: f32, pi: f32 }\n"
      "fn unit() -> View { return View(0, pi); }\n";
  EXPECT_EQ(reload("paint.wgsl", own + painting("vec4f(unit().pi, unit().unit, 0, 1)")),
            (Pixel{255, 0, 0}));
}

TEST_F(ProjectShaders, AnUnchangedTextIsNotCompiledAgain) {
  world.spawn(MeshRenderer{});
  world.spawn(PostProcess{.passes = std::vector<PostPass>{{{"same.wgsl"}}}});
  rhi::Recording calls;
  const auto null = rhi::open_null_device(calls, false);
  Renderer other(*null, Log());
  const auto pipelines_after = [&](std::string_view text) {
    project.write("same.wgsl", text);
    assets = make_assets();
    tick();
    EXPECT_TRUE(other.draw_to_image(extract, *assets, size, options));
    return calls.pipelines_created;
  };
  const std::uint32_t first = pipelines_after("a");
  EXPECT_EQ(pipelines_after("a// and a comment"), first);
  EXPECT_EQ(pipelines_after("b"), first + 1);
}

TEST_F(ProjectShaders, PostPassesRunInOrderAtEveryTier) {
  world.spawn(Transform{.position = {0, 0, -0.5F}}, MeshRenderer{});
  project.write(
      "depth.wgsl",
      "fn post(in: Pixel) -> vec3f { return vec3f(distance_to(in.uv) * parameter(0), 0, 0); }");
  project.write("swap.wgsl", "fn post(in: Pixel) -> vec3f { return color_at(in.uv).bgr; }");
  world.spawn(PostProcess{
      .passes = std::vector<PostPass>{{{"depth.wgsl"}, std::vector{0.04F}}, {{"swap.wgsl"}}}});
  for (const Quality quality : {Quality::compatibility, Quality::ultra}) {
    options.quality = quality;
    EXPECT_EQ(pixel_at(shoot(), 32, 32), (Pixel{0, 0, 51}));
  }
}

}  // namespace
}  // namespace orrery::test
