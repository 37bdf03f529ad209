#pragma once

#include "app/gui/findings/findings.h"

namespace keyloom::gui {

class SamplesPanel;

class FindingsPanel : public QWidget {
public:
    FindingsPanel(Document& document, Findings& findings, SamplesPanel& samples);
};

} // namespace keyloom::gui
