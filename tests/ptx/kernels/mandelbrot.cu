//@ block 16 4
//@ grid 2 6
//@ set step = 0.09375
__global__ void mandelbrot(uchar4* image, const uchar4* palette, float step) {
  const int column = blockIdx.x * 16 + threadIdx.x, row = blockIdx.y * 4 + threadIdx.y;
  const float cx = column * step - 2, cy = row * step - 1.125f;
  float x = 0, y = 0;
  int count = 0;
  while (count < 12 && x * x + y * y < 4) {
    const float next = x * x - y * y + cx;
    y = 2 * x * y + cy;
    x = next;
    ++count;
  }
  image[row * 32 + column] = palette[count * 8];
}
