#include "io/save.hpp"

#include <fmt/core.h>

#include "io/field_formats.hpp"
#include "scene/error.hpp"
#include "scene/input_files.hpp"
#include "scene/limits.hpp"
#include "scene/text.hpp"
#include "scene/write.hpp"

namespace hearth {
namespace {

auto writer_for(const std::filesystem::path& path, const Domain& domain) {
  const std::string ending = lower_case(path.extension().string());
  if (domain.is_fitted() && (ending == ".csv" || ending == ".vti")) {
    throw InputError(
        fmt::format("cannot write {}: a {} has no coordinates, which a fitted grid needs. Use .npz or .vtr",
                    path.string(), ending));
  }
  if (domain.depth && ending == ".csv") {
    throw InputError(fmt::format("cannot write {}: a .csv has no third dimension. Use .npz or .vti", path.string()));
  }
  if (ending == ".npy") return write_npy;
  if (ending == ".npz") return write_npz;
  if (ending == ".csv") return write_csv;
  if (ending == ".vti") return write_vti;
  if (ending == ".vtr") return write_vtr;
  throw InputError(
      fmt::format("cannot write {}: the name must end in .npy, .npz, .csv, .vti, .vtr, .png, .svg, .gif, .mp4 or .html",
                  path.string()));
}

}  // namespace

void save_scene(const Scene& scene, const std::filesystem::path& path) {
  const std::string text = to_toml(scene, path.parent_path());
  if (text.size() > limits::file_bytes) {
    throw InputError(fmt::format("cannot write {}: at over {} MiB the scene could not be opened again", path.string(),
                                 limits::file_bytes >> 20));
  }
  write_file(path, text);
}

void save_field(const Field& field, const std::filesystem::path& path, std::optional<double> time) {
  const auto write = writer_for(path, field.scene().domain);
  check_spares_inputs(path, field.scene());
  OutputFile file(path);
  write({field, time}, file);
  file.commit();
}

void check_field_path(const std::filesystem::path& path, const Domain& domain) {
  writer_for(path, domain);
  check_writable(path);
}

void check_writable(const std::filesystem::path& path) {
  std::error_code ignored;
  if (std::filesystem::is_fifo(path, ignored)) return;  // opening and closing it would end its reader
  const OutputFile trial(path);
}

void check_spares_inputs(const std::filesystem::path& path, const Scene& scene) {
  if (!input_files(scene).contains(resolved(path))) return;
  throw InputError(
      fmt::format("cannot write {}: the scene is made from that file; choose another name", path.string()));
}

}  // namespace hearth
