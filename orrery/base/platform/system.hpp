#pragma once

#include <atomic>
#include <chrono>
#include <string>
#include <vector>

namespace orrery {

/// The folder of the running program.
std::string executable_folder();

/// Where the engine's other programs are: by default, beside this one.
std::string programs_folder();
/// For the start of main(), before there are threads, and before catch_crashes().
void set_programs_folder(std::string folder);

/// Orrery's folder among the user's caches, which need not exist yet. Empty if there is no home.
std::string user_cache_folder();

/// Likewise among the user's settings.
std::string user_config_folder();

/// Where this user's programs keep their data, each in a folder of its own. Empty if the system
/// knows no home.
std::string user_data_folder();

int process_id();
/// The words that started this process, with the program first.
std::vector<std::string> command_line();

/// "2030-01-31T23:59:59.999Z"
std::string utc_text(std::chrono::system_clock::time_point time = std::chrono::system_clock::now());

/// Empty if it is not set.
std::string environment_variable(const char* name);
/// Every "NAME=value", for a child that acts for the user.
std::vector<std::string> inherited_environment();

/// From now on, Ctrl+C or a request to terminate sets the flag rather than end the process. A
/// second one does end it.
const std::atomic<bool>& catch_stop_requests();

/// From now on, a write past the limit on file size fails, rather than end the process.
void survive_file_size_limit();
/// Likewise for a write to a pipe or a socket that nobody reads.
void survive_broken_pipe();

}  // namespace orrery
