#pragma once

#include "core/model/model.h"

// What is read, how, and what comes of it.
namespace keyloom {

/// A file ("-" is standard input), or pasted text.
struct RecordSource {
    std::string path;
    std::string text;

    static RecordSource file(std::string path) { return {std::move(path)}; }
    static RecordSource pasted(std::string text) { return {{}, std::move(text)}; }
    bool isPasted() const { return path.empty(); }
};

enum class RecordFormat { JsonLines, Json, Csv };
enum class DateOrder { Unknown, DayFirst, MonthFirst };
enum class DecimalMark { Unknown, Point, Comma };

/// The sentences that end messages about doubtful text. A front end words them to name its own controls.
struct Mends {
    std::string dateOrder = "Write the year first.";
    std::string decimalMark = "Write it with no mark between thousands.";
    std::string encoding = "Save the file as UTF-8.";
    /// For UTF-16 with no byte order mark, and for files that are not text.
    std::string wideEncoding = "Save it as CSV or JSON in UTF-8.";
};

/// Whatever is left at its default is worked out from the text.
struct ReadOptions {
    std::optional<RecordFormat> format;
    /// Such as "windows-1252". By default UTF-8, or what a byte order mark says.
    std::string encoding;
    char separator = 0;
    std::optional<bool> hasHeader;
    DateOrder dateOrder = DateOrder::Unknown;
    DecimalMark decimalMark = DecimalMark::Unknown;
    /// By column: the attribute that it fills, or empty to leave it out. Later columns keep their proposal.
    std::vector<std::string> mapping;
    /// A heading that repeats an earlier one is left out with a note, not refused. A preview always does so.
    bool leavesOutRepeats = false;
    Mends mends;
};

/// Whether a record must bring a value for it.
inline bool needsValue(const Attribute& attribute) {
    return !attribute.optional && !attribute.defaultValue && attribute.generate == Generator::None &&
           attribute.computed.empty();
}

struct RecordColumn {
    /// A CSV heading (empty with no header row), or a JSON field's name.
    std::string heading;
    /// Empty if the column is left out.
    std::string attribute;
    /// One of its first values, to know it by.
    std::string example;
};

/// How a source is being read.
struct RecordLayout {
    RecordFormat format = RecordFormat::JsonLines;
    char separator = 0;
    bool hasHeader = false;
    std::vector<RecordColumn> columns;
    /// Sentences about what is not read as records: a title, a column with no heading.
    std::vector<std::string> notes;
};

struct RowPlace {
    std::size_t line = 0;
    /// From 1 in a JSON array, where many records may share a line; otherwise 0.
    std::size_t element = 0;

    /// "line 7", or "line 1, record 3".
    std::string text() const {
        return "line " + std::to_string(line) + (element == 0 ? "" : ", record " + std::to_string(element));
    }
    auto operator<=>(const RowPlace&) const = default;
};

/// A row that gave no record.
struct BadRow {
    RowPlace place;
    /// The cause and the mend.
    std::string message;

    std::string text() const { return place.text() + ": " + message; }
};

/// A stretch of the input, parsed.
struct RecordBatch {
    std::vector<RecordBlockPtr> blocks;
    /// Of each record in `blocks`.
    std::vector<RowPlace> places;
    std::vector<BadRow> badRows;
    /// Counting on from this gives each record a number that no other record of the input has.
    std::size_t firstNumber = 0;
    /// For the caller: what it prepares from the batch, to be delivered in order.
    ByteBuffer output;

    /// Ends the builder's open record, which came from `place`.
    void endRecord(RecordBlockBuilder& builder, RowPlace place) {
        builder.endRecord();
        places.push_back(place);
        if (builder.isFull())
            blocks.push_back(builder.finish());
    }
    void refuse(RecordBlockBuilder& builder, RowPlace place, std::string message) {
        builder.abandonRecord();
        badRows.push_back({place, std::move(message)});
    }
};

} // namespace keyloom
