#include "device/cpu/executor.hpp"
#include "linear/conjugate_gradients.hpp"

namespace hearth {

template std::unique_ptr<Iteration> make_conjugate_gradients<cpu::Executor, float>(const cpu::Executor&, const Layout&,
                                                                                   const GivenGrid&, CycleShape);
template std::unique_ptr<Iteration> make_conjugate_gradients<cpu::Executor, double>(const cpu::Executor&, const Layout&,
                                                                                    const GivenGrid&, CycleShape);
template std::unique_ptr<Iteration> make_conjugate_gradients(const cpu::Executor&, const Layout&, const GivenGraph&);

}  // namespace hearth
