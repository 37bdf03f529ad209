#pragma once

#include "core/keys/chart.h"
#include "core/query/read_request.h"

// Requests in the JSON of DynamoDB's API.
namespace keyloom {

/// What DynamoDB answers with a ResourceNotFoundException.
class TableNotFound : public Error {
public:
    using Error::Error;
};

/// Throws TableNotFound, or an Error for what DynamoDB rejects in the JSON and its expressions. The engine
/// checks the rest.
ReadRequest requestFromApi(const Chart& chart, ReadOperation operation, ValueView json);

/// Ready to send, with a placeholder for every name and value. Its conditions must hold only constants.
Value requestToApi(const Chart& chart, const ReadRequest& request);

} // namespace keyloom
