#pragma once

#include <tests/view/ui/desk.hpp>

namespace orrery::test {

/// A column with one of each control, and a modal that is hidden.
class Menu : public Desk {
 protected:
  Menu() {
    add("Menu", "", R"({"UiPanel": {}, "UiFlex": {}, "UiWidget": {"size": [400, 0]}})");
    add("Play", "Menu", R"({"UiButton": {"text": "Play"}, "UiMenu": {"items": ["Pin", "Hide"]}})");
    add("Music", "Menu", R"({"UiToggle": {}, "UiWidget": {"tooltip": "Tunes"}})");
    add("Volume", "Menu", R"({"UiSlider": {"max": 10, "step": 1}})");
    add("Size", "Menu", R"({"UiDropDown": {"items": ["S", "M", "L"]}})");
    add("Name", "Menu", R"({"UiTextField": {"max_length": 12}})");
    add("Slots", "Menu", R"({"UiList": {"items": ["0", "1", "2", "3", "4", "5", "6", "7", "8"]}})");
    add("Dialog", "Menu", R"({"UiModal": {}, "UiFlex": {}, "UiWidget": {"visible": false}})");
    add("Yes", "Dialog", R"({"UiButton": {"text": "Yes"}})");
    add("No", "Dialog", R"({"UiButton": {"text": "No"}})");
    frame();
  }

  void show(std::string_view name, bool visible) {
    must(set(find(name), format_text(R"({{"UiWidget": {{"visible": {}}}}})", visible)));
    frame();
  }
  void focus_on(std::string_view name) {
    must(call("ui.focus", Value::object({{"widget", name}})));
    frame();
  }

  static constexpr Vec2 outside{1200, 700};
};

}  // namespace orrery::test
