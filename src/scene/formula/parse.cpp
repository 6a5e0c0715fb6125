// A recursive-descent parser. Its functions run from the loosest operator to the tightest, in Python's order.

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <numbers>
#include <optional>
#include <utility>

#include "scene/error.hpp"
#include "scene/formula/program.hpp"
#include "scene/text.hpp"

namespace hearth::formula {
namespace {

using enum Operation;

constexpr std::pair<std::string_view, Operation> functions[] = {
    {"sin", sin}, {"cos", cos},     {"tan", tan},   {"tanh", tanh}, {"exp", exp},
    {"ln", ln},   {"log10", log10}, {"sqrt", sqrt}, {"abs", abs},   {"floor", floor}};

bool is_in_a_word(char c) { return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_' || (c & 0x80) != 0; }

/// Each rule returns the number of the instruction that holds its result.
class Parser {
 public:
  explicit Parser(std::string_view text) : rest_(text) {}

  Program program() && {
    const int result = conditional();
    if (!token().empty()) unexpected();
    if (result != int(program_.size()) - 1) program_.push_back(Instruction(program_[result]));
    return std::move(program_);
  }

 private:
  int conditional() {
    const int condition = disjunction();
    if (!accept("?")) return condition;
    const int if_true = conditional();
    expect(":");
    return emit(select, condition, if_true, conditional());
  }

  int disjunction() {
    int left = conjunction();
    while (accept("or") || accept("||")) {
      const int right = truth(conjunction());
      left = emit(select, left, number(1), right);
    }
    return left;
  }

  int conjunction() {
    int left = negation();
    while (accept("and") || accept("&&")) left = emit(select, left, truth(negation()), zero);
    return left;
  }

  int negation() { return accept("not") ? emit(is_zero, negation()) : comparison(); }

  /// a < b < c is (a < b) and (b < c).
  int comparison() {
    int left = sum();
    std::optional<int> chain;
    for (std::string_view sign = token(); is_comparison(sign); sign = token()) {
      expect(sign);
      const int right = sum();
      const int link = compare(left, sign, right);
      chain = chain ? emit(select, *chain, link, zero) : link;
      left = right;
    }
    return chain.value_or(left);
  }

  int sum() {
    for (int left = product();;) {
      if (accept("+")) {
        left = emit(add, left, product());
      } else if (accept("-")) {
        left = emit(subtract, left, product());
      } else {
        return left;
      }
    }
  }

  int product() {
    for (int left = signed_power();;) {
      if (accept("*")) {
        left = emit(multiply, left, signed_power());
      } else if (accept("/")) {
        left = emit(divide, left, signed_power());
      } else if (accept("%")) {
        left = emit(modulo, left, signed_power());
      } else {
        return left;
      }
    }
  }

  int signed_power() {
    if (accept("-")) return emit(subtract, zero, signed_power());
    if (accept("+")) return signed_power();
    const int base = primary();
    return accept("^") || accept("**") ? emit(power, base, signed_power()) : base;
  }

  int primary() {
    if (token() == "(") return bracketed();
    for (const auto& [name, operation] : variables) {
      if (accept(name)) return append({operation});
    }
    if (accept("pi")) return number(std::numbers::pi);
    if (accept("e")) return number(std::numbers::e);
    if (accept("min")) return extreme("<");
    if (accept("max")) return extreme(">");
    for (const auto& [name, operation] : functions) {
      if (accept(name)) return emit(operation, bracketed());
    }
    double value = 0;
    const auto [end, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), value);
    if (error != std::errc() || std::isalpha(static_cast<unsigned char>(rest_.front())) != 0) unexpected();
    rest_.remove_prefix(end - rest_.data());
    return number(value);
  }

  int bracketed() {
    expect("(");
    const int inner = conditional();
    expect(")");
    return inner;
  }

  int extreme(std::string_view sign) {
    expect("(");
    int best = conditional();
    while (accept(",")) {
      const int other = conditional();
      best = emit(select, compare(other, sign, best), other, best);
    }
    expect(")");
    return best;
  }

  static bool is_comparison(std::string_view sign) {
    return sign == "<" || sign == "<=" || sign == ">" || sign == ">=" || sign == "==" || sign == "!=";
  }

  int compare(int left, std::string_view sign, int right) {
    if (sign == ">" || sign == "<=") std::swap(left, right);
    const int test = emit(sign == "==" || sign == "!=" ? is_zero : is_negative, emit(subtract, left, right));
    return sign == "<=" || sign == ">=" || sign == "!=" ? emit(is_zero, test) : test;
  }

  int truth(int operand) { return emit(is_zero, emit(is_zero, operand)); }

  int append(const Instruction& instruction) {
    program_.push_back(instruction);
    return int(program_.size()) - 1;
  }
  int number(double value) { return append({.constant = value}); }

  /// What depends on no variable is worked out here.
  int emit(Operation operation, int a, int b = zero, int c = zero) {
    const Instruction instruction{operation, a, b, c};
    if (std::ranges::all_of(std::array{a, b, c}, [&](int n) { return program_[n].operation == constant; })) {
      return number(apply(instruction, program_[a].constant, program_[b].constant, program_[c].constant, {}));
    }
    return append(instruction);
  }

  /// The next word or sign; empty at the end.
  std::string_view token() {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\r\n"), rest_.size()));
    for (const std::string_view pair : {"**", "<=", ">=", "==", "!=", "&&", "||"}) {
      if (rest_.starts_with(pair)) return pair;
    }
    return rest_.substr(0, std::max<std::size_t>(1, std::ranges::find_if_not(rest_, is_in_a_word) - rest_.begin()));
  }

  bool accept(std::string_view wanted) {
    if (token() != wanted) return false;
    rest_.remove_prefix(wanted.size());
    return true;
  }

  void expect(std::string_view wanted) {
    if (accept(wanted)) return;
    if (token().empty()) throw InputError(fmt::format("it ends where \"{}\" is needed", wanted));
    unexpected();
  }

  [[noreturn]] void unexpected() {
    if (token() == "=") throw InputError(R"(compare with "==", not "=")");
    if (token() == ",") {
      throw InputError("a comma only separates the arguments of min and max; write a number with a decimal point");
    }
    throw InputError(fmt::format(
        "{}. A formula has numbers without units, t, x, y, T, pi, e, + - * / % ^, comparisons, and, or, not, ?:, sin, "
        "cos, tan, "
        "tanh, exp, ln, log10, sqrt, abs, floor, min and max",
        token().empty() ? "it ends where a value is needed" : fmt::format("\"{}\" is unexpected", excerpt(token()))));
  }

  static constexpr int zero = 0;  // the first instruction
  std::string_view rest_;
  Program program_{Instruction{}};
};

}  // namespace

Program parse(std::string_view text) { return Parser(text).program(); }

}  // namespace hearth::formula
