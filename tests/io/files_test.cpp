#include <algorithm>
#include <cmath>
#include <numeric>

#include "io/csv_table.hpp"
#include "io/npy.hpp"
#include "io/output_file.hpp"
#include "scene/text.hpp"
#include "support.hpp"

namespace hearth {
namespace {

namespace fs = std::filesystem;

auto files_in(const ScratchFolder& folder) { return std::distance(fs::directory_iterator(folder.path()), {}); }

std::vector<double> read_whole(const fs::path& path, int columns, int rows) {
  std::vector<double> field(static_cast<std::size_t>(columns) * rows);
  read_npy(path, {columns, rows}, [&](int first_row, std::span<const double> band) {
    std::ranges::copy(band, field.begin() + first_row * columns);
  });
  return field;
}

std::vector<double> counting_from(double first, std::size_t count) {
  std::vector<double> numbers(count);
  std::iota(numbers.begin(), numbers.end(), first);
  return numbers;
}

std::string npy_of(int columns, int rows, const std::vector<double>& field) {
  return npy_header({rows, columns}) +
         std::string(reinterpret_cast<const char*>(field.data()), field.size() * sizeof(double));
}

TEST(OutputFile, LeavesTheOldFileUntilItIsCommitted) {
  const ScratchFolder folder;
  const fs::path path = folder.file("a.txt", "old");
  OutputFile(path).write("abandoned");
  EXPECT_EQ(read_text_file(path), "old");
  write_file(path, "new");
  EXPECT_EQ(read_text_file(path), "new");
  EXPECT_EQ(files_in(folder), 1);
}

TEST(OutputFile, KeepsALinkAndThePermissions) {
  const ScratchFolder folder;
  const fs::path path = folder.file("a.txt", "old");
  constexpr auto private_file = fs::perms::owner_read | fs::perms::owner_write;
  fs::permissions(path, private_file);
  fs::create_symlink(path, folder.path() / "link");
  write_file(folder.path() / "link", "new");
  EXPECT_EQ(read_text_file(path), "new");
  EXPECT_EQ(fs::status(path).permissions(), private_file);
}

TEST(OutputFile, RefusesAPathThatCannotBeWritten) {
  const ScratchFolder folder;
  EXPECT_TRUE(refuses([&] { write_file(folder.path() / "gone/a.txt", ""); }, {"gone/a.txt", "No such file"}));
  EXPECT_TRUE(refuses([&] { write_file(folder.path(), ""); }, {"Is a directory"}));
  EXPECT_TRUE(refuses([&] { OutputFile(folder.path() / std::string(300, 'a')); }, {"too long"}));
}

TEST(CsvTable, KeepsNamesAsText) {
  const ScratchFolder folder;
  CsvTable table(folder.path() / "a.csv", std::vector<std::string>{"=1+1", " @x", "a,\"b\"", "表面", "a-b"});
  table.add_row(std::vector{0.1, -2.0, std::nan(""), 1e-20, 5.0});
  table.commit();
  EXPECT_EQ(read_text_file(folder.path() / "a.csv"), "'=1+1,' @x,\"a,\"\"b\"\"\",表面,a-b\n0.1,-2,,1e-20,5\n");
}

TEST(Npy, ComesInBandsThatMakeTheWholeField) {
  const ScratchFolder folder;
  const auto field = counting_from(0, 1500 * 1000);
  const fs::path path = folder.file("a.npy", npy_of(1500, 1000, field));
  EXPECT_TRUE(read_whole(path, 1500, 1000) == field);
  read_npy(path, {1500, 1000},
           [&](int /*first_row*/, std::span<const double> band) { EXPECT_LT(band.size(), field.size()); });
}

TEST(Npy, SaysWhatIsWrong) {
  const ScratchFolder folder;
  const auto reading = [&](const std::string& bytes) {
    return [=, &folder] { read_whole(folder.file("a.npy", bytes), 2, 1); };
  };
  EXPECT_TRUE(refuses(reading(npy_of(1, 2, {1, 2})), {"a.npy", "shape (2,1)", "needs (1,2)"}));
  EXPECT_TRUE(refuses(reading(npy_of(2, 1, {1})), {"cut short"}));
  EXPECT_TRUE(refuses(reading(npy_of(2, 1, {1, -300})), {"row 0, column 1", "-300"}));
  EXPECT_TRUE(refuses(reading(npy_of(2, 1, {HUGE_VAL, 1})), {"row 0, column 0", "inf"}));
  EXPECT_TRUE(refuses(reading("20.5,21.5,22.5\n"), {"not a .npy"}));
}

// Users have files like this one. Never edit it or this test.
TEST(Compatibility, OpensAFieldSavedWithFormat1) {
  EXPECT_EQ(read_whole(sample("format-1/field.npy"), 4, 3), counting_from(20, 12));
}

}  // namespace
}  // namespace hearth
