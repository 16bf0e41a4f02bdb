// The grammar of formulas, from the loosest binding to the tightest:
//
//     or,  and,  not,  == != < <= > >= in,  + -,  * / %,  -x,  x.name x[i] f(x)

#include <orrery/base/core/hash.hpp>
#include <orrery/sim/logic/detail/tree.hpp>

#include <charconv>

namespace orrery::logic {
namespace {

constexpr std::size_t longest_formula = 2000;
constexpr int deepest_formula = 48;

struct Operator {
  std::string_view symbol;
  int binding = 0;
  Op op{};
  bool swapped = false;
};

constexpr int binding_of_not = 3;
constexpr int binding_of_minus = 7;
// Each stands before those that it starts with.
constexpr Operator operators[] = {
    {"or", 1, Op::either},  {"and", 2, Op::both},     {"==", 4, Op::equal},
    {"!=", 4, Op::unequal}, {"<=", 4, Op::at_most},   {">=", 4, Op::at_most, true},
    {"<", 4, Op::less},     {">", 4, Op::less, true}, {"in", 4, Op::among},
    {"+", 5, Op::add},      {"-", 5, Op::subtract},   {"*", 6, Op::multiply},
    {"/", 6, Op::divide},   {"%", 6, Op::remainder}};

bool is_digit(char letter) {
  return letter >= '0' && letter <= '9';
}

bool is_letter(char letter) {
  return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') || letter == '_';
}

template <class... Nodes>
std::vector<Node> nodes(Nodes&&... each) {
  std::vector<Node> all;
  (all.push_back(std::forward<Nodes>(each)), ...);
  return all;
}

class Parser {
 public:
  Parser(std::string_view text, Scope scope, int line)
      : rest_(text), scope_(std::move(scope)), line_(line) {}

  Result<Node> whole() {
    ORRERY_TRY_ASSIGN(Node node, expression(0));
    return at_end() ? Result<Node>(std::move(node)) : expected("an operator, or the end");
  }

  bool uses_chance = false;

 private:
  bool at_end() {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\r\n"), rest_.size()));
    return rest_.empty();
  }

  std::string_view next_word() {
    std::size_t size = 0;
    while (!at_end() && size < rest_.size() &&
           (is_letter(rest_[size]) || (size > 0 && is_digit(rest_[size])))) {
      ++size;
    }
    return rest_.substr(0, size);
  }

  bool is_at(std::string_view symbol) {
    return !at_end() && (is_letter(symbol[0]) ? next_word() == symbol : rest_.starts_with(symbol));
  }

  bool take(std::string_view symbol) {
    const bool there = is_at(symbol);
    rest_.remove_prefix(there ? symbol.size() : 0);
    return there;
  }

  Failure expected(std::string_view what) {
    constexpr std::pair<std::string_view, std::string_view> habits[] = {
        {"&&", "Write 'and'."},         {"||", "Write 'or'."}, {"!", "Write 'not'."},
        {"=", "To compare, write ==."}, {"~=", "Write !=."},   {"?", "Write if(a, b, c)."},
        {"^", "Write pow(a, b)."}};
    const auto* habit =
        std::ranges::find_if(habits, [&](const auto& one) { return is_at(one.first); });
    std::string_view shown = rest_;
    for (int letters = 0; letters < 12 && !shown.empty(); ++letters) {
      pop_code_point(shown);
    }
    shown = rest_.substr(0, rest_.size() - shown.size());
    return fail("invalid_formula", "expected {} {}", what,
                at_end() ? "at the end" : format_text("before '{}'", shown))
        .hint(std::string(habit != std::end(habits) ? habit->second
                                                    : "docs/formulas.md has the grammar."));
  }

  Result<Node> expression(int tighter_than) {
    if (++depth_ > deepest_formula) {
      return fail("too_deep", "it nests more than {} deep", deepest_formula)
          .hint("Work out a part of it first, with 'let'.");
    }
    ORRERY_TRY_ASSIGN(Node left, prefixed());
    while (true) {
      const auto* found =
          std::ranges::find_if(operators, [&](const Operator& one) { return is_at(one.symbol); });
      if (found == std::end(operators) || found->binding <= tighter_than) {
        --depth_;
        return left;
      }
      take(found->symbol);
      ORRERY_TRY_ASSIGN(Node right, expression(found->binding));
      if (found->swapped) {
        std::swap(left, right);
      }
      ORRERY_TRY_ASSIGN(left, make_operation(found->op, found->symbol,
                                             nodes(std::move(left), std::move(right)), scope_));
    }
  }

  Result<Node> prefixed() {
    if (const bool inverts = take("not"); inverts || take("-")) {
      ORRERY_TRY_ASSIGN(Node operand, expression(inverts ? binding_of_not : binding_of_minus));
      return make_operation(inverts ? Op::invert : Op::negate, inverts ? "not" : "-",
                            nodes(std::move(operand)), scope_);
    }
    ORRERY_TRY_ASSIGN(Node node, primary());
    while (true) {
      if (take(".")) {
        const std::string_view name = next_word();
        if (name.empty() || !take(name)) {
          return expected("a name");
        }
        ORRERY_TRY_ASSIGN(node, make_member(std::move(node), name, scope_));
      } else if (take("[")) {
        ORRERY_TRY_ASSIGN(Node index, expression(0));
        if (!take("]")) {
          return expected("]");
        }
        ORRERY_TRY_ASSIGN(node, make_operation(Op::index, "[]",
                                               nodes(std::move(node), std::move(index)), scope_));
      } else {
        return node;
      }
    }
  }

  Result<Node> primary() {
    if (take("(")) {
      ORRERY_TRY_ASSIGN(Node inner, expression(0));
      return take(")") ? Result<Node>(std::move(inner)) : expected(")");
    }
    if (take("[")) {
      ORRERY_TRY_ASSIGN(std::vector<Node> items, operands_until("]", false));
      return make_operation(Op::list, "[]", std::move(items), scope_);
    }
    if (is_at("'") || is_at("\"")) {
      const std::size_t end = rest_.find(rest_[0], 1);
      if (end == std::string_view::npos) {
        rest_ = {};
        return expected("a closing quote");
      }
      Datum text = Datum::text(rest_.substr(1, end - 1));
      text.word = word_of(text.as_text());
      rest_.remove_prefix(end + 1);
      return make_constant(std::move(text));
    }
    if (!at_end() && is_digit(rest_[0])) {
      double number = 0;
      const auto [end, error] = std::from_chars(rest_.begin(), rest_.end(), number);
      if (error != std::errc()) {
        return expected("a smaller number");
      }
      rest_.remove_prefix(static_cast<std::size_t>(end - rest_.begin()));
      return make_constant(number);
    }
    const std::string_view name = next_word();
    if (name.empty() || !take(name)) {
      return expected("a value");
    }
    return take("(") ? call(name) : make_name(name, scope_);
  }

  Result<Node> call(std::string_view name) {
    constexpr std::pair<std::string_view, Op> forms[] = {
        {"if", Op::choose}, {"filter", Op::filter}, {"best", Op::best}, {"sum", Op::sum}};
    const auto* form = std::ranges::find(forms, name, &std::pair<std::string_view, Op>::first);
    const bool loops = form != std::end(forms) && form->second != Op::choose;
    ORRERY_TRY_ASSIGN(std::vector<Node> arguments, operands_until(")", loops));
    if (form != std::end(forms)) {
      return make_operation(form->second, name, std::move(arguments), scope_);
    }
    uses_chance |= name == "random" || name == "chance" || name == "around" || name == "pick";
    return make_call(name, std::move(arguments), scope_, line_);
  }

  Result<std::vector<Node>> operands_until(std::string_view end, bool loops) {
    const std::size_t outer = scope_.locals.size();
    std::vector<Node> operands;
    while (!take(end)) {
      if (!operands.empty() && !take(",")) {
        return expected(format_text("a comma or {}", end));
      }
      if (loops && operands.size() == 1) {
        scope_.locals.push_back({"it", item_shape(operands[0].shape)});
      }
      ORRERY_TRY_ASSIGN(Node operand, expression(0));
      operands.push_back(std::move(operand));
    }
    scope_.locals.resize(outer);
    return operands;
  }

  std::string_view rest_;
  Scope scope_;
  int line_;
  int depth_ = 0;
};

}  // namespace

Result<Tree> parse_formula(std::string_view text, const Scope& scope, int line) {
  if (text.size() > longest_formula) {
    return fail("too_large", "a formula may have {} bytes, not {}", longest_formula, text.size())
        .hint("Work out a part of it first, with 'let'.");
  }
  Parser parser(text, scope, line);
  Result<Node> root = parser.whole();
  if (!root) {
    return fail(root.error()).within(format_text("`{}`", text));
  }
  return Tree{*std::move(root), std::string(text), hash_text(text, ++scope.book.formula_count),
              &scope.book.variables, parser.uses_chance};
}

}  // namespace orrery::logic
