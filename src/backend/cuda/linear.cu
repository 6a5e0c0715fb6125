#include "device/cuda/executor.cuh"
#include "linear/conjugate_gradients.hpp"

namespace hearth {

template std::unique_ptr<Iteration> make_conjugate_gradients<cuda::Executor, float>(const cuda::Executor&,
                                                                                    const Layout&, const GivenGrid&,
                                                                                    CycleShape);
template std::unique_ptr<Iteration> make_conjugate_gradients<cuda::Executor, double>(const cuda::Executor&,
                                                                                     const Layout&, const GivenGrid&,
                                                                                     CycleShape);
template std::unique_ptr<Iteration> make_conjugate_gradients(const cuda::Executor&, const Layout&, const GivenGraph&);

}  // namespace hearth
