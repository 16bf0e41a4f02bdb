#include <orrery/base/json/json.hpp>
#include <orrery/host/cook/references.hpp>
#include <orrery/world/assets/source_kind.hpp>

#include <algorithm>
#include <map>

namespace orrery {
namespace {

std::string_view without_mesh(std::string_view text) {
  const std::size_t mark = text.rfind('#');
  const bool numbered = mark != std::string_view::npos && parse_unsigned(text.substr(mark + 1));
  return numbered ? text.substr(0, mark) : text;
}

/// An entity may be only an id too, so those are told apart by the list that they are in.
bool is_reference_object(const Value& value, std::string_view key) {
  return value.is_object() && !value.members().empty() && key != "entities" &&
         std::ranges::all_of(value.members(), [](const Member& member) {
           return (member.key.view() == "id" || member.key.view() == "path") &&
                  member.value.is_string();
         });
}

/// A JSON file, and the changes to its strings.
class Rewriter {
 public:
  static Result<Rewriter> open(const Folder& root, const std::string& file) {
    ORRERY_TRY_ASSIGN(const std::string bytes, root.read(file));
    std::string buffer;
    Rewriter rewriter;
    rewriter.file_ = file;
    rewriter.text_ = decode_text(bytes, buffer);
    Result<Value> document = parse_json(rewriter.text_);
    if (!document) {
      return fail(document.error()).in_file(file);
    }
    rewriter.document_ = *std::move(document);
    return rewriter;
  }

  void visit_references(FunctionRef<void(Reference&)> change) {
    document_ = visit(document_, "", change);
  }

  void set_id(std::string_view id) { document_.set("id", replace(document_["id"], id)); }

  [[nodiscard]] bool changed() const { return !edits_.empty(); }

  [[nodiscard]] Result<> save(const Folder& root) const {
    // A line may hold the same string twice, or spell it with escapes. Then the layout is lost.
    const std::string text = edited_text();
    return root.save(
        file_, parse_json(text) == document_ ? text : write_json(document_, JsonStyle::pretty));
  }

 private:
  struct Edit {
    std::string before;
    std::string after;
  };

  Value replace(const Value& string, std::string_view text) {
    if (string.as_string() != text) {
      edits_[string.line()].push_back({write_json(string), write_json(text)});
    }
    return text;
  }

  Value visit_reference(const Value& value, FunctionRef<void(Reference&)> change) {
    const Value& path = value.is_string() ? value : value["path"];
    const std::string_view file = without_mesh(path.as_string());
    Reference reference{file_, value.line(), std::string(file),
                        std::string(value["id"].as_string())};
    change(reference);
    reference.path += path.as_string().substr(file.size());
    if (value.is_string()) {
      return replace(value, reference.path);
    }
    Value changed = value;
    for (const auto& [key, old] : value.members()) {
      changed.set(key.view(), replace(old, key.view() == "id" ? reference.id : reference.path));
    }
    return changed;
  }

  Value visit(const Value& value, std::string_view key, FunctionRef<void(Reference&)> change) {
    if (value.is_string() ? source_kind(without_mesh(value.as_string())) != SourceKind::other
                          : is_reference_object(value, key)) {
      return visit_reference(value, change);
    }
    std::vector<Value> items;
    for (const Value& item : value.items()) {
      items.push_back(visit(item, key, change));
    }
    std::vector<Member> members;
    for (const Member& member : value.members()) {
      members.push_back({member.key, visit(member.value, member.key.view(), change)});
    }
    if (value.is_array()) {
      return Value::array(std::move(items));
    }
    if (value.is_object()) {
      return Value::object(std::move(members));
    }
    return value;
  }

  [[nodiscard]] std::string edited_text() const {
    std::string text;
    std::string_view rest = text_;
    for (int number = 1; !rest.empty(); ++number) {
      std::string_view line = rest.substr(0, std::min(rest.find('\n'), rest.size() - 1) + 1);
      rest.remove_prefix(line.size());
      if (const auto edits = edits_.find(number); edits != edits_.end()) {
        for (const Edit& edit : edits->second) {
          const std::size_t at = std::min(line.find(edit.before), line.size());
          text.append(line.substr(0, at)).append(edit.after);
          line.remove_prefix(std::min(at + edit.before.size(), line.size()));
        }
      }
      text += line;
    }
    return text;
  }

  std::string file_;
  std::string text_;
  Value document_;
  std::map<int, std::vector<Edit>> edits_;  ///< By line, from left to right.
};

}  // namespace

Result<std::vector<Reference>> read_references(const Folder& root, const std::string& file) {
  ORRERY_TRY_ASSIGN(Rewriter rewriter, Rewriter::open(root, file));
  std::vector<Reference> references;
  rewriter.visit_references([&](Reference& reference) { references.push_back(reference); });
  return references;
}

Result<bool> rewrite_references(const Folder& root, const std::string& file,
                                FunctionRef<void(Reference&)> change) {
  ORRERY_TRY_ASSIGN(Rewriter rewriter, Rewriter::open(root, file));
  rewriter.visit_references(change);
  if (rewriter.changed()) {
    ORRERY_TRY(rewriter.save(root));
  }
  return rewriter.changed();
}

Result<> rewrite_resource_id(const Folder& root, const std::string& file, std::string_view id) {
  ORRERY_TRY_ASSIGN(Rewriter rewriter, Rewriter::open(root, file));
  rewriter.set_id(id);
  return rewriter.save(root);
}

}  // namespace orrery
