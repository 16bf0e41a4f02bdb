#include <orrery/world/scene/detail/quick_reader.hpp>

#include <cmath>
#include <cstring>

namespace orrery::detail {
namespace {

bool is_vector(TypeKind kind) {
  return kind >= TypeKind::vec2 && kind <= TypeKind::color;
}

/// A float that lands on a bound is judged by its decimal form, which is from_value's business
/// unless the two are the same number.
bool fits(const Field& field, const Value& value) {
  const double number = value.as_number();
  const double rounded = static_cast<float>(std::abs(number) < 1e38 ? number : 0);
  const bool exact = rounded == number && !field.minimum_excluded;
  return value.is_number() && std::abs(number) < 1e38 &&
         (exact ? rounded >= field.minimum && rounded <= field.maximum
                : rounded > field.minimum && rounded < field.maximum);
}

}  // namespace

void QuickReader::open(bool is_array) {
  if (++depth_ == in_entry) {
    plain_ = true;
    keys_seen_ = 0;
    strings_ = {};
    components_.clear();
  } else if (depth_ == in_vector) {
    plain_ = plain_ && is_array &&
             (is_vector(field().type->kind) || field().type->kind == TypeKind::array);
    float_count_ = 0;
  } else {
    plain_ = plain_ && !is_array && depth_ < in_vector && key_ == components;
  }
}

void QuickReader::close() {
  if (plain_ && depth_ == in_vector) {
    store_vector();
  } else if (plain_ && depth_ == in_component) {
    plain_ = type().check == nullptr || type().check(scratch_->value.data());
  }
  --depth_;
}

void QuickReader::key(std::string_view key_name) {
  static constexpr std::string_view keys[] = {"id", "name", "parent", "components"};
  if (!plain_) {
    return;
  }
  if (depth_ == in_component) {
    begin_field(key_name);
  } else if (depth_ == in_components) {
    begin_component(key_name);
  } else {
    key_ = std::ranges::find(keys, key_name) - std::begin(keys);
    plain_ = key_ < std::size(keys) && (keys_seen_ >> key_ & 1U) == 0;
    keys_seen_ |= 1U << key_;
  }
}

void QuickReader::string(std::string_view text) {
  if (plain_ && depth_ == in_entry && key_ != components && !text.empty()) {
    strings_[key_] = text;
  } else if (plain_ && depth_ == in_component) {
    Value& last = scratch_->last_strings[field_];
    if (!last.is_string() || last.as_string() != text) {
      last = text;
    }
    store(last);
  } else {
    plain_ = false;
  }
}

void QuickReader::scalar(const Value& value) {
  if (!plain_ || depth_ < in_component) {
    plain_ = false;
  } else if (depth_ == in_vector) {
    plain_ = float_count_ < floats_.size() && fits(field(), value);
    floats_[float_count_++ % floats_.size()] = plain_ ? static_cast<float>(value.as_number()) : 0;
  } else if (field().type->kind == TypeKind::float32 && fits(field(), value)) {
    *static_cast<float*>(field().in(scratch_->value.data())) =
        static_cast<float>(value.as_number());
  } else {
    store(value);
  }
}

bool QuickReader::end_item(std::string_view source) {
  if (plain_) {
    loader_.add({strings_[id], strings_[name]}, strings_[parent], components_);
    return loader_.faultless();
  }
  const Result<Value> entry = parse_json(source);
  if (entry) {
    loader_.add(*entry);
  }
  return entry && loader_.faultless();
}

void QuickReader::begin_component(std::string_view type_name) {
  auto found = std::ranges::find_if(
      scratches_, [&](const Scratch& known) { return known.component->type->name == type_name; });
  if (found == scratches_.end()) {
    const Result<const ComponentInfo*> component = schema_.component(type_name);
    const Type* described = component ? (*component)->type : nullptr;
    if (described == nullptr || (*component)->derived || type_name == "Prefab" ||
        described->fields.size() > 64 ||
        std::ranges::contains(described->fields, true, &Field::required)) {
      plain_ = false;
      return;
    }
    scratches_.emplace_back(*component, Object(*described), Object(*described),
                            std::vector<Value>(described->fields.size()));
    found = scratches_.end() - 1;
  }
  scratch_ = &*found;
  plain_ = !std::ranges::contains(components_, scratch_->component, &ReadComponent::component);
  components_.push_back({scratch_->component, scratch_->value.data()});
  type().assign(scratch_->value.data(), scratch_->defaults.data());
  fields_seen_ = 0;
  field_ = SIZE_MAX;
}

void QuickReader::begin_field(std::string_view field_name) {
  // A save writes them in order.
  const std::vector<Field>& fields = type().fields;
  if (++field_ >= fields.size() || fields[field_].name != field_name) {
    field_ = std::ranges::find(fields, field_name, &Field::name) - fields.begin();
  }
  plain_ = field_ < fields.size() && (fields_seen_ >> field_ & 1U) == 0;
  fields_seen_ |= plain_ ? std::uint64_t{1} << field_ : 0;
}

void QuickReader::store(const Value& value) {
  // An entity may not exist yet, so a reference waits for the SceneLoader.
  const auto later = [](const Value&) -> Result<Entity> { return fail(Error()); };
  plain_ = field_from_value(type(), field(), scratch_->value.data(), value, later).has_value();
}

void QuickReader::store_vector() {
  const Type& vector = *field().type;
  if (vector.kind == TypeKind::array) {
    // Only an empty list is plain, and only where that is the default, which is there already.
    plain_ = float_count_ == 0 && vector.items(field().in(scratch_->value.data())).count == 0;
    return;
  }
  plain_ = float_count_ * sizeof(float) == vector.size;
  if (vector.kind == TypeKind::quaternion) {
    // Well inside what from_value leaves as it is.
    const Quat rotation{floats_[0], floats_[1], floats_[2], floats_[3]};
    plain_ = plain_ && std::abs(dot(rotation, rotation) - 1) < 2e-6F;
  }
  std::memcpy(field().in(scratch_->value.data()), floats_.data(), vector.size);
}

}  // namespace orrery::detail
