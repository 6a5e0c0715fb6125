#pragma once

#include <optional>
#include <set>
#include <vector>

#include "scene/scene.hpp"

// What is selected, and the changes that act on it. They throw InputError for what cannot be done.

namespace hearth {

/// Some regions, or else one probe, by their indices in the scene.
class Selection {
 public:
  static Selection of_regions(std::set<std::size_t> regions);
  static Selection of_probe(std::size_t probe);
  void toggle(std::size_t region);
  /// Drops what the scene no longer has.
  void fit_to(const Scene& scene);

  [[nodiscard]] const std::set<std::size_t>& regions() const { return regions_; }
  [[nodiscard]] std::optional<std::size_t> probe() const { return probe_; }
  /// Empty unless exactly one is selected.
  [[nodiscard]] std::optional<std::size_t> only_region() const;
  [[nodiscard]] bool empty() const { return regions_.empty() && !probe_; }
  /// Of the regions.
  [[nodiscard]] Rect bounds(const Scene& scene) const;

 private:
  std::set<std::size_t> regions_;
  std::optional<std::size_t> probe_;
};

void erase(Scene& scene, const Selection& selection);
/// A probe moves in x and y.
void move(Scene& scene, const Selection& selection, Point by);
/// Puts the regions next to the one at `target`, on its far side. Returns them in their new places.
Selection reorder(Scene& scene, const Selection& selection, std::size_t target);

/// A scene that holds only these regions, and the materials of its own that they use.
Scene copy_of(const Scene& scene, const Selection& selection);
/// Lays such a copy on top, moved by as many times `step` as it takes not to coincide with what is there.
Selection paste(Scene& scene, Scene copy, Point step);
/// Makes the regions the bottom left of a grid of copies, and returns all of it.
Selection repeat(Scene& scene, const Selection& selection, int across, int up, Point pitch);

}  // namespace hearth
