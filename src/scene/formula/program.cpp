#include "scene/formula/program.hpp"

#include <algorithm>
#include <array>

#include "scene/error.hpp"

namespace hearth::formula {
namespace {

std::array<int, 3> operands_of(const Instruction& instruction) { return {instruction.a, instruction.b, instruction.c}; }

}  // namespace

std::span<const double> evaluate(const Program& program, const Variables& at) {
  thread_local std::vector<double> results;
  results.assign(program.size(), 0);
  for (std::size_t n = 0; n < program.size(); ++n) {
    const Instruction& instruction = program[n];
    results[n] = apply(instruction, results[instruction.a], results[instruction.b], results[instruction.c], at);
  }
  return results;
}

std::vector<RegisterInstruction> in_registers(const Program& program) {
  const int last = int(program.size()) - 1;
  std::vector<int> last_use(program.size());  // 0 for a result that nothing needs
  last_use[last] = last + 1;
  for (int n = last; n > 0; --n) {
    for (const int operand : operands_of(program[n])) {
      if (last_use[n] > 0) last_use[operand] = std::max(last_use[operand], n);
    }
  }

  std::vector<RegisterInstruction> code;
  std::vector<int> register_of(program.size());
  std::array<int, registers> busy_until{last + 1};
  for (int n = 1; n <= last; ++n) {
    if (last_use[n] == 0) continue;
    const auto free = std::ranges::find_if(busy_until, [n](int until) { return until <= n; });
    if (free == busy_until.end()) throw InputError("a formula in x, y or T is nested too deeply");
    *free = last_use[n];
    register_of[n] = int(free - busy_until.begin());
    const auto& [operation, a, b, c, constant] = program[n];
    code.push_back({{operation, register_of[a], register_of[b], register_of[c], constant}, register_of[n], n == last});
  }
  return code;
}

std::vector<Program> parts_in_time(const Program& program) {
  std::vector<bool> is_timed(program.size());
  std::vector<bool> is_local(program.size());
  std::vector<Program> parts;
  for (std::size_t n = 0; n < program.size(); ++n) {
    const Operation operation = program[n].operation;
    const auto operands = operands_of(program[n]);
    is_timed[n] = operation == Operation::time || std::ranges::any_of(operands, [&](int i) { return is_timed[i]; });
    is_local[n] = operation == Operation::x || operation == Operation::y || operation == Operation::z ||
                  operation == Operation::temperature ||
                  std::ranges::any_of(operands, [&](int i) { return is_local[i]; });
    for (const int i : operands) {
      if (is_local[n] && is_timed[i] && !is_local[i]) parts.emplace_back(program.begin(), program.begin() + i + 1);
    }
  }
  return parts;
}

}  // namespace hearth::formula
