#include "datasets/table/table.hpp"

#include <arrow/api.h>
#include <arrow/io/file.h>
#include <catch2/generators/catch_generators.hpp>
#include <parquet/arrow/writer.h>

#include "common/text.hpp"
#include "tests/datasets/refusals.hpp"
#include "tests/support/files.hpp"

namespace understudy {
namespace {

const std::string clean = "name,speed,lane\nAl,1.5,2\n\"Bo, Jr\",-0.25,\n";
const std::string clean_rows = "Al 1.5 2|Bo, Jr -0.25 |";

std::string rows_of(const std::filesystem::path& file) {
  const Table table(file);
  std::string text;
  table.for_each_row([&](const Row& row) {
    text.append(row[table.find("name").value()]).append(" ");
    text.append(number_text(row.number(table.find("speed").value()).value())).append(" ");
    text.append(row.value(table.find("lane").value())).append("|");
  });
  return text;
}

std::string rows_in(const std::string& text) {
  const test::Scratch folder;
  return rows_of(folder.write("t.csv", text));
}

TEST_CASE("a table reads the same however it was saved") {
  const std::string saved =
      GENERATE(as<std::string>{}, clean, "\xEF\xBB\xBFname,speed,lane\r\nAl,1.5,2\r\n\"Bo, Jr\",-0.25,\r\n",
               "name,speed,lane\rAl,1.5,2\r\"Bo, Jr\",-0.25,", "name;speed;lane\nAl;1,5;2\nBo, Jr;-0,25;\n",
               "name\tspeed\tlane\nAl\t1.5\t2.0\nBo, Jr\t-2.5E-1\tNA\n",
               " NAME , Speed,LANE\n Al , +1.5 ,2\n\"Bo, Jr\",-.25, \n",
               "\n,,\nname,speed,lane\n\nAl,1.5,2\n,,\n  \n,\n\"Bo, Jr\",-0.25,\n,,\n\n",
               "Laps, Monday\nMade by Al\n\n" + clean, "Laps,,\n,,\n" + clean, "sep=,\n" + clean,
               ",name,speed,lane,\n0,Al,\"1,5\",2,\n1,\"Bo, Jr\",\"-0,25\",,\n");
  INFO(saved);
  CHECK(rows_in(saved) == clean_rows);
}

TEST_CASE("a number that could be read two ways is refused, unless the rest of the file settles it") {
  CHECK_REFUSES(rows_in("name;speed;lane\nAl;1,234;2\n"), "line 2, column 'speed': '1,234' is ambiguous");
  CHECK_REFUSES(rows_in("name;speed;lane\nAl;1,5;2\nBo;1.234;2\n"),
                "line 3, column 'speed': '1.234' is ambiguous");
  CHECK_REFUSES(rows_in(clean + "Cy,\"1,234\",1\n"), "'1,234' is ambiguous");
  CHECK(rows_in("name;speed;lane\nAl;1,234;0,5\n") == "Al 1.234 0.5|");
  CHECK(rows_in("name;speed;lane\nAl;1.234,5;1\n") == "Al 1234.5 1|");
  CHECK(rows_in("name,speed,lane\nAl,1.234,1\n") == "Al 1.234 1|");
}

TEST_CASE("a table's faults are named with their line") {
  CHECK_REFUSES(rows_in("Title\r\n\r\n" + clean + "\n \n\"C\ny\",1,1\nDi,fast,1\n"),
                "line 10, column 'speed': 'fast'");
  CHECK_REFUSES(rows_in(clean + "Cy,1"), "line 4: 'Cy,1' has 2 cells where the header has 3");
  CHECK_REFUSES(rows_in(clean + "Cy,1,5,2\n"), "line 4: 'Cy,1,5,2' has 4 cells");
  CHECK_REFUSES(rows_in(clean + "Cy,1,\"2\nDi,1,2\n"), "line 4: a quote is never closed");
  CHECK_REFUSES(rows_in(clean + "Jos\xE9,1,2\n"), "line 4: the text is not UTF-8");
  CHECK_REFUSES(rows_in("a,b,a\n1,2,3\n"), "two columns are headed 'a'");
  CHECK_REFUSES(rows_in(""), "is empty");
  CHECK_REFUSES(rows_in("just some words\n"), "not a table");
  CHECK_REFUSES(rows_in(std::string("\xFF\xFEn\0a\0", 6)), "CSV UTF-8");
}

TEST_CASE("a long table keeps its rows and line numbers across blocks, and a cut gzip stream is refused") {
  std::string text = "name,speed,lane\r\n";
  std::string expected;
  for (int row = 0; row < 100'000; ++row) {
    text += "\"A\"," + std::to_string(row) + ",1\r\n";
    expected += "A " + std::to_string(row) + " 1|";
  }
  CHECK_REFUSES(rows_in(text + "B,x,1\r\n"), "line 100002,");
  const test::Scratch folder;
  folder.write("t.csv", text);
  REQUIRE(test::shell(folder, "gzip t.csv && head -c -3 t.csv.gz >cut.gz && head -c 90000 t.csv.gz >half.gz")
              .status == 0);
  CHECK((rows_of(folder / "t.csv.gz") == expected));
  CHECK_REFUSES(rows_of(folder / "cut.gz"), "cut short");
  CHECK_REFUSES(rows_of(folder / "half.gz"), "cut short");
}

TEST_CASE("Parquet reads as the same table") {
  arrow::StringBuilder names;
  arrow::FloatBuilder speeds;
  arrow::Int64Builder lanes;
  REQUIRE((names.AppendValues({"Al", "Bo, Jr"}) & speeds.AppendValues({1.5, -0.25}) & lanes.Append(2)).ok());
  REQUIRE(lanes.AppendNull().ok());
  const auto table = arrow::Table::Make(
      arrow::schema({{"name", arrow::utf8()}, {"speed", arrow::float32()}, {"lane", arrow::int64()}}),
      {*names.Finish(), *speeds.Finish(), *lanes.Finish()});
  const test::Scratch folder;
  const auto file = *arrow::io::FileOutputStream::Open(folder / "t.parquet");
  REQUIRE(parquet::arrow::WriteTable(*table, arrow::default_memory_pool(), file, 1).ok());
  REQUIRE(file->Close().ok());
  REQUIRE(test::shell(folder, "gzip -k t.parquet && head -c -9 t.parquet >cut.parquet").status == 0);
  CHECK(rows_of(folder / "t.parquet") == clean_rows);
  CHECK(rows_of(folder / "t.parquet.gz") == clean_rows);
  CHECK_REFUSES(rows_of(folder / "cut.parquet"), "cut short");
}

TEST_CASE("a Parquet file from pandas is read") {
  const Table table(test::shared_data("soccer/tracab-table/tracking_data.parquet"));
  std::size_t rows = 0;
  table.for_each_row([&](const Row& row) { rows += row.number(table.find("frame").value()) ? 1 : 0; });
  CHECK(rows > 8000);
}

}  // namespace
}  // namespace understudy
