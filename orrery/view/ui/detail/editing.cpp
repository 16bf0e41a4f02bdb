// The text field that has the focus. The editor's text is ahead of the world's until its requests
// have been run; after that the world's counts, so a game can correct or clear what was typed.

#include <orrery/view/ui/detail/controller.hpp>

#include <cmath>

namespace orrery::ui {
namespace {

constexpr std::string_view dot = "\u2022";

bool starts_character(char byte) {
  return (byte & 0xC0) != 0x80;
}

/// From a place in a secret text to the same in its dots.
std::uint32_t place_in_dots(std::string_view text, std::size_t place) {
  return static_cast<std::uint32_t>(std::ranges::count_if(text.substr(0, place), starts_character) *
                                    dot.size());
}

}  // namespace

Node* Controller::edited() const {
  Node* node = usable(focus);
  return node != nullptr && node->facts.role == UiRole::text_field ? node : nullptr;
}

bool Controller::shows_caret() const {
  return edited() != nullptr && std::fmod(time_ - edited_at_, 1.1) < 0.6;
}

FieldView Controller::view_of(const Node& field) const {
  const UiTextField& control = *field.as<UiTextField>();
  const bool is_edited = &field == edited();
  std::string text(is_edited ? editor_.text() : control.value.view());
  FieldView view;
  if (is_edited) {
    view.composes = !editor_.composing.empty();
    view.from = editor_.selection_start();
    view.to = editor_.selection_end();
    view.caret = editor_.caret();
  }
  if (view.composes) {
    text.replace(view.from, view.to - view.from, editor_.composing);
    view.caret = view.to = view.from + static_cast<std::uint32_t>(editor_.composing.size());
  }
  if (control.secret) {
    for (std::uint32_t* place : {&view.from, &view.to, &view.caret}) {
      *place = place_in_dots(text, *place);
    }
    const std::size_t size = place_in_dots(text, text.size());
    for (text.clear(); text.size() < size;) {
      text += dot;
    }
  }
  view.shaped = media_.shape(field.look, text, ShapedText::Use::editing);
  const Area inner = field.inner();
  const ShapedText::Line line = view.shaped->lines().front();
  const bool from_right = text.empty() ? media_.mirrored() : line.leftward;
  view.left = (from_right ? inner.high.x - line.width * field.em() : inner.low.x) -
              (is_edited ? field_scroll_ * field.em() : 0);
  return view;
}

void Controller::follow_field() {
  if (const Node* field = edited();
      field != nullptr && value_of(*field).as_string() != editor_.text()) {
    editor_.reset(std::string(value_of(*field).as_string()));
    after_edit();
  }
}

void Controller::after_edit() {
  const Node* field = edited();
  request_value(*field, editor_.text());
  edited_at_ = time_;
  changed = true;
  // It scrolls as little as keeps the caret in view, and leaves no room unused.
  const float before = std::exchange(field_scroll_, 0);
  const FieldView view = view_of(*field);
  const float em = std::max(field->em(), 1e-6F);
  const Area inner = field->inner();
  const float room = inner.size().x / em;
  const float start = (view.left - inner.low.x) / em;
  const float caret = start + view.shaped->caret_x(view.caret);
  const float excess = std::max(view.shaped->natural_width() - room, 0.0F);
  field_scroll_ = std::min(std::max(before, caret - room), caret);
  field_scroll_ = std::clamp(field_scroll_, std::min(start, 0.0F), std::min(start, 0.0F) + excess);
}

void Controller::point_in_field(const Node& field, Vec2 point, bool selects) {
  editor_.composing.clear();
  const FieldView view = view_of(field);
  std::uint32_t place = view.shaped->place_at((point.x - view.left) / std::max(field.em(), 1e-6F));
  if (field.as<UiTextField>()->secret) {
    std::string_view rest = editor_.text();
    for (std::size_t count = place / dot.size(); count > 0 && !rest.empty(); --count) {
      pop_code_point(rest);
    }
    place = static_cast<std::uint32_t>(editor_.text().size() - rest.size());
  }
  editor_.move_to(place, selects);
  after_edit();
}

bool Controller::act_in_field(Intent intent) {
  const bool selects = is_held("key:left_shift", "key:right_shift");
  const bool by_word = is_held("key:left_ctrl", "key:right_ctrl");
  switch (intent) {
    case Intent::left:
    case Intent::right: {
      const bool leftward = view_of(*edited()).shaped->lines().front().leftward;
      editor_.move((intent == Intent::right) == leftward ? -1 : 1, by_word, selects);
      break;
    }
    case Intent::home:
    case Intent::end:
      editor_.move_to(intent == Intent::home ? 0 : UINT32_MAX, selects);
      break;
    case Intent::erase_back:
    case Intent::erase_forward:
      editor_.erase(intent == Intent::erase_back ? -1 : 1, by_word);
      break;
    default:
      return false;
  }
  after_edit();
  return true;
}

void Controller::offer(const TextEvent& event) {
  const Node* field = edited();
  if (field == nullptr) {
    return;
  }
  const UiTextField& control = *field->as<UiTextField>();
  switch (event.kind) {
    case TextEvent::Kind::insert:
      if (const Result<> typed = editor_.insert(event.text, control.max_length); !typed) {
        media_.warn(typed.error());
      }
      break;
    case TextEvent::Kind::compose:
      editor_.composing = is_valid_utf8(event.text) && !event.text.contains('\n') ? event.text : "";
      break;
    case TextEvent::Kind::select_all:
      editor_.select_all();
      break;
    case TextEvent::Kind::copy:
    case TextEvent::Kind::cut:
      if (!control.secret && !editor_.selected().empty()) {
        copied = editor_.selected();
        if (event.kind == TextEvent::Kind::cut) {
          editor_.erase(1, false);
        }
      }
      break;
  }
  after_edit();
}

}  // namespace orrery::ui
