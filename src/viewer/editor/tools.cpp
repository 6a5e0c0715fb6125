#include "viewer/editor/tools.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "io/numbers.hpp"
#include "scene/error.hpp"
#include "scene/layers.hpp"
#include "viewer/editor/workspace.hpp"

namespace hearth {
namespace {

using Mouse = PointerEvent::Button;

constexpr double most_pixels_to_a_cell = 160;

Point levelled(Point from, Point to) {
  return std::abs(to.x - from.x) > std::abs(to.y - from.y) ? Point{to.x, from.y} : Point{from.x, to.y};
}

}  // namespace

void Tools::choose(Tool tool) {
  abandon_gesture();
  if (tool != Tool::select) selection = {};
  tool_ = tool;
}

void Tools::reset(const ViewSettings& view) {
  gesture_ = Gesture::none;
  unflushed_ = false;
  selection = {};
  profile.reset();
  viewpoint = viewpoint_of(workspace_.scene().domain, view);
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
  pressed_at_ = point;
  has_left_start_ = false;
  const bool snaps_now = snaps && shows_plan() && tool_ >= Tool::line && tool_ <= Tool::polygon;
  guides_ = snaps_now ? Guides(workspace_.scene(), viewpoint.at, {}) : Guides();
  start_ = end_ = snapped(point);
  const Stroke dot{{rounded(point, fine)}, stroke_width()};
  const bool draws = uses_paint(tool_) || tool_ == Tool::eraser;
  if (viewpoint.orbits && event.button == Mouse::left) {
    gesture_ = Gesture::orbit;
  } else if (event.button == Mouse::middle || tool_ == Tool::pan || viewpoint.orbits) {
    gesture_ = Gesture::pan;
  } else if (draws && !shows_plan()) {
    throw InputError("Shapes are drawn in a slice across z. Choose Z under the picture.");
  } else if (event.button == Mouse::right && !draws) {
    remove_corner();
  } else if (event.button == Mouse::right || tool_ == Tool::eraser) {
    start_stroke(eraser(dot));
  } else if (tool_ == Tool::brush) {
    start_stroke(paint.region(dot, workspace_.scene()));
  } else if (tool_ == Tool::select || (tool_ == Tool::probe && probe_at(event.at))) {
    start_selecting(event);
  } else if (tool_ == Tool::probe) {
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
  selection = {};
  has_drawn_ = true;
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
    const Point3 at = projection().in_scene(inside_domain(rounded(camera_.to_scene(pointer_), fine)));
    scene.probes.push_back({name, at, scene.domain.depth ? std::optional(at.z) : std::nullopt});
  });
}

void Tools::drag(const PointerEvent& event) {
  const Pixel before = std::exchange(pointer_, event.at);
  const Point point = camera_.to_scene(event.at);
  const Point from = gesture_ == Gesture::polygon ? corners_.back() : start_;
  const bool spans_a_box = gesture_ == Gesture::band || tool_ == Tool::rectangle || tool_ == Tool::ellipse;
  const Point aimed = gesture_ == Gesture::move_regions
                          ? rounded(point, coarse)
                          : snapped(point, spans_a_box ? std::optional(from) : std::nullopt);
  end_ = event.shift && !spans_a_box ? levelled(from, aimed) : aimed;
  has_left_start_ |= pixels_between(pressed_at_, point) >= (gesture_ == Gesture::reshape ? 1 : 2) * least_drag;

  if (gesture_ == Gesture::pan) camera_.pan(event.at.x - before.x, event.at.y - before.y);
  if (gesture_ == Gesture::orbit) turn(event.at.x - before.x, event.at.y - before.y);
  if (gesture_ == Gesture::profile) profile = {inside_domain(start_), inside_domain(end_)};
  if ((gesture_ == Gesture::move_regions || gesture_ == Gesture::reshape) && event.kind == PointerEvent::Kind::move)
    unflushed_ = true;
  if (gesture_ == Gesture::stroke) {
    std::vector<Point>& points = std::get<Stroke>(region_.shape).points;
    if (pixels_between(point, points.back()) < 2) return;
    points.push_back(rounded(point, fine));
    unflushed_ = true;
  }
}

void Tools::flush() {
  if (!std::exchange(unflushed_, false)) return;
  if (gesture_ != Gesture::stroke && !has_left_start_) return;
  if (gesture_ == Gesture::move_regions) return move_regions();
  Region region = region_;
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
  const bool dragged = pixels_between(start_, end_) >= least_drag &&
                       pixels_between(pressed_at_, camera_.to_scene(pointer_)) >= least_drag;
  const bool has_painted = gesture_ == Gesture::stroke && tool_ == Tool::brush && button_ == Mouse::left;
  if (changes_a_region() && !has_painted) workspace_.commit();
  const Gesture ended = std::exchange(gesture_, Gesture::none);
  if (has_painted) commit_paint(region_.shape);
  if (ended == Gesture::shape && dragged) add_shape(*shape);
  if (ended == Gesture::profile && !dragged) profile.reset();
  finish_selecting(ended, dragged);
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
  selection = Selection::of_regions({index});
  has_drawn_ = true;
}

void Tools::cancel() {
  if (!busy()) selection = {};
  abandon_gesture();
}

void Tools::abandon_gesture() {
  if (changes_a_region()) workspace_.cancel();
  gesture_ = Gesture::none;
  unflushed_ = false;
}

std::optional<Shape> Tools::sketch() const {
  if (gesture_ == Gesture::move_probe) return Circle{inside_domain(end_), length_of(5)};
  if (gesture_ == Gesture::polygon) {
    Polygon polygon{corners_};
    polygon.points.push_back(end_);
    return polygon;
  }
  if (gesture_ == Gesture::band) return bounds_of({start_, end_});
  if (gesture_ != Gesture::shape) return {};
  if (tool_ == Tool::ellipse) return ellipse_in(bounds_of({start_, end_}));
  if (tool_ == Tool::line) return Stroke{{start_, end_}, stroke_width()};
  if (tool_ == Tool::circle)
    return Circle{start_, snapped_to_[0] || snapped_to_[1] ? round_to_digits(distance(start_, end_), 6)
                                                           : rounded({distance(start_, end_), 0}, coarse).x};
  return bounds_of({inside_domain(start_), inside_domain(end_)});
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
  return gesture_ == Gesture::stroke || gesture_ == Gesture::move_regions || gesture_ == Gesture::reshape;
}

std::optional<std::size_t> Tools::probe_at(Pixel at) const {
  const std::vector<Probe>& probes = workspace_.scene().probes;
  for (std::size_t i = probes.size(); i-- > 0;) {
    if (pixels_between(projection().on_plane(probes[i].place()), camera_.to_scene(at)) < grab_reach) return i;
  }
  return {};
}

double Tools::pixels_between(Point a, Point b) const { return distance(a, b) * camera_.pixels_per_unit() / scale; }

Point Tools::rounded(Point point, double pixels) const {
  const double step = round_step(length_of(pixels));
  return {round_to_step(point.x, step), round_to_step(point.y, step)};
}

Point Tools::snapped(Point point, std::optional<Point> start) {
  Point3 result = rounded(point, coarse);
  for (const Axis axis : {along_x, along_y}) {
    const auto snap = guides_.nearest(axis, std::array{Point3(point)[axis]}, length_of(snap_reach));
    snapped_to_[axis].reset();
    if (snap && !(start && Point3(*start)[axis] == snap->guide)) snapped_to_[axis] = result[axis] = snap->guide;
  }
  return {result.x, result.y};
}

double Tools::nudge_step() const { return round_step(length_of(coarse)); }

Point Tools::inside_domain(Point point) const {
  const Domain& domain = workspace_.scene().domain;
  const auto [right, up] = projection().axes();
  return {std::clamp(point.x, 0.0, domain.size()[right]), std::clamp(point.y, 0.0, domain.size()[up])};
}

}  // namespace hearth
