// Drops stars, moves them all as one system, and keeps the score.

#include "rules.hpp"

using namespace orrery::sdk;

struct Sky : Script {
  int board = 0;
  std::string title;
  Color tint;
  Entity label;
  int score = 0;
  ORRERY_STATE(board, title, tint, label, score)

  static Query query() {
    return {.write = {"Transform.position"}, .read = {"Star.speed", "Star.board"}};
  }

  void on_create() const {
    show_score();
    after(0.1, "drop_star");
  }

  void drop_star() const {
    const std::string stream = "board " + std::to_string(board);
    const double x = (random::number(stream) * 2 - 1) * rules::half_width;
    const double speed = 2 + random::number(stream) * 1.5;
    const Value components = Value::map(
        {{"Transform",
          Value::map({{"position", Vec3(x, rules::top, 0)}, {"scale", Vec3(0.35, 0.35, 0.35)}})},
         {"MeshRenderer", Value::map({{"mesh", "builtin:sphere"}, {"color", tint}})},
         {"Star", Value::map({{"speed", speed}, {"board", board}})}});
    world::spawn({.components = components, .parent = entity});
    after(0.5, "drop_star");
  }

  void system(double dt, const Columns& columns) const {
    const auto position = columns.write<Vec3>("Transform.position");
    const auto speed = columns.read<float>("Star.speed");
    const auto boards = columns.read<int32_t>("Star.board");
    for (size_t i = 0; i < columns.count; ++i) {
      if (const Vec3 at = position[i]; boards[i] == board) {
        position[i] = {rules::inside(at.x + math::sin(at.y * 2.0) * dt), at.y - speed[i] * dt,
                       at.z};
      }
    }
  }

  void on_events(const Events& events) {
    for (const Event& event : events) {
      const auto message = event.as<Message>();
      if (message && message->name == "caught" && message->data.as<int>() == board) {
        ++score;
        show_score();
      }
    }
  }

  void show_score() const { label.get<Text>().set_text(title + "\n" + std::to_string(score)); }
};

ORRERY_SCRIPT(Sky, &Sky::drop_star)
