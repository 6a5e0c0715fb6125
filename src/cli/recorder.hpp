#pragma once

#include <cstdint>
#include <filesystem>
#include <list>
#include <optional>
#include <string>
#include <vector>

#include "cli/commands.hpp"
#include "figure/files/film.hpp"
#include "io/csv_table.hpp"
#include "report/report.hpp"
#include "sim/simulation.hpp"

namespace hearth::cli {

/// The files that a run writes: the history, films and numbered frames on its way, and the rest at its end.
class Recorder {
 public:
  /// Throws InputError if any of them cannot be written, or would replace a file that the scene is made from.
  Recorder(const RunArguments& arguments, const Scene& scene);

  /// Comes before the first record. Adds to `warnings` for each probe whose column cannot have its name.
  void name_columns(const Simulation& simulation, std::vector<std::string>& warnings);
  /// Adds a row to the history and, given a number, writes that frame.
  void record(const Simulation& simulation, std::optional<std::int64_t> frame);
  /// Tries every file before it throws for those that failed.
  void finish(const Simulation& simulation, const RunSummary& summary);

  /// Whether an output has a graph or a table over time.
  [[nodiscard]] bool follows_time() const { return has_graph_ || !history_path_.empty(); }
  [[nodiscard]] bool has_pictures() const { return has_pictures_; }
  /// The newest .npy written, from which a run can go on; empty if there is none.
  [[nodiscard]] const std::filesystem::path& saved_field() const { return saved_field_; }

 private:
  struct FrameName {
    std::string before;
    int digits = 0;
    std::string after;
    [[nodiscard]] std::string numbered(std::int64_t frame) const;
  };

  static std::optional<FrameName> frame_name_in(const std::string& output);
  CsvTable& history();
  void check_output(const std::filesystem::path& path, const Scene& scene);
  void save(const Simulation& simulation, const std::filesystem::path& path, const RunSummary& summary);

  std::vector<std::filesystem::path> fields_;
  std::vector<FrameName> frames_;
  std::list<FilmWriter> films_;
  bool has_pictures_ = false;
  bool has_graph_ = false;
  ProbeCurves curves_;
  std::filesystem::path graph_path_;  // this or the next is what --history names
  std::filesystem::path history_path_;
  std::vector<std::string> columns_;
  std::vector<double> first_row_;  // waits for the second, so that a run that ends in its set-up leaves no file open
  std::optional<CsvTable> history_;
  std::filesystem::path saved_field_;
};

}  // namespace hearth::cli
