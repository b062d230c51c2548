#pragma once
#include <padding.h>
#include <string>

#define DEVICE_FUNCTION static __device__ __forceinline__
constexpr int kSide = 32;

struct Shape {
  int height, width;
  float* cells;
  void print() const { std::cout << width; }
};

DEVICE_FUNCTION void put(float* cell, float value) { *cell = value; }

inline std::string describe(const Shape& shape) { return std::to_string(shape.width); }
