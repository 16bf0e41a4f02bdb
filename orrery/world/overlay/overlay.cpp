#include <orrery/world/overlay/overlay.hpp>

namespace orrery {

void Overlay::clear() {
  paints.clear();
  lines.clear();
  texts.clear();
}

}  // namespace orrery
