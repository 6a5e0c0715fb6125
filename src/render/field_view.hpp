#pragma once

#include <optional>
#include <vector>

#include "figure/camera.hpp"
#include "figure/colouring.hpp"
#include "figure/theme.hpp"
#include "geometry/grid.hpp"
#include "measure/picture.hpp"
#include "render/gl.hpp"

namespace hearth {

/// A picture that lies in a pixel buffer.
struct PictureTexture {
  GLuint texture = 0;
  Picture picture;
  Grid grid;
};

struct FieldStyle {
  const Colouring& colouring;
  const Theme& theme;
  bool interpolate = true;
  double line_width = 1;  // in the window's units
};

struct Framebuffer {
  int width = 0;
  int height = 0;
  double pixels_per_unit = 1;  // of the window's coordinates
};

/// Draws the field with shaders/field.frag.
class FieldView {
 public:
  FieldView();

  /// With `materials`, a line follows each border between two of them. `trace` is of smoke, streamlines or light.
  void draw(const PictureTexture& field, const std::optional<PictureTexture>& materials,
            const std::optional<PictureTexture>& trace, const FieldStyle& style, const Camera& camera,
            const Framebuffer& framebuffer);

 private:
  [[nodiscard]] GLint uniform(const std::string& name) const;
  void bind(const std::string& name, int unit, const PictureTexture& source, const Camera& camera,
            const Framebuffer& framebuffer) const;
  void bind(int unit, const Ramp& ramp);

  gl::Object program_;
  gl::Object vertex_array_ = gl::make_vertex_array();
  gl::Object ramp_texture_ = gl::make_texture();
  std::vector<Colour> uploaded_colours_;
};

}  // namespace hearth
