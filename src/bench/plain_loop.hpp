#pragma once

#include <vector>

namespace hearth {

/// The loop that anyone would write first: one material, held edges, one step for each pass, on all threads.
class PlainLoop {
 public:
  PlainLoop(int columns, int rows);
  void step(int count);

 private:
  int columns_;
  int rows_;
  std::vector<float> now_;
  std::vector<float> next_;
};

}  // namespace hearth
