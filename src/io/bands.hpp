#pragma once

#include <algorithm>

namespace hearth {

/// How many rows to hold at a time, so that a large grid passes through the host in pieces of about 8 MB.
inline int rows_per_band(int columns) { return std::max(1, (1 << 20) / columns); }

}  // namespace hearth
