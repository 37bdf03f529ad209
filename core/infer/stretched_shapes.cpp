#include "core/infer/stretched_shapes.h"

#include <algorithm>

namespace keyloom::infer {
namespace {

using Kind = Token::Kind;

/// Whether `longer` is `tokens` with more segments in some values. With `strict`, none of those is a label.
bool stretchesTo(const std::vector<Token>& tokens, const std::vector<Token>& longer, bool strict) {
    // By a count of the longer key's segments: whether the tokens so far can cover that many.
    std::vector<char> covered(longer.size() + 1);
    covered[0] = 1;
    for (const Token& token : tokens) {
        std::vector<char> next(covered.size());
        for (std::size_t at = 0; at < longer.size(); ++at) {
            const bool isValue = !strict || longer[at].kind != Kind::Constant || longer[at].text.empty();
            const bool starts = covered[at] && (token.kind == Kind::Value ? isValue : token == longer[at]);
            next[at + 1] = static_cast<char>(starts || (next[at] && token.kind != Kind::Constant && isValue));
        }
        covered = std::move(next);
    }
    return covered.back() != 0;
}

} // namespace

void joinStretched(const Survey& survey, std::vector<Shape>& shapes, bool oneType) {
    const auto length = [](const Shape& shape) {
        return shape.keys.front().size() + shape.keys.back().size();
    };
    std::ranges::stable_sort(shapes, {}, length);
    std::vector<AttributeNames> names;
    names.reserve(shapes.size());
    for (const Shape& shape : shapes)
        names.push_back(attributeNamesOf(survey, shape.items));
    for (std::size_t odd = 1; odd < shapes.size(); ++odd) {
        for (std::size_t usual = 0; usual < odd && !shapes[odd].items.empty(); ++usual) {
            Items& items = shapes[usual].items;
            const bool strict = shapes[odd].items.size() > 2 || items.size() < 4 * shapes[odd].items.size();
            const bool hasNothingNew = std::ranges::includes(names[usual], names[odd]);
            const bool isAlike = oneType || (!strict && hasNothingNew) ||
                                 (!names[odd].empty() && likeness(names[odd], names[usual]) >= 0.75);
            const auto stretches = [&](const std::vector<Token>& tokens, const std::vector<Token>& longer) {
                return stretchesTo(tokens, longer, strict);
            };
            if (items.empty() || !isAlike ||
                !std::ranges::equal(shapes[usual].keys, shapes[odd].keys, stretches))
                continue;
            items.insert(items.end(), shapes[odd].items.begin(), shapes[odd].items.end());
            shapes[odd].items.clear();
        }
    }
    std::erase_if(shapes, [](const Shape& shape) { return shape.items.empty(); });
}

} // namespace keyloom::infer
