#include "app/gui/window/application.h"

#include "app/gui/look/theme.h"

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace keyloom::gui {

void setUpApplication() {
#ifdef __GLIBC__
    // glibc would otherwise put off merging small freed blocks, and then do a whole model's worth within one
    // frame.
    mallopt(M_MXFAST, 0);
#endif
    applyAppearance(savedAppearance());
}

} // namespace keyloom::gui
