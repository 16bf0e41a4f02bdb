#include <orrery/base/files/files.hpp>
#include <orrery/host/pack/child_verb.hpp>
#include <orrery/tools/export/detail/child.hpp>

namespace orrery::detail {

Result<std::string> run_to_success(ProcessOptions options) {
  const std::string name(file_name(options.program));
  ORRERY_TRY_ASSIGN(ChildOutput output, run_child(std::move(options), {}));
  if (output.end.status != 0 || output.end.signal != 0) {
    return fail("tool_failed", "{} {}", name, output.end.describe()).hint(output.last_words());
  }
  output.text.erase(output.text.find_last_not_of("\r\n") + 1);
  return std::move(output.text);
}

}  // namespace orrery::detail
