#include "scene/schema.hpp"

namespace hearth {

KeyTable operator+(KeyTable first, const KeyTable& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

// clang-format off
namespace schema {

using enum Allowed;
using enum Presence;

KeyTable keys(Scene& s) {
  return {
    {"title", &s.title},
    {"description", &s.description},
    {"domain", &s.domain, any, "", required, R"({ size = [1, 1], cells = 200, material = "copper" })"},
    {"materials", &s.materials},
    {"boundary", &s.boundaries},
    {"region", &s.regions},
    {"contact", &s.contacts},
    {"probe", &s.probes},
    {"thermostat", &s.thermostats},
    {"flow", &s.flow},
    {"radiation", &s.radiation},
    {"junction", &s.junction},
    {"run", &s.run},
    {"view", &s.view}};
}

KeyTable keys(Domain& d) {
  return {
    {"geometry", &d.geometry, any, "", optional, "",
     "Geometry", "Axisymmetric turns the picture about its left edge, and watts are for the whole ring"},
    {"unit", &d.unit, any, "", defaulted, "", "Unit", "Of every length in the scene"},
    {"size", NumberList{{"width", "height"}, {&d.width, &d.height}}.with("depth", d.depth), size, "", required, "[0.4, 0.2]",
     "Size", "From one edge to the other"},
    {"cells", &d.cells, any, "across", required, "200", "Cells", "The resolution. On a fitted grid it sets the coarsest cell"},
    {"grid", &d.grid, any, "", optional, "",
     "Grid", "A fitted grid keeps every layer and outline as drawn. Moving air needs a uniform one"},
    {"thickness", &d.thickness, size, "", optional, "one metre",
     "Thickness", "The depth that the picture stands for; watts refer to it"},
    {"material", &d.material, material, "", required, "\"copper\"", "Material"},
    {"initial", d.initial_field.empty() ? Member(&d.initial) : &d.initial_field, temperature, "", defaulted},
    {"heat_flows", &d.heat_flows, any, "", optional, "", "Heat flows along", "Cavities conduct as if all heat went this way"},
    {"faces", &d.faces, any, "", optional, "",
     "Loses heat through its faces", "As a thin plate does, to the air before and behind it"}};
}

KeyTable keys(Faces& f) {
  return {{"ambient", &f.ambient, temperature, "", required, "25", "Ambient", "The air at the faces", "txyz"},
          {"h", &f.h, positive, "W/m²K", optional, "none", "h", "Of both faces together", "txyzT"},
          {"emissivity", &f.emissivity, fraction, "", optional, "no radiation", "Emissivity", "Of each of the two faces"}};
}

KeyTable keys(Conductivity& c) {
  return {{"x", &c.x, positive, "W/mK", required, "20", "Along x", "Conductivity to the side, or along the radius", "T"},
          {"y", &c.y, positive, "W/mK", required, "0.3", "Along y", "Conductivity up the picture", "T"},
          {"z", &c.z, positive, "W/mK", optional, "", "Along z", "Conductivity through the depth", "T"}};
}

KeyTable keys(Material& m) {
  return {
    {"conductivity", &m.conductivity, positive, "W/mK", required, "0.5",
     "Conductivity", "A number, a formula in T, or a table [[T, value], ...]", "T"},
    {"density", &m.density, positive, "kg/m³", optional, "none", "Density", "Not needed in Equilibrium", "T"},
    {"specific_heat", &m.specific_heat, positive, "J/kgK", optional, "none",
     "Specific heat", "Not needed in Equilibrium", "T"},
    {"melts_at", &m.melts_at, temperature, "", optional, "", "Melts", "It takes up latent heat, and gives it back on freezing"},
    {"latent_heat", &m.latent_heat, positive, "J/kg", optional, "none", "Latent heat", "Of melting"},
    {"emissivity", &m.emissivity, fraction, "", optional, "0.9",
     "Emissivity", "For radiation between surfaces: about 0.9 for paint, and 0.05 for bright metal"},
    {"transparent", &m.transparent, any, "", optional, "", "Transparent", "Radiation between surfaces crosses it"},
    {"viscosity", &m.viscosity, positive, "Pa·s", optional, "a solid", "Viscosity", "With one, it flows"},
    {"expansion", &m.expansion, any, "1/K", optional, "none", "Expansion", "By volume; it makes warm fluid rise"}};
}

KeyTable keys(Surface& s) {
  return {
    {"temperature", &s.temperature, temperature, "", optional, "",
     "Temperature", "A number, or a formula in t, x and y that gives °C", "txyz"},
    {"ambient", &s.ambient, temperature, "", optional, "",
     "Ambient", "The air's temperature, or a formula in t, x and y that gives °C", "txyz"},
    {"resistance", &s.resistance, positive, "m²K/W", optional, "none",
     "Resistance", "Of the surface: 0.13 indoors, 0.04 outdoors, 0.25 to judge mould"},
    {"h", &s.h, positive, "W/m²K", optional, "none",
     "h", "Heat transfer coefficient, the resistance's reciprocal. A formula may name t and the surface's T", "txyzT"},
    {"emissivity", &s.emissivity, fraction, "", optional, "no radiation",
     "Emissivity", "Above 0 and up to 1, for radiation to the ambient temperature"},
    {"flux", &s.flux, any, "W/m²", optional, "none",
     "Flux", "Into the body: a number or a formula in t, x and y. 0 insulates", "txyz"},
    {"surface_emissivity", &s.surface_emissivity, fraction, "", optional, "0.9",
     "Inward emissivity", "For radiation between surfaces, where this one faces a transparent material"}};
}

KeyTable keys(Body& b) {
  return {
    {"material", &b.material, material, "", optional, "as beneath", "Material"},
    {"cavity", &b.cavity, any, "", optional, "", "Cavity", "An air space, which conducts as in ISO 10077-2"},
    {"power", &b.power, any, "W", optional, "none", "Power", "For the whole region: a number or a formula in t", "t"},
    {"power_density", &b.power_density, any, "W/m³", optional, "none",
     "Power", "A number or a formula in t, x, y and T", "txyzT"},
    {"initial", &b.initial, temperature, "", optional, "as beneath", "Starts at", "Its temperature after a reset", "xyz"},
    {"velocity", &b.velocity, any, "m/s", optional, "", "Is a fan", "The fluid here moves at a set velocity"},
    {"erase", &b.erase}};
}

KeyTable keys(Rect& r) {
  return {{"rect", NumberList{{"x0", "y0", "x1", "y1"}, {&r.x0, &r.y0, &r.x1, &r.y1}}, coordinate}};
}
KeyTable keys(Circle& c) {
  return {{"circle", NumberList{{"x", "y", "radius"}, {&c.centre.x, &c.centre.y, &c.radius}}, coordinate}};
}
KeyTable keys(Polygon& p) { return {{"polygon", &p.points, coordinate}}; }
KeyTable keys(Stroke& s) {
  return {{"stroke", &s.points, coordinate}, {"width", &s.width, size, "", required, "5"}};
}
KeyTable keys(Image& i) { return KeyTable{{"image", &i.path}, {"invert", &i.invert}} + (i.rect ? keys(*i.rect) : KeyTable{}); }

KeyTable keys(Region& r) {
  const auto of_part = [](auto& part) { return keys(part); };
  return KeyTable{{"name", &r.name}} + std::visit(of_part, r.shape) + KeyTable{{"z", &r.z, coordinate}} +
         std::visit(of_part, r.fill);
}

KeyTable keys(Boundary& b) {
  return KeyTable{{"name", &b.name}, {"side", &b.sides, any, "", required, "\"top\""}, {"span", &b.span, coordinate}} +
         keys(b.surface) +
         KeyTable{{"velocity", &b.velocity, any, "m/s", optional, "", "Moves", "A sliding wall, or an inlet"},
                  {"open", &b.open}};
}

KeyTable keys(Contact& c) {
  return {{"between", &c.between, any, "", required, R"(["die", "lid"])"},
          {"resistance", &c.resistance, not_negative, "m²K/W", required, "1e-5",
           "Resistance", "Of the joint, on the area that the two share"}};
}

KeyTable keys(Probe& p) {
  return {{"name", &p.name, any, "", required, "\"surface\""},
          {"at", NumberList{{"x", "y"}, {&p.at.x, &p.at.y}}.with("z", p.z), coordinate, "", required, "[0.1, 0.2]"}};
}

KeyTable keys(Thermostat& t) {
  return {
    {"probe", &t.probe, any, "", required, "\"room\""},
    {"switches", &t.switches, any, "", required, "\"heater\""},
    {"on_below", &t.on_below, temperature, "", optional, "", "On below"},
    {"off_above", &t.off_above, temperature, "", optional, "", "Off above"},
    {"on_above", &t.on_above, temperature, "", optional, "", "On above"},
    {"off_below", &t.off_below, temperature, "", optional, "", "Off below"},
    {"starts", &t.starts}};
}

KeyTable keys(Flow& f) {
  return {{"gravity", NumberList{{"x", "y"}, {&f.gravity.x, &f.gravity.y}}, any, "m/s²", defaulted},
          {"fast_forward", &f.fast_forward, any, "", optional, "",
           "Fast-forward slow walls", "Follows the flow only now and then, so that hours pass. The result is an estimate"}};
}

KeyTable keys(Radiation& /*radiation*/) { return {}; }

KeyTable keys(Flank& f) {
  return {{"length", &f.length, size, "", required, "1000", "Length", "Of the plain part that ψ is counted against"},
          {"u", &f.u, not_negative, "W/m²K", optional, "", "U"},
          {"through", &f.through, coordinate}};
}

KeyTable keys(Junction& j) {
  return {{"inside", &j.inside, any, "", required, "\"room\""},
          {"outside", &j.outside, any, "", required, "\"outdoors\""},
          {"humidity", &j.humidity, any, "%", optional, "not judged", "Humidity", "Of the inside air, to judge dew and mould"},
          {"flanks", &j.flanks}};
}

KeyTable keys(RunSettings& r) {
  return {
    {"until", &r.until, any, "seconds", optional, "the time of saving", "Until", "Where `hearth run` stops the clock"},
    {"start", &r.start},
    {"step", &r.step, positive, "seconds", optional, "automatic", "Time step", "Fixes the step, here too"},
    {"mean_from", &r.mean_from, any, "seconds", optional, "no mean",
     "Mean from", "Averages a flow's readings from this time on, here too"},
    {"peaks", &r.peaks, any, "", optional, "",
     "Keeps peaks and energy", "Reads the highest temperatures and the heat flows at every step, which is slower"}};
}

KeyTable keys(ViewSettings& v) {
  return {{"quantity", &v.quantity, quantity},
          {"degrees", &v.degrees},
          {"colormap", &v.colormap, colormap, "", defaulted},
          {"range", &v.range},
          {"isotherms", &v.isotherms},
          {"arrows", &v.arrows},
          {"outlines", &v.outlines, any, "", defaulted},
          {"labels", &v.labels, any, "", defaulted},
          {"grid_lines", &v.grid_lines},
          {"curves", &v.curves},
          {"crop", &v.crop, coordinate},
          {"speed", &v.speed, positive, "simulated seconds to a real one"},
          {"steps_a_frame", &v.steps_a_frame, not_negative, "steps"},
          {"trace", &v.trace},
          {"slice", &v.slice},
          {"slice_at", &v.slice_at, coordinate},
          {"orbit", &v.orbit},
          {"cut_away", &v.cut_away}};
}

}  // namespace schema
// clang-format on

}  // namespace hearth
