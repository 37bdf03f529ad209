#pragma once

#include "core/model/model.h"

namespace keyloom {

/// Of all the entities.
inline std::size_t sampleCount(const Model& model) {
    std::size_t count = 0;
    for (const Entity& entity : model.entities)
        count += entity.samples.size();
    return count;
}

} // namespace keyloom
