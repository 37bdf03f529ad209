#include "core/query/read_request.h"

#include "core/dynamo/condition_syntax.h"
#include "core/dynamo/json.h"
#include "core/dynamo/limits.h"
#include "core/dynamo/semantics.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <fmt/core.h>

#include <array>

namespace keyloom {
namespace {

using Kind = Condition::Kind;
using Select = ReadRequest::Select;
constexpr std::int64_t mostSegments = 1'000'000;

bool isConstant(const Operand& operand) {
    return operand.kind == Operand::Kind::Constant;
}

bool isOrdering(Kind kind) {
    return kind >= Kind::Less && kind <= Kind::Between;
}

[[noreturn]] void reject(const Condition& clause, std::string_view cause) {
    throw Rejection(fmt::format("In {}, {}.", shortened(toText(clause), 120), cause));
}

void checkConstant(const Condition& clause, ValueView value) {
    const bool isBytes = value.is(Type::String) || value.is(Type::Binary);
    if (isOrdering(clause.kind) && !isBytes && !value.is(Type::Number))
        reject(clause, fmt::format("{} has no order", typeInWords(value.type())));
    if (clause.kind == Kind::BeginsWith && !isBytes)
        reject(clause,
               fmt::format("begins_with takes a string or binary, not {}", typeInWords(value.type())));
}

void checkOperands(const Condition& clause) {
    std::ranges::for_each(clause.parts, checkOperands);
    const std::vector<Operand>& operands = clause.operands;
    for (const Operand& operand : operands)
        if (isConstant(operand))
            checkConstant(clause, operand.value);
    if (operands.size() == 2 && clause.kind != Kind::In && operands[0].kind == Operand::Kind::Path &&
        operands[0] == operands[1])
        reject(clause, "the two operands must differ");
    if (clause.kind == Kind::In && operands.size() > limits::inOperands + 1)
        reject(clause, fmt::format("IN takes at most {} values", limits::inOperands));
    if (clause.kind == Kind::HasType && isConstant(operands[1]) &&
        (!operands[1].value.is(Type::String) || typeOfTag(operands[1].value.bytes()) == Type::Absent))
        reject(clause, "the type must be S, N, B, BOOL, NULL, L, M, SS, NS or BS");
    if (clause.kind == Kind::BeginsWith &&
        contains(std::array{operands[0].kind, operands[1].kind}, Operand::Kind::Size))
        reject(clause, "begins_with takes a string or binary, not a size");
    if (clause.kind == Kind::Between && isConstant(operands[1]) && isConstant(operands[2])) {
        if (operands[1].value.type() != operands[2].value.type())
            reject(clause, "the bounds must have one type");
        if (compareValues(operands[1].value, operands[2].value) > 0)
            reject(clause, "the lower bound is above the upper bound");
    }
}

KeyClause keyClauseOf(const TableLayout& table, const IndexLayout& index, Condition clause) {
    if (clause.kind != Kind::Equal && clause.kind != Kind::BeginsWith && !isOrdering(clause.kind))
        reject(clause, "a key condition can use only =, <, <=, >, >=, BETWEEN, begins_with and AND");
    clause = withAttributeFirst(std::move(clause));
    const Operand& subject = clause.operands[0];
    if (subject.kind != Operand::Kind::Path || !subject.path.steps.empty() ||
        std::ranges::count_if(clause.operands, &Operand::readsItem) != 1)
        reject(clause, "a key condition must compare a whole key attribute with values");
    const auto key = table.keyPosition(subject.path.attribute);
    if (!key || !index.hasKey(*key))
        reject(clause, fmt::format("{} is not a key of {}; test it in the filter", subject.path.attribute,
                                   indexInWords(index)));
    if (clause.kind == Kind::BeginsWith && table.keys[*key].type == Type::Number)
        reject(clause, "begins_with can't test a number key");
    clause.operands.erase(clause.operands.begin());
    return {*key, clause.kind, std::move(clause.operands)};
}

void checkKeyValue(const KeyAttribute& key, ValueView value) {
    if (!value.is(key.type))
        throw Rejection(fmt::format("The key {} is {}, but is given {}.", key.name, typeInWords(key.type),
                                    typeInWords(value.type())));
    if (value.bytes().empty())
        throw Rejection(fmt::format("The value for the key {} is empty, and a key can't be.", key.name));
}

void checkKeyValues(const TableLayout& table, const IndexLayout& index,
                    const std::vector<KeyClause>& clauses) {
    std::array<std::size_t, 2> bytes{};
    for (const KeyClause& clause : clauses) {
        std::size_t longest = 0;
        for (const Operand& operand : clause.values) {
            if (!isConstant(operand))
                continue;
            checkKeyValue(table.keys[clause.key], operand.value);
            longest = std::max(longest, storedSize(operand.value));
        }
        bytes[contains(index.partitionKey, clause.key) ? 0 : 1] += longest;
    }
    if (bytes[0] > limits::partitionKeyBytes || bytes[1] > limits::sortKeyBytes)
        throw Rejection(
            fmt::format("A key value is too long: a partition key holds {} bytes, and a sort key {}.",
                        limits::partitionKeyBytes, limits::sortKeyBytes));
}

void checkPath(const TableLayout& table, const Path& path) {
    if (!path.steps.empty() && table.keyPosition(path.attribute))
        throw Rejection(fmt::format("{} is a key, so it has no fields or elements.", path.attribute));
}

void checkProjected(const TableLayout& table, const IndexLayout& index, const std::string& attribute,
                    std::string_view use) {
    if (!table.projects(index, attribute))
        throw Rejection(fmt::format("{} does not project {}, so it can't be {}.", index.name, attribute, use),
                        attribute);
}

void checkFilter(const TableLayout& table, const ReadRequest& request, const Condition& clause) {
    for (const Condition& part : clause.parts)
        checkFilter(table, request, part);
    const IndexLayout& index = table.indexes[request.index];
    for (const Operand& operand : clause.operands) {
        if (!operand.readsItem())
            continue;
        checkPath(table, operand.path);
        if (request.operation == ReadOperation::Scan)
            continue;
        if (const auto key = table.keyPosition(operand.path.attribute); key && index.hasKey(*key))
            throw Rejection(
                fmt::format("A Query's filter can't test {}, which is a key of {}. Move it to the "
                            "key condition.",
                            operand.path.attribute, indexInWords(index)));
        checkProjected(table, index, operand.path.attribute, "filtered on");
    }
}

/// One holds the other, or they read one value both as a list and as a map.
bool clash(const Path& left, const Path& right) {
    if (left.attribute != right.attribute)
        return false;
    const auto [one, other] = std::ranges::mismatch(left.steps, right.steps);
    return one == left.steps.end() || other == right.steps.end() || one->index() != other->index();
}

void checkSelection(const TableLayout& table, const ReadRequest& request) {
    const IndexLayout& index = table.indexes[request.index];
    if (request.select != Select::Default &&
        (request.select == Select::Specific) == request.projection.empty())
        throw Rejection("A ProjectionExpression goes with the Select SPECIFIC_ATTRIBUTES, and no other.");
    if (request.select == Select::Projected && index.isTable())
        throw Rejection("ALL_PROJECTED_ATTRIBUTES needs an IndexName.");
    if (request.select == Select::AllAttributes && index.isGlobal() &&
        index.projection.kind != Projection::Kind::All)
        throw Rejection(fmt::format("{} does not project ALL_ATTRIBUTES.", index.name));
    for (auto path = request.projection.begin(); path != request.projection.end(); ++path) {
        checkPath(table, *path);
        if (index.isGlobal())
            checkProjected(table, index, path->attribute, "selected");
        if (std::any_of(request.projection.begin(), path,
                        [&](const Path& other) { return clash(*path, other); }))
            throw Rejection(fmt::format("Two paths into {} overlap or conflict.", path->attribute));
    }
}

void checkStartKey(const TableLayout& table, const ReadRequest& request) {
    const std::vector<std::size_t> keys = table.entryKeys(table.indexes[request.index]);
    std::vector<std::string> names;
    names.reserve(keys.size());
    for (const std::size_t key : keys)
        names.push_back(table.keys[key].name);
    const auto isGiven = [&](const std::string& name) { return static_cast<bool>(request.startKey[name]); };
    if (request.startKey.count() != keys.size() || !std::ranges::all_of(names, isGiven))
        throw Rejection(fmt::format("The ExclusiveStartKey must hold exactly {}.", listInWords(names)));
    for (const std::size_t key : keys)
        checkKeyValue(table.keys[key], request.startKey[table.keys[key].name]);
    if (!evaluate(request.keyCondition, [&](std::string_view name) { return request.startKey[name]; }))
        throw Rejection("The ExclusiveStartKey lies outside the key condition.");
}

} // namespace

std::string_view operationName(ReadOperation operation) {
    constexpr std::array<std::string_view, 3> names{"GetItem", "Query", "Scan"};
    return names[static_cast<std::size_t>(operation)];
}

std::string indexInWords(const IndexLayout& index) {
    return index.isTable() ? "the table" : index.name;
}

std::vector<KeyClause> keyClausesOf(const TableLayout& table, std::size_t index,
                                    const Condition& keyCondition) {
    const IndexLayout& layout = table.indexes[index];
    std::vector<KeyClause> written;
    for (Condition& clause : conjunctsOf(keyCondition))
        written.push_back(keyClauseOf(table, layout, std::move(clause)));
    std::vector<KeyClause> ordered;
    for (const std::size_t key : layout.keys()) {
        const bool isPartition = ordered.size() < layout.partitionKey.size();
        if (!isPartition && ordered.size() == written.size())
            break;
        const std::string& name = table.keys[key].name;
        if (std::ranges::count(written, key, &KeyClause::key) > 1)
            throw Rejection(
                fmt::format("The key condition tests {} twice. Use one test, such as BETWEEN.", name));
        const auto clause = std::ranges::find(written, key, &KeyClause::key);
        const bool mustBeEqual = isPartition || ordered.size() + 1 < written.size();
        if (clause == written.end() || (mustBeEqual && clause->kind != Kind::Equal))
            throw Rejection(fmt::format("The key condition must test {} with =, as it is {} of {}.", name,
                                        isPartition ? "the partition key" : "an earlier sort key",
                                        indexInWords(layout)));
        ordered.push_back(*clause);
    }
    return ordered;
}

std::vector<KeyClause> validateRequest(const TableLayout& table, const ReadRequest& request) {
    const IndexLayout& index = table.indexes[request.index];
    if (request.consistent && index.isGlobal())
        throw Rejection(fmt::format("{} is a global index, which has no consistent reads.", index.name));
    if (request.limit && *request.limit < 1)
        throw Rejection("The Limit must be at least 1.");
    const auto [number, total] = request.segment;
    if (total < 1 || total > mostSegments || number < 0 || number >= total)
        throw Rejection(fmt::format(
            "TotalSegments must be from 1 to {}, and Segment from 0 to one less than it.", mostSegments));
    std::vector<KeyClause> clauses;
    if (request.operation != ReadOperation::Scan) {
        clauses = keyClausesOf(table, request.index, request.keyCondition);
        checkKeyValues(table, index, clauses);
        checkOperands(request.keyCondition);
    }
    if (request.operation == ReadOperation::GetItem && clauses.size() != index.keys().size())
        throw Rejection("GetItem needs the whole primary key.");
    checkOperands(request.filter);
    checkFilter(table, request, request.filter);
    checkSelection(table, request);
    if (request.startKey)
        checkStartKey(table, request);
    return clauses;
}

bool fetchesFromTable(const TableLayout& table, const ReadRequest& request) {
    const IndexLayout& index = table.indexes[request.index];
    const auto isLacking = [&](const Path& path) { return !table.projects(index, path.attribute); };
    return index.local && index.projection.kind != Projection::Kind::All &&
           (request.select == Select::AllAttributes || std::ranges::any_of(request.projection, isLacking));
}

} // namespace keyloom
