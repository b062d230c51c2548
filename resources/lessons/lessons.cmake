set(lessons
    01-banks.warplesson 02-strides.warplesson 03-broadcast.warplesson 04-blocks.warplesson 05-padding.warplesson
    06-swizzle.warplesson 07-reductions.warplesson 08-coalescing.warplesson 09-time.warplesson 10-structs.warplesson
    11-wide.warplesson 12-tensor-tiles.warplesson global.warptimes shared.warptimes)
list(TRANSFORM lessons PREPEND ${CMAKE_CURRENT_LIST_DIR}/)
