#pragma once

#include <fmt/format.h>

#include <string>

namespace warplens::test {

/// The pattern once for each number below `count`, which stands in it as {0}.
inline std::string forEachNumber(int count, std::string_view pattern)
{
    std::string text;
    for (int number = 0; number < count; ++number)
        text += fmt::format(fmt::runtime(pattern), number);
    return text;
}

inline std::string manyAccesses(int count)
{
    return "//@ block 32 8\nfloat* out;\nfloat sum = 0;\n__shared__ float tile[64][64];\n" +
           forEachNumber(count, "sum += tile[(tx + {0}) % 64][(ty + {0} / 64) % 64];\n") + "out[tid] = sum;\n";
}

inline std::string manyAccessesWithSlider()
{
    std::string text = "//@ block 32\n//@ set PAD = 0 in 0..8\n__shared__ float s[4096];\n";
    for (int access = 0; access < 2000; ++access)
        text += fmt::format("s[tx * ({} + PAD) + {}];\n", access % 32, access);
    return text;
}

/// Every access follows the slider, and a block makes 64,000 requests.
inline std::string manyAccessesInLargeBlock()
{
    return "//@ block 32 32\n//@ grid 64\n//@ set PAD = 0 in 0..32\n__shared__ float tile[64][64 + PAD];\nfloat sum = "
           "0;\n" +
           forEachNumber(2000, "sum += tile[(tx + {0}) % 64][(ty + {0} / 64) % 64];\n");
}

/// Its last access is the one that the window selects.
inline std::string manyAccessesInKernel()
{
    return "//@ block 32 8\n//@ grid 64\n//@ set PAD = 0 in 0..32\n__global__ void k(const float* in) {\n"
           "__shared__ float tile[32][32 + PAD];\nint x = threadIdx.x, y = threadIdx.y;\nfloat sum = 0;\n" +
           forEachNumber(500, "tile[y][x] = in[(blockIdx.x * 500 + {0}) * 256 + y * 32 + x];\n__syncthreads();\n"
                              "sum += tile[y][31 - x] * tile[y][{0} % 32];\n__syncthreads();\n") +
           "tile[x][y] = sum;\n}\n";
}

inline std::string largeArrayWithSlider()
{
    return "//@ block 32 32\n//@ set PAD = 0 in 0..8\nextern __shared__ char s[256][256 + PAD];\n"
           "for (int y = ty; y < 256; y += 32)\n  s[8 * tx][y];\n";
}

inline std::string manyArrays(int count)
{
    return "//@ block 16 8\nfloat *in, *out;\n" +
           forEachNumber(count, "__shared__ float t{0}[8][16];\nt{0}[ty][tx] = in[tid];\n") + "__syncthreads();\n" +
           forEachNumber(count, "out[tid] = t{0}[tx % 8][ty];\n");
}

inline std::string manyBuffers(int count)
{
    return "//@ block 32 8\n//@ grid 16 16\nfloat sum = 0;\n" +
           forEachNumber(count, "float* g{0};\nsum += g{0}[(bx * 32 + tx) * 1000 + by * 8 + ty];\n");
}

inline std::string wideTile()
{
    return R"(//@ block 32 32
extern __shared__ half tile[][256];
half *in, *out;
for (int r = ty; r < 256; r += 32)
    for (int c = tx; c < 256; c += 32)
        tile[r][c] = in[r * 256 + c];
__syncthreads();
for (int r = ty; r < 256; r += 32)
    for (int c = tx; c < 256; c += 32)
        out[r * 256 + c] = tile[c][r];
)";
}

inline std::string stridedLaunch()
{
    return "//@ block 256\n//@ grid 4096\n//@ set STRIDE = 1\nfloat* g;\ng[(bx * 256 + tx) * STRIDE] = 0;\n";
}

/// With x and y the wrong way round, so that both tiles and all buffers have something to fix.
inline std::string tiledProduct(int side)
{
    return fmt::format("//@ block 32 32\n//@ grid {0} {0}\nconst int n = {1};\n", side / 32, side) +
           R"(//@ set PAD = 0 in 0..16
float *A, *B, *C;
__shared__ float a[32][32 + PAD], b[32][32];
float sum = 0;
for (int k = 0; k < n; k += 32) {
    a[tx][ty] = A[(bx * 32 + tx) * n + k + ty];
    b[tx][ty] = B[(k + tx) * n + by * 32 + ty];
    __syncthreads();
    for (int j = 0; j < 32; ++j)
        sum += a[tx][j] * b[j][ty];
    __syncthreads();
}
C[(bx * 32 + tx) * n + by * 32 + ty] = sum;
)";
}

/// As many steps as a lesson may have.
inline std::string longLesson()
{
    const std::string figures = forEachNumber(10, "{{32 | ways}} {{1 | ways at PAD = 1}} {{32 | lanes}}\n");
    std::string text = "@lesson 1\n# Long\n## Start\n```\n" + tiledProduct(512) + "```\n@show load a\n";
    for (int step = 1; step < 50; ++step)
        text += "## Again\n" + figures;
    return text;
}

inline std::string lessonWithTimings(const std::string& file)
{
    return "@lesson 1\n# Timed\n@timings " + file + "\n## Start\n```\n" + stridedLaunch() + "```\n";
}

inline std::string manyTimings(int count)
{
    const std::string requests =
        forEachNumber(count, R"("ld.volatile.shared.b32 0,128,256,384,512,640,768,896,{0}": {{"cycles": 8.5}},)");
    return R"({"format": "warplens-timings", "version": 1, "recordings": [{"date": "2026-01-01", "kernels": {},
        "device": {"index": 0, "name": "Made up", "capability": 90, "multiprocessors": 1, "l2_bytes": 1,
                   "memory_bytes": 1}, "requests": {)" +
           requests.substr(0, requests.size() - 1) + "}}]}";
}

} // namespace warplens::test
