#include <orrery/base/platform/system.hpp>
#include <orrery/host/diagnostics/crash_records.hpp>

#include <cstdio>

int main() {
  orrery::survive_file_size_limit();
  const std::optional<orrery::Crash> crash = orrery::receive_crash();
  if (!crash) {
    std::fputs("orrery-crash-handler is started by a program that is crashing, not by hand.\n",
               stderr);
    return 2;
  }
  const orrery::Result<std::string> record = orrery::write_crash_record(*crash);
  std::fprintf(stderr, "%s crashed (%s). %s: %s\n", crash->program.c_str(),
               crash->signal_name.c_str(), record ? "The record is" : "There is no record",
               record ? record->c_str() : record.error().located_message().c_str());
  return record ? 0 : 1;
}
