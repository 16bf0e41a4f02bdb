// Catches stars. It chases the lowest one until the player takes over.

#include "rules.hpp"

using namespace orrery::sdk;

struct Basket : Script {
  double speed = 3;
  bool steered = false;
  ORRERY_STATE(speed, steered)

  void fixed_update(double dt) {
    const auto transform = entity.get<Transform>();
    const double x = transform.position().x;
    double goal = x;
    double lowest = rules::top;
    for (const Entity star : entity.parent().children()) {
      if (!star.has<Star>()) {
        continue;
      }
      const Vec3 at = star.get<Transform>().position();
      if ((at - transform.position()).length() < rules::reach) {
        world::send("caught", star.get<Star>().board());
        star.despawn();
      } else if (at.y < -0.5) {
        star.despawn();
      } else if (at.y > 0 && at.y < lowest) {
        goal = at.x;
        lowest = at.y;
      }
    }

    double push = input::vector("move").x;
    steered = steered || push != 0;
    if (!steered) {
      push = math::clamp((goal - x) * 4, -1, 1);
    }
    transform.set_position({rules::inside(x + push * speed * dt), 0, 0});
    transform.set_rotation(transform.rotation().lerp(Quat::euler(0, 0, push * -0.3), 0.2));
  }
};

ORRERY_SCRIPT(Basket)
