// The sink is at the back, and the first layer at the front. Around them all is insulated, as in HotSpot.

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "geometry/shapes.hpp"
#include "io/hotspot/blocks.hpp"
#include "io/hotspot/scenes.hpp"
#include "scene/error.hpp"
#include "scene/validate.hpp"

namespace hearth {
namespace {

constexpr double millimetres = 1000;       // to a metre
constexpr int cells_across_the_sink = 20;  // puts the blocks of HotSpot's example within 0.7 K of a far finer grid's

/// Only the product of density and specific heat matters.
Material material_of(const Sheet& sheet, bool conducts_sideways = true) {
  constexpr double sideways_share = 1e-5;
  const double k = sheet.conductivity;
  const double sideways = tidy(sideways_share * k);
  return {conducts_sideways ? Conductivity(k) : Conductivity(sideways, sideways, Property(k)), 1000,
          tidy(sheet.heat_capacity / 1000)};
}

class PackageMaker {
 public:
  PackageMaker(const std::vector<StackLayer>& layers, const Package& package) : layers_(layers), package_(package) {
    for (const StackLayer& layer : layers) {
      for (const Block& block : layer.blocks) name_counts_[block.name] += layer.is_powered ? 1 : 0;
    }
  }

  Imported make(const PowerTrace& trace, const ImportOptions& options) && {
    check_sizes();
    Scene& scene = imported_.scene;
    Sheet sink = package_.sink;
    const double sink_area = package_.sink_side * package_.sink_side;
    sink.heat_capacity += package_.convection_capacity / (sink_area * sink.thickness);
    scene.regions.emplace_back(Region{.shape = square(side_), .fill = Surface{.flux = 0.0}});
    add_plate("sink", sink, side_);
    add_plate("spreader", package_.spreader, package_.spreader_side * millimetres);
    const double ambient = tidy(package_.ambient + absolute_zero);
    scene.boundaries.push_back({unused("air"),
                                {Side::back},
                                {},
                                {.ambient = ambient, .h = tidy(1 / (package_.convection_resistance * sink_area))}});
    scene.description = fmt::format(
        "The chip lies on a spreader {:g} mm square and a sink {:g} mm square, which has {:g} K/W to air at {:g} °C. "
        "No other heat leaves. The heat capacities are the true ones, so it warms about three times more slowly than "
        "in HotSpot.",
        package_.spreader_side * millimetres, side_, package_.convection_resistance, ambient);
    imported_.notes.push_back(scene.description);
    imported_.notes.insert(imported_.notes.end(), package_.notes.begin(), package_.notes.end());

    // The trace's order is the layers', but they are stacked from the last.
    std::vector<Interval> depths(layers_.size());
    for (std::size_t n = layers_.size(); n-- > 0;) depths[n] = next_depths(layers_[n].sheet);
    BlockRegions regions(imported_, trace, options.whole_trace ? options.interval.value_or(package_.interval) : 0);
    for (std::size_t n = 0; n < layers_.size(); ++n) add_layer(layers_[n], depths[n], regions);
    regions.finish();

    scene.domain = {.unit = Unit::mm,
                    .width = side_,
                    .height = side_,
                    .cells = cells_across_the_sink,
                    .material = "sink",
                    .initial = tidy(package_.initial + absolute_zero),
                    .grid = GridType::fitted,
                    .depth = front_};
    const auto powered = std::ranges::find_if(layers_, &StackLayer::is_powered);
    scene.view.slice_at = tidy(depths[powered == layers_.end() ? 0 : powered - layers_.begin()].middle());
    validate(scene);
    return std::move(imported_);
  }

 private:
  static std::vector<Block> all_blocks(const std::vector<StackLayer>& layers) {
    std::vector<Block> blocks;
    for (const StackLayer& layer : layers) blocks.insert(blocks.end(), layer.blocks.begin(), layer.blocks.end());
    return blocks;
  }

  void check_sizes() const {
    const double die = std::max(edges_.size().x, edges_.size().y);
    const double spreader = package_.spreader_side * millimetres;
    if (spreader > side_) {
      throw InputError(
          fmt::format("the spreader is {:g} mm wide, which is more than the sink's {:g}", spreader, side_));
    }
    if (die <= spreader * (1 + 1e-9)) return;
    throw InputError(fmt::format("the chip is {:g} mm wide, which is more than the spreader's {:g}. {}", die, spreader,
                                 die > 10 * spreader
                                     ? "A floorplan is in metres, and this one looks like millimetres"
                                     : "Give --package a config with a larger -s_spreader and -s_sink"));
  }

  /// A name for a part of the package that no block has.
  [[nodiscard]] std::string unused(std::string name) const {
    if (name_counts_.contains(name)) name.insert(0, "package ");
    return name;
  }

  [[nodiscard]] Rect centred(const Rect& rect, Point within) const {
    const Point by{(side_ - within.x) / 2, (side_ - within.y) / 2};
    return {tidy(rect.x0 + by.x), tidy(rect.y0 + by.y), tidy(rect.x1 + by.x), tidy(rect.y1 + by.y)};
  }
  [[nodiscard]] Rect square(double side) const { return centred({0, 0, side, side}, {side, side}); }
  [[nodiscard]] Rect placed(const Block& block) const { return centred(edges_.placed(block.rect), edges_.size()); }

  Interval next_depths(const Sheet& sheet) {
    const double back = std::exchange(front_, tidy(front_ + sheet.thickness * millimetres));
    return {back, front_};
  }

  void add_plate(const std::string& name, const Sheet& sheet, double side) {
    imported_.scene.materials[name] = material_of(sheet);
    imported_.scene.regions.emplace_back(
        Region{unused(name), square(side), Body{.material = name}, next_depths(sheet)});
  }

  void add_layer(const StackLayer& layer, Interval depths, BlockRegions& regions) {
    Scene& scene = imported_.scene;
    scene.materials[layer.name] = material_of(layer.sheet, layer.conducts_sideways);
    const std::string subject = fmt::format("The floorplan of \"{}\"", layer.name);
    std::vector<std::string> warnings;
    const double gaps = survey(layer.blocks, edges_, subject, warnings);
    if (layer.is_powered) {
      imported_.warnings.insert(imported_.warnings.end(), warnings.begin(), warnings.end());
      if (gaps > 0)
        imported_.notes.push_back(fmt::format(
            "{} has gaps over {:.2g}% of its area. They are empty, and conduct nothing.", subject, 100 * gaps));
    }
    if (gaps == 0) {
      std::vector<Point> corners;
      for (const Block& block : layer.blocks) std::ranges::copy(corners_of(placed(block)), std::back_inserter(corners));
      scene.regions.emplace_back(Region{"", bounds_of(corners), Body{.material = layer.name}, depths});
    }
    for (const Block& block : layer.blocks) {
      if (!layer.is_powered && gaps == 0 && !block.material) continue;
      const std::string name = !layer.is_powered              ? ""
                               : name_counts_[block.name] > 1 ? fmt::format("{} ({})", block.name, layer.name)
                                                              : block.name;
      regions.add(block, {name, placed(block), gaps > 0 ? Body{.material = layer.name} : Body{}, depths},
                  layer.is_powered);
    }
  }

  const std::vector<StackLayer>& layers_;
  const Package& package_;
  Edges edges_{all_blocks(layers_)};
  double side_ = tidy(package_.sink_side * millimetres);
  double front_ = 0;
  std::map<std::string, int> name_counts_;  // in powered layers
  Imported imported_;
};

}  // namespace

Imported package_scene(const std::vector<StackLayer>& layers, const Package& package, const PowerTrace& trace,
                       const ImportOptions& options) {
  return PackageMaker(layers, package).make(trace, options);
}

}  // namespace hearth
