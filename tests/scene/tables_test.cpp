// Tables that jump, repeat, or come from a spreadsheet or a weather file.

#include <fmt/core.h>

#include "scene/read.hpp"
#include "scene/write.hpp"
#include "support.hpp"

namespace hearth {
namespace {

using Points = std::vector<TimePoint>;

TEST(Tables, JumpAndRepeat) {
  const Value value = parse_value("{ points = [[1, 0], [1, 4], [2, 2], [2, 0]], repeat = 10 }", {});
  EXPECT_EQ(value.at(1), 4);
  EXPECT_EQ(value.at(31.5), 3);
  EXPECT_EQ(value.at(-8.5), 3);
  EXPECT_EQ(value.at(35), 0);
  EXPECT_NEAR(value.trend(1e6, 1e6 + 1e4).mean, 0.3, 1e-12);
  EXPECT_EQ(parse_value("{ points = [[100, 0], [107, 7]], repeat = 7 }", {}).at(3), 1);
  EXPECT_TRUE(refuses([] { parse_value("{ points = [[0, 0], [3, 7]], repeat = 2 }", {}); }, {"period", "3 s"}));
  EXPECT_THROW((void)parse_value("{ points = [[0, 0], [1e-14, 7]], repeat = 1e-13 }", {}).trend(0, 1), RunError);
}

Points points_in(const std::string& text, std::string_view column = "out", std::string_view name = "a.csv") {
  const ScratchFolder folder;
  const std::string value = fmt::format("{{ file = '{}', column = '{}' }}", name, column);
  return parse_value(value, folder.file(name, text)).table()->points;
}

TEST(Tables, ReadASpreadsheetAsItIsSaved) {
  const Points expected{{0, -1.5}, {3600, 2}, {7200, 0.25}};
  for (const char* text : {
           "time,out\n0,-1.5\n3600,2\n7200,0.25",
           "\xEF\xBB\xBFTime (h), in, Out\r\n5, 20, -1.5\r\n\r\n6, 20, 2\r\n6.5, 20,\r\n,,\r\n7, 20, .25\r\n",
           "sep=;\nMessung;;\n;;\nZeit;in \xB0;out\n31.12.2024 23:00;1;-1,5\n31.12.2024 24:00;1;2\n01.01.25 "
           "01:00;1;0,25\n",
           "lat,lon\n52.5,13.4\n\ndate,out\nUTC,C\n2024-02-28T23:00Z,-1.5\n2024-02-29,2\n2024-02-29T03:00:00.0+02:00,0."
           "25\n",
           "\"a \"\"log\"\",\nof Monday\"\nwhen,\"out\"\n12/31/2024 11:00 PM,\"-1,5\"\n1/1/2025 12:00 AM,2\n1/1/2025 "
           "1:00:00 AM,\"0,25\"\n",
           ",out,time_h\n0,-1.5,0\n1,2,1\n2,0.25,2\n",
           "No.;Datum;Zeit;out\n1;03.04.2025;09:00;-1,5\n2;03.04.2025;10:00;2\n3;03.04.2025;11:00;0,25\n",
           "t (s),time constant,out\n0,5,-1.5\n3600,6,2\n7200,7,0.25\n",
           "Date\tTime\tout\r03/04/2025\t09:00\t\u22121.5\r03/04/2025\t10:00\t2\r03/04/2025\t11:00\t0.25\r",
       }) {
    EXPECT_EQ(points_in(text), expected) << text;
  }
  EXPECT_EQ(points_in("0;-1,5\n3600;2\n7200;0,25\n", ""), expected);
  EXPECT_EQ(points_in("time,in,out\n10,1,\n70,2,3\n"), (Points{{60, 3}}));
}

TEST(Tables, SayWhyASpreadsheetCannotBeRead) {
  const std::pair<std::string, std::vector<std::string>> faults[]{
      {"time,in,ouut\n0,1,2\n", {"a.csv:1", "did you mean \"ouut\""}},
      {"time,out,out\n0,1,2\n", {"more than one"}},
      {"time,out\n0,1\n60,#N/A\n", {"a.csv:3", "#N/A"}},
      {"time,out\n0,1\n60,1,5\n", {"a.csv:3", "Decimal commas"}},
      {"time;out\n0;1\n3.600;2\n", {"a.csv:3", "thousands"}},
      {"time;out\n0;1,5\n60;1.200\n", {"a.csv:3", "points and commas"}},
      {"time,out\n0,1\n60,2\n30,3\n", {"a.csv:4", "must rise"}},
      {"time,out\n1/2/2025,1\n1/3/2025,2\n", {"a.csv:3", "day or the month"}},
      {"time,out\n2025-02-28,1\n2025-02-30,2\n", {"a.csv:3", "not a date"}},
      {"time,out\n23:00,1\n01:00,2\n", {"a.csv:3", "earlier"}},
      {"time,out\n45729.5,1\n45729.75,2\n", {"a.csv:2", "count of days"}},
      {"out,time\n1,0\n", {"first column"}},
      {"n,out,time\n1,5,0\n2,6\n", {"a.csv:3", "no time"}},
      {"time,in,out\n0,1,\n5,2,\n", {"no value"}},
      {"time,out\nJanuary,1\n", {"a.csv:1", "seconds or a date"}},
      {"time,out\n0,\"1\n", {"a.csv:2", "never closes"}},
      {std::string("\xFF\xFEt\0", 4), {"UTF-16"}},
      {"\n", {"empty"}}};
  for (const auto& fault : faults) EXPECT_TRUE(refuses([&] { points_in(fault.first); }, fault.second)) << fault.first;
  EXPECT_TRUE(refuses([] { points_in("time,in,out\n0,1,2\n", ""); }, {"name one"}));
}

TEST(Tables, ReadAWeatherFileWhoseYearsDiffer) {
  const std::string text =
      "LOCATION,Z\xFCrich\nDATA PERIODS,1,1,Data,Sunday, 1/31,2/ 1\n"
      "1986,1,31,24,0,?9,-12.2,-16.1,73\n1977,2,1,1,0,?9,-11.7,99.9,70\n";
  EXPECT_EQ(points_in(text, "", "a.EPW"), (Points{{0, -12.2}, {3600, -11.7}}));
  EXPECT_EQ(points_in(text, "Relative_Humidity", "a.epw"), (Points{{0, 73}, {3600, 70}}));
  EXPECT_TRUE(refuses([&] { points_in(text, "dew point temperature", "a.epw"); }, {"a.epw:4", "missing"}));
  EXPECT_TRUE(refuses([&] { points_in(text, "wind speed", "a.epw"); }, {"a.epw:3", "cell 22"}));
  EXPECT_TRUE(refuses([&] { points_in(text + "1977,2,1,3,0,?9,1\n", "", "a.epw"); }, {"a.epw:5", "hour"}));
}

TEST(Tables, AreSavedAsTheyWereGiven) {
  const ScratchFolder folder;
  const std::filesystem::path beside = folder.file("a.csv", "t,out\n0,1\n5,2\n");
  for (const char* text : {R"({ file = "a.csv", column = "out", repeat = 10 })", R"({ file = "a.csv" })",
                           "{ points = [[0, 1], [2, 3]], repeat = 4 }", "[[0, 1], [0, 3]]"}) {
    EXPECT_EQ(to_toml(parse_value(text, beside), folder.path()), text);
  }
}

}  // namespace
}  // namespace hearth
