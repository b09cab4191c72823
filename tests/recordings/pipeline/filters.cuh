#pragma once

const int WIDTH = 1024, HEIGHT = 1024;
const int PIXELS = WIDTH * HEIGHT;

// Each queues one kernel in the stream.
void blur_image(float *out, const float *in, int radius, cudaStream_t stream = 0);
void brighten_image(float *out, const float *in);
void invert_image(float *out, const float *in);
