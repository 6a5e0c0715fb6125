#pragma once

#include <future>

#include "figure/files/film.hpp"
#include "viewer/editor/refinement.hpp"

// Pictures, reports and films of what the window shows. They are drawn on the solver's thread.

namespace hearth {

/// A .png or an .svg.
std::future<void> export_picture(Workspace& workspace, const ViewSettings& view, const std::filesystem::path& path);
/// `study` may be null.
std::future<void> export_report(Workspace& workspace, const ViewSettings& view, const GridStudy* study,
                                const std::filesystem::path& path);

/// The temperatures along the Profile tool's line.
class Profile {
 public:
  explicit Profile(const Samples& samples);
  /// It points into this.
  [[nodiscard]] Plot plot(Pen& pen, const PixelRect& place, Unit unit, TemperatureUnit degrees) const;

 private:
  std::vector<double> distances_;
  std::vector<double> celsius_;
};

/// A film that gets a frame whenever the clock or the scene has moved on, and the last one is drawn.
class Recording {
 public:
  /// The view stays as it is now. Throws as FilmWriter.
  Recording(const std::filesystem::path& file, ViewSettings view)
      : path(file), view_(std::move(view)), film_(std::make_shared<FilmWriter>(file)) {}

  /// Once a frame. Throws if the last frame could not be written.
  void follow(Workspace& workspace);
  std::future<void> finish(Workspace& workspace);
  [[nodiscard]] int frames() const { return frames_; }

  std::filesystem::path path;

 private:
  ViewSettings view_;
  std::shared_ptr<FilmWriter> film_;
  std::future<void> last_frame_;
  Clock::time_point taken_at_;
  std::pair<double, int> taken_of_{NAN, 0};  // the time and the revision
  int frames_ = 0;
};

}  // namespace hearth
