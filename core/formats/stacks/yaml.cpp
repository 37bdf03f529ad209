#include "core/formats/stacks/yaml.h"

#include "core/dynamo/json.h"
#include "core/support/error.h"
#include "core/support/text.h"

#include <QRegularExpression>
#include <fmt/core.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <sstream>
#include <unordered_map>

namespace keyloom {
namespace {

/// CloudFormation itself takes 1 MB.
constexpr std::size_t largestYaml = 2 << 20;
constexpr std::size_t mostAliasBytes = 32 << 20;

std::string placeOf(const YAML::Mark& mark) {
    return fmt::format("line {}, column {}", mark.line + 1, mark.column + 1);
}

/// The usual causes can't be seen, and the parser may stumble only some lines later.
std::string_view mendFor(const QString& text, const YAML::Mark& mark) {
    const QString nearby = u'\n' + text.section(u'\n', std::max(mark.line - 3, 0), mark.line);
    if (nearby.contains(QRegularExpression(QStringLiteral("\n *\t"))))
        return "Indent with spaces, not tabs.";
    return nearby.contains(QChar::Nbsp) ? "Replace the no-break spaces near there with plain ones."
                                        : "Check the indentation and quotes there.";
}

Value plainScalar(const std::string& text) {
    static const QRegularExpression number(QStringLiteral(R"(\A-?(0|[1-9]\d*)(\.\d+)?\z)"));
    if (text == "true" || text == "false")
        return {Type::Bool, text};
    return number.match(QString::fromStdString(text)).hasMatch() ? Value::number(text) : Value::string(text);
}

Value withTag(const std::string& tag, Value value) {
    if (tag.size() < 2 || tag[0] != '!')
        return value;
    const std::string name = tag.substr(1);
    return Value::map({{name == "Ref" || name == "Condition" ? name : "Fn::" + name, value}});
}

class ValueBuilder : public YAML::EventHandler {
public:
    explicit ValueBuilder(std::vector<std::string>& warnings) : m_warnings(warnings) {}

    const Value& result() const { return m_result; }

    void OnDocumentStart(const YAML::Mark& mark) override { m_mark = mark; }
    void OnDocumentEnd() override {}
    void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
        m_mark = mark;
        finish({Value::null()}, anchor);
    }
    void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                  const std::string& text) override {
        m_mark = mark;
        finish({withTag(tag, tag == "?" ? plainScalar(text) : Value::string(text))}, anchor);
    }
    void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
        m_mark = mark;
        const auto found = m_anchors.find(anchor);
        if (found == m_anchors.end())
            throw Error(placeOf(mark), "this alias is inside the value that it stands for. Remove it.");
        checkDepth(found->second.depth);
        countCopy(found->second.value);
        finish(found->second, YAML::NullAnchor);
    }
    void OnSequenceStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                         YAML::EmitterStyle::value /*style*/) override {
        open(mark, {false, tag, anchor});
    }
    void OnMapStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                    YAML::EmitterStyle::value /*style*/) override {
        open(mark, {true, tag, anchor});
    }
    void OnSequenceEnd() override { close(); }
    void OnMapEnd() override { close(); }

private:
    struct Node {
        Value value;
        std::size_t depth = 0;
    };

    struct Container {
        bool isMap = false;
        std::string tag;
        YAML::anchor_t anchor = YAML::NullAnchor;
        /// A map's names and values by turns.
        std::vector<Value> members;
        std::vector<int> lines;
        std::size_t depth = 0;
    };

    void checkDepth(std::size_t more) const {
        if (m_open.size() + more > deepestJson)
            throw Error(placeOf(m_mark),
                        fmt::format("nested deeper than the limit of {} levels.", deepestJson));
    }

    void countCopy(const Value& value) {
        m_aliasBytes += value.bytes().size();
        if (m_aliasBytes > mostAliasBytes)
            throw Error(placeOf(m_mark), "the aliases stand for more than the limit of 32 MB. Use fewer.");
    }

    void open(const YAML::Mark& mark, Container container) {
        m_mark = mark;
        checkDepth(1);
        m_open.push_back(std::move(container));
    }

    void close() {
        const Container closed = std::move(m_open.back());
        m_open.pop_back();
        Value value = closed.isMap ? mapOf(closed) : Value::list();
        if (!closed.isMap)
            for (const Value& element : closed.members)
                value.add(element);
        finish({withTag(closed.tag, std::move(value)), closed.depth + 1}, closed.anchor);
    }

    /// A map's own fields win over merged ones, and of two with one name the last, as in CloudFormation.
    Value mapOf(const Container& container) {
        std::vector<Field> fields;
        std::unordered_map<std::string_view, std::size_t> positions;
        std::vector<ValueView> merged;
        for (std::size_t at = 0; at < container.members.size(); at += 2) {
            const Field field{container.members[at].bytes(), container.members[at + 1]};
            if (field.name == "<<" && isContainer(field.value.type())) {
                merged.push_back(field.value);
            } else if (const auto [first, isNew] = positions.try_emplace(field.name, fields.size()); !isNew) {
                fields[first->second] = field;
                m_warnings.push_back(fmt::format("line {}: {} is given twice, and the last counts.",
                                                 container.lines[at] + 1, shortened(field.name)));
            } else if (!isContainer(container.members[at].type())) {
                fields.push_back(field);
            } else {
                throw Error(
                    fmt::format("line {}", container.lines[at] + 1),
                    "a list or a map is used as a name. If this is a {{placeholder}}, fill it in first.");
            }
        }
        const auto merge = [&](ValueView map) {
            for (const Field& field : map.fields())
                if (positions.try_emplace(field.name, fields.size()).second)
                    fields.push_back(field);
        };
        for (const ValueView source : merged) {
            merge(source);
            for (const ValueView element : source.elements())
                merge(element);
        }
        Value map = Value::map();
        for (const Field& field : fields)
            map.add(field.name, field.value);
        return map;
    }

    void finish(Node node, YAML::anchor_t anchor) {
        if (anchor != YAML::NullAnchor) {
            countCopy(node.value);
            m_anchors[anchor] = node;
        }
        if (!m_open.empty()) {
            m_open.back().members.push_back(std::move(node.value));
            m_open.back().lines.push_back(m_mark.line);
            m_open.back().depth = std::max(m_open.back().depth, node.depth);
        } else if (!m_result || m_result.is(Type::Null)) {
            m_result = std::move(node.value);
        } else if (!node.value.is(Type::Null)) {
            throw Error(placeOf(m_mark), "a second YAML document ends here. Put each in a file of its own.");
        }
    }

    std::vector<std::string>& m_warnings;
    YAML::Mark m_mark;
    std::vector<Container> m_open;
    std::unordered_map<YAML::anchor_t, Node> m_anchors;
    std::size_t m_aliasBytes = 0;
    Value m_result;
};

} // namespace

Value parseYaml(const std::string& text, std::vector<std::string>& warnings) {
    if (text.size() > largestYaml)
        throw Error("this is not JSON, and is larger than the limit of 2 MB for YAML.");
    // yaml-cpp does not take a lone carriage return for a line break, though YAML does.
    const QString lines = QString::fromStdString(text)
                              .replace(QStringLiteral("\r\n"), QStringLiteral("\n"))
                              .replace(u'\r', u'\n');
    std::istringstream stream(lines.toStdString());
    ValueBuilder builder(warnings);
    try {
        YAML::Parser parser(stream);
        // yaml-cpp finds empty documents without end after a stray comma, so count them.
        for (int documents = 0; parser.HandleNextDocument(builder); ++documents)
            if (documents == 100)
                throw Error("not valid YAML: there is stray text, such as a comma, outside the document.");
    } catch (const YAML::Exception& error) {
        throw Error(placeOf(error.mark),
                    fmt::format("not valid YAML: {}. {}", error.msg, mendFor(lines, error.mark)));
    }
    return builder.result() ? builder.result() : Value::null();
}

} // namespace keyloom
