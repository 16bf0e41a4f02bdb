"""In each language, a guest's `update` calls the server, whose script answers with a call."""

import json

from tests.support.hosting import Table
from tests.support.languages import LANGUAGES, each, require, write_scene, write_settings
from tests.support.programs import orrery
from tests.support.served import wait_until

LUA = """local Bell = { state = { rung = 0 } }
function Bell:update()
  if net.player() == 2 then
    net.call(#net.received() == 0 and "ring" or "thank", self.entity, { times = 3 })
  end
end
function Bell:ring(call) net.call("echo") end
function Bell:thank(call) self.state.rung = call.times * call.player end
return Bell
"""

SCRIPTS = {
    "lua": LUA,
    "luau": LUA,
    "js": """export default {
  state: { rung: 0 },
  update() {
    const name = net.received().length ? "thank" : "ring";
    if (net.player() === 2) net.call(name, this.entity, { times: 3 });
  },
  ring() { net.call("echo"); },
  thank(call) { this.state.rung = call.times * call.player; },
};
""",
    "c": """#include <orrery.h>
typedef struct { int rung; } Bell;
static void update(const Bell* state, double dt) {
  (void)state, (void)dt;
  if (or_net_player() == 2) {
    const char* name = or_to_list(or_net_received()).count ? "thank" : "ring";
    or_net_call(name, or_self(), or_map({"times", or_value(3)}));
  }
}
static void ring(Bell* state, OrValue call) {
  (void)state, (void)call;
  or_net_call("echo", (OrEntity){0}, OR_NONE);
}
static void thank(Bell* state, OrValue call) {
  state->rung = (int)(or_to_int(or_member(call, "times")) * or_to_int(or_member(call, "player")));
}
OR_SCRIPT(Bell, .state = {OR_FIELD(rung)}, .update = update,
          .methods = {OR_METHOD(ring), OR_METHOD(thank)})
""",
    "cpp": """#include <orrery.hpp>
using namespace orrery::sdk;
struct Bell : Script {
  int rung = 0;
  ORRERY_STATE(rung)
  void update(double) const {
    if (net::player() == 2) {
      net::call(net::received().empty() ? "ring" : "thank", entity, Value::map({{"times", 3}}));
    }
  }
  void ring() { net::call("echo"); }
  void thank(const Value& call) { rung = call["times"].as<int>() * call["player"].as<int>(); }
};
ORRERY_SCRIPT(Bell, &Bell::ring, &Bell::thank)
""",
    "python": """from orrery import Script, net

class Bell(Script):
    state = {"rung": 0}

    def update(self, dt):
        if net.player() == 2:
            net.call("thank" if net.received() else "ring", self.entity, {"times": 3})

    def ring(self, call):
        net.call("echo")

    def thank(self, call):
        self.state["rung"] = call["times"] * call["player"]
""",
    "csharp": """using Orrery;
public class Bell : Script
{
    public int Rung;
    public record Chime(int Times, int Player);
    public override void Update(double dt)
    {
        var name = System.Linq.Enumerable.Any(Net.Received()) ? "thank" : "ring";
        if (Net.Player() == 2) Net.Call(name, Entity, new Table { ["times"] = 3 });
    }
    private void Ring() => Net.Call("echo");
    private void Thank(Chime call) => Rung = call.Times * call.Player;
}
""",
    "java": """import java.util.Map;
import orrery.*;
public class Bell extends Script {
  int rung;
  record Chime(int times, int player) {}
  @Override public void update(double dt) {
    var name = Net.received().isEmpty() ? "ring" : "thank";
    if (Net.player() == 2) Net.call(name, entity(), Map.of("times", 3));
  }
  private void ring() { Net.call("echo"); }
  private void thank(Chime call) { rung = call.times() * call.player(); }
}
""",
    "php": """<?php
declare(strict_types=1);
use Orrery\\{Net, Script};
final class Bell extends Script
{
    public int $rung = 0;
    public function update(float $dt): void
    {
        $name = Net::received() ? 'thank' : 'ring';
        if (Net::player() === 2) Net::call($name, $this->entity, ['times' => 3]);
    }
    private function ring(): void { Net::call('echo'); }
    private function thank(array $call): void { $this->rung = $call['times'] * $call['player']; }
}
""",
}

TIMES = {"fields": {"times": "int32"}}
CALLS = {"ring": TIMES, "thank": TIMES, "echo": {"from": "server"}}


@each(LANGUAGES)
def language(request):
    return request.param


def test_a_call_goes_there_and_back(language, tmp_path):
    require(language)
    project = tmp_path / "belfry"
    orrery("new", project)
    (project / "scripts").mkdir()
    source = f"scripts/{language.file('bell')}"
    (project / source).write_text(SCRIPTS[language.name])
    for kind, members in ("network", {"calls": CALLS}), ("input", {"players": 2}):
        text = json.dumps({"kind": kind, "version": 1, **members})
        (project / f"config/{kind}.json").write_text(text)
    parts = {"Script": {"source": source}, "PlayerStart": {"player": 2}}
    write_scene(project, [{"name": "Bell", "components": parts}])
    write_settings(project, language)
    orrery("trust", project)
    with Table(tmp_path) as table:
        server = table.host(project, "--mode", "server", "--serve")
        control = server.control()
        guest = table.join(project, server)

        def rung():
            assert guest.process.poll() is None, guest.log.read_text()
            return control("entity.get", entity="Bell")["components"]["Script"]["state"]["rung"]

        assert wait_until(rung) == 6
