#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "scene/error.hpp"

namespace hearth {

/// The way from the top of a scene to one of its values.
struct Key {
  std::vector<std::string> steps;  // keys of tables, and indices into lists
  std::string text;                // as --set would spell it: "region.heater.power"

  [[nodiscard]] Key operator/(std::string_view key) const { return then(std::string(key), std::string(key)); }
  /// An entry of a list, which goes by its name if it has one.
  [[nodiscard]] Key entry(std::size_t index, const std::string& name = {}) const {
    return then(std::to_string(index), name.empty() ? std::to_string(index) : name);
  }
  [[noreturn]] void fail(const std::string& problem) const;

 private:
  [[nodiscard]] Key then(std::string step, const std::string& label) const {
    Key longer{steps, text.empty() ? label : text + "." + label};
    longer.steps.push_back(std::move(step));
    return longer;
  }
};

/// A fault in one value. The reader adds the file and line, so one set of checks serves files and the viewer alike.
struct KeyError : InputError {
  KeyError(const Key& key, const std::string& problem)
      : InputError(key.text.empty() ? problem : key.text + ": " + problem), steps(key.steps) {}
  std::vector<std::string> steps;
};

inline void Key::fail(const std::string& problem) const { throw KeyError(*this, problem); }

/// Calls `action`, and blames the key for an InputError that it throws.
template <class Action>
auto blame(const Key& key, const Action& action) {
  try {
    return action();
  } catch (const InputError& error) {
    key.fail(error.what());
  }
}

}  // namespace hearth
