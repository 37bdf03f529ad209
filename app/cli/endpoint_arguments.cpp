#include "app/cli/endpoint_arguments.h"

#include "app/cli/terminal.h"

namespace keyloom::cli {

void EndpointArguments::declare(Arguments& arguments) {
    arguments.option("--endpoint-url", choice.url, "A DynamoDB endpoint, in place of the region's at AWS");
    arguments.option("--profile", choice.profile, "The AWS profile to take credentials and settings from");
    arguments.option("--region", choice.region,
                     "The AWS region; default: the environment's or the profile's");
}

std::string destinationText(const Endpoint& endpoint, const std::string& account) {
    return alignedColumns({{styled(Style::Bold, "Account"), account.empty() ? "unknown" : printable(account)},
                           {styled(Style::Bold, "Region"), endpoint.region},
                           {styled(Style::Bold, "Endpoint"), endpoint.url}});
}

} // namespace keyloom::cli
