#pragma once

#include "core/check/rule.h"

// Each is in the file of its name. A new one also goes into allRules.
namespace keyloom::check {

extern const Rule invalidModel;
extern const Rule keyConflict;
extern const Rule optionalKey;
extern const Rule keyCollision;
extern const Rule invalidQuery;
extern const Rule missingProjection;
extern const Rule needsScan;
extern const Rule wrongResult;
extern const Rule wrongOrder;
extern const Rule unaddressableWrite;
extern const Rule staleKey;
extern const Rule overRead;
extern const Rule limitBeforeFilter;
extern const Rule mutableKey;
extern const Rule weakIdentity;
extern const Rule keyTooLong;
extern const Rule itemTooLarge;
extern const Rule hotPartition;
extern const Rule collectionTooLarge;
extern const Rule refusedSample;
extern const Rule duplicateSample;
extern const Rule unproved;
extern const Rule identityNotEnforced;
extern const Rule unusedIndex;

} // namespace keyloom::check
