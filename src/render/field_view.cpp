#include "render/field_view.hpp"

#include <algorithm>
#include <cmath>
#include <string>

#include "embedded/shaders.hpp"

namespace hearth {
namespace {

/// The part of the domain that a picture covers.
Rect area_of(const PictureTexture& source) {
  const Picture& picture = source.picture;
  const Grid& grid = source.grid;
  return {grid.coordinate_at(along_x, picture.first_column), grid.coordinate_at(along_y, picture.first_row),
          grid.coordinate_at(along_x, std::min(picture.first_column + picture.width * picture.stride, grid.columns)),
          grid.coordinate_at(along_y, std::min(picture.first_row + picture.height * picture.stride, grid.rows))};
}

}  // namespace

FieldView::FieldView()
    : program_(gl::make_program(embedded::shaders().at("field.vert"), embedded::shaders().at("field.frag"))) {
  glBindTexture(GL_TEXTURE_1D, ramp_texture_.id());
  glTexParameteri(GL_TEXTURE_1D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glTexParameteri(GL_TEXTURE_1D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  gl::check("making the colour ramp");
}

void FieldView::draw(const PictureTexture& field, const std::optional<PictureTexture>& materials,
                     const std::optional<PictureTexture>& trace, const FieldStyle& style, const Camera& camera,
                     const Framebuffer& framebuffer) {
  const PixelRect covered = camera.to_window(area_of(field));
  const PixelRect& canvas = camera.canvas();
  const auto clip_x = [&](double x) {
    return 2 * std::clamp(x, canvas.min.x, canvas.max.x) * framebuffer.pixels_per_unit / framebuffer.width - 1;
  };
  const auto clip_y = [&](double y) {
    return 1 - 2 * std::clamp(y, canvas.min.y, canvas.max.y) * framebuffer.pixels_per_unit / framebuffer.height;
  };

  glUseProgram(program_.id());
  glUniform4f(uniform("corners"), clip_x(covered.min.x), clip_y(covered.max.y), clip_x(covered.max.x),
              clip_y(covered.min.y));
  glUniform1i(uniform("interpolate"), style.interpolate);
  const std::vector<float> levels(style.colouring.isotherms.begin(), style.colouring.isotherms.end());
  glUniform1i(uniform("isotherm_count"), GLint(levels.size()));
  if (!levels.empty()) glUniform1fv(uniform("isotherms"), GLsizei(levels.size()), levels.data());
  for (const auto& [name, ink] :
       {std::pair{"surroundings", style.theme.surroundings}, {"hatch", style.theme.hatching}}) {
    const auto [red, green, blue] = colour_of(ink);
    glUniform3f(uniform(name), float(red) / 255, float(green) / 255, float(blue) / 255);
  }
  glUniform1i(uniform("outline_materials"), materials.has_value());
  glUniform1f(uniform("line_width"), style.line_width * framebuffer.pixels_per_unit);
  glUniform1i(uniform("has_smoke"), trace && trace->picture.quantity == smoke_quantity());
  glUniform1i(uniform("has_streamlines"), trace && trace->picture.quantity == streamline_quantity());
  glUniform1i(uniform("is_orbit"), field.picture.viewpoint.orbits);
  glUniform1i(uniform("has_light"), trace && trace->picture.quantity == light_quantity());
  bind(3, style.colouring.ramp);
  bind("trace", 2, trace.value_or(field), camera, framebuffer);
  bind("materials", 1, materials.value_or(field), camera, framebuffer);
  bind("field", 0, field, camera, framebuffer);

  glBindVertexArray(vertex_array_.id());
  glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);

  // A buffer must not stay bound for drawing once it is lent to CUDA.
  for (const int unit : {2, 1, 0}) {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_BUFFER, 0);
  }
  gl::check("drawing the field");
}

GLint FieldView::uniform(const std::string& name) const { return glGetUniformLocation(program_.id(), name.c_str()); }

void FieldView::bind(const std::string& name, int unit, const PictureTexture& source, const Camera& camera,
                     const Framebuffer& framebuffer) const {
  glActiveTexture(GL_TEXTURE0 + unit);
  glBindTexture(GL_TEXTURE_BUFFER, source.texture);
  glUniform1i(uniform(name), unit);

  // Subtracting here, in double precision, keeps the shader's floats small at any zoom.
  const Rect area = area_of(source);
  const Point corner = camera.to_scene({0, framebuffer.height / framebuffer.pixels_per_unit});
  const double square = source.picture.stride * source.grid.resolution();
  glUniform2i(uniform(name + "_at.size"), source.picture.width, source.picture.height);
  glUniform2f(uniform(name + "_at.origin"), (corner.x - area.x0) / square, (corner.y - area.y0) / square);
  glUniform1f(uniform(name + "_at.step"), 1 / (square * camera.pixels_per_unit() * framebuffer.pixels_per_unit));
}

void FieldView::bind(int unit, const Ramp& ramp) {
  glActiveTexture(GL_TEXTURE0 + unit);
  glBindTexture(GL_TEXTURE_1D, ramp_texture_.id());
  if (ramp.colours != uploaded_colours_) {
    glTexImage1D(GL_TEXTURE_1D, 0, GL_RGB8, static_cast<GLsizei>(ramp.colours.size()), 0, GL_RGB, GL_UNSIGNED_BYTE,
                 ramp.colours.data());
    uploaded_colours_ = ramp.colours;
  }
  glUniform1i(uniform("ramp"), unit);
  glUniform1i(uniform("banded"), ramp.banded);
  glUniform2f(uniform("range"), ramp.range.low, ramp.range.high);
}

}  // namespace hearth
