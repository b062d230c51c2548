set(examples
    01-transpose.warp 02-stride.warp 03-broadcast.warp 04-large-transpose.warp 05-swizzle.warp 06-wide.warp
    07-cube.warp 08-atomics.warp 09-constant.warp 10-global-stride.warp 11-offset.warp 12-naive-transpose.warp
    13-structs.warp 14-pitch.warp 15-interleaved-sum.warp 16-sequential-sum.warp 17-matrix-product.warp
    18-stencil.warp 19-tensor-tile.warp 20-histogram.warp 21-false-alarm.warp 22-one-broadcast.warp 23-race.warp
    24-second-block.warp 25-gather.warp 26-amd.warp 27-half-warps.warp 28-kepler.warp)
list(TRANSFORM examples PREPEND ${CMAKE_CURRENT_LIST_DIR}/)
