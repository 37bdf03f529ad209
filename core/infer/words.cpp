#include "core/infer/words.h"

#include "core/samples/names.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <QRegularExpression>

#include <map>

namespace keyloom::infer {
namespace {

using samples::NameWords;

/// Its letters and digits, in lower case.
std::string bare(std::string_view text) {
    std::string kept = toLower(text);
    std::erase_if(kept, [](char byte) { return !isAlphanumeric(byte); });
    return kept;
}

} // namespace

bool isDigit(char byte) {
    return byte >= '0' && byte <= '9';
}

bool isLetter(char byte) {
    return static_cast<unsigned char>((byte | 0x20) - 'a') < 26 || static_cast<unsigned char>(byte) >= 0x80;
}

bool isAlphanumeric(char byte) {
    return isLetter(byte) || isDigit(byte);
}

bool isDigits(std::string_view text) {
    return !text.empty() && std::ranges::all_of(text, isDigit);
}

bool isWord(std::string_view text) {
    return std::ranges::any_of(text, isLetter) && std::ranges::all_of(text, [](char byte) {
               return isLetter(byte) || byte == '_' || byte == '-' || byte == '"';
           });
}

bool isUpperCase(std::string_view text) {
    return text == toUpper(text);
}

bool isFiller(std::string_view word) {
    static const auto fillers = samples::wordsIn(
        "a meta metadata profile detail details info data root main self master record arecord "
        "header entity base none null");
    return contains(fillers, bare(word));
}

bool isStatus(std::string_view word) {
    static const auto statuses = samples::wordsIn(
        "active inactive pending open closed shipped delivered cancelled canceled completed complete placed "
        "paid "
        "unpaid failed expired approved rejected draft published archived deleted saved scheduled processed "
        "processing inprogress done returned purchased enabled disabled waiting resolved confirmed");
    return contains(statuses, bare(word));
}

bool namesState(std::string_view name) {
    return NameWords(name).endsIn("status state stage");
}

bool namesQuality(std::string_view word) {
    return NameWords(word).endsIn(
        "status state stage type kind class category tag role level tier priority country region city zip "
        "postcode language locale color colour genre email phone name username handle slug title version "
        "revision shard bucket date time timestamp day month year hour week score rank rating price sku isbn "
        "vin url path");
}

bool isGenericKeyName(std::string_view name) {
    static const QRegularExpression generic(QStringLiteral(
        R"(^(gsi?|lsi|index|idx)\d|^(gsi|lsi)|^(partition|sort|hash|range|primary)(key)?\d*$|^(key|hk|rk)\d*$)"));
    const NameWords words(name);
    const auto isInitials = [](std::string_view word) {
        return (word.starts_with("pk") || word.starts_with("sk")) && (word.size() == 2 || isDigit(word[2]));
    };
    return std::ranges::any_of(words.words(), isInitials) ||
           generic.match(QString::fromStdString(bare(name))).hasMatch();
}

bool fitsInAHole(std::string_view name) {
    return !name.empty() && name.find_first_of("{}|") == std::string_view::npos && trimmed(name) == name;
}

std::string pascalCase(std::string_view name) {
    const NameWords words(name);
    std::string joined;
    for (const std::string& word : words.words())
        joined += capitalised(word);
    return joined;
}

std::string camelCase(std::string_view name) {
    const NameWords words(name);
    std::string joined;
    for (const std::string& word : words.words())
        joined += joined.empty() ? word : capitalised(word);
    return joined;
}

std::string inWords(const std::vector<std::string>& attributes) {
    std::vector<std::string> words;
    for (const std::string& name : attributes) {
        std::string& word = words.emplace_back(pascalCase(name));
        if (word.size() > 2 && word.ends_with("Id"))
            word.resize(word.size() - 2);
    }
    return join(words, "And");
}

std::string singular(std::string word) {
    const auto endsIn = [&](std::initializer_list<std::string_view> endings) {
        return std::ranges::any_of(endings, [&](std::string_view ending) { return word.ends_with(ending); });
    };
    if (word.size() < 4 || !word.ends_with('s') || endsIn({"ss", "us", "is", "ics", "ews", "eries", "tats"}))
        return word;
    if (word.ends_with("ies") && !endsIn({"ovies", "ookies"}))
        return word.replace(word.size() - 3, 3, "y");
    word.resize(word.size() - (endsIn({"sses", "xes", "ches", "shes"}) ? 2 : 1));
    return word;
}

bool standsFor(std::string_view label, std::string_view name) {
    const std::string letters = singular(bare(label));
    const std::string whole = bare(name);
    if (letters.empty() || whole.empty() || letters[0] != whole[0])
        return false;
    if (whole.starts_with(letters) || singular(whole) == letters)
        return true;
    std::size_t found = 0;
    for (const char byte : whole)
        found += found < letters.size() && letters[found] == byte ? 1 : 0;
    return letters.size() <= 4 && found == letters.size();
}

std::string spelledOut(std::string_view label, const std::vector<std::string>& vocabulary) {
    static const std::map<std::string, std::string> common{

        {"usr", "user"},     {"cust", "customer"},   {"acct", "account"},    {"acc", "account"},
        {"prod", "product"}, {"ord", "order"},       {"msg", "message"},     {"emp", "employee"},
        {"evt", "event"},    {"txn", "transaction"}, {"dept", "department"}, {"addr", "address"},
        {"proj", "project"}, {"ts", "timestamp"},    {"v", "version"}};
    const std::string letters = bare(label);
    const bool hasVowel = letters.find_first_of("aeiou", 1) != std::string::npos;
    if (letters.size() <= 2 || (letters.size() <= 4 && !hasVowel))
        for (const std::string& word : vocabulary)
            if (word.size() > std::max<std::size_t>(letters.size(), 3) && standsFor(letters, word))
                return word;
    const auto known = common.find(letters);
    return known == common.end() ? std::string(label) : known->second;
}

} // namespace keyloom::infer
