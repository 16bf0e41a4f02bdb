#pragma once

#include <orrery/base/log/log.hpp>

#include <stop_token>
#include <vector>

namespace orrery::detail {

struct ToolRun {
  bool succeeded = false;
  std::string text;  ///< All that it printed.
};

/// Runs tools in `folder`, where build.log has what the last one printed.
class ToolRunner {
 public:
  ToolRunner(const std::string& programs, std::string folder, Log log, std::stop_token cancel);

  /// It waits for as long as that takes.
  Result<ToolRun> run(const std::string& program, std::vector<std::string> arguments);

 private:
  std::vector<std::string> environment_;
  std::string folder_;
  Log log_;
  std::stop_token cancel_;
};

struct BuildTools {
  std::string cmake;
  std::string ninja;
  std::string compiler;
  std::string compiler_name;
  std::string compiler_version;
  bool has_lld = false;
};

/// With the first compiler that is new enough.
Result<BuildTools> find_build_tools(const std::string& programs, ToolRunner& runner);

/// Fails if it is too old.
Result<> check_cmake(const BuildTools& tools, ToolRunner& runner);

}  // namespace orrery::detail
