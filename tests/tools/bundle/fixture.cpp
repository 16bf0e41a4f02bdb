#include <orrery/base/files/files.hpp>
#include <orrery/base/platform/process.hpp>
#include <tests/support/folders.hpp>
#include <tests/support/results.hpp>
#include <tests/tools/bundle/fixture.hpp>

namespace orrery::test {

std::string sample_binary(const std::string& name) {
  return ORRERY_SAMPLES "/" + name;
}

std::string build_environment() {
  return ORRERY_ENV;
}

std::string output_of(const std::string& program, std::vector<std::string> arguments) {
  const TemporaryFolder folder;
  const std::string output = folder.path() + "/output";
  const Process process = must(
      Process::start({.program = program, .arguments = std::move(arguments), .output = output}));
  const std::optional<ProcessEnd> end = process.wait(Deadline::after(std::chrono::minutes(1)));
  std::string text = must(read_file(output));
  EXPECT_TRUE(end && end->status == 0 && end->signal == 0) << program << ": " << text;
  return text;
}

}  // namespace orrery::test
