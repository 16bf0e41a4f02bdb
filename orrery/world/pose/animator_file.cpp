#include <orrery/world/pose/animator_file.hpp>
#include <orrery/world/pose/names.hpp>

#include <set>

namespace orrery {
namespace {

constexpr double longest_fade = 60;
constexpr double largest_parameter = 1e6;

template <class Item>
Result<> note_names(std::set<std::string_view>& taken, const SharedArray<Item>& items,
                    std::string_view kind) {
  for (const Item& item : items) {
    if (!item.name.empty() && !taken.insert(item.name.view()).second) {
      return fail("invalid_animator", "there are two {} called '{}'", kind, item.name.view())
          .hint("Give each a name of its own.");
    }
  }
  return {};
}

template <class Item>
Result<> check_distinct(const SharedArray<Item>& items, std::string_view kind) {
  std::set<std::string_view> taken;
  return note_names(taken, items, kind);
}

/// An empty name stands for none.
template <class Item>
Result<> check_known(const SharedArray<Item>& items, const SharedString& name,
                     std::string_view code, std::string_view owner) {
  return name.empty() ? Result<>()
                      : pose::find_named(items, name.view(), code, owner).transform([](auto) {});
}

Result<> check_parameter(const AnimatorFile& file, const SharedString& name) {
  return check_known(file.parameters, name, "unknown_parameter", "the animator");
}

Result<> check_state(const AnimatorState& state) {
  if (!state.blend.empty() &&
      (!state.clip.empty() || state.x.empty() || state.blend.size() > max_blend_points)) {
    return fail("invalid_animator", "the state '{}' is no blend space", state.name.view())
        .hint(
            format_text("One names a parameter in x, has up to {} points, and no clip of its own.",
                        max_blend_points));
  }
  std::set<std::pair<float, float>> places;
  for (const BlendPoint& point : state.blend) {
    if (!places.emplace(point.x, state.y.empty() ? 0 : point.y).second) {
      return fail("invalid_animator", "the state '{}' has two clips at one place",
                  state.name.view())
          .hint(format_text("Move '{}'.", point.clip.view()));
    }
  }
  return {};
}

Result<> check_layer(const AnimatorFile& file, const AnimatorLayer& layer) {
  ORRERY_TRY(check_parameter(file, layer.weight_parameter));
  for (const AnimatorState& state : layer.states) {
    for (const SharedString& name : {state.x, state.y, state.speed_parameter}) {
      ORRERY_TRY(check_parameter(file, name));
    }
  }
  for (const AnimatorTransition& transition : layer.transitions) {
    ORRERY_TRY(check_known(layer.states, transition.from, "unknown_state", "the layer"));
    ORRERY_TRY(pose::find_named(layer.states, transition.to.view(), "unknown_state", "the layer"));
    for (const TransitionCondition& condition : transition.when) {
      ORRERY_TRY(pose::find_named(file.parameters, condition.parameter.view(), "unknown_parameter",
                                  "the animator"));
    }
  }
  return {};
}

Result<> check_montage(const Montage& montage) {
  const std::string owner = format_text("the montage '{}'", montage.name.view());
  if (montage.sections.empty()) {
    return fail("invalid_animator", "{} has no sections", owner).hint("Give it one, with a clip.");
  }
  for (const MontageSection& section : montage.sections) {
    ORRERY_TRY(check_known(montage.sections, section.next, "unknown_section", owner));
    if (section.to && *section.to <= section.from) {
      return fail("invalid_animator", "a section of {} ends before it starts", owner)
          .hint("Make 'to' later than 'from'.");
    }
  }
  return check_distinct(montage.sections, "sections");
}

Result<> check_animator_file(const AnimatorFile& file) {
  ORRERY_TRY(check_distinct(file.parameters, "parameters"));
  ORRERY_TRY(check_distinct(file.clips, "clips"));
  ORRERY_TRY(check_distinct(file.layers, "layers"));
  ORRERY_TRY(check_distinct(file.montages, "montages"));
  std::set<std::string_view> states;
  for (std::size_t index = 0; index < file.layers.size(); ++index) {
    ORRERY_TRY(note_names(states, file.layers[index].states, "states"));
    if (const Result<> checked = check_layer(file, file.layers[index]); !checked) {
      return fail(checked.error()).within(format_text("layers[{}]", index));
    }
  }
  for (const Montage& montage : file.montages) {
    ORRERY_TRY(check_known(file.layers, montage.layer, "unknown_layer", "the animator"));
  }
  return {};
}

}  // namespace

void describe(Describer<AnimatorParameter>& type) {
  using T = AnimatorParameter;
  type.name("AnimatorParameter", "A number that the game sets. True is 1, and false is 0.");
  type.field("name", &T::name, "Such as 'speed'.").required();
  type.field("value", &T::value, "Until it is set.").range(-largest_parameter, largest_parameter);
  type.field("trigger", &T::trigger, "Whether it lasts for one tick.");
  type.field("smoothing", &T::smoothing, "About how long blends take to follow a change.")
      .unit("s")
      .range(0, longest_fade);
}

void describe(Describer<AnimatorClip>& type) {
  using T = AnimatorClip;
  type.name("AnimatorClip", "A clip from another file, or with events.");
  type.field("name", &T::name, "What states call it.").required();
  type.field("source", &T::source,
             "A .clip file, or a model with the same joints. By default, the entity's Model.");
  type.field("clip", &T::clip,
             "Its name in that model. By default `name`, or the model's only clip.");
  type.field("events", &T::events, "Beside any that it has.");
}

void describe(Describer<BlendPoint>& type) {
  type.name("BlendPoint", "A clip in a blend space.");
  type.field("clip", &BlendPoint::clip, "Its name.").required();
  type.field("x", &BlendPoint::x, "Where it alone plays.")
      .range(-largest_parameter, largest_parameter);
  type.field("y", &BlendPoint::y, "Likewise, in two dimensions.")
      .range(-largest_parameter, largest_parameter);
}

void describe(Describer<AnimatorState>& type) {
  using T = AnimatorState;
  type.name("AnimatorState", "A clip, or a blend space. With neither, the layers below show.");
  type.field("name", &T::name, "No other state has it, in any layer.").required();
  type.field("clip", &T::clip, "One of `clips`, or of the entity's Model.");
  type.field("blend", &T::blend, "Clips that play in step, mixed by `x` and `y`.");
  type.field("x", &T::x, "The parameter that chooses among them.");
  type.field("y", &T::y, "A second one, for two dimensions.");
  type.field("loop", &T::loop, "Otherwise it holds its last pose.");
  type.field("speed", &T::speed, "1 is as it was made.").range(0, fastest_animation);
  type.field("speed_parameter", &T::speed_parameter, "A parameter that multiplies the speed.");
  type.check<check_state>();
}

void describe(Describer<TransitionCondition>& type) {
  using T = TransitionCondition;
  type.name("TransitionCondition", "With neither limit, it holds if the parameter is not 0.");
  type.field("parameter", &T::parameter, "Its name.").required();
  type.field("above", &T::above, "It must be more than this.");
  type.field("below", &T::below, "It must be less than this.");
}

void describe(Describer<AnimatorTransition>& type) {
  using T = AnimatorTransition;
  type.name("AnimatorTransition",
            "A way between states. In each tick, the first that holds is taken.");
  type.field("from", &T::from, "By default, any state other than `to`.");
  type.field("to", &T::to, "A state of the same layer.").required();
  type.field("when", &T::when, "All must hold.");
  type.field("after", &T::after,
             "How much of `from` must have played: 1 is all of it. With no condition, 1.")
      .at_least(0);
  type.field("fade", &T::fade, "How long the two blend.").unit("s").range(0, longest_fade);
}

void describe(Describer<LayerMode>& type) {
  type.name("LayerMode", "What a layer does to those below it.");
  type.values({"replace", "add", "add_to_rest"});
}

void describe(Describer<AnimatorLayer>& type) {
  using T = AnimatorLayer;
  type.name("AnimatorLayer", "A state machine. It changes only what its clips have keys for.");
  type.field("name", &T::name, "For montages.");
  type.field("mode", &T::mode,
             "'add' adds how a clip differs from its first frame, and 'add_to_rest' how it "
             "differs from the model at rest.");
  type.field("mask", &T::mask,
             "Joints that it moves, with all below them; '-' before one leaves it out again. By "
             "default, all.");
  type.field("weight", &T::weight, "How much of it shows.").range(0, 1);
  type.field("weight_parameter", &T::weight_parameter, "A parameter that multiplies the weight.");
  type.field("states", &T::states, "It starts in the first.");
  type.field("transitions", &T::transitions, "In the order in which they are tried.");
}

void describe(Describer<MontageSection>& type) {
  using T = MontageSection;
  type.name("MontageSection", "A stretch of a clip.");
  type.field("name", &T::name, "For `next`, and for animation.montage.");
  type.field("clip", &T::clip, "Its name.").required();
  type.field("from", &T::from, "Where in the clip it starts.").unit("s").at_least(0);
  type.field("to", &T::to, "By default, the clip's end.").unit("s").at_least(0);
  type.field("next", &T::next,
             "The section that follows; its own name repeats it. By default, "
             "the next in the list.");
}

void describe(Describer<Montage>& type) {
  type.name("Montage", "Sections that play over a layer when the game asks, and then fade out.");
  type.field("name", &Montage::name, "For animation.montage.").required();
  type.field("layer", &Montage::layer, "Whose mask and mode it has. By default, the first.");
  type.field("sections", &Montage::sections, "It starts with the first.");
  type.field("fade_in", &Montage::fade_in, "At its start.").unit("s").range(0, longest_fade);
  type.field("fade_out", &Montage::fade_out, "At its end.").unit("s").range(0, longest_fade);
  type.field("speed", &Montage::speed, "1 is as it was made.").range(0.01, fastest_animation);
  type.check<check_montage>();
}

void describe(Describer<AnimatorFile>& type) {
  using T = AnimatorFile;
  type.name("AnimatorFile", "State machines in layers, for an Animator's `controller`.");
  type.field("parameters", &T::parameters, "What the game steers it by.");
  type.field("clips", &T::clips, "Beside those of the entity's Model.");
  type.field("layers", &T::layers, "From the bottom.");
  type.field("montages", &T::montages, "A clip's own name also plays it as one.");
  type.check<check_animator_file>();
}

const FileKind& animator_file_kind() {
  static const FileKind kind{"animator", 1, &type_of<AnimatorFile>()};
  return kind;
}

}  // namespace orrery
