"""The Streaming panel, with the real pointer."""

from tests.streaming.test_cells import make_land
from tests.support.editor import Started
from tests.support.served import wait_until


def test_a_scene_is_split_baked_and_watched_in_play(display, config, tmp_path):
    project = make_land(tmp_path)
    with Started(display, project, config) as editor:

        def says(name, words):
            wait_until(lambda: words in editor.text(name))

        editor.do("panel.streaming")
        says("Cell summary", "has no cells")
        editor.click("Split into Cells")
        editor.dialog("Split into cells")
        editor.enter("The side of a cell, in metres", "20")
        says("Cell summary", "0 of 4 cells loaded")
        editor.click("Find Stale")
        says("Cell outcome", "Stale proxies: 4")
        editor.click("Bake Proxies")
        says("Cell outcome", "Baked 4 proxies")
        wait_until(lambda: editor.components("Proxy 3,0"))

        radii = {"load_radius": 18, "unload_radius": 24}
        editor("entity.set", entity="Cells", components={"CellGrid": radii})
        editor.do("play.start")
        says("Cell summary", "2 of 4 cells loaded")
        editor.click("Cell map", "cell:3,0")
        says("Cell details", "3,0: unloaded")
        editor.click("Pin Cell")
        says("Cell summary", "3 of 4 cells loaded")
        display.picture().save(tmp_path / "streaming.png")
