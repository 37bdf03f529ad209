#pragma once

#include "core/remote/client.h"
#include "core/remote/remark.h"
#include "core/store/item_store.h"

namespace keyloom {

struct DeployStep {
    enum class Kind { CreateTable, AddIndex, EnableTtl, WriteSamples };
    Kind kind = Kind::CreateTable;
    /// A position in the model's tables.
    std::size_t table = 0;
    /// What it will do. Its subject names the index to add.
    Remark remark;
    /// The table's CreateTable request, with the billing that it has or will have.
    Value request;
};

/// What it takes to give an endpoint the model's tables. No step deletes or replaces anything.
struct Deployment {
    std::vector<DeployStep> steps;
    /// What is left as it is; and as errors, why nothing will be done.
    std::vector<Remark> remarks;
    /// Null unless the samples are to be written.
    std::shared_ptr<const ItemStore> samples;

    bool isRefused() const { return countOf(remarks, Remark::Level::Error) > 0; }
    /// The first of the errors.
    std::string refusal() const;
    /// The steps, as they are yet to be done.
    std::vector<Remark> plan() const;
};

/// Checks the model and every live table, and changes nothing.
Deployment planDeployment(Client& client, const Model& model, bool withSamples, const Narrator& say);

/// Carries out a deployment of this model that is not refused, and waits until its tables are active.
/// `done` gets what came of each step.
void deploy(Client& client, const Model& model, const Deployment& deployment, const Narrator& say,
            const std::function<void(const Remark&)>& done);

} // namespace keyloom
