#include "core/remote/remark.h"

#include <array>

namespace keyloom {

std::string_view nameOf(Remark::Level level) {
    constexpr std::array<std::string_view, 5> names{"ok", "note", "unknown", "warning", "error"};
    return names[static_cast<std::size_t>(level)];
}

std::size_t countOf(const std::vector<Remark>& remarks, Remark::Level level) {
    return static_cast<std::size_t>(std::ranges::count(remarks, level, &Remark::level));
}

Value toJsonList(const std::vector<Remark>& remarks) {
    // By Subject::Kind. A link is a pattern too.
    constexpr std::array<std::string_view, 6> subjects{"model",  "table",   "index",
                                                       "entity", "pattern", "pattern"};
    Value list = Value::list();
    for (const Remark& remark : remarks) {
        Value json = Value::map();
        const auto add = [&](std::string_view name, std::string_view text) {
            json.add(name, text.empty() ? ValueView() : ValueView::string(text));
        };
        add("rule", remark.rule);
        add("severity", nameOf(remark.level));
        add("table", remark.subject.table);
        add(subjects[static_cast<std::size_t>(remark.subject.kind)], remark.subject.name);
        add("attribute", remark.subject.part);
        add("message", remark.message);
        add("advice", remark.advice);
        if (!remark.examples.empty())
            json.add("examples", Value::strings(remark.examples));
        list.add(json);
    }
    return list;
}

} // namespace keyloom
