#include "viewer/widgets/forms.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <utility>

#include "scene/materials.hpp"
#include "scene/text.hpp"

namespace hearth {
namespace {

/// The widget for each type of member.
struct KeyField {
  Ui& ui;
  const Scene& scene;
  const KeySpec& key;
  Row row;

  bool operator()(auto& /*list_or_section*/) const { return false; }  // these have panels of their own
  bool operator()(bool& on) const { return ui.checkbox(row.label, on, row.tip); }
  bool operator()(int& count) const { return ui.count(row, count); }
  bool operator()(double& number) const { return ui.number(row, number); }
  bool operator()(std::optional<double>& number) const { return ui.number(row, number, key.hint); }
  bool operator()(std::optional<Value>& value) const { return ui.value(row, value, key.hint); }
  bool operator()(std::optional<std::string>& material) const { return material_form(ui, scene, material, key.hint); }
  bool operator()(std::string& text) const {
    return key.allowed == Allowed::material ? material_form(ui, scene, text) : ui.text_field(row, text);
  }

  bool operator()(Value& value) const {
    std::optional typed(value);
    const bool changed = ui.value(row, typed) && typed;
    if (changed) value = *typed;
    return changed;
  }

  bool operator()(Property& property) const {
    Value value = property.value();
    const bool changed = (*this)(value);
    property = Property(value);
    return changed;
  }

  bool operator()(std::optional<Property>& property) const {
    std::optional<Value> value = property ? std::optional(property->value()) : std::nullopt;
    const bool changed = (*this)(value);
    property = value ? std::optional(Property(*value)) : std::nullopt;
    return changed;
  }

  bool operator()(std::optional<MeltingRange>& range) const {
    bool melts = range.has_value();
    const bool switched = (*this)(melts);
    if (switched) range = melts ? std::optional(MeltingRange{50, 50}) : std::nullopt;
    if (!range) return switched;
    const MeltingRange before = *range;
    ui.pair({"From, to", row.unit, "The same twice for a pure substance"}, range->from, range->to);
    if (range->from > range->to) range->from = range->to = range->from == before.from ? range->to : range->from;
    return switched || *range != before;
  }

  template <Enumerated Enum>
  bool operator()(Enum& choice) const {
    int index = static_cast<int>(choice);
    const bool changed = ui.choice(row, index, names_of(choice));
    choice = static_cast<Enum>(index);
    return changed;
  }

  bool operator()(const NumberList& list) const {
    bool changed = false;
    for (std::size_t i = 0; i < list.names.size(); ++i) {
      std::string label(list.names[i]);
      label[0] = static_cast<char>(std::toupper(label[0]));
      changed |= ui.number({label, row.unit, row.tip}, *list.numbers[i]);
    }
    return changed;
  }

  bool operator()(Conductivity& k) const {
    // While x and y are equal, only Dear ImGui's storage knows how the switch stands.
    const ImGuiID id = ImGui::GetID("by direction");
    bool by_direction = !k.is_isotropic() || ImGui::GetStateStorage()->GetBool(id);
    const Conductivity before = k;
    if (by_direction && scene.domain.depth && !k.z) k.z = k.x;
    by_direction ? form(ui, scene, keys_of(k), k.z ? std::vector<Member>{} : std::vector<Member>{&k.z}) : (*this)(k.x);
    if (ui.checkbox("Conductivity by direction", by_direction, "As in a laminate, or along and across the grain")) {
      ImGui::GetStateStorage()->SetBool(id, by_direction);
    }
    if (!by_direction) k = Conductivity(k.x);
    return k != before;
  }

  bool operator()(std::optional<Faces>& faces) const {
    bool loses = faces.has_value();
    const bool switched = (*this)(loses);
    if (switched) faces = loses ? std::optional(Faces{20, 20}) : std::nullopt;
    return (faces && form(ui, scene, keys_of(*faces))) || switched;
  }

  bool operator()(std::optional<Velocity>& velocity) const {
    if (!scene.flow) return false;
    bool moves = velocity.has_value();
    bool changed = (*this)(moves);
    if (changed) velocity = moves ? std::optional(Velocity{}) : std::nullopt;
    if (!velocity) return changed;
    changed |= KeyField{ui, scene, key, {"To the right", row.unit, "A number, or a formula in t"}}(velocity->u);
    return KeyField{ui, scene, key, {"Upwards", row.unit, "A number, or a formula in t"}}(velocity->v) || changed;
  }

  bool operator()(decltype(RunSettings::until)& until) const {
    bool steady = until && std::holds_alternative<Steady>(*until);
    const bool switched =
        ui.checkbox("Solves for the steady state", steady, "What `hearth run` does with the saved scene");
    if (switched) until = steady ? std::optional(Steady{}) : std::nullopt;
    std::optional<double> time;
    if (until && !steady) time = std::get<double>(*until);
    if (steady || !(*this)(time)) return switched;
    until = time;
    return true;
  }
};

}  // namespace

bool material_form(Ui& ui, const Scene& scene, std::optional<std::string>& material, std::string_view none) {
  const std::optional<std::string> before = material;
  const auto offer = [&](std::string_view name, const Conductivity& conductivity) {
    if (ui.item(name, name, before && same_name(*before, name), summary(conductivity))) material = name;
  };
  const Row row{"Material", {}, "The list gives each conductivity. Add your own under Materials"};
  ui.dropdown(row, before ? std::string_view(*before) : none, [&] {
    if (!none.empty() && ui.item(none, none, !before)) material.reset();
    if (!scene.materials.empty() && !ui.searching()) ui.text("This scene", colours.accent, FontFace::small);
    for (const auto& [name, own] : scene.materials) offer(name, own.conductivity);
    std::string_view group;
    for (const LibraryMaterial& entry : material_library()) {
      const auto overrides = [&](const auto& own) { return same_name(own.first, entry.name); };
      if (std::ranges::any_of(scene.materials, overrides)) continue;
      if (std::exchange(group, entry.group) != entry.group && !ui.searching())
        ui.text(group, colours.accent, FontFace::small);
      offer(entry.name, entry.material.conductivity);
    }
  });
  return material != before;
}

bool material_form(Ui& ui, const Scene& scene, std::string& material) {
  std::optional chosen(material);
  if (!material_form(ui, scene, chosen)) return false;
  material = *chosen;
  return true;
}

bool form(Ui& ui, const Scene& scene, const KeyTable& keys, const std::vector<Member>& hidden) {
  bool changed = false;
  for (const KeySpec& key : keys) {
    if (key.label.empty() || std::ranges::count(hidden, key.member) > 0) continue;
    Row row{key.label, {key.unit}, key.help};
    if (key.allowed == Allowed::temperature) row.unit = ui.degrees();
    if (key.allowed == Allowed::size || key.allowed == Allowed::coordinate) row.unit = {name_of(scene.domain.unit)};
    changed |= key.visit(KeyField{ui, scene, key, row});
  }
  return changed;
}

SurfaceKind kind_of(const Surface& surface) {
  return surface.temperature ? SurfaceKind::held : surface.ambient ? SurfaceKind::air : SurfaceKind::flux;
}

Surface converted(const Surface& before, SurfaceKind kind) {
  const Value temperature = before.temperature.value_or(before.ambient.value_or(20));
  Surface surface = kind == SurfaceKind::held  ? Surface{.temperature = temperature}
                    : kind == SurfaceKind::air ? Surface{.ambient = temperature, .resistance = 0.13}
                                               : Surface{.flux = before.flux.value_or(0)};
  surface.surface_emissivity = before.surface_emissivity;
  return surface;
}

bool surface_form(Ui& ui, const Scene& scene, Surface& surface) {
  const bool had_h = surface.h.has_value();
  std::vector<Member> hidden{surface.temperature ? &surface.flux : &surface.temperature};
  if (!surface.ambient)
    hidden.insert(hidden.end(), {&surface.ambient, &surface.resistance, &surface.h, &surface.emissivity});
  if (!scene.radiation) hidden.emplace_back(&surface.surface_emissivity);

  // h and resistance exclude each other, and the empty one shows the reciprocal of the other.
  const std::optional<Value> given = surface.h ? surface.h : std::optional<Value>(surface.resistance);
  const std::string reciprocal = given && given->is_constant() ? brief(1 / given->at(0)) : "none";
  KeyTable keys = keys_of(surface);
  for (KeySpec& key : keys) {
    if (key.member == Member(&surface.h) || key.member == Member(&surface.resistance)) key.hint = reciprocal;
  }
  const bool changed = form(ui, scene, keys, hidden);
  if (surface.h && surface.resistance) had_h ? surface.h.reset() : surface.resistance.reset();
  return changed;
}

}  // namespace hearth
