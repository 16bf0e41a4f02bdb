#include <orrery/world/reflect/type.hpp>

#include <new>

namespace orrery {

const Field* Type::find_field(std::string_view field_name) const {
  for (const Field& candidate : fields) {
    if (candidate.name == field_name) {
      return &candidate;
    }
  }
  return nullptr;
}

Result<const Field*> Type::field(std::string_view field_name) const {
  if (const Field* found = find_field(field_name)) {
    return found;
  }
  std::vector<std::string_view> names;
  names.reserve(fields.size());
  for (const Field& candidate : fields) {
    names.emplace_back(candidate.name);
  }
  return fail("unknown_field", "{} has no field '{}'", name, field_name)
      .hint(names.empty() ? "It has none at all; write {}." : suggest(field_name, names));
}

void Type::assign(void* object, const void* from) const {
  if (size > 0 && object != from) {
    destroy(object, 1);
    copy_construct(object, from, 1);
  }
}

Object::Object(const Type& type, const void* from)
    : type_(&type), data_(::operator new(type.size + 1, std::align_val_t{type.alignment})) {
  if (from != nullptr) {
    type.copy_construct(data_, from, 1);
  } else {
    type.construct(data_, 1);
  }
}

Object& Object::operator=(Object&& other) noexcept {
  std::swap(type_, other.type_);
  std::swap(data_, other.data_);
  return *this;
}

Object::~Object() {
  if (data_ != nullptr) {
    type_->destroy(data_, 1);
    ::operator delete(data_, std::align_val_t{type_->alignment});
  }
}

}  // namespace orrery
