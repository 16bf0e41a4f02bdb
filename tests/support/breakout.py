"""Builds Breakout from nothing and wins it, by whatever door `call` goes through."""

import json

from tests.support.programs import ROOT


def build(call):
    for line in (ROOT / "samples/breakout/build.jsonl").read_text().splitlines():
        request = json.loads(line)
        call(request["method"], request["params"])


def landing(ball, height):
    """Where a falling ball will meet the paddle, after the side walls."""
    (x, y, _), (across, up, _) = ball["world_position"], ball["components"]["RigidBody"]["velocity"]
    wall = 9.7
    return wall - abs((x + across * (height - y) / up + wall) % (4 * wall) - 2 * wall)


def play(call):
    """Meets each falling ball, off the paddle's middle so as to send it towards a brick."""
    look = {"components": ["Script", "RigidBody"], "name": "*a*"}
    falling = {
        "all": [
            {"entity": "Ball", "field": "RigidBody.velocity.y", "below": 0},
            {"entity": "Ball", "field": "world_position.y", "below": 7.5},
        ]
    }
    rising = {"entity": "Ball", "field": "RigidBody.velocity.y", "above": 0}
    over = {"entity": "Game", "field": "Script.state.phase", "not_equals": "play"}

    def wait(condition):
        turn = {"actions": {"move": 0}, "until": {"any": [condition, over]}, "observe": look}
        return {seen["name"]: seen for seen in call("act", turn)["observation"]["entities"]}

    for turn in range(300):
        seen = wait(falling)
        state = seen["Game"]["components"]["Script"]["state"]
        if state["phase"] == "serve":
            call("act", {"actions": {"serve": True}, "ticks": 2, "release": True})
            continue
        if state["phase"] != "play":
            return state
        paddle_x, height, _ = seen["Paddle"]["world_position"]
        target = landing(seen["Ball"], height + 0.5)
        bricks = call("observe", {"name": "Brick *", "components": ["Transform"]})["entities"]
        brick_x, brick_y, _ = bricks[turn % len(bricks)]["world_position"]
        offset = max(-0.9, min(0.9, (brick_x - target) / (brick_y - height) * 1.2))
        way = target - offset - paddle_x
        ticks = int(abs(way) / 0.3) + 1
        call("act", {"actions": {"move": way / 0.3 / ticks}, "ticks": ticks})
        wait(rising)
    raise AssertionError("the game did not end")
