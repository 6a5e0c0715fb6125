#pragma once

#include <cmath>
#include <cstdint>

#include "kernels/portable.hpp"

// The arithmetic of a scene's formulas, for both processors.

namespace hearth::formula {

/// Comparisons, logic, min and max are all written with `is_negative`, `is_zero` and `select`.
enum class Operation : std::uint8_t {
  constant,
  time,
  x,
  y,
  z,
  temperature,
  add,
  subtract,
  multiply,
  divide,
  modulo,
  power,
  is_negative,
  is_zero,
  select,  // a ? b : c
  abs,
  floor,
  sin,
  cos,
  tan,
  tanh,
  exp,
  ln,
  log10,
  sqrt,
};

/// Its operands are the results of earlier instructions. Those that it does not need are instruction 0.
struct Instruction {
  Operation operation = Operation::constant;
  int a = 0;
  int b = 0;
  int c = 0;
  double constant = 0;
};

struct Variables {
  double time = 0;
  double x = 0;  // in the scene's unit
  double y = 0;
  double z = 0;
  double temperature = 0;
};

/// A NaN in any operand gives NaN, except in the branch that a `select` does not take.
HEARTH_HD inline double apply(const Instruction& instruction, double a, double b, double c, const Variables& at) {
  if (std::isnan(a) || (std::isnan(b) && instruction.operation != Operation::select)) return NAN;
  switch (instruction.operation) {
    case Operation::constant:
      return instruction.constant;
    case Operation::time:
      return at.time;
    case Operation::x:
      return at.x;
    case Operation::y:
      return at.y;
    case Operation::z:
      return at.z;
    case Operation::temperature:
      return at.temperature;
    case Operation::add:
      return a + b;
    case Operation::subtract:
      return a - b;
    case Operation::multiply:
      return a * b;
    case Operation::divide:
      return a / b;
    case Operation::modulo:  // with the divisor's sign, so that t % 10 repeats through t = 0
      return std::copysign(a - b * std::floor(a / b), b);
    case Operation::power:
      return std::pow(a, b);
    case Operation::is_negative:
      return a < 0 ? 1 : 0;
    case Operation::is_zero:
      return a == 0 ? 1 : 0;
    case Operation::select:
      return a != 0 ? b : c;
    case Operation::abs:
      return std::fabs(a);
    case Operation::floor:
      return std::floor(a);
    case Operation::sin:
      return std::sin(a);
    case Operation::cos:
      return std::cos(a);
    case Operation::tan:
      return std::tan(a);
    case Operation::tanh:
      return std::tanh(a);
    case Operation::exp:
      return std::exp(a);
    case Operation::ln:
      return std::log(a);
    case Operation::log10:
      return std::log10(a);
    case Operation::sqrt:
      return std::sqrt(a);
  }
  return NAN;
}

/// An instruction whose operands and result are in a few reused registers, as a thread of a GPU needs.
struct RegisterInstruction : Instruction {
  int result = 0;
  bool is_last = false;
};

inline constexpr int registers = 24;  // the first always holds 0

HEARTH_NOINLINE HEARTH_HD inline double run(const RegisterInstruction* next, Variables at) {
  double values[registers];
  values[0] = 0;
  for (;; ++next) {
    values[next->result] = apply(*next, values[next->a], values[next->b], values[next->c], at);
    if (next->is_last) return values[next->result];
  }
}

}  // namespace hearth::formula
