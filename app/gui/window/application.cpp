#include "app/gui/window/application.h"

#include "app/gui/look/theme.h"

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace keyloom::gui {

void setUpApplication() {
#ifdef __GLIBC__
    // Key columns are made on one thread and freed on another. With an arena for each thread, the freed
    // memory is not reused.
    mallopt(M_ARENA_MAX, 2);
#endif
    applyAppearance(savedAppearance());
}

} // namespace keyloom::gui
