#include <orrery/host/training/detail/task.hpp>

namespace orrery {

void describe(Describer<Sensed>& type) {
  type.name("Sensed", "What an agent's image shows.");
  type.values({"color", "depth", "segmentation"});
}

namespace training {
namespace {

constexpr std::string_view agents_doc = "The agents that have it; by default, all.";
constexpr std::string_view mask_doc = "The physics layers that count; by default, all.";

}  // namespace

void describe(Describer<AgentEntry>& type) {
  type.name("EnvironmentAgent", "One who observes, acts and is rewarded.");
  type.field("name", &AgentEntry::name, "Its own in the file.").required();
  type.field("entity", &AgentEntry::entity, "A formula: what `self` stands for.");
  type.field("player", &AgentEntry::player, "Whose input it gives; by default, its place from 1.")
      .range(1, max_players);
}

void describe(Describer<OptionEntry>& type) {
  type.name("EnvironmentOption", "A name for formulas, to which a reset can give another value.");
  type.field("name", &OptionEntry::name, "Its own in the file.").required();
  type.field("default", &OptionEntry::initial, "A number, a flag, text or a vector.").required();
  type.field("minimum", &OptionEntry::minimum, "Of a number.");
  type.field("maximum", &OptionEntry::maximum, "Likewise.");
}

void describe(Describer<RaysEntry>& type) {
  type.name("ObservedRays", "A fan of rays. Each gives how far it got, from 0 to 1, and its tags.");
  type.field("count", &RaysEntry::count, "How many.").range(1, 4096);
  type.field("spread", &RaysEntry::spread, "Of the fan, which is cut into equal parts.")
      .unit("rad")
      .range(0, 6.2832);
  type.field("distance", &RaysEntry::distance, "How far they reach.").unit("m").above(0);
  type.field("from", &RaysEntry::from, "A formula: a place; by default `self`.");
  type.field("toward", &RaysEntry::toward,
             "A formula: the fan's middle; by default `self.forward`, or if flat its own +X.");
  type.field("axis", &RaysEntry::axis, "They go round it anticlockwise. Flat ones go round +Z.");
  type.field("flat", &RaysEntry::flat, "They meet the 2D bodies, and not the 3D ones.");
  type.field("triggers", &RaysEntry::triggers, "They meet triggers too.");
  type.field("mask", &RaysEntry::mask, mask_doc);
  type.field("tags", &RaysEntry::tags, "Formulas about `it`, which a ray has hit.");
}

void describe(Describer<ChannelEntry>& type) {
  type.name("ObservedChannel", "One layer of a grid.");
  type.field("of", &ChannelEntry::of, "A formula: entities, each of which adds to its cell.");
  type.field("value", &ChannelEntry::value, "A formula: what `it` adds; by default 1.");
  type.field("solid", &ChannelEntry::solid, "In place of those: 1 where a collider is in a cell.");
  type.field("mask", &ChannelEntry::mask, mask_doc);
}

void describe(Describer<GridEntry>& type) {
  type.name("ObservedGrid", "A map from above, or if flat from the front.");
  type.field("width", &GridEntry::width, "In cells.").range(1, 512);
  type.field("height", &GridEntry::height, "Likewise.").range(1, 512);
  type.field("cell", &GridEntry::cell, "The side of one.").unit("m").at_least(0.01);
  type.field("center", &GridEntry::center, "A formula: a place; by default `self`.");
  type.field("toward", &GridEntry::toward, "A formula: its top; by default -Z, or if flat +Y.");
  type.field("flat", &GridEntry::flat, "It is on X and Y, with the 2D bodies.");
  type.field("channels", &GridEntry::channels, "At least one.").required();
}

void describe(Describer<ImageEntry>& type) {
  type.name("ObservedImage", "A picture, drawn with those of all the other worlds.");
  type.field("shows", &ImageEntry::shows, "Colours, metres along the view, or labels.");
  type.field("width", &ImageEntry::width, "In pixels.").range(1, 2048);
  type.field("height", &ImageEntry::height, "Likewise.").range(1, 2048);
  type.field("camera", &ImageEntry::camera,
             "A formula: an entity; by default, the scene's camera.");
  type.field("classes", &ImageEntry::classes,
             "Formulas about `it`. A label is the first that holds, from 1. With none, a label is "
             "the entity's index plus 1.");
}

void describe(Describer<ObservationEntry>& type) {
  type.name("Observation", "An array that an agent gets: values, rays, a grid or an image.");
  type.field("name", &ObservationEntry::name, "Its own in the file.").required();
  type.field("for", &ObservationEntry::agents, agents_doc);
  type.field("values", &ObservationEntry::values, "Formulas that give numbers, flags or vectors.");
  type.field("of", &ObservationEntry::of,
             "A formula: entities. Each of the nearest has a row, with 1 and the values of `it`.");
  type.field("count", &ObservationEntry::count, "How many such rows.").range(1, 4096);
  type.field("low", &ObservationEntry::low, "What its numbers are kept above.");
  type.field("high", &ObservationEntry::high, "And below.");
  type.field("rays", &ObservationEntry::rays, "In place of values.");
  type.field("grid", &ObservationEntry::grid, "Likewise.");
  type.field("image", &ObservationEntry::image, "Likewise.");
}

void describe(Describer<ChoiceEntry>& type) {
  type.name("ActionChoice", "One of the things that a discrete action can be.");
  type.field("name", &ChoiceEntry::name, "For people.");
  type.field("input", &ChoiceEntry::input, "A value for each input that it holds, by name.");
  type.field("if", &ChoiceEntry::condition,
             "A formula: its mask. Where that is false, it is idle.");
}

void describe(Describer<ActionEntry>& type) {
  type.name("EnvironmentAction", "Something that an agent sets, as a player would.");
  type.field("name", &ActionEntry::name, "Its own in the file; by default, its input's.");
  type.field("for", &ActionEntry::agents, agents_doc);
  type.field("input", &ActionEntry::input,
             "From config/input.json. A button is 0 or 1; an axis or a vector is continuous.");
  type.field("low", &ActionEntry::low, "What a continuous one is kept above.");
  type.field("high", &ActionEntry::high, "And below.");
  type.field("values", &ActionEntry::values, "With `input`: it is discrete, and is one of these.");
  type.field("choices", &ActionEntry::choices, "In place of `input`: it is one of these.");
  type.field("tap", &ActionEntry::tap, "It lets go before each step, so each is a new press.");
}

void describe(Describer<RewardEntry>& type) {
  type.name("Reward", "One term of an agent's reward.");
  type.field("for", &RewardEntry::agents, agents_doc);
  type.field("value", &RewardEntry::value, "A formula that is added after each tick, or `event`.");
  type.field("change", &RewardEntry::change, "A formula whose rise in each tick is added.");
  type.field("event", &RewardEntry::event,
             "A type of event, or a message's name. Each adds `value`, its data if that is a "
             "number, or 1.");
  type.field("if", &RewardEntry::condition, "A formula, with `event` if there is one.");
  type.field("script", &RewardEntry::script, "Lua that only reads, and is added after each step.");
  type.field("weight", &RewardEntry::weight, "What it is multiplied by.");
}

void describe(Describer<EnvironmentFile>& type) {
  constexpr double most_ticks = 100'000;
  type.name("EnvironmentFile", "An .environment file: a game as something to learn.");
  type.field("scene", &EnvironmentFile::scene, "By default, the start scene.")
      .asset(AssetKind::text);
  type.field("agents", &EnvironmentFile::agents, "By default there is one, with no entity.");
  type.field("options", &EnvironmentFile::options, "What a reset can be given.");
  type.field("warm_up", &EnvironmentFile::warm_up, "Ticks before the fork that all episodes share.")
      .at_most(most_ticks);
  type.field("reset", &EnvironmentFile::reset, "Actions, whose chance follows the episode's seed.");
  type.field("settle", &EnvironmentFile::settle, "Ticks between those and the first observation.")
      .at_most(most_ticks);
  type.field("observations", &EnvironmentFile::observations, "At least one.").required();
  type.field("fog", &EnvironmentFile::fog,
             "They lack what the fog of war hides from the team of `self`.");
  type.field("actions", &EnvironmentFile::actions, "At least one.").required();
  type.field("repeat", &EnvironmentFile::repeat, "Ticks in a step.").range(1, 10'000);
  type.field("messages", &EnvironmentFile::messages, "Those that rewards wait for.");
  type.field("rewards", &EnvironmentFile::rewards, "They are added up.");
  type.field("info", &EnvironmentFile::info, "Formulas that give a number or a flag, by name.");
  type.field("terminated", &EnvironmentFile::terminated, "A formula: whether an agent is done.");
  type.field("time_limit", &EnvironmentFile::time_limit, "Steps after which it is truncated.")
      .at_least(1);
}

void describe(Describer<Episode>& type) {
  type.name("Episode", "The episode of an environment that a world is in.");
  type.field("environment", &Episode::environment, "Its file.");
  type.field("first_tick", &Episode::first_tick, "That of the first observation.");
  type.field("options", &Episode::options, "Each of the file's, by name.");
}

const FileKind& environment_file_kind() {
  static const FileKind kind{"environment", 1, &type_of<EnvironmentFile>(), nullptr,
                             logic::check_program<Task, EnvironmentFile>};
  return kind;
}

}  // namespace training
}  // namespace orrery
