#pragma once

#include <memory>
#include <span>
#include <vector>

#include "measure/face_sources.hpp"
#include "raster/model.hpp"

namespace hearth {

/// All of a model's radiating faces, and the heat that passes between them. It is on the host, since faces are few
/// beside cells.
class Enclosure {
 public:
  explicit Enclosure(std::vector<RadiatingFace> faces);
  ~Enclosure();
  Enclosure(const Enclosure&) = delete;
  Enclosure& operator=(const Enclosure&) = delete;

  [[nodiscard]] const std::vector<RadiatingFace>& faces() const { return faces_; }
  /// To be called first, and after each edit. The model must have these faces.
  void use(const Model& model);
  /// The cells of the body on either side of the faces.
  [[nodiscard]] const std::vector<Cell>& cells() const { return cells_; }

  /// In a scene with flow: takes the wall law's present part in each of cells().
  void set_eddy_shares(std::span<const float> shares);
  /// Finds each face's temperature and net radiation, from the temperatures of cells().
  void solve(std::span<const double> temperatures, std::span<const double> loads);
  /// For cells(). Each is exact at the temperature that was given, and its slope is that under a fixed irradiation.
  [[nodiscard]] const std::vector<Source>& sources() const { return sources_; }
  [[nodiscard]] FaceSources face_sources() const { return face_sources_; }

 private:
  struct Node;
  struct Network;

  /// One step of Newton's method. Returns the largest change of a face's temperature, as a share of it in kelvin.
  double improve(const VaryingConduction& physics, std::span<const double> temperatures);
  void share_out(const VaryingConduction& physics, std::span<const double> temperatures);

  std::vector<RadiatingFace> faces_;
  std::unique_ptr<Network> network_;
  const Model* model_ = nullptr;
  std::vector<Node> nodes_;
  std::vector<Cell> cells_;
  std::vector<Source> sources_;
  std::vector<FaceSource> face_sources_;
};

}  // namespace hearth
