#include <orrery/sim/script/bridge.hpp>

int main(int count, char** words) {
  return orrery::detail::run_script_host(count > 1 ? words[1] : nullptr);
}
