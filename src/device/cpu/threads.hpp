#pragma once

#include <algorithm>
#include <functional>

namespace hearth::cpu {

/// OMP_NUM_THREADS, as for other numerical programs, or else the cores that this process may use.
int thread_count();
/// No loop may be running.
void set_thread_count(int count);

enum class Schedule {
  even,     // one range for each thread, and the same one each time, so that it is still in that core's cache
  dynamic,  // one index at a time
};

/// Calls `work(begin, end)` on ranges that together make up 0 to `count`. A thread that gets no core, because other
/// programs have them, holds nothing up: its range goes to one that is running.
void in_parallel(int count, Schedule schedule, const std::function<void(int, int)>& work);

/// Calls `work(n)` for each n from 0 up to `count`. A thread that comes free takes the next `batch` of them.
template <class Work>
void for_each_in_parallel(int count, int batch, Work work) {
  in_parallel((count + batch - 1) / batch, Schedule::dynamic, [&](int begin, int end) {
    for (int n = begin * batch; n < std::min(end * batch, count); ++n) work(n);
  });
}
inline void for_each_in_parallel(int count, const std::function<void(int)>& work) {
  for_each_in_parallel(count, 1, work);
}

}  // namespace hearth::cpu
