#pragma once

#include <orrery/world/assets/assets.hpp>
#include <orrery/world/pose/animator_file.hpp>
#include <orrery/world/pose/components.hpp>
#include <orrery/world/scene/transform.hpp>

// All that an Animator can play, with every name resolved against its model. It is worked out once
// from assets, is shared by all who have the same files, and never changes.

namespace orrery::pose {

inline constexpr std::uint32_t none = UINT32_MAX;

/// The keys of a reflected field.
struct FieldKeys {
  std::uint32_t field = 0;  ///< Of the repertoire's.
  Interpolation interpolation = Interpolation::linear;
  std::vector<float> times;
  std::size_t width = 0;      ///< 0 for values that are not numbers.
  std::vector<float> values;  ///< As in a NodeTrack.
  std::vector<Value> whole;   ///< Each key's, as it was written.
};

struct BoundClip {
  std::string name;
  float seconds = 0;
  std::vector<NodeTrack> tracks;  ///< Of the animated model's nodes.
  std::vector<FieldKeys> fields;
  std::vector<ClipEvent> events;  ///< By rising time.
  /// With root motion: the joint's way from its start, as X, the turn about Y, and Z.
  std::optional<NodeTrack> travel;
  std::string file;            ///< The .clip that it is from, if any.
  std::optional<Error> fault;  ///< Of one that nothing names, and that does not fit the model.
};

/// An event of one or more clips of a state. The third 'step' of each clip is the same event.
struct StateEvent {
  ClipEvent event;
  std::vector<float> phases;  ///< For each clip of the state; negative for one without it.
};

struct BoundState {
  SharedString name;
  std::uint32_t layer = 0;
  std::vector<std::uint32_t> clips;
  std::vector<Vec2> places;  ///< Of each, in a blend space.
  std::uint32_t x = none;
  std::uint32_t y = none;
  bool loop = true;
  float speed = 1;
  std::uint32_t speed_parameter = none;
  std::vector<StateEvent> events;
};

struct BoundTransition {
  struct Test {
    std::uint32_t parameter = 0;
    std::optional<float> above;
    std::optional<float> below;
  };

  std::uint32_t from = none;
  std::uint32_t to = 0;
  std::vector<Test> tests;
  float after = 0;
  float fade = 0;
};

struct BoundLayer {
  SharedString name;
  LayerMode mode = LayerMode::replace;
  std::vector<bool> mask;  ///< By node; empty for all.
  float weight = 1;
  std::uint32_t weight_parameter = none;
  std::uint32_t first_state = none;
  std::vector<BoundTransition> transitions;
};

struct BoundMontage {
  struct Section {
    SharedString name;
    std::uint32_t clip = 0;
    float from = 0;
    float to = 0;
    std::uint32_t next = none;
  };

  SharedString name;
  std::uint32_t layer = 0;
  std::vector<Section> sections;
  float fade_in = 0.2F;
  float fade_out = 0.2F;
  float speed = 1;
};

struct DrivenField {
  SharedString entity;
  SharedString path;

  bool operator==(const DrivenField&) const = default;
};

struct Repertoire {
  std::shared_ptr<const ModelAsset> model;  ///< Empty, and not null, if the entity has none.
  std::string model_name;                   ///< For messages.
  bool has_controller = false;              ///< Without one, each clip is a state.
  std::vector<Error> oddities;              ///< What it has put right in the files.
  std::vector<AnimatorParameter> parameters;
  std::vector<BoundClip> clips;
  std::vector<BoundState> states;
  std::vector<BoundLayer> layers;      ///< At least one.
  std::vector<BoundMontage> montages;  ///< The file's, and then one for each clip.
  std::vector<DrivenField> fields;

  // By node.
  std::vector<Transform> rest;
  std::vector<std::uint32_t> first_morph;  ///< In a pose's weights; one more gives their count.
  std::vector<std::uint8_t> channels;      ///< A bit for each NodeTrack::Channel that has keys.
  std::vector<std::uint32_t> parts;        ///< In the Model's Expansion; none without an entity.

  std::vector<bool> keyed_morphs;  ///< For each of a pose's weights.

  /// The error suggests the nearest name.
  [[nodiscard]] Result<std::uint32_t> joint(std::string_view name) const;
};

/// Which nodes of a model become entities. A joint does not, unless a mesh or a light hangs from
/// it, so a crowd costs the simulation nothing for its skeletons.
std::vector<bool> nodes_with_entities(const ModelAsset& model);

/// `model` is a path, or empty. Only the files and the root motion of `animator` matter.
Result<std::shared_ptr<const Repertoire>> load_repertoire(const Assets& assets,
                                                          std::string_view model,
                                                          const Animator& animator);

/// For a loop over many entities, where neighbours mostly have the same files.
class RepertoireFinder {
 public:
  explicit RepertoireFinder(const Assets& assets) : assets_(assets) {}

  /// It is good until the next call.
  const Result<std::shared_ptr<const Repertoire>>& find(const SharedString& model,
                                                        const Animator& animator);

 private:
  const Assets& assets_;
  SharedString model_;
  std::optional<Animator> animator_;
  Result<std::shared_ptr<const Repertoire>> found_;
};

/// Whether all that an entity's Animator and inverse kinematics name is there.
Result<> check_animation(const WorldView& world, Entity entity, std::string_view model);

}  // namespace orrery::pose
