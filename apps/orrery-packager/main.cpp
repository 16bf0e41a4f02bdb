#include <apps/orrery-packager/stage.hpp>
#include <apps/orrery-packager/wheel.hpp>
#include <orrery/base/core/version.hpp>
#include <orrery/base/platform/system.hpp>
#include <orrery/tools/bundle/archive.hpp>

#include <cstdio>

namespace orrery {
namespace {

Result<> run_packager(const std::vector<std::string>& words) {
  if (words.size() == 3 && words[0] == "stage") {
    return stage_installation(words[1], executable_folder(), words[2]);
  }
  if (words.size() == 3 && words[0] == "archive") {
    const std::string name = format_text("orrery-{}", engine_version());
    const std::string path = format_text("{}/{}-linux-x86_64.tar.gz", words[2], name);
    return write_archive(words[1], name, path).transform([&] { std::puts(path.c_str()); });
  }
  if (words.size() == 4 && words[0] == "wheel") {
    ORRERY_TRY(stage_python_package(words[1], executable_folder(), words[2]));
    return write_wheel(words[2], words[1], words[3]).transform([](const std::string& path) {
      std::puts(path.c_str());
    });
  }
  return fail("invalid_request",
              "usage: orrery-packager stage CHECKOUT DIR | archive DIR OUT_DIR | wheel CHECKOUT "
              "DIR OUT_DIR")
      .hint("Run ./dev package or ./dev install.");
}

}  // namespace
}  // namespace orrery

int main(int count, char** arguments) {
  const orrery::Result<> done = orrery::run_packager({arguments + 1, arguments + count});
  if (!done) {
    std::fprintf(stderr, "error: %s\n%s\n", done.error().located_message().c_str(),
                 done.error().hint.c_str());
  }
  return done ? 0 : 1;
}
