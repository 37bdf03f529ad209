#pragma once

#include "core/model/model.h"
#include "core/remote/client.h"
#include "core/remote/remark.h"

namespace keyloom {

/// A table as an endpoint describes it.
struct LiveTable {
    /// Keys, indexes, billing and time to live.
    Table table;
    Value description;
    /// False if the endpoint would not tell its time to live.
    bool knowsTtl = true;
    /// What the description holds that a model has no place for.
    std::vector<std::string> leftOut;

    /// `description` is DescribeTable's. It makes one more call, for the time to live.
    static LiveTable of(Client& client, Value description);
    /// Whether the index is there and can be read. The empty name is the table's.
    bool canRead(std::string_view index) const;
};

/// One way in which a live table differs from the model's.
struct Drift {
    enum class Mend {
        None, ///< It does no harm.
        AddIndex,
        EnableTtl,
        Rebuild ///< Something would have to be removed first.
    };
    Mend mend = Mend::None;
    Remark remark;
};

std::vector<Drift> driftOf(const Table& wanted, const LiveTable& live);

} // namespace keyloom
