#pragma once

#include "app/gui/pictures/picture.h"
#include "core/browse/item_listing.h"

// The views as pictures: whole, and with nothing selected. Any thread may make one.
namespace keyloom::gui {

constexpr std::size_t mostPicturedItems = 300;
constexpr int mostPicturedAttributes = 40;

Picture diagramPicture(const Model& model, const Chart& chart, Task& task);
Picture chartPicture(const std::shared_ptr<const Chart>& chart);
/// A note under the rows says what the limits or a filter left out.
Picture itemsPicture(const std::shared_ptr<const ItemListing>& listing);

} // namespace keyloom::gui
