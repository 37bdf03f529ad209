#pragma once

#include "core/exports/export_formats.h"

#include <QString>

namespace keyloom::gui {

struct Token {
    enum class Kind { Comment, Name, String, Keyword, Constant };
    Kind kind = Kind::Comment;
    int start = 0;
    int length = 0;
};

/// What stands out in `text`, in order. Any thread may call it.
std::vector<Token> tokensOf(const QString& text, Language language, const Task& task);

} // namespace keyloom::gui
