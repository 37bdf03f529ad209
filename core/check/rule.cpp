#include "core/check/rules/rules.h"

namespace keyloom {

const std::vector<const Rule*>& allRules() {
    using namespace check;
    static const std::vector<const Rule*> rules{
        &invalidModel,      &keyConflict,  &optionalKey,         &keyCollision,       &invalidQuery,
        &missingProjection, &needsScan,    &wrongResult,         &wrongOrder,         &unaddressableWrite,
        &staleKey,          &overRead,     &limitBeforeFilter,   &mutableKey,         &weakIdentity,
        &keyTooLong,        &itemTooLarge, &hotPartition,        &collectionTooLarge, &refusedSample,
        &duplicateSample,   &unproved,     &identityNotEnforced, &unusedIndex};
    return rules;
}

const Rule* ruleNamed(std::string_view name) {
    const auto found = std::ranges::find(allRules(), name, &Rule::name);
    return found == allRules().end() ? nullptr : *found;
}

} // namespace keyloom
