#pragma once

#include "datasets/byte_stream.hpp"
#include "datasets/table/table.hpp"

// The file formats behind Table.
namespace understudy {

using CellVisitor = std::function<void(std::span<std::string_view> cells, std::size_t line)>;

TableLayout csv_layout(const std::filesystem::path& path);
void read_csv(const Table& table, const CellVisitor& visit, const Progress& progress);

TableLayout parquet_layout(const std::filesystem::path& path);
void read_parquet(const Table& table, const CellVisitor& visit, const Progress& progress);

}  // namespace understudy
