#pragma once

#include "core/model/model.h"
#include "core/remote/client.h"
#include "core/remote/remark.h"

namespace keyloom {

struct VerifyOptions {
    /// How many items of each table to read; 0 for all.
    std::uint64_t mostItems = 20'000;
    /// How many different calls of each pattern to make.
    std::uint64_t calls = 10;
};

struct Verification {
    /// Each has a remark for every table or read pattern, even if all is well.
    std::vector<Remark> tables;
    std::vector<Remark> items;
    std::vector<Remark> patterns;
    std::size_t itemsRead = 0;
    /// Whether that was every item of every table.
    bool isComplete = true;

    std::size_t count(Remark::Level level) const;
    /// "2 errors. 9 of 10 read patterns matched, on a scan of 1,200 items."
    std::string summary() const;
};

/// Holds the live tables, their items and the answers to the read patterns against the model. It only reads.
Verification verify(Client& client, const Model& model, const VerifyOptions& options, const Narrator& say);

} // namespace keyloom
