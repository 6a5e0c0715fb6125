#pragma once

#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "kernels/formula.hpp"

namespace hearth::formula {

/// A formula as a list of instructions. The last one gives its value.
using Program = std::vector<Instruction>;

inline constexpr std::pair<std::string_view, Operation> variables[] = {{"t", Operation::time},
                                                                       {"x", Operation::x},
                                                                       {"y", Operation::y},
                                                                       {"z", Operation::z},
                                                                       {"T", Operation::temperature}};

/// Throws InputError with what is wrong in the text.
Program parse(std::string_view text);

/// The result of every instruction. It lasts until this thread's next call.
std::span<const double> evaluate(const Program& program, const Variables& at);

/// Throws InputError if the registers do not suffice.
std::vector<RegisterInstruction> in_registers(const Program& program);

/// The largest parts of a formula that name the time and no other variable.
std::vector<Program> parts_in_time(const Program& program);

}  // namespace hearth::formula
