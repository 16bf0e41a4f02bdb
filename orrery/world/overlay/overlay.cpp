#include <orrery/world/overlay/overlay.hpp>

namespace orrery {

void Overlay::clear() {
  shroud.light.clear();
  received.clear();
  requests.clear();
  bars.clear();
  paints.clear();
  lines.clear();
  texts.clear();
}

}  // namespace orrery
