#include <orrery/base/files/files.hpp>
#include <orrery/base/files/folder.hpp>
#include <orrery/tools/bundle/bundle.hpp>
#include <orrery/tools/bundle/detail/elf_file.hpp>
#include <tests/support/folders.hpp>
#include <tests/support/results.hpp>
#include <tests/tools/bundle/fixture.hpp>

#include <algorithm>
#include <filesystem>

namespace orrery::test {
namespace {

using Names = std::vector<std::string>;

constexpr std::string_view scrubbed_greeting = "hello; see /usr/share/a:/etc/b\n";

class Bundles : public ::testing::Test {
 protected:
  [[nodiscard]] std::string at(std::string_view path) const {
    return format_text("{}/{}", folder.path(), path);
  }

  Bundle greeter_in(std::string_view name) const {
    Bundle bundle(at(name));
    must(bundle.add_binary(sample_binary("test-greeter"), "bin/greeter", "lib/own"));
    return bundle;
  }

  static ThirdParty party(const Bundle& bundle, std::string_view name) {
    const std::vector<ThirdParty> parties = bundle.third_parties();
    const auto found = std::ranges::find(parties, name, &ThirdParty::name);
    return found == parties.end() ? ThirdParty() : *found;
  }

  TemporaryFolder folder;
};

TEST_F(Bundles, AProgramRunsAfterAMoveWithAllItNeedsButTheCLibrary) {
  greeter_in("a");
  std::filesystem::rename(at("a"), at("moved"));
  EXPECT_EQ(output_of(at("moved/bin/greeter")), scrubbed_greeting);
  EXPECT_EQ(
      list_folder(at("moved/lib/own")),
      (Names{"libgcc_s.so.1", "libstdc++.so.6", "libtest-farewell.so", "libtest-greeting.so"}));
  for (const std::string& name : list_folder(at("moved/lib/own"))) {
    EXPECT_FALSE(must(read_file(at("moved/lib/own/" + name))).contains(build_environment()))
        << name;
  }
  const std::string program = must(read_file(at("moved/bin/greeter")));
  EXPECT_FALSE(program.contains(build_environment()));
  EXPECT_FALSE(program.contains(sample_binary("")));
}

TEST_F(Bundles, CopiesLoseTheirSymbolsAndStillLink) {
  greeter_in("a");
  const std::string tools = build_environment() + "/bin/";
  for (const std::string name : {"libstdc++.so.6", "libtest-greeting.so"}) {
    const std::string told =
        output_of(tools + "x86_64-conda-linux-gnu-readelf", {"-WSld", at("a/lib/own/" + name)});
    EXPECT_TRUE(told.contains("runpath: [$ORIGIN]")) << told;
    for (const std::string_view absent : {".symtab", ".debug_info", "Warning", "Error"}) {
      EXPECT_FALSE(told.contains(absent)) << told;
    }
  }
  EXPECT_LT(std::filesystem::file_size(at("a/lib/own/libstdc++.so.6")), 4'000'000U);
  const std::string source = folder.write(
      "main.c", "int puts(const char*); const char* farewell(); int main() { puts(farewell()); }");
  for (const std::string linker : {"-fuse-ld=lld", "-fuse-ld=bfd"}) {
    output_of(tools + "clang", {linker, source, "-o", at("linked"), "-L" + at("a/lib/own"),
                                "-ltest-farewell", "-Wl,-rpath," + at("a/lib/own")});
    EXPECT_EQ(output_of(at("linked")), "see /usr/share/a:/etc/b\n");
  }
}

TEST_F(Bundles, ARunPathMayBeLongerThanTheOldOneOrTheFirst) {
  const std::string libraries = std::string(200, 'x') + "/" + std::string(200, 'y');
  Bundle bundle(at("a"));
  must(bundle.add_binary(sample_binary("test-greeter"), "greeter", libraries));
  EXPECT_EQ(output_of(at("a/greeter")), scrubbed_greeting);
  must(bundle.add_binary("/bin/ls", "bin/ls", "lib"));
  EXPECT_EQ(output_of(at("a/bin/ls"), {at("a/bin")}), "ls\n");
  Bundle again(at("b"));
  must(again.add_binary(at("a/greeter"), "greeter", "lib"));
  EXPECT_EQ(output_of(at("b/greeter")), scrubbed_greeting);
}

TEST_F(Bundles, ABundleOfABundleHasTheSameBytesAndKnowsTheSamePackages) {
  Bundle first = greeter_in("a");
  must(first.credit_engine(sample_binary("test-greeter")));
  must(first.write_records());
  must(first.write_notices("NOTICES"));
  Bundle second(at("b"));
  must(second.add_binary(at("a/bin/greeter"), "bin/greeter", "lib/own"));
  must(second.credit_engine(at("a/bin/greeter")));
  must(second.write_notices("NOTICES"));
  for (const std::string path : {"bin/greeter", "lib/own/libstdc++.so.6", "NOTICES"}) {
    EXPECT_TRUE(must(read_file(at("a/" + path))) == must(read_file(at("b/" + path)))) << path;
  }
  EXPECT_EQ(party(second, "libstdcxx").files, Names{"lib/own/libstdc++.so.6"});
  EXPECT_EQ(party(second, "libstdcxx").licence, "GPL-3.0-only WITH GCC-exception-3.1");
  EXPECT_EQ(party(second, "quickjs").licence, "MIT");
  EXPECT_EQ(party(second, "libtest-greeting.so").licence, "unknown");
  EXPECT_TRUE(must(read_file(at("b/NOTICES"))).contains("GCC RUNTIME LIBRARY EXCEPTION"));
  EXPECT_TRUE(fails(second.credit("absent", at("a/bin/greeter")), "missing_library", {"absent"}));
}

TEST_F(Bundles, ALibraryIsAddedByNameUnlessItIsADriver) {
  Bundle bundle(at("a"));
  const std::string user = sample_binary("test-greeter");
  must(bundle.add_library("libvulkan.so.1", user, "lib"));
  EXPECT_EQ(party(bundle, "libvulkan-loader").files, Names{"lib/libvulkan.so.1"});
  EXPECT_TRUE(fails(bundle.add_library("libvulkan_lvp.so", user, "lib"), "invalid_binary"));
  EXPECT_TRUE(fails(bundle.add_library("libabsent.so.9", user, "lib"), "missing_library",
                    {"libabsent.so.9", "test-greeter"}));
}

TEST_F(Bundles, AFolderKeepsItsLibrariesInTheirPlaces) {
  std::filesystem::create_directories(at("env/conda-meta"));
  for (const std::string path :
       {"bin/test-greeter", "one/libtest-greeting.so", "two/deep/libtest-farewell.so"}) {
    folder.write("env/tree/" + path, must(read_file(sample_binary(std::string(file_name(path))))));
  }
  folder.write("env/tree/settings.txt", "home=" + absolute_path(at("env")) + "/lib\n");
  folder.write("env/tree/tests/unwanted", "");
  std::filesystem::create_directory_symlink("..", at("env/tree/one/loop"));
  Bundle bundle(at("a"));
  must(bundle.add_folder(at("env/tree"), "runtime", "lib",
                         [](std::string_view path) { return path != "tests"; }));
  EXPECT_EQ(output_of(at("a/runtime/bin/test-greeter")), scrubbed_greeting);
  EXPECT_EQ(list_folder(at("a/lib")), (Names{"libgcc_s.so.1", "libstdc++.so.6"}));
  EXPECT_EQ(list_folder(at("a/runtime")), (Names{"bin", "one", "settings.txt", "two"}));
  EXPECT_EQ(must(read_file(at("a/runtime/settings.txt"))), "home=/usr/lib\n");
}

TEST_F(Bundles, APartOfAPackageHasTheLicenceTextOfTheWhole) {
  folder.write("env/conda-meta/a.json",
               R"({"name": "libgear2", "version": "2", "license": "MIT", "files": ["data"]})");
  folder.write("env/conda-meta/b.json",
               R"({"name": "gear", "version": "2", "files": ["share/licenses/COPYING"]})");
  folder.write("env/share/licenses/COPYING", "Use it.");
  Bundle bundle(at("a"));
  must(bundle.add_file(folder.write("env/data", ""), "data"));
  ASSERT_EQ(bundle.third_parties().size(), 1U);
  EXPECT_EQ(party(bundle, "libgear2").texts.at(0).text, "Use it.");
}

TEST_F(Bundles, NothingIsWrittenOutsideTheFolder) {
  Bundle bundle(at("a"));
  const std::string source = folder.write("note", "text");
  EXPECT_TRUE(fails(bundle.add_file(source, "b/../../escaped"), "invalid_path"));
  EXPECT_TRUE(fails(bundle.add_file(source, at("escaped")), "invalid_path"));
  EXPECT_FALSE(is_file(at("escaped")));
}

TEST_F(Bundles, ADamagedBinaryIsAnErrorThatNamesIt) {
  const std::string sound = must(read_file(sample_binary("libtest-farewell.so")));
  Bundle bundle(at("a"));
  const auto add = [&](const std::string& bytes) {
    return bundle.add_binary(folder.write("damaged.so", bytes), "deep/down/damaged.so", "lib");
  };
  for (const std::size_t size : {0UZ, 3UZ, 63UZ, 64UZ, 400UZ, sound.size() - 1}) {
    EXPECT_TRUE(fails(add(sound.substr(0, size)), "invalid_binary", {"damaged.so"})) << size;
  }
}

TEST(ElfFiles, NoDamagedWordMakesOneCrashOrSwell) {
  const std::string sound = must(read_file(sample_binary("libtest-farewell.so")));
  int refused = 0;
  for (std::size_t offset = 0; offset + 4 <= sound.size(); offset += 4) {
    std::string bytes = sound;
    Result<detail::ElfFile> file = detail::ElfFile::parse(bytes.replace(offset, 4, 4, '\xf1'));
    if (file && file->set_run_path(std::string(300, 'x'))) {
      EXPECT_LT(std::move(*file).write().size(), 4 * sound.size()) << offset;
    } else {
      ++refused;
    }
  }
  EXPECT_GT(refused, 20);
}

}  // namespace
}  // namespace orrery::test
