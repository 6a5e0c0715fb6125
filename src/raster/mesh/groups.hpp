#pragma once

#include <numeric>
#include <span>
#include <vector>

namespace hearth {

/// Groups the numbers from 0 by their keys, which are below `count`. Group n is `members` from `first[n]` on.
struct Groups {
  std::vector<int> first;
  std::vector<int> members;

  /// `list(add)` calls `add(key, number)` for all of them.
  template <class List>
  Groups(int count, List list) : first(count + 2) {
    list([&](int key, int) { ++first[key + 2]; });
    std::partial_sum(first.begin(), first.end(), first.begin());
    members.resize(first.back());
    list([&](int key, int number) { members[first[key + 1]++] = number; });
    first.pop_back();
  }
  [[nodiscard]] std::span<const int> of(int key) const {
    return std::span(members).subspan(first[key], first[key + 1] - first[key]);
  }
};

}  // namespace hearth
