#include "viewer/editor/tools.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "io/numbers.hpp"
#include "scene/error.hpp"
#include "scene/layers.hpp"
#include "viewer/editor/shape_edits.hpp"
#include "viewer/editor/workspace.hpp"

namespace hearth {
namespace {

using Mouse = PointerEvent::Button;

// In pixels. Coordinates are rounded to about what the hand can aim at, which keeps a saved scene tidy.
constexpr double fine = 0.4;
constexpr double coarse = 2.5;
constexpr double grab_reach = 9;
constexpr double least_drag = 3;

constexpr double most_pixels_to_a_cell = 160;

Point levelled(Point from, Point to) {
  return std::abs(to.x - from.x) > std::abs(to.y - from.y) ? Point{to.x, from.y} : Point{from.x, to.y};
}

}  // namespace

void Tools::choose(Tool tool) {
  abandon_gesture();
  if (tool != Tool::select) selected.reset();
  tool_ = tool;
}

void Tools::reset() {
  gesture_ = Gesture::none;
  unflushed_ = false;
  selected.reset();
  profile.reset();
  viewpoint = viewpoint_of(workspace_.scene().domain, workspace_.scene().view);
  paint.fit_to(workspace_.scene());
}

Projection Tools::projection() const { return {workspace_.grid(), viewpoint}; }

void Tools::fit_viewpoint() {
  const Domain& domain = workspace_.scene().domain;
  if (!domain.depth) viewpoint = {};
  viewpoint.at = std::clamp(viewpoint.at, 0.0, domain.size()[viewpoint.across]);
}

Interval Tools::paint_depths() const {
  if (paint.depths && paint.depths->holds(viewpoint.at)) return *paint.depths;
  const std::vector<Interval> slabs = slabs_of(workspace_.scene());
  return *std::min(std::ranges::lower_bound(slabs, viewpoint.at, {}, &Interval::high), slabs.end() - 1);
}

Region Tools::at_paint_depths(Region region) const {
  const std::optional<double> depth = workspace_.scene().domain.depth;
  if (depth && paint_depths() != Interval{0, *depth}) region.z = paint_depths();
  return region;
}

void Tools::turn(double right, double down) {
  const double radians_a_pixel = 0.008 / scale;
  viewpoint.azimuth -= radians_a_pixel * right;
  viewpoint.elevation =
      std::clamp(viewpoint.elevation + radians_a_pixel * down, -std::numbers::pi / 2, std::numbers::pi / 2);
}

void Tools::handle(const PointerEvent& event, bool over_canvas) {
  drag(event);
  if (event.kind == PointerEvent::Kind::press && over_canvas) press(event);
  if (event.kind == PointerEvent::Kind::release && event.button == button_) release();
  if (event.kind == PointerEvent::Kind::scroll && over_canvas) zoom(std::pow(1.25, event.scroll), event.at);
}

void Tools::zoom(double factor, Pixel about) {
  camera_.zoom(factor, about, scale * most_pixels_to_a_cell / finest_detail());
}

void Tools::scale_brush(double factor) {
  const Interval limits = brush_limits();
  paint.width = std::clamp(round_to_digits(stroke_width() * factor, 2), limits.low, limits.high);
}

void Tools::press(const PointerEvent& event) {
  const Point point = camera_.to_scene(event.at);
  if (gesture_ == Gesture::polygon) return event.button == Mouse::left ? add_corner() : finish_polygon();
  if (busy()) return;

  button_ = event.button;
  start_ = end_ = snapped(point, coarse);
  const Stroke dot{{snapped(point, fine)}, stroke_width()};
  const bool draws = event.button == Mouse::right || uses_paint(tool_) || tool_ == Tool::eraser;
  if (viewpoint.orbits && event.button == Mouse::left) {
    gesture_ = Gesture::orbit;
  } else if (event.button == Mouse::middle || tool_ == Tool::pan || viewpoint.orbits) {
    gesture_ = Gesture::pan;
  } else if (draws && !shows_plan()) {
    throw InputError("Shapes are drawn in a slice across z. Choose Z under the picture.");
  } else if (event.button == Mouse::right || tool_ == Tool::eraser) {
    start_stroke(eraser(dot));
  } else if (tool_ == Tool::brush) {
    start_stroke(paint.region(dot, workspace_.scene()));
  } else if (tool_ == Tool::select) {
    start_selecting(event.at);
  } else if (tool_ == Tool::probe) {
    if (probe_at(event.at)) return start_selecting(event.at);
    add_probe();
  } else if (tool_ == Tool::polygon) {
    corners_ = {start_};
    gesture_ = Gesture::polygon;
  } else {
    gesture_ = tool_ == Tool::profile ? Gesture::profile : Gesture::shape;
  }
}

void Tools::start_stroke(Region region) {
  region = at_paint_depths(std::move(region));
  target_ = workspace_.scene().regions.size();
  workspace_.put_region(target_, region);
  region_ = std::move(region);
  gesture_ = Gesture::stroke;
  selected.reset();
  has_drawn_ = true;
}

void Tools::start_selecting(Pixel at) {
  if (const auto probe = probe_at(at)) {
    target_ = *probe;
    gesture_ = Gesture::move_probe;
    return;
  }
  const std::vector<Point> all = handles();
  const auto pixels_away = [&](Point handle) { return pixels_between(handle, camera_.to_scene(at)); };
  const auto nearest = std::ranges::min_element(all, {}, pixels_away);
  if (nearest != all.end() && pixels_away(*nearest) < grab_reach) {
    handle_ = nearest - all.begin();
    gesture_ = Gesture::reshape;
  } else {
    selected = region_under(at);
    gesture_ = selected ? Gesture::move_region : Gesture::pan;
  }
  if (selected) {
    target_ = *selected;
    region_ = *workspace_.scene().regions[target_];
  }
}

void Tools::add_corner() {
  const bool closes =
      pixels_between(end_, corners_.front()) < grab_reach || pixels_between(end_, corners_.back()) < least_drag;
  if (!closes) corners_.push_back(end_);
  if (closes && corners_.size() >= 3) finish_polygon();
}

void Tools::add_probe() {
  workspace_.change([this](Scene& scene) {
    std::string name;
    for (int number = 1; name.empty() || std::ranges::count(scene.probes, name, &Probe::name) > 0; ++number) {
      name = fmt::format("probe {}", number);
    }
    const Point3 at = projection().in_scene(inside_domain(snapped(camera_.to_scene(pointer_), fine)));
    scene.probes.push_back({name, at, scene.domain.depth ? std::optional(at.z) : std::nullopt});
  });
}

void Tools::drag(const PointerEvent& event) {
  const Pixel before = std::exchange(pointer_, event.at);
  const Point point = camera_.to_scene(event.at);
  const Point aimed = snapped(point, coarse);
  const Point from = gesture_ == Gesture::polygon ? corners_.back() : start_;
  const Point last_end = std::exchange(end_, event.shift && tool_ != Tool::rectangle ? levelled(from, aimed) : aimed);

  if (gesture_ == Gesture::pan) camera_.pan(event.at.x - before.x, event.at.y - before.y);
  if (gesture_ == Gesture::orbit) turn(event.at.x - before.x, event.at.y - before.y);
  if (gesture_ == Gesture::profile) profile = {inside_domain(start_), inside_domain(end_)};
  if ((gesture_ == Gesture::move_region || gesture_ == Gesture::reshape) && end_ != last_end) unflushed_ = true;
  if (gesture_ == Gesture::stroke) {
    std::vector<Point>& points = std::get<Stroke>(region_.shape).points;
    if (pixels_between(point, points.back()) < 2) return;
    points.push_back(snapped(point, fine));
    unflushed_ = true;
  }
}

void Tools::flush() {
  if (!std::exchange(unflushed_, false)) return;
  Region region = region_;
  if (gesture_ == Gesture::move_region && pixels_between(start_, end_) >= 2 * least_drag) {
    const Point by = snapped({end_.x - start_.x, end_.y - start_.y}, coarse);
    region.shape = moved(region.shape, by, workspace_.grid());
  }
  if (gesture_ == Gesture::reshape) {
    std::optional<Shape> shape = reshaped(region.shape, handle_, end_, workspace_.grid());
    if (!shape) return;
    region.shape = std::move(*shape);
  }
  workspace_.put_region(target_, std::move(region));
}

void Tools::release() {
  if (gesture_ == Gesture::none || gesture_ == Gesture::polygon) return;
  flush();
  const std::optional<Shape> shape = sketch();
  const bool dragged = pixels_between(start_, end_) >= least_drag;
  const bool has_painted = gesture_ == Gesture::stroke && tool_ == Tool::brush && button_ == Mouse::left;
  if (changes_a_region() && !has_painted) workspace_.commit();
  const Gesture ended = std::exchange(gesture_, Gesture::none);
  if (has_painted) commit_paint(region_.shape);
  if (ended == Gesture::shape && dragged) add_shape(*shape);
  if (ended == Gesture::profile && !dragged) profile.reset();
  if (ended == Gesture::move_probe && dragged) {
    workspace_.change([this](Scene& scene) {
      Probe& probe = scene.probes.at(target_);
      Point3 at = projection().in_scene(inside_domain(end_));
      at[viewpoint.across] = probe.place()[viewpoint.across];
      probe.at = at;
      if (probe.z) probe.z = at.z;
    });
  }
}

void Tools::finish_polygon() {
  if (gesture_ != Gesture::polygon) return;
  gesture_ = Gesture::none;
  if (corners_.size() >= 3) add_shape(Polygon{corners_});
}

void Tools::commit_paint(const Shape& shape) {
  if (paint.kind != Paint::Kind::opening) return workspace_.commit();
  try {
    workspace_.change([&](Scene& scene) { paint.open_edges(shape, scene); });
  } catch (const InputError&) {
    workspace_.cancel();
    throw;
  }
}

void Tools::add_shape(const Shape& shape) {
  const std::size_t index = workspace_.scene().regions.size();
  workspace_.put_region(index, at_paint_depths(paint.region(shape, workspace_.scene())));
  commit_paint(shape);
  selected = index;
  has_drawn_ = true;
}

void Tools::cancel() {
  if (!busy()) selected.reset();
  abandon_gesture();
}

void Tools::abandon_gesture() {
  if (changes_a_region()) workspace_.cancel();
  gesture_ = Gesture::none;
  unflushed_ = false;
}

std::optional<Shape> Tools::sketch() const {
  if (gesture_ == Gesture::move_probe) return Circle{inside_domain(end_), 5 * scale / camera_.pixels_per_unit()};
  if (gesture_ == Gesture::polygon) {
    Polygon polygon{corners_};
    polygon.points.push_back(end_);
    return polygon;
  }
  if (gesture_ != Gesture::shape) return {};
  if (tool_ == Tool::line) return Stroke{{start_, end_}, stroke_width()};
  if (tool_ == Tool::circle) return Circle{start_, snapped({distance(start_, end_), 0}, coarse).x};
  return bounds_of({inside_domain(start_), inside_domain(end_)});
}

std::optional<std::size_t> Tools::region_under(Pixel at) const {
  if (!shows_plan()) return {};
  return region_at(workspace_.scene(), {camera_.to_scene(at), viewpoint.at},
                   scale * least_drag / camera_.pixels_per_unit());
}

std::vector<Point> Tools::handles() const {
  const Scene& scene = workspace_.scene();
  if (tool_ != Tool::select || !selected || *selected >= scene.regions.size() || !shows_plan()) return {};
  return handles_of(scene.regions[*selected]->shape, workspace_.grid());
}

double Tools::finest_detail() const {
  // A fitted grid has no such limit, but a picture of it and a slider need one.
  const Domain& domain = workspace_.scene().domain;
  return domain.is_fitted() ? 2e-5 * std::max(domain.width, domain.height) : workspace_.grid().resolution();
}

Interval Tools::brush_limits() const {
  const Grid grid = workspace_.grid();
  const double thinnest = round_to_digits(1.5 * finest_detail(), 2);
  return {thinnest, std::max(2 * thinnest, round_to_digits(std::max(grid.width(), grid.height()) / 4, 1))};
}

double Tools::stroke_width() const {
  const Interval limits = brush_limits();
  return std::clamp(paint.width, limits.low, limits.high);
}

bool Tools::changes_a_region() const {
  return gesture_ == Gesture::stroke || gesture_ == Gesture::move_region || gesture_ == Gesture::reshape;
}

std::optional<std::size_t> Tools::probe_at(Pixel at) const {
  const std::vector<Probe>& probes = workspace_.scene().probes;
  for (std::size_t i = probes.size(); i-- > 0;) {
    if (pixels_between(projection().on_plane(probes[i].place()), camera_.to_scene(at)) < grab_reach) return i;
  }
  return {};
}

double Tools::pixels_between(Point a, Point b) const { return distance(a, b) * camera_.pixels_per_unit() / scale; }

Point Tools::snapped(Point point, double pixels) const {
  const double step = round_step(scale * pixels / camera_.pixels_per_unit());
  return {round_to_step(point.x, step), round_to_step(point.y, step)};
}

Point Tools::inside_domain(Point point) const {
  const Domain& domain = workspace_.scene().domain;
  const auto [right, up] = projection().axes();
  return {std::clamp(point.x, 0.0, domain.size()[right]), std::clamp(point.y, 0.0, domain.size()[up])};
}

}  // namespace hearth
