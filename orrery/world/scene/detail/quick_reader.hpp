#pragma once

#include <orrery/base/json/stream.hpp>
#include <orrery/world/scene/detail/loader.hpp>

namespace orrery::detail {

/// Reads a scene's entries from their tokens straight into components, which is several times
/// quicker than making a Value of each first.
///
/// It takes only what is plain: known keys, each once, and fields that are numbers, vectors, names,
/// paths and empty lists. Any other entry, right or wrong, goes to SceneLoader::add as a Value. So
/// it must accept nothing that from_value would refuse or change, and it never has to explain a
/// fault.
class QuickReader final : public ItemReader {
 public:
  QuickReader(const Schema& schema, SceneLoader& loader) : schema_(schema), loader_(loader) {}

  void open(bool is_array) override;
  void close() override;
  void key(std::string_view name) override;
  void string(std::string_view text) override;
  void scalar(const Value& value) override;
  bool end_item(std::string_view source) override;

 private:
  /// What the tokens are inside.
  enum Depth : std::uint8_t { outside, in_entry, in_components, in_component, in_vector };
  enum EntryKey : std::uint8_t { id, name, parent, components };

  /// One for each kind of component that the file has had so far.
  struct Scratch {
    const ComponentInfo* component;
    Object defaults;
    Object value;
    std::vector<Value> last_strings;  ///< By field. Neighbours mostly name the same mesh.
  };

  void begin_component(std::string_view type_name);
  void begin_field(std::string_view field_name);
  void store(const Value& value);
  void store_vector();
  [[nodiscard]] const Type& type() const { return *scratch_->component->type; }
  [[nodiscard]] const Field& field() const { return type().fields[field_]; }

  const Schema& schema_;
  SceneLoader& loader_;
  std::deque<Scratch> scratches_;

  int depth_ = outside;
  bool plain_ = true;
  std::uint32_t keys_seen_ = 0;
  std::size_t key_ = 0;
  std::array<SharedString, 3> strings_;
  std::vector<ReadComponent> components_;

  Scratch* scratch_ = nullptr;
  std::uint64_t fields_seen_ = 0;
  std::size_t field_ = 0;
  std::array<float, 4> floats_{};
  std::size_t float_count_ = 0;
};

}  // namespace orrery::detail
