kernel void transpose(global float* out, global const float* in, int n) {
  local float tile[32][32];
  int tx = get_local_id(0), ty = get_local_id(1), bx = get_group_id(0), by = get_group_id(1);
  for (int j = 0; j < 32; j += 8) tile[ty + j][tx] = in[(by * 32 + ty + j) * n + bx * 32 + tx];
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int j = 0; j < 32; j += 8) out[(bx * 32 + ty + j) * n + by * 32 + tx] = tile[tx][ty + j];
}
