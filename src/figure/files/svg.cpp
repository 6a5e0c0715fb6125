#include <fmt/core.h>

#include "figure/files/sheet.hpp"
#include "figure/font.hpp"
#include "scene/text.hpp"

namespace hearth {
namespace {

std::string base64_of(std::string_view bytes) {
  constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  for (std::size_t n = 0; n < bytes.size(); n += 3) {
    unsigned group = 0;
    for (std::size_t i = n; i < n + 3; ++i) group = group << 8U | (i < bytes.size() ? std::uint8_t(bytes[i]) : 0U);
    for (unsigned i = 0; i < 4; ++i) text += n + i <= bytes.size() ? digits[group >> (18 - 6 * i) & 63U] : '=';
  }
  return text;
}

std::string painted(std::string_view how, Ink ink) {
  const auto [red, green, blue] = colour_of(ink);
  return fmt::format(R"({}="#{:02x}{:02x}{:02x}")", how, red, green, blue) +
         (opacity_of(ink) < 1 ? fmt::format(R"( opacity="{:.2f}")", opacity_of(ink)) : "");
}

std::string placed(const PixelRect& place) {
  return fmt::format(R"(x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}")", place.min.x, place.min.y,
                     std::max(place.width(), 0.0), std::max(place.height(), 0.0));
}

struct ElementWriter {
  std::string_view id;
  int clips = 0;

  std::string operator()(const ClipMark& mark) {
    return fmt::format(R"svg(</g><clipPath id="{0}-{1}"><rect {2}/></clipPath><g clip-path="url(#{0}-{1})">)svg", id,
                       ++clips, placed(mark.place));
  }
  std::string operator()(const PlateMark& mark) const {
    // Bands of the legend would show seams if their edges were smoothed.
    const std::string corners =
        mark.radius > 0 ? fmt::format(R"(rx="{:.1f}")", mark.radius) : R"(shape-rendering="crispEdges")";
    return fmt::format("<rect {} {} {}/>", placed(mark.place), corners, painted("fill", mark.ink));
  }
  std::string operator()(const LineMark& mark) const {
    std::string points;
    for (const auto& [x, y] : mark.points) points += fmt::format("{:.1f},{:.1f} ", x, y);
    return fmt::format(R"(<{} points="{}" fill="none" stroke-width="{:.2f}" {}/>)",
                       mark.is_closed ? "polygon" : "polyline", points, mark.width, painted("stroke", mark.ink));
  }
  /// Its length is given, so that it fits its place in whatever font is at hand.
  std::string operator()(const TextMark& mark) const {
    constexpr double em = 0.826;  // of Inter's height
    const double height = Sheet::scale * height_of(mark.face);
    return fmt::format(
        R"svg(<text transform="translate({:.1f} {:.1f}){}" y="{:.1f}" font-size="{:.1f}"{} textLength="{:.1f}" lengthAdjust="spacingAndGlyphs" {}>{}</text>)svg",
        mark.middle.x, mark.middle.y, mark.orientation == Orientation::upright ? " rotate(-90)" : "", 0.3 * height,
        em * height, mark.face == FontFace::bold ? R"( font-weight="600")" : "",
        Sheet::scale * text_width(mark.text, mark.face), painted("fill", mark.ink), escaped(mark.text));
  }
};

}  // namespace

std::string escaped(std::string_view text) {
  constexpr std::string_view markup = "&<>\"'";
  std::string safe;
  for (const char c : printable(text))
    safe += markup.find(c) == std::string_view::npos ? std::string(1, c) : fmt::format("&#{};", int(c));
  return safe;
}

std::string svg_of(const Sheet& sheet, std::string_view id) {
  std::string svg = fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="{0}" height="{1}" viewBox="0 0 {0} {1}" )"
      R"(font-family="Inter, Helvetica, Arial, sans-serif" text-anchor="middle" stroke-linejoin="round" stroke-linecap="round" xml:space="preserve">)"
      R"(<rect width="100%" height="100%" fill="#fff"/><g>)",
      sheet.width, sheet.height);
  if (const auto [x, y] = sheet.field_corner; !sheet.field.pixels.empty()) {
    svg += fmt::format(R"(<image {} xlink:href="data:image/png;base64,{}"/>)",
                       placed({{x, y}, {x + sheet.field.width, y + sheet.field.height}}), base64_of(sheet.field.png()));
  }
  ElementWriter writer{id};
  for (const Mark& mark : sheet.marks) svg.append("\n").append(std::visit(writer, mark));
  return svg + "\n</g></svg>\n";
}

}  // namespace hearth
