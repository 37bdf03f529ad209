#pragma once

#include "core/formats/records/record_reader.h"
#include "core/keys/transform.h"

namespace keyloom {

/// A source read as one entity's samples, with everything that is wrong with it.
class RecordImport {
public:
    enum class Extent { Preview, Whole };

    struct Fault {
        RowPlace place;
        /// The row gave a record, which is imported so that it can be mended, but it gives no item.
        bool isKept = false;
        std::string message;
    };

    RecordImport(const Chart& chart, std::size_t entity, const RecordSource& source, ReadOptions options,
                 Extent extent, Task& task = Task::unwatched());

    /// For an entity that the model lacks, made for the source's columns. `applyTo` adds it.
    static std::shared_ptr<const RecordImport> ofNewEntity(Model model, const RecordSource& source,
                                                           ReadOptions options, Extent extent,
                                                           Task& task = Task::unwatched());
    static ReadRecords read(const RecordSource& source, const std::vector<Attribute>& attributes,
                            ReadOptions options, Extent extent, Task& task);

    const std::string& entity() const { return m_entity; }
    const std::optional<Entity>& newEntity() const { return m_newEntity; }
    const RecordLayout& layout() const { return m_read.layout; }
    const RecordSet& records() const { return m_read.records; }
    RowPlace placeOf(std::size_t record) const { return m_read.places[record]; }
    std::optional<Refusal> refusalOf(std::size_t record) const;
    /// The layout's, and what the mapping leaves unfilled or undeclared.
    const std::vector<std::string>& notes() const { return m_notes; }

    /// In the source's order. Each is worded when it is asked for, as there may be millions.
    std::size_t faultCount() const { return m_faults.size(); }
    Fault fault(std::size_t position) const;
    /// A sentence for each kind of fault, with its count; empty if there are none.
    std::string faultSummary() const;

    /// Adds the records to the entity's samples, or puts them in their place.
    void applyTo(Model& model, bool replaces) const;

private:
    /// A position in the bad rows, or if kept, in the records.
    struct FaultRef {
        bool isKept = false;
        std::size_t position = 0;
    };

    void findFaults(Task& task);

    std::string m_entity;
    std::optional<Entity> m_newEntity;
    ReadRecords m_read;
    Transformer m_transformer;
    std::vector<std::string> m_notes;
    std::vector<FaultRef> m_faults;
};

/// The mapping in which `column` fills `attribute`. A column that filled it before is left out.
std::vector<std::string> remapped(const std::vector<RecordColumn>& columns, std::size_t column,
                                  const std::string& attribute);

/// The entity whose attributes the source's columns fit best; `usual` unless another fits better.
std::size_t likeliestEntity(const Chart& chart, const RecordSource& source, std::size_t usual,
                            Task& task = Task::unwatched());

/// Whether a file is meant as records, not as a model: by its extension, or as it holds a JSON array.
bool holdsRecords(const std::string& path);

} // namespace keyloom
