#pragma once

#include "core/dynamo/json.h"
#include "core/remote/deploy.h"
#include "tests/support/mock_server.h"
#include "tests/support/programs.h"
#include "tests/support/test_server.h"

#include <fmt/core.h>

// What the tests of deploy, verify and pull share.
namespace keyloom::testing {

inline void silently(const std::string& /*stage*/) {}

/// It retries without waiting.
inline Client clientOf(const EndpointChoice& choice, Task& task = Task::unwatched()) {
    return Client(resolveEndpoint(choice), task, {.firstBackoff = std::chrono::milliseconds(0)});
}

/// "level rule" for each, with commas between.
inline std::string rulesOf(const std::vector<Remark>& remarks) {
    std::string text;
    for (const Remark& remark : remarks)
        text += fmt::format("{}{} {}", text.empty() ? "" : ", ", nameOf(remark.level), remark.rule);
    return text;
}

/// What came of the steps; or if it is refused, why.
inline std::vector<Remark> deployed(const EndpointChoice& choice, const Model& model, bool withSamples) {
    Client client = clientOf(choice);
    const Deployment deployment = planDeployment(client, model, withSamples, silently);
    if (deployment.isRefused())
        return deployment.remarks;
    std::vector<Remark> done;
    deploy(client, model, deployment, silently, [&](const Remark& step) { done.push_back(step); });
    return done;
}

/// Whether the server was asked to change nothing.
inline bool onlyRead(const MockServer& server) {
    return std::ranges::all_of(server.operations(), [](const auto& each) {
        const std::string& name = each.first;
        return name.starts_with("Describe") || name == "ListTables" || name == "Scan" || name == "Query" ||
               name == "GetItem";
    });
}

inline MockServer::Script proxyOf(const TestServer& server) {
    return
        [endpoint = server.endpoint()](const MockRequest& request) { return forwardTo(endpoint, request); };
}

} // namespace keyloom::testing
